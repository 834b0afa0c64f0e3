"""A line to type a formula in. It completes names, and underlines the place of an error."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QStandardItem, QStandardItemModel, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit, QTextEdit

from kmdesk.ui.kit import theme, widgets

_WRITTEN = Qt.ItemDataRole.UserRole
_CHOOSING = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)
_TOKENS = re.compile(r""""[^"]*"?|'[^']*'?|\[[^\]]*\]?|\w+|.""", re.DOTALL)


class FormulaEdit(QPlainTextEdit):
    entered = Signal()

    def __init__(self, name: str, example: str) -> None:
        super().__init__(tabChangesFocus=True, placeholderText=example)
        self.setAccessibleName(name)
        self.setFixedHeight(3 * self.fontMetrics().height() + 18)
        self._words = QStandardItemModel(self)
        self.completer = QCompleter(self._words, self)
        self.completer.setWidget(self)
        self.completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.completer.activated[QModelIndex].connect(self._complete)  # type: ignore[index]

    def offer(self, words: Mapping[str, str]) -> None:
        """What the list shows, and what choosing it writes."""
        self._words.clear()
        for shown, written in words.items():
            item = QStandardItem(shown)
            item.setData(written, _WRITTEN)
            item.setToolTip(widgets.tip(shown))
            self._words.appendRow(item)

    def write(self, text: str) -> None:
        self.insertPlainText(text)
        self.setFocus()

    def underline(self, span: tuple[int, int] | None) -> None:
        marks, text = [], self.toPlainText()
        if span and text:
            start = min(span[0], len(text.rstrip()) - 1)
            mark = QTextEdit.ExtraSelection()
            cursor, look = self.textCursor(), mark.format
            cursor.setPosition(_units(text[:start]))
            stop = _units(text[: max(span[1], start + 1)])
            cursor.setPosition(stop, QTextCursor.MoveMode.KeepAnchor)
            look.setUnderlineStyle(look.UnderlineStyle.WaveUnderline)
            look.setUnderlineColor(QColor(theme.current().danger))
            look.setBackground(QColor(theme.current().danger_tint))
            mark.cursor, mark.format = cursor, look
            marks.append(mark)
        self.setExtraSelections(marks)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab chooses from the list while that is open."""
        popup = self.completer.popup()
        return not (popup and popup.isVisible()) and super().focusNextPrevChild(forward)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer.popup()
        assert popup is not None
        if popup.isVisible() and event.key() in (*_CHOOSING, Qt.Key.Key_Escape):
            event.ignore()  # the completer's
            return
        if event.key() in _CHOOSING[:2]:
            self.entered.emit()
            return
        super().keyPressEvent(event)
        begun = self._begun()
        self.completer.setCompletionPrefix(begun.removeprefix("["))
        first = self.completer.completionModel().index(0, 0)
        if begun and event.text() and first.isValid() and first.data(_WRITTEN) != begun:
            place = self.cursorRect()
            place.setWidth(min(popup.sizeHintForColumn(0) + 28, theme.scaled(520)))
            self.completer.complete(place)
            popup.setCurrentIndex(first)
        else:
            popup.hide()

    def _begun(self) -> str:
        """The name that is being typed, with its opening bracket if it has one."""
        cursor = self.textCursor()
        cursor.setPosition(0, QTextCursor.MoveMode.KeepAnchor)
        last: str = ["", *_TOKENS.findall(cursor.selectedText())][-1]
        return last if last[:1].isalpha() or (last[:1] == "[" and last[-1] != "]") else ""

    def _complete(self, index: QModelIndex) -> None:
        cursor = self.textCursor()
        start = cursor.position() - _units(self._begun())
        cursor.setPosition(start, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(index.data(_WRITTEN))
        self.setTextCursor(cursor)


def _units(text: str) -> int:
    """Qt counts in UTF-16."""
    return len(text.encode("utf-16-le", "replace")) // 2
