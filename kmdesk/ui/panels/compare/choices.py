"""The choice of what to compare: any run of the history, against another or a column of classes."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from kmdesk.data.table.table import Kind
from kmdesk.model.compare.algorithm_facts import long_title
from kmdesk.model.document import Document
from kmdesk.model.document.record import Record
from kmdesk.model.explain.targets import class_columns
from kmdesk.text import tr
from kmdesk.ui.kit import widgets

_COLUMN = "column "


class Choices(QWidget):
    chosen = Signal()

    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._runs: dict[str, Record] = {}
        self._latest: tuple[str, ...] = ()
        self.first = widgets.Choice(tr("Run to compare"), hint=tr("Any run of the history"))
        self.second = widgets.Choice(tr("Run or column to compare it with"))
        against = widgets.label(tr("against"), "muted")
        self.setLayout(layout := widgets.row(self.first, against, self.second))
        for choice in (self.first, self.second):
            choice.setMinimumContentsLength(12)
            choice.chosen.connect(self._choose)
            layout.setStretchFactor(choice, 1)

    def pair(self) -> tuple[Record, Record | str] | None:
        run, key = self._runs.get(self.first.value()), self.second.value()
        other = key.removeprefix(_COLUMN) if key.startswith(_COLUMN) else self._runs.get(key)
        return (run, other) if run and other else None

    def refresh(self) -> None:
        """The choice stands until there is a new result, or what was chosen is gone."""
        document, before = self._document, (self.first.value(), self.second.value())
        kept = document.history.in_order
        self._runs = {str(record.number): record for record in kept}
        runs = {key: long_title(record) for key, record in self._runs.items()}
        names = class_columns(document.table) if kept else []
        columns = {_COLUMN + name: tr("Column: {name}", name=name) for name in names}
        self.first.set_options(runs)
        self.second.set_options(runs | columns)
        latest = tuple(str(record.number) for record in document.history.latest)
        if latest != self._latest or (self.first.value(), self.second.value()) != before:
            self._latest = latest
            self._choose_anew(names, before[1] if before[1] in columns else "")

    def set_pair(self, first: int, second: int) -> None:
        self.refresh()
        self.first.set_value(str(first))
        self.second.set_value(str(second))
        self.chosen.emit()

    def _choose_anew(self, columns: list[str], held: str) -> None:
        """The latest run against its twin, the column chosen so far, a run before, or classes."""
        table, newest_first = self._document.table, list(reversed(self._runs))
        classes = [n for n in columns if table[n].kind is Kind.CATEGORY and not table[n].used]
        first = next(iter([*self._latest, *newest_first]), "")
        others = [*self._latest, held, *newest_first, *(_COLUMN + name for name in classes)]
        self.first.set_value(first)
        self.second.set_value(next((key for key in others if key not in ("", first)), ""))

    def _choose(self, key: str) -> None:
        other = self.second if self.sender() is self.first else self.first
        if other.value() == key:
            other.set_value(next((each for each in reversed(self._runs) if each != key), ""))
        if not self.first.value():
            self.first.set_value(key)
            self.second.set_value("")
        self.chosen.emit()
