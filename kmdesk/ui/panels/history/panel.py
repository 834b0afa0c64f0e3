"""The commands on the runs of the history."""

from PySide6.QtGui import QShowEvent

from kmdesk.model.document import Change
from kmdesk.model.document.history import Amendment
from kmdesk.model.document.record import Record
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.history.runs import RunList
from kmdesk.ui.session.session import Session


class HistoryPanel(Panel):
    watches = Change.HISTORY | Change.RUNS | Change.CELLS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.runs = RunList()
        self.runs.restored.connect(self._restore)
        self.runs.renamed.connect(self._rename)
        self.runs.pinned.connect(self._pin)
        self.runs.removal_wanted.connect(self._remove)
        self.runs.itemSelectionChanged.connect(self._refresh_buttons)
        hint = tr("Two selected runs, or the selected run and the latest")
        self.compare = widgets.button(tr("Compare"), self._compare, hint)
        self.rename = widgets.button(tr("Rename"), self.runs.rename, tr("Name the selected run"))
        self.remove = widgets.button(tr("Remove"), self._remove, tr("Remove the selected runs"))
        note = widgets.label(tr("Pinned and named runs are always kept."), "muted", wrap=True)
        bar = widgets.row(self.compare, self.rename, self.remove, None)
        self.set_body(widgets.column(bar, self.runs, note, spacing=6, margins=(10, 6, 10, 6)))

    def refresh(self, change: Change) -> None:
        if Change.LOADED in change:
            self.runs.clear()
        self.runs.fill(self.document)
        self._refresh_buttons()
        if not self.document.history.records:
            self.show_placeholder()
            return
        self.show_body()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.runs.setFocus()

    def _chosen(self) -> list[Record]:
        return [record for record in map(self.document.history.get, self.runs.chosen()) if record]

    def _pair(self) -> list[int]:
        """The selected runs, made up to two with those last on show."""
        chosen = [record.number for record in self._chosen()]
        others = [r.number for r in self.document.history.records[::-1] if r.number not in chosen]
        return others[: max(0, 2 - len(chosen))] + chosen

    def _refresh_buttons(self) -> None:
        chosen = self._chosen()
        self.compare.setEnabled(len(self._pair()) == 2)
        self.rename.setEnabled(len(chosen) == 1)
        self.remove.setEnabled(bool(chosen))

    def _compare(self) -> None:
        if len(pair := self._pair()) == 2:
            self.session.panel_wanted.emit("compare")
            self.session.comparison_wanted.emit(*pair)

    def _restore(self, number: int) -> None:
        if record := self.document.history.get(number):
            self.session.restore(record)

    def _rename(self, number: int, text: str) -> None:
        record, title = self.document.history.get(number), " ".join(text.split())
        if record and title not in (record.title, record.name):
            label = tr("Rename {run}", run=record.name)
            self.document.amend(Amendment(fields={number: {"title": title}}), label)
        else:
            self._note(Change.HISTORY)

    def _pin(self, number: int, pinned: bool) -> None:
        if record := self.document.history.get(number):
            name = record.name
            label = tr("Pin {run}", run=name) if pinned else tr("Unpin {run}", run=name)
            self.document.amend(Amendment(fields={number: {"pinned": pinned}}), label)

    def _remove(self) -> None:
        if numbers := [record.number for record in self._chosen()]:
            self.document.amend(Amendment(records=dict.fromkeys(numbers)), tr("Remove runs"))
