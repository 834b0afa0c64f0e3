"""A table for panels that asks for its cells as they come into view, so its size is no matter."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QIcon, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView, QToolTip

from kmdesk.data.table.table import as_text
from kmdesk.data.write.clipboard import block_to_text
from kmdesk.data.write.decimal_marks import figures_with_mark
from kmdesk.text import tr
from kmdesk.ui.kit import preferences
from kmdesk.ui.kit.widgets import tip

Index = QModelIndex | QPersistentModelIndex
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_ROOT = QModelIndex()
_COPIED_CELLS = 20_000  # more would hold the window up
_WIDEST, _WIDEST_TITLE = 260, 170


@dataclass(frozen=True)
class Entry:
    text: str = ""
    hint: str = ""
    icon: QIcon | None = None
    colour: str = ""
    background: str = ""
    bold: bool = False
    right: bool = False
    editable: bool = False
    below: str = ""  # a second line, for a delegate to draw

    def data(self, role: int) -> Any:
        match role:
            case _Role.DisplayRole | _Role.EditRole:
                return self.text
            case _Role.ToolTipRole:
                return tip(self.hint or (self.text[:1000] if len(self.text) > 24 else ""))
            case _Role.AccessibleDescriptionRole:
                return self.below
            case _Role.DecorationRole:
                return self.icon
            case _Role.ForegroundRole if self.colour:
                return QColor(self.colour)
            case _Role.BackgroundRole if self.background:
                return QColor(self.background)
            case _Role.FontRole if self.bold:
                font = QFont()
                font.setWeight(QFont.Weight.DemiBold)
                return font
            case _Role.TextAlignmentRole:
                return (_Align.AlignRight if self.right else _Align.AlignLeft) | _Align.AlignVCenter
        return None


class _Model(QAbstractTableModel):
    edited = Signal(int, int, str)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.headers: Sequence[Entry] = ()
        self.titles: Sequence[Entry] = ()
        self.rows = 0
        self.entry = lru_cache(lambda row, column: Entry())

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.rows

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.headers)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        return self.entry(index.row(), index.column()).data(role)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        entries = self.headers if orientation is Qt.Orientation.Horizontal else self.titles
        return entries[section].data(role) if 0 <= section < len(entries) else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        editable = index.isValid() and self.entry(index.row(), index.column()).editable
        return flags | Qt.ItemFlag.ItemIsEditable if editable else flags

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self.data(index):
            self.edited.emit(index.row(), index.column(), str(value))
        return True


class Grid(QTableView):
    picked = Signal(int, int)  # the user clicked a cell or moved to it
    edited = Signal(int, int, str)

    def __init__(self, name: str) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(name)
        self._model = _Model(self)
        self._model.edited.connect(self.edited)
        self.setModel(self._model)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setMaximumWidth(_WIDEST_TITLE)
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.clicked.connect(self._announce)

    def moveCursor(self, action: QTableView.CursorAction, keys: Qt.KeyboardModifier) -> QModelIndex:
        """Where Tab moves among the cells, it leaves at either end instead of going round."""
        here, there = self.currentIndex(), super().moveCursor(action, keys)
        step = {self.CursorAction.MoveNext: 1, self.CursorAction.MovePrevious: -1}.get(action, 0)
        ahead = (there.row(), there.column()) > (here.row(), here.column())
        return QModelIndex() if step and ahead != (step > 0) else there

    def fill(
        self,
        headers: Sequence[Entry] = (),
        rows: int = 0,
        entry: Callable[[int, int], Entry] = lambda row, column: Entry(),
        stretch: int | None = None,
        titles: Sequence[Entry] = (),
    ) -> None:
        """Columns fit their first cells; the column `stretch` takes the room that is left.

        `titles` head the rows, and stay in view.
        """
        model, header = self._model, self.horizontalHeader()
        model.beginResetModel()
        # Qt asks for each cell once a role.
        model.headers, model.rows, model.entry = headers, rows, lru_cache(maxsize=64)(entry)
        model.titles = titles
        model.endResetModel()
        self.verticalHeader().setVisible(bool(titles))
        header.setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        rulers = self.fontMetrics(), QFontMetrics(bold)
        sampled = min(rows, max(2, 400 // max(len(headers), 1)))
        for column, title in enumerate(headers):
            entries = [title, *(entry(row, column) for row in range(sampled))]
            widths = (
                rulers[e.bold].horizontalAdvance(e.text[:80]) + 22 * bool(e.icon) for e in entries
            )
            header.resizeSection(column, min(max(widths) + 16, _WIDEST))
        if stretch is not None:
            header.setSectionResizeMode(stretch, QHeaderView.ResizeMode.Stretch)

    def update_cells(self) -> None:
        """Ask for the cells again, keeping the selection, scrolling and any editor."""
        self._model.entry.cache_clear()
        self.viewport().update()

    def entry(self, row: int, column: int) -> Entry:
        return self._model.entry(row, column)

    def copy(self) -> str:
        """Put the table on the clipboard, and return a line that says so."""
        model = self._model
        rows = min(model.rows, _COPIED_CELLS // max(len(model.headers), 1))
        cells = [[self.entry(r, c).text for c in range(len(model.headers))] for r in range(rows)]
        if not cells:
            return tr("There is nothing to copy.")
        columns = [as_text(column) for column in zip(*cells, strict=True)]
        for index, column in enumerate(columns):
            if not self.entry(0, index).editable:  # the user's own cells stay as written
                columns[index] = figures_with_mark(column, preferences.decimal_mark())
        names = [header.text for header in model.headers]
        if model.titles:
            columns.insert(0, as_text([title.text for title in model.titles[:rows]]))
            names.insert(0, "")
        QApplication.clipboard().setText(block_to_text(columns, names))
        if rows < model.rows:
            return tr("Copied the first {n:,} rows of the table.", n=rows)
        return tr("Copied the table.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QToolTip.showText(self.mapToGlobal(self.rect().center()), self.copy(), self)
            return
        before = self.currentIndex()
        super().keyPressEvent(event)
        if self.currentIndex() != before or event.key() == Qt.Key.Key_Space:
            self._announce(self.currentIndex())

    def _announce(self, index: QModelIndex) -> None:
        if index.isValid():
            self.picked.emit(index.row(), index.column())
