"""The selected cells: the document's selected rows, crossed with a span of columns."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from kmdesk.arrays import Rows
from kmdesk.model.document import Change, Document
from kmdesk.model.editing.cell_edits import Block
from kmdesk.ui.table.model import TableModel


class Selection(QObject):
    """Qt's own selection is not used: a lasso can pick half a million scattered rows."""

    changed = Signal()
    came_from_outside = Signal(int)  # the first line that was selected

    def __init__(self, model: TableModel, document: Document) -> None:
        super().__init__(model)
        self._model, self._document = model, document
        self._span: range | None = None  # None for whole rows
        self._own = False
        self.anchor = (0, 0)  # the line and column from which Shift extends
        model.refreshed.connect(self._refreshed)

    @property
    def whole_rows(self) -> bool:
        return self._span is None

    @property
    def columns(self) -> range:
        """Cluster columns included."""
        count = self._model.columnCount()
        span = self._span or range(count)
        return range(min(span.start, count - 1), min(span.stop, count))

    def has_line(self, line: int) -> bool:
        if line >= self._model.lines:
            return False
        rows, row = self._document.selection, self._model.row(line)
        place = int(rows.searchsorted(row))
        return place < len(rows) and bool(rows[place] == row)

    def lines(self) -> Rows:
        return self._model.lines_of(self._document.selection)

    def block(self) -> Block:
        """The selected cells that are shown and can be changed."""
        order, lines, columns = self._model.order, self.lines(), self.columns
        editable = range(columns.start, min(columns.stop, self._model.width))
        return Block(lines if order is None else order[lines], editable)

    def start(self, line: int, column: int, *, whole_rows: bool = False) -> None:
        self.anchor = (line, column)
        self.extend(line, column, whole_rows=whole_rows)

    def extend(self, line: int, column: int, *, whole_rows: bool = False) -> None:
        top, bottom = sorted((self.anchor[0], line))
        left, right = sorted((self.anchor[1], column))
        self.choose(
            self._model.rows(top, bottom + 1), None if whole_rows else range(left, right + 1)
        )

    def toggle(self, line: int, column: int, *, whole_rows: bool = False) -> None:
        if line < self._model.lines:
            rows, row = self._document.selection, self._model.row(line)
            span = self._span if len(rows) else range(column, column + 1)
            self.anchor = (line, column)
            rows = rows[rows != row] if self.has_line(line) else np.append(rows, row)
            self.choose(rows, None if whole_rows else span)

    def choose(self, rows: Rows, span: range | None) -> None:
        self._span, self._own = span, True
        try:
            self._document.select(rows)
        finally:
            self._own = False
        self.changed.emit()

    def _refreshed(self, change: Change) -> None:
        edited = Change.ROWS in change and Change.LOADED not in change
        if Change.SELECTION in change and not self._own and not edited:
            self._span = None
            if len(lines := self.lines()):
                self.anchor = (int(lines[0]), 0)
                self.came_from_outside.emit(int(lines[0]))
