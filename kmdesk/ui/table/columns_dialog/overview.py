"""The list of columns: two lines of text to a cell, and a small histogram."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from itertools import islice

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeWidget,
    QTreeWidgetItem,
)

from kmdesk.data.table.table import Column, Table
from kmdesk.model.review.correlations import MOST_PARTNERS
from kmdesk.model.review.review import Review
from kmdesk.model.review.sketch import Sketch
from kmdesk.text import counted, marked, tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.kit.grid import Index
from kmdesk.ui.kit.wrapping import wrapped
from kmdesk.ui.table.model import describe_kind

NAME, ROLE, VALUES, GAPS, PARTNERS = range(5)
_State = Qt.CheckState
_SHARES = {NAME: 0.23, ROLE: 0.27, VALUES: 0.21, GAPS: 0.08}


class Overview(QTreeWidget):
    """A cell's text is its upper line, a line break, and its fainter lower line."""

    ticked = Signal(object, object)  # as `ColumnForm.wanted`

    def __init__(self) -> None:
        super().__init__()
        self.columns: tuple[Column, ...] = ()
        self.bars: dict[int, tuple[int, ...]] = {}
        self.flagged: dict[int, list[str]] = {}  # the findings about each column
        self._items: list[QTreeWidgetItem] = []
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setAccessibleName(tr("Columns"))
        self.setHeaderLabels(
            [tr("Column"), tr("Kind and role"), tr("Values"), tr("Gaps"), tr("Goes with")]
        )
        hint = tr("The columns that it is strongly correlated with, and Pearson's r")
        self.headerItem().setToolTip(PARTNERS, widgets.tip(hint))
        self.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)
        self.setItemDelegate(_Painter(self))
        widgets.set_role(self, "sheet")
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.itemChanged.connect(self._item_changed)

    def chosen(self) -> list[int]:
        return [
            i for i, item in enumerate(self._items) if item.isSelected() and not item.isHidden()
        ]

    def choose(self, columns: Collection[int]) -> None:
        with QSignalBlocker(self):
            self.setCurrentItem(self._items[min(columns, default=0)])
            for index in columns:
                self._items[index].setSelected(True)
        self.itemSelectionChanged.emit()

    def narrow(self, text: str) -> None:
        for item, column in zip(self._items, self.columns, strict=True):
            item.setHidden(text.casefold() not in column.name.casefold())
        self.itemSelectionChanged.emit()

    def show_table(self, table: Table, says: Mapping[int, str]) -> None:
        with QSignalBlocker(self):
            if len(table.columns) != len(self._items):
                self.clear()
                self._items = [QTreeWidgetItem(self) for _ in table.columns]
            self.columns = table.columns
            for index, column in enumerate(table.columns):
                self._items[index].setCheckState(
                    NAME, _State.Checked if column.used else _State.Unchecked
                )
                self._put(index, NAME, column.name)
                self._put(index, ROLE, *_role(column, says.get(index, "")))

    def show_sketch(self, index: int, sketch: Sketch) -> None:
        self.bars[index] = sketch.bars
        share = marked(f"{sketch.gaps / max(sketch.rows, 1):.1%}".replace(".0%", "%"))
        gaps = (counted(sketch.gaps), marked("<0.1%") if share == "0%" else share)
        with QSignalBlocker(self):
            self._put(index, VALUES, "", sketch.values)
            self._put(index, GAPS, *(gaps if sketch.gaps else ("", "")))
        self.viewport().update()

    def show_review(self, review: Review) -> None:
        self.flagged = defaultdict(list)
        for finding in review.findings:
            for part in finding.parts or [finding]:
                for index in part.columns:
                    self.flagged[index].append(part.sentence)
        with QSignalBlocker(self):
            for index in range(len(self._items)):
                about = [self.columns[index].name, *self.flagged.get(index, ())]
                self._items[index].setToolTip(NAME, widgets.tip("\n".join(about)))
                pairs = zip(*review.partners.get(index, ((), ())), strict=True)
                lines = (
                    f"{'+' if r > 0 else '−'}{marked(f'{abs(r):.2f}')}  {self.columns[other].name}"
                    for other, r in islice(pairs, MOST_PARTNERS)
                )
                self._put(index, PARTNERS, *lines)
        self.viewport().update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            for place, share in _SHARES.items():
                self.setColumnWidth(place, round(share * self.viewport().width()))

    def _put(self, index: int, place: int, *lines: str) -> None:
        item, text = self._items[index], "\n".join(" ".join(line.splitlines()) for line in lines)
        if item.text(place) != text:
            item.setText(place, text)
            item.setToolTip(place, widgets.tip(text.strip()))

    def _item_changed(self, item: QTreeWidgetItem) -> None:
        """Ticking one of several selected columns ticks them all."""
        columns = self.chosen() if item.isSelected() else [self.indexOfTopLevelItem(item)]
        self.ticked.emit({"used": item.checkState(NAME) is _State.Checked}, columns)


