"""How cells and headers look. They paint themselves, which spares Qt a call for every role."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPen,
)
from PySide6.QtWidgets import (
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from kmdesk.data.table.table import CellState, Kind
from kmdesk.model.document import Document
from kmdesk.text import tr
from kmdesk.ui.kit import theme
from kmdesk.ui.kit.grid import Index
from kmdesk.ui.kit.markers import marker_icon
from kmdesk.ui.kit.wrapping import wrapped
from kmdesk.ui.table.model import TableModel
from kmdesk.ui.table.selection import Selection

PADDING = 6
TICK = 14
_MARKER = 16
_FOUND = "#f2c200"
_Align, _Key = Qt.AlignmentFlag, QKeySequence.StandardKey
_EDITOR_KEYS = (_Key.Copy, _Key.Cut, _Key.Paste, _Key.Undo, _Key.Redo, _Key.SelectAll)


def _write(painter: QPainter, area: QRect, text: str, colour: str, right: bool = False) -> None:
    line = " ".join(text[:300].splitlines())
    shown = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideRight, area.width())
    painter.setPen(QColor(colour))
    side = _Align.AlignRight if right else _Align.AlignLeft
    painter.drawText(area, side | _Align.AlignVCenter, shown)


def _rule(painter: QPainter, area: QRect, below: str, beside: str) -> None:
    painter.fillRect(area.right(), area.top(), 1, area.height(), QColor(beside))
    painter.fillRect(area.left(), area.bottom(), area.width(), 1, QColor(below))


def _mark(painter: QPainter, area: QRect, cluster: int) -> None:
    marker_icon(cluster).paint(painter, QRect(area.left(), area.top(), _MARKER, area.height()))


class CellDelegate(QStyledItemDelegate):
    finished = Signal(int)  # editing ended by a key that moves this many lines down

    def __init__(self, view: QTableView, model: TableModel, selection: Selection) -> None:
        super().__init__(view)
        self._view, self._model, self._selection = view, model, selection
        self.sought = ""  # cells that contain it, in lower case, stand out
        self.typing = False  # editing began by typing, so the arrow keys end it

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, colours, area = self._model, theme.current(), option.rect
        line, column = index.row(), index.column()
        text, ink, right = model.text(line, column), colours.text, False
        inner = area.adjusted(PADDING, 0, -PADDING, 0)
        if self._selection.has_line(line):
            inside = column in self._selection.columns
            painter.fillRect(area, theme.faded(colours.tint, 1 if inside else 0.35))
        if line < model.lines and column < model.width:
            data = model.table[column]
            state, right = data.state(model.row(line)), data.kind is Kind.NUMBER
            ink = colours.text if data.used else colours.muted
            if model.table.left_out.why(model.row(line)):
                painter.fillRect(area, theme.faded(colours.faint, 0.14))
                state, ink = CellState.VALUE, colours.faint
            if self.sought and self.sought in text.lower():
                painter.fillRect(area, theme.faded(_FOUND, 0.3))
                ink = colours.text
            if state is CellState.STRAY:
                painter.fillRect(area.adjusted(1, 1, -1, -1), QColor(colours.danger_tint))
                ink = colours.danger
            elif state is CellState.GAP:
                ink = colours.faint
                if data.used:
                    hatch = QBrush(theme.faded(colours.faint, 0.35), Qt.BrushStyle.BDiagPattern)
                    painter.fillRect(area, hatch)
        elif text:
            _mark(painter, inner, model.label(line, column - model.width))
            inner.adjust(_MARKER + 2, 0, 0, 0)
        _write(painter, inner, text, ink, right)
        if index == self._view.currentIndex() and self._view.hasFocus():
            pen = QPen(QColor(colours.accent), 2)
            pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
            painter.setPen(pen)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(area.adjusted(1, 1, -1, -1))

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor = QLineEdit(parent, maxLength=1 << 24)
        editor.setAccessibleName(self._model.title(index.column()))
        return editor

    def updateEditorGeometry(
        self, editor: QWidget, option: QStyleOptionViewItem, index: Index
    ) -> None:
        editor.setGeometry(option.rect)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or not isinstance(editor, QLineEdit):
            return super().eventFilter(editor, event)
        key, keys = event.key(), Qt.Key
        if event.type() is QEvent.Type.KeyPress:
            step = {keys.Key_Return: 1, keys.Key_Enter: 1, keys.Key_Down: 1, keys.Key_Up: -1}
            if key in step:
                self._end(editor)
                self.finished.emit(step[keys(key)])
                return True
            if self.typing and key in (keys.Key_Left, keys.Key_Right):
                self._end(editor)
                self._view.keyPressEvent(event)
                return True
        elif event.type() is QEvent.Type.ShortcutOverride:
            is_command = event.modifiers() & Qt.KeyboardModifier.ControlModifier and (
                not event.modifiers() & Qt.KeyboardModifier.AltModifier
            )
            if (
                is_command
                and keys.Key_A <= key <= keys.Key_Z
                and not any(map(event.matches, _EDITOR_KEYS))
            ):
                # Run, Save and Export must see what has been typed.
                self._end(editor)
                return True
        return super().eventFilter(editor, event)

    def _end(self, editor: QLineEdit) -> None:
        self.commitData.emit(editor)
        self.closeEditor.emit(editor)


class _Header(QHeaderView):
    def __init__(
        self, orientation: Qt.Orientation, model: TableModel, selection: Selection
    ) -> None:
        super().__init__(orientation)
        self._model, self._selection = model, selection
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    def sectionSizeFromContents(self, section: int) -> QSize:
        return self.sizeHint()


class RowHeader(_Header):
    """Row numbers, with the cluster's marker, as its column may be scrolled out of sight."""

    picked = Signal(int, object, bool)  # line, keyboard modifiers, whether by dragging

    def __init__(self, model: TableModel, selection: Selection) -> None:
        super().__init__(Qt.Orientation.Vertical, model, selection)
        self.setAccessibleName(tr("Row numbers"))
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)
        self.setDefaultSectionSize(self.fontMetrics().height() + 8)

    def sizeHint(self) -> QSize:
        digits = "0" * max(2, len(str(self._model.table.n_rows)))
        return QSize(self.fontMetrics().horizontalAdvance(digits) + _MARKER + 2 * PADDING - 2, 1)

    def paintSection(self, painter: QPainter, area: QRect, line: int) -> None:
        model, colours = self._model, theme.current()
        selected = self._selection.has_line(line)
        painter.fillRect(area, QColor(colours.tint if selected else colours.surface))
        _rule(painter, area, colours.grid, colours.border)
        if line < model.lines and model.runs:
            label = model.label(line, 0)
            if label >= 0:
                _mark(painter, area.adjusted(3, 0, 0, 0), label)
        text = model.headerData(line, Qt.Orientation.Vertical)
        ink = colours.accent if selected or line >= model.lines else colours.muted
        _write(painter, area.adjusted(0, 0, -PADDING, 0), text, ink, right=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pick(event, dragged=False)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pick(event, dragged=True)

    def _pick(self, event: QMouseEvent, dragged: bool) -> None:
        line = self.logicalIndexAt(event.position().toPoint())
        if event.buttons() & Qt.MouseButton.LeftButton and line >= 0:
            self.picked.emit(line, event.modifiers(), dragged)


class ColumnHeader(_Header):
    """A column's tick, name, kind and sort arrow."""

    ticked = Signal(int)
    picked = Signal(int, object)  # column, keyboard modifiers
    picked_twice = Signal(int)

    def __init__(self, model: TableModel, selection: Selection, document: Document) -> None:
        super().__init__(Qt.Orientation.Horizontal, model, selection)
        self._document = document
        self._pressed = -1
        self.title_lines = 1
        self.setAccessibleName(tr("Column names"))
        self.setMinimumSectionSize(44)

    def sizeHint(self) -> QSize:
        return QSize(1, (1 + self.title_lines) * self.fontMetrics().height() + 8)

    def area(self, column: int) -> QRect:
        left = self.sectionViewportPosition(column)
        return QRect(left, 0, self.sectionSize(column), self.height())

    def tick_area(self, column: int) -> QRect:
        """On the lower line, beside the kind."""
        corner = self.area(column).topLeft() + QPoint(
            PADDING, self.height() - (self.fontMetrics().height() + TICK) // 2 - 4
        )
        return QRect(corner, QSize(TICK, TICK))

    def paintSection(self, painter: QPainter, area: QRect, column: int) -> None:
        model, colours = self._model, theme.current()
        painter.fillRect(area, QColor(colours.surface))
        _rule(painter, area, colours.border, colours.grid)
        line = self.fontMetrics().height()
        lower = area.adjusted(PADDING, area.height() - line - 4, -2, -4)
        upper = QRect(lower.left(), lower.top() - line - 1, area.width() - 2 * PADDING + 2, line)
        arrangement = self._document.arrangement
        if arrangement.sort == model.sort_key(column):
            arrow = theme.icon("down" if arrangement.descending else "up", colours.accent)
            arrow.paint(painter, QRect(lower.right() - TICK, lower.top(), TICK, lower.height()))
            lower.adjust(0, 0, -TICK, 0)
        used = column >= model.width or model.table[column].used
        if column < model.width:
            self._paint_tick(painter, self.tick_area(column), used)
            lower.adjust(TICK + 4, 0, 0, 0)
        painter.setFont(self.title_font())
        ruler = painter.fontMetrics()
        for text in wrapped(model.title(column), ruler, upper.width(), self.title_lines)[::-1]:
            _write(painter, upper, text, colours.text if used else colours.muted)
            upper.translate(0, -line)
        painter.setFont(self.subtitle_font())
        _write(painter, lower, model.subtitle(column), colours.muted)

    def title_font(self) -> QFont:
        font = self.font()
        font.setWeight(QFont.Weight.DemiBold)
        return font

    def subtitle_font(self) -> QFont:
        font = self.font()
        font.setPointSizeF(0.88 * self.fontInfo().pointSizeF())
        return font

    def _paint_tick(self, painter: QPainter, box: QRect, used: bool) -> None:
        colours = theme.current()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(colours.accent if used else colours.faint))
        painter.setBrush(QColor(colours.accent if used else colours.surface))
        painter.drawRoundedRect(box.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 3.5, 3.5)
        if used:
            theme.icon("check", colours.on_accent).paint(painter, box.adjusted(1, 1, -1, -1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = event.position().toPoint().x()
        on_edge = self.logicalIndexAt(x - 4) != self.logicalIndexAt(x + 4)
        is_left = event.button() is Qt.MouseButton.LeftButton
        self._pressed = self.logicalIndexAt(x) if is_left and not on_edge else -1
        if on_edge:
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)
        if self._pressed < 0:
            super().mouseDoubleClickEvent(event)
        elif self._pressed < self._model.width and not event.modifiers():
            column, at = self._pressed, event.position().toPoint()
            if not self._on_tick(column, at):
                self._pressed = -1
                self.picked_twice.emit(column)

    def _on_tick(self, column: int, at: QPoint) -> bool:
        box = self.tick_area(column).adjusted(-4, -4, 4, 4)
        return column < self._model.width and box.contains(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        column, self._pressed, at = self._pressed, -1, event.position().toPoint()
        if column < 0 or column != self.logicalIndexAt(at):
            super().mouseReleaseEvent(event)
        elif self._on_tick(column, at):
            self.ticked.emit(column)
        else:
            self.picked.emit(column, event.modifiers())
