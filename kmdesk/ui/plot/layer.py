"""The base of everything drawn inside the plot's axes."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QGraphicsWidget, QStyleOptionGraphicsItem, QWidget

from kmdesk.model.plot.scene import Scene
from kmdesk.ui.plot.transform import Transform


class Layer(QGraphicsWidget):
    """Covers the plot area and draws in pixels, so that far-off values lose no precision."""

    def __init__(self, parent: QGraphicsItem, depth: int) -> None:
        super().__init__(parent)
        self.setZValue(depth)
        self.setAcceptedMouseButtons(Qt.MouseButton.NoButton)
        self.shown = Scene()
        self.view = Transform(0, 1, 1, 1, 1, 1)
        self.phase = 1.0  # how far the step's animation has come

    def paint(
        self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None
    ) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def area(self) -> QRectF:
        return QRectF(0, 0, self.view.width, self.view.height)

    @staticmethod
    def near(at: QPointF) -> bool:
        """False for NaN, and so far outside the view that Qt would take long to clip a line."""
        return abs(at.x()) < 1e5 and abs(at.y()) < 1e5


def device_ratio(painter: QPainter) -> float:
    """Device pixels to a pixel, on a dense screen or in an enlarged picture."""
    return max(1.0, round(abs(painter.deviceTransform().m11()), 2))
