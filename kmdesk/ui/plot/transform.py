"""Between plotted values and pixels, and which points lie under a gesture."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPainterPath

from kmdesk.arrays import Floats, Rows


@dataclass(frozen=True)
class Transform:
    """The visible part of the plane. Pixels count from the plot area's top left corner."""

    left: float
    top: float
    x_scale: float  # pixels a unit
    y_scale: float
    width: int
    height: int

    def pixels(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return (x - self.left) * self.x_scale, (self.top - y) * self.y_scale

    def point(self, x: float, y: float) -> QPointF:
        return QPointF((x - self.left) * self.x_scale, (self.top - y) * self.y_scale)

    def values(self, at: QPointF) -> tuple[float, float]:
        return self.left + at.x() / self.x_scale, self.top - at.y() / self.y_scale

    def decimals(self) -> tuple[int, int]:
        """For each axis, the decimal places that tell pixels about three apart."""
        return math.ceil(math.log10(self.x_scale / 3)), math.ceil(math.log10(self.y_scale / 3))

    def in_box(self, x: Floats, y: Floats, corner: QPointF, opposite: QPointF) -> Rows:
        (x0, y0), (x1, y1) = self.values(corner), self.values(opposite)
        inside = (x >= min(x0, x1)) & (x <= max(x0, x1))
        inside &= (y >= min(y0, y1)) & (y <= max(y0, y1))
        return np.flatnonzero(inside)

    def nearest(self, x: Floats, y: Floats, at: QPointF, radius: float) -> int | None:
        """The closest point within `radius` pixels."""
        reach = QPointF(radius, radius)
        rows = self.in_box(x, y, at - reach, at + reach)
        across, down = self.pixels(x[rows], y[rows])
        gaps = np.hypot(across - at.x(), down - at.y())
        return int(rows[gaps.argmin()]) if rows.size and gaps.min() <= radius else None

    def in_shape(self, x: Floats, y: Floats, shape: QPainterPath) -> Rows:
        """Looks points up in a picture of the shape, so a long lasso costs no more than a short."""
        box = shape.boundingRect().toAlignedRect().intersected(self._area())
        if box.isEmpty():
            return np.empty(0, np.int64)
        picture = QImage(box.width() + 1, box.height() + 1, QImage.Format.Format_Grayscale8)
        picture.fill(0)
        with QPainter(picture) as painter:
            painter.translate(-box.topLeft())
            painter.fillPath(shape, Qt.GlobalColor.white)
        filled = np.frombuffer(picture.constBits(), np.uint8).reshape(picture.height(), -1)
        rows = self.in_box(x, y, box.toRectF().topLeft(), box.toRectF().bottomRight())
        across, down = self.pixels(x[rows], y[rows])
        column = (across - box.left()).astype(np.int64).clip(0, box.width())
        line = (down - box.top()).astype(np.int64).clip(0, box.height())
        inside: Rows = rows[filled[line, column] > 0]
        return inside

    def _area(self) -> QRect:
        return QRect(0, 0, self.width, self.height)
