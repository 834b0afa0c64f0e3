"""The signs for right, missed and wrong. Each has its own shape, so colour is not needed."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from kmdesk.ui.kit import theme

_RIGHT, _MISSED = "#1f9d55", "#d98a00"  # they show on light and dark alike
_TICK = (((-3.5, 0), (-1, 3)), ((-1, 3), (4, -3.5)))
_CROSS = (((-3, -3), (3, 3)), ((-3, 3), (3, -3)))


def draw_verdict(
    painter: QPainter, at: QPointF, radius: float, right: bool | None, *, crowded: bool = False
) -> None:
    """A ring with a tick or a cross; or, for what was not guessed, a broken one."""
    colours = theme.current()
    colour = QColor({True: _RIGHT, False: colours.danger, None: _MISSED}[right])
    width = 1.4 if crowded else 2.2
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(
        QPen(colour, width, Qt.PenStyle.DotLine if right is None else Qt.PenStyle.SolidLine)
    )
    if right is None or not crowded:
        painter.drawEllipse(at, radius, radius)
    if right is None:
        return
    corner, size = at + QPointF(radius, -radius) * (0.4 if crowded else 0.95), radius / 14
    for pen in (QPen(QColor(colours.surface), width + 2), QPen(colour, width + 0.3)):
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        painter.setPen(pen)
        for ends in _TICK if right else _CROSS:
            one, other = (corner + QPointF(*end) * max(1.0, size) for end in ends)
            painter.drawLine(one, other)
