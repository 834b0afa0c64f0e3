"""A list of rules, whose conditions wrap so that what follows from them stays in view."""

from PySide6.QtGui import QResizeEvent

from kmdesk.model.page.sheets import Sheet
from kmdesk.ui.kit import theme
from kmdesk.ui.kit.grid import Grid

_LEAST_IF, _MOST_THEN = 260, 130


class RuleGrid(Grid):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self._natural: list[int] = []
        self.verticalHeader().setMinimumSectionSize(self.verticalHeader().defaultSectionSize())
        self.verticalHeader().setResizeContentsPrecision(-1)
        self.verticalScrollBar().valueChanged.connect(self._fit_lines)

    def show_rules(self, sheet: Sheet) -> None:
        self._natural = []  # filling may resize it
        self.fill(sheet)
        self._natural = [self.columnWidth(column) for column in range(len(sheet.fields))]
        self._fit_columns()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size() != event.oldSize():
            self._fit_columns()

    def _fit_columns(self) -> None:
        if not self._natural or not self.sheet.fields:
            return
        least, (_, then, *measures) = theme.scaled(_LEAST_IF), self._natural
        room = self.viewport().width() - sum(measures)
        then = min(then, max(theme.scaled(_MOST_THEN), room - 2 * least))
        self.setColumnWidth(0, max(least, room - then))
        self.setColumnWidth(1, then)
        self._fit_lines()

    def _fit_lines(self) -> None:
        """Only those in view, as there may be thousands."""
        top = max(0, self.rowAt(0))
        count = self.height() // self.verticalHeader().defaultSectionSize() + 1
        for line in range(top, min(top + count, self.sheet.length)):
            self.setRowHeight(line, self.sizeHintForRow(line) + 8)
