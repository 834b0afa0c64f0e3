"""The bar for finding text in the table."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLineEdit

from kmdesk.arrays import Mask, Rows
from kmdesk.model.document import Change
from kmdesk.model.editing.arrangement import rows_containing
from kmdesk.text import tr, trn
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.session import Session
from kmdesk.ui.table.model import TableModel
from kmdesk.ui.table.view import TableView


class FindBar(QFrame):
    def __init__(self, session: Session, model: TableModel, view: TableView) -> None:
        super().__init__()
        self._session, self._model, self._view = session, model, view
        self._lines: Rows = np.empty(0, dtype=np.int64)
        self.box = QLineEdit(placeholderText=tr("Find"), maxLength=500)
        widgets.describe(self.box, tr("Find"), tr("Text in any cell. Enter goes to the next."))
        self.box.textChanged.connect(lambda: self._search(jump=True))
        self.box.installEventFilter(self)
        self.count = widgets.button("", self._select, tr("Select the rows found"), "link")
        self.count.hide()
        previous = widgets.icon_button("up", tr("Previous"), lambda: self.step(-1))
        following = widgets.icon_button("down", tr("Next"), lambda: self.step(1))
        close = widgets.icon_button("close", tr("Close"), self.dismiss)
        for button in (previous, following, close):
            button.setIconSize(QSize(14, 14))
        parts = (self.box, self.count, previous, following, close)
        self.setLayout(widgets.row(*parts, spacing=0, margins=(6, 0, 4, 5)))
        model.refreshed.connect(self._refreshed)
        self.hide()

    def open(self) -> None:
        self.show()
        self.box.setFocus()
        self.box.selectAll()

    def dismiss(self) -> None:
        self.box.clear()
        self.hide()
        self._view.setFocus()

    def step(self, direction: int, *, from_here: bool = False) -> None:
        """Go to the next or previous cell that has the text, wrapping round."""
        if not len(self._lines):
            return
        line, column = self._view.cursor_cell
        place = int(self._lines.searchsorted(line))
        on_a_match = place < len(self._lines) and self._lines[place] == line
        ahead = [c for c in self._columns(line) if (c - column) * direction > -from_here]
        if not (on_a_match and ahead):
            place += on_a_match if direction > 0 else -1
            line = int(self._lines[place % len(self._lines)])
            ahead = self._columns(line) or [0]
        self._view.go(line, ahead[0 if direction > 0 else -1])

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() is QEvent.Type.KeyRelease:
            return False
        is_press = event.type() is QEvent.Type.KeyPress
        if event.key() == Qt.Key.Key_Escape:
            event.accept()
            if is_press:
                self.dismiss()
            return True
        if is_press and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.step(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
            return True
        return False

    def _columns(self, line: int) -> list[int]:
        model, sought = self._model, self._view.cells.sought
        return [c for c in range(model.width) if sought in model.text(line, c).lower()]

    def _refreshed(self, change: Change) -> None:
        if self.box.text() and change & (Change.CELLS | Change.ORDER):
            self._search(jump=False)

    def _search(self, jump: bool) -> None:
        table, text = self._model.table, self.box.text()
        self._lines = self._lines[:0]
        self._view.cells.sought = text.lower()
        self._view.viewport().update()

        def done(found: Mask) -> None:
            self._lines = self._model.lines_of(np.flatnonzero(found))
            self.count.setText(trn("{n} row", "{n} rows", len(self._lines)))
            self.count.setEnabled(bool(len(self._lines)))
            self.count.show()
            if jump:
                self.step(1, from_here=True)

        if text:
            self._session.jobs.start(self, "find", lambda: rows_containing(table, text), done)
        else:
            self._session.jobs.cancel(self, "find")
            self.count.hide()

    def _select(self) -> None:
        self._view.selection.choose(self._model.rows()[self._lines], None)
