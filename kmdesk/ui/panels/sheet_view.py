"""Show a sheet, with its lines linked to the selection where they are rows."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QFontMetrics, QResizeEvent
from PySide6.QtWidgets import QApplication, QMenu, QToolButton, QWidget

from kmdesk.model.document import Change
from kmdesk.model.page.sheets import CHANGED, Cell, Sheet, as_text_block
from kmdesk.text import tr
from kmdesk.ui.kit import preferences, theme, widgets
from kmdesk.ui.kit.grid import Entry, Grid
from kmdesk.ui.kit.markers import marker_icon
from kmdesk.ui.session.session import Session

_WIDE = 11  # with more fields, the first stays in view as the rest scroll
_MARGINS, _MARKER, _WIDEST = 14, 22, 320
_COPIED_AT_ONCE, _COPIED = 2000, 300_000  # cells
_MOST_SPARE = 36  # pixels that a column gains when there is room


class SheetView(Grid):
    def __init__(self, session: Session, name: str, *, snug: bool = False) -> None:
        """A `snug` one is as tall as its lines, up to a few."""
        super().__init__(name)
        self._session, self._snug = session, snug
        self.sheet = Sheet()
        self._revision = 0  # of the table that the sheet's rows belong to
        self._widths: list[int] = []
        self._anchor = 0
        self._picking = False
        self._icon = cache(marker_icon)
        line = self.fontMetrics().height() + 3
        self.horizontalHeader().setFixedHeight(line + 4)
        widgets.set_role(self, "working")
        self.verticalHeader().setMinimumSectionSize(line)
        self.verticalHeader().setDefaultSectionSize(line)
        self.setSelectionMode(self.SelectionMode.NoSelection)
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        self._rulers = self.fontMetrics(), QFontMetrics(bold)
        self.verticalScrollBar().valueChanged.connect(self._widen)
        self.horizontalScrollBar().valueChanged.connect(self._widen)
        self.picked.connect(self._select)
        session.changed.connect(self._changed)

    def show_sheet(self, sheet: Sheet, revision: int = 0) -> None:
        """Keeps its place, and its columns' widths where it can, so that playback is calm."""
        current = self.currentIndex()
        down, across = self.verticalScrollBar(), self.horizontalScrollBar()
        place, scrolled = (current.row(), current.column()), (down.value(), across.value())
        alike = (sheet.title, len(sheet.fields)) == (self.sheet.title, len(self.sheet.fields))
        earlier = self._widths if alike and revision == self._revision else []
        self.sheet, self._revision, self._widths = sheet, revision, []
        heads = [self._entry(field.head, field.left) for field in sheet.fields]
        wide = len(heads) > _WIDE
        self.fill(heads, sheet.length, self._cell, titles=_Titles(self) if wide else ())
        self.setColumnHidden(0, wide)
        widths = [self.columnWidth(column) for column in range(len(heads))]
        self._widths = list(map(max, widths, earlier or widths))
        self._spread()
        self.horizontalHeader().setVisible(bool(heads))
        self.selectionModel().setCurrentIndex(
            self.model().index(*place), self.selectionModel().SelectionFlag.NoUpdate
        )
        self.updateGeometries()
        down.setValue(scrolled[0])
        across.setValue(scrolled[1])
        self._widen()

    def wanted_width(self) -> int:
        return (
            sum(self._widths) + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth()
        )

    def _widen(self) -> None:
        """No figure in view is cut short, though the widths began as those of the first lines."""
        top, left = max(0, self.rowAt(0)), max(0, self.columnAt(0))
        count = self.viewport().height() // self.verticalHeader().defaultSectionSize() + 1
        lines, before = range(top, min(top + count, self.sheet.length)), list(self._widths)
        for column in range(left, len(before)):
            if self.columnViewportPosition(column) > self.viewport().width():
                break
            for item in map(self.sheet.fields[column].item, lines):
                text = self._rulers[item.strong].horizontalAdvance(item.text[:80])
                width = text + _MARGINS + _MARKER * (item.marker is not None)
                self._widths[column] = max(self._widths[column], min(width, _WIDEST))
        if self._widths != before:
            self._spread()

    def _entry(self, item: Cell, left: bool, background: str = "") -> Entry:
        return Entry(
            item.text,
            item.hint,
            None if item.marker is None else self._icon(item.marker),
            theme.current().muted if item.muted else "",
            _faint(item.shade, 0.3) if item.shade else background,
            item.strong,
            not left,
        )

    def _cell(self, line: int, column: int) -> Entry:
        field, background = self.sheet.fields[column], ""
        if self._is_selected(line):
            background = theme.current().tint
        elif self.sheet.changed(line):
            background = _faint(CHANGED, 0.2)
        return self._entry(field.item(line), field.left, background)

    def _spread(self) -> None:
        header, room = self.horizontalHeader(), self.viewport().width() - sum(self._widths)
        spare = min(_MOST_SPARE, max(0, room) // max(1, len(self._widths)))
        for column, width in enumerate(self._widths):
            header.resizeSection(column, width + spare)
        if self._snug:
            lines = min(self.sheet.length, 6) * self.verticalHeader().defaultSectionSize()
            bar = self.horizontalScrollBar().sizeHint().height() if room < 0 else 0
            self.setFixedHeight(header.height() + lines + bar + 2 * self.frameWidth())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()
        self._widen()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addAction(tr("Copy the table"), self.copy_and_say)
        menu.popup(event.globalPos())

    def copy(self) -> str:
        """A large sheet is worked out on a worker, which says when it is on the clipboard."""
        sheet, session = self.sheet, self._session
        if not sheet.length:
            return tr("There is nothing to copy.")
        lines, said = min(sheet.length, _COPIED // len(sheet.fields)), tr("Copied the table.")
        if lines < sheet.length:
            said = tr("Copied the first {n:,} rows of the table.", n=lines)
        text = partial(as_text_block, sheet, lines, preferences.decimal_mark())
        if lines * len(sheet.fields) <= _COPIED_AT_ONCE:
            QApplication.clipboard().setText(text())
            return said

        def done(copied: str) -> None:
            QApplication.clipboard().setText(copied)
            session.say(said)

        label = tr("Copying the table…")
        session.jobs.start(session, "copy", text, done, label=label)
        return label

    def copy_and_say(self) -> None:
        self._session.say(self.copy())

    # The document keeps the selection: Qt's own would take seconds over a million rows.

    @property
    def _linked(self) -> bool:
        return self.sheet.rows is not None and self._revision == self._session.document.revision

    def _is_selected(self, line: int) -> bool:
        selection = self._session.document.selection
        if self.sheet.rows is None or not selection.size or not self._linked:
            return False
        row = self.sheet.rows[line]
        return bool(selection[min(selection.searchsorted(row), selection.size - 1)] == row)

    def _select(self, line: int) -> None:
        if self.sheet.rows is None or not self._linked:
            return
        document, held = self._session.document, QApplication.keyboardModifiers()
        if not held & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = line
        rows = self.sheet.rows[min(line, self._anchor) : max(line, self._anchor) + 1]
        if held & Qt.KeyboardModifier.ControlModifier:
            rows = np.setxor1d(document.selection, rows, assume_unique=True)
        self._picking = True
        document.select(rows)
        self._picking = False

    def _changed(self, change: Change) -> None:
        if Change.SELECTION not in change or self.sheet.rows is None:
            return
        self.update_cells()
        selection = self._session.document.selection
        if selection.size and self._linked and not self._picking:
            line = int(self.sheet.rows.searchsorted(selection[0]))
            self.scrollTo(
                self.model().index(line, max(0, self.columnAt(self.viewport().width() // 2)))
            )


class _Titles(Sequence[Entry]):
    """A view's first column, a line at a time."""

    def __init__(self, view: SheetView) -> None:
        self._entry, self._length = view.entry, view.sheet.length

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, line: Any) -> Any:
        return self._entry(line, 0)


def _faint(colour: str, opacity: float) -> str:
    return theme.faded(colour, opacity).name(QColor.NameFormat.HexArgb)


class CopyButton(QToolButton):
    """Offers each sheet that is in view in a panel."""

    def __init__(self, panel: QWidget) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self._panel = panel
        self.setIcon(theme.icon("copy"))
        widgets.describe(self, tr("Copy a table"))
        self.setMenu(QMenu(self))
        self.menu().aboutToShow.connect(self._offer)

    def _offer(self) -> None:
        self.menu().clear()
        for view in self._panel.findChildren(SheetView):
            if view.isVisible() and view.sheet.length:
                text = tr("Copy: {table}", table=widgets.literal(view.sheet.title))
                self.menu().addAction(text, view.copy_and_say)
        if self.menu().isEmpty():
            self.menu().addAction(tr("There is nothing to copy.")).setEnabled(False)