def _role(column: Column, say: str) -> tuple[str, str]:
    kind = describe_kind(column)
    if column.weighs_rows:
        return tr("{kind}  ·  row weight", kind=kind), ""
    if not column.used:
        return tr("{kind}  ·  not used", kind=kind), column.why_unused
    return tr("{kind}  ·  clustered on", kind=kind), say


class _Painter(QStyledItemDelegate):
    def __init__(self, view: Overview) -> None:
        super().__init__(view)
        self._view, self._warning = view, theme.icon("warning", theme.current().danger)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(60, 2 * self._view.fontMetrics().height() + 14)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, colours, place = self._view, theme.current(), index.column()
        box, used = QStyleOptionViewItem(option), view.columns[index.row()].used
        self.initStyleOption(box, index)
        painter.save()
        if box.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box.rect, QColor(colours.tint))
        painter.fillRect(box.rect.adjusted(0, box.rect.height() - 1, 0, 0), QColor(colours.grid))
        area = box.rect.adjusted(7, 4, -7, -5)
        if place == NAME:
            area.setLeft(self._tick(painter, box).right() + 8)
            if index.row() in view.flagged:
                sign = QRect(area.right() - 15, area.center().y() - 7, 16, 16)
                self._warning.paint(painter, sign)
                area.setRight(sign.left() - 4)
        font = view.font()
        font.setWeight(QFont.Weight.DemiBold if place == NAME and used else QFont.Weight.Normal)
        painter.setFont(font)
        metrics, text = painter.fontMetrics(), index.data() or ""
        lines = wrapped(text, metrics, area.width(), 2) if place == NAME else text.split("\n")[:2]
        lines, height = [line for line in lines if line], metrics.height()
        top = area.center().y() + 1 - len(lines) * height // 2
        if place == VALUES and (bars := view.bars.get(index.row())):
            top = area.bottom() + 2 - height
            chart = QRectF(area.adjusted(0, 0, 0, -height))
            _draw_bars(painter, chart, bars, colours.accent if used else colours.faint)
        for number, line in enumerate(lines):
            strong = used and (place == NAME or (number == 0 and place != VALUES))
            painter.setPen(QColor(colours.text if strong else colours.muted))
            short = metrics.elidedText(line, Qt.TextElideMode.ElideRight, area.width())
            painter.drawText(area.left(), top + number * height + metrics.ascent(), short)
        painter.restore()

    def _tick(self, painter: QPainter, item: QStyleOptionViewItem) -> QRect:
        """Drawn where the style has it, as that is where it takes clicks."""
        view, box = self._view, QStyleOptionViewItem(item)
        style, part = view.style(), QStyle.SubElement.SE_ItemViewItemCheckIndicator
        box.rect = style.subElementRect(part, item, view)
        on = item.checkState is _State.Checked
        box.state |= QStyle.StateFlag.State_On if on else QStyle.StateFlag.State_Off
        style.drawPrimitive(
            QStyle.PrimitiveElement.PE_IndicatorItemViewItemCheck, box, painter, view
        )
        return QRect(box.rect)


def _draw_bars(painter: QPainter, area: QRectF, bars: tuple[int, ...], colour: str) -> None:
    width, tallest = min(area.width() / len(bars), 2 * area.height()), max(*bars, 1)
    for place, count in enumerate(bars):
        # A bar of one row still shows, as it may be the far one.
        height = max(2, round(area.height() * count / tallest)) if count else 1
        left, right = (round(area.left() + edge * width) for edge in (place, place + 1))
        bar = QRectF(left, area.bottom() - height, max(1, right - left - 1), height)
        painter.fillRect(bar, theme.faded(colour, 0.85 if count else 0.15))
