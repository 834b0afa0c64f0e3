"""The look of every plot."""

import math

import pyqtgraph as pg
from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QPainter

from kmdesk.text import figure
from kmdesk.ui.kit import theme
from kmdesk.ui.kit.pictures import offer_saving


class Axis(pg.AxisItem):
    """Writes every digit that tells its ticks apart, however far from zero they lie."""

    is_longitude = False

    def tickStrings(self, values: list[float], scale: float, spacing: float) -> list[str]:
        ticks = [round(value / spacing) * spacing for value in values]
        if self.is_longitude:
            ticks = [
                round(math.remainder(tick, 360), 11) if abs(tick) > 180 else tick for tick in ticks
            ]
        return [figure(tick + 0.0, 14) for tick in ticks]


class Chart(pg.PlotWidget):
    """A themed pyqtgraph plot that stays put under the mouse and saves itself on a right click."""

    def __init__(self, name: str) -> None:
        colours = theme.current()
        axes = {side: Axis(side) for side in ("left", "bottom")}
        super().__init__(background=colours.surface, enableMenu=False, axisItems=axes)
        self.setAccessibleName(name)
        self.setAntialiasing(True)
        item = self.getPlotItem()
        item.hideButtons()
        item.setMouseEnabled(False, False)
        item.layout.setContentsMargins(0, 4, 8, 2)
        font = QFont(self.font())
        font.setPixelSize(theme.scaled(11))
        for axis in axes.values():
            axis.setPen(QColor(colours.outline))
            axis.setTextPen(QColor(colours.muted))
            axis.setTickFont(font)
            axis.setStyle(tickLength=3, maxTickLevel=0, tickTextOffset=3)
            axis.enableAutoSIPrefix(False)

    def paint_on(self, painter: QPainter) -> None:
        """Draw at the widget's size, as vectors where the painter takes them."""
        area = QRect(0, 0, self.width(), self.height())
        self.render(painter, QRectF(area), area)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_saving(self, event.globalPos())
