"""The steps in plain words, above the table that they make. It is hidden while there are none."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QWidget

from kmdesk.data.reshape.apply import Outcome
from kmdesk.data.reshape.steps import DropRows, DropValues
from kmdesk.model.document import Change
from kmdesk.model.preparing.stepped import line_rows, outcomes_of, source_of
from kmdesk.text import tr, trn
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.kit.registry import Registry
from kmdesk.ui.session.session import Session
from kmdesk.ui.table.preparing.commands import Preparing

_LONGEST = 130  # characters; the tooltip has them all


class StepLine(QWidget):
    def __init__(self, outcome: Outcome, at: int, preparing: Preparing) -> None:
        super().__init__()
        step, words = outcome.step, " ".join(outcome.step.words.split())
        self.on = QCheckBox()
        self.on.setChecked(step.on)
        widgets.describe(self.on, words, tr("Switch the step on or off"))
        self.on.clicked.connect(self._switch)
        self._switched = partial(preparing.switch, at)
        short = words if len(words) <= _LONGEST else words[:_LONGEST] + "…"
        self.words = widgets.label(short, "" if step.on else "muted", wrap=True)
        rows = tr("{before:,} → {after:,} rows", before=outcome.before, after=outcome.after)
        facts = ". ".join([rows, *(note.rstrip(".") for note in outcome.notes)])
        self.rows = widgets.label(facts if step.on else tr("Switched off"), "muted", wrap=True)
        for label in (self.words, self.rows):
            label.setMinimumWidth(1)
            label.setToolTip(widgets.tip(outcome.words[:2000]))
        self.edit = widgets.button(tr("Edit…"), partial(preparing.edit, at), words[:200], "link")
        self.remove = widgets.icon_button(
            "close", tr("Remove the step"), partial(preparing.remove, at)
        )
        self.remove.setIconSize(QSize(12, 12))
        texts = widgets.column(self.words, self.rows, spacing=0)
        self.setLayout(line := widgets.row(self.on, texts, self.edit, self.remove, spacing=4))
        line.setStretch(1, 1)
        if isinstance(step, DropRows | DropValues):
            self.edit.hide()

    def _switch(self) -> None:
        """The box follows the document, as the change may yet be refused or cancelled."""
        self.on.toggle()
        self._switched()


class StepList(QFrame):
    def __init__(self, session: Session, preparing: Preparing, commands: Registry) -> None:
        super().__init__()
        self._document, self._preparing = session.document, preparing
        self._shown: tuple[Outcome, ...] = ()
        self.lines: list[StepLine] = []
        self.source = widgets.Line(role="muted")
        self.show_lines = widgets.button(
            tr("Show them…"), commands.actions["source lines"].trigger, role="link"
        )
        self._scroll = widgets.scrolling(QWidget())
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        top = widgets.row(self.source, self.show_lines, spacing=4)
        top.setStretch(0, 1)
        body = widgets.column(top, self._scroll, spacing=0, margins=(10, 2, 4, 4))
        self.setLayout(widgets.column(widgets.rule(), body, spacing=0))
        session.changed.connect(self._changed)
        self._changed(Change.CELLS)

    def _changed(self, change: Change) -> None:
        if Change.CELLS not in change:
            return
        table = self._document.table
        outcomes, source = outcomes_of(table), source_of(table)
        self.setVisible(bool(outcomes))
        text = trn("From {n} source line", "From {n} source lines", source.n_rows)
        if source.left_out:
            text += tr(", {n:,} left out", n=len(source.left_out))
        self.source.setText(text)
        self.show_lines.setVisible(line_rows(table) is not None)
        if outcomes == self._shown:
            return
        focused = [line.on.hasFocus() for line in self.lines]
        self._shown = outcomes
        self.lines = [StepLine(each, at, self._preparing) for at, each in enumerate(outcomes)]
        if old := self._scroll.takeWidget():
            old.deleteLater()
        self._scroll.setWidget(widgets.holder(widgets.column(*self.lines, spacing=6), "surface"))
        for line, had_focus in zip(self.lines, focused, strict=False):
            if had_focus:
                line.on.setFocus()
        self._fit()

    def _fit(self) -> None:
        """As tall as its lines, while that leaves most of the room to the table."""
        if body := self._scroll.widget():
            height = max(body.heightForWidth(self.width() - 14), 0)
            self._scroll.setFixedHeight(min(height, theme.scaled(190)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
