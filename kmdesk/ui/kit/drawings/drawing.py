"""What every drawing shares. A drawing is no widget, so a report can paint it on the worker."""

from collections.abc import Mapping

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter

from kmdesk.model.page.colours import cluster_colour
from kmdesk.ui.kit.markers import paint_marker
from kmdesk.ui.kit.theme import Theme

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
CENTRED = Qt.AlignmentFlag.AlignCenter

# Softer than the clusters' colours, so that a category is not taken for a cluster.
_LEVELS = ("#8f9be8", "#f2bd7e", "#7cc7bd", "#e79aa6", "#b9c97e", "#c3a3dd", "#aab2c0")


def class_colour(level: int, of_clusters: bool) -> QColor:
    if of_clusters:
        return QColor(cluster_colour(level))
    return QColor(_LEVELS[level] if level < len(_LEVELS) else cluster_colour(level + 10))


def paint_swatch(painter: QPainter, at: QPointF, level: int, of_clusters: bool) -> None:
    if of_clusters:
        paint_marker(painter, at, level, 4.2, cluster_colour(level))
        return
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(class_colour(level, of_clusters))
    painter.drawRoundedRect(QRectF(at.x() - 4.5, at.y() - 4.5, 9, 9), 2, 2)


class Drawing:
    def __init__(self, colours: Theme) -> None:
        self.colours = colours
        self.font = QFont()
        self.font.setPixelSize(12)
        self.metrics = QFontMetricsF(self.font)
        self.size = QSize()

    def paint(self, painter: QPainter, area: QRectF) -> None:
        """Draw at least what lies in `area`."""
        raise NotImplementedError

    def measure(self, text: str) -> float:
        return self.metrics.horizontalAdvance(" ".join(text.splitlines())) + 2

    def write(
        self, painter: QPainter, box: QRectF, text: str, colour: str, align: Qt.AlignmentFlag = LEFT
    ) -> None:
        text = " ".join(text.splitlines())
        painter.setFont(self.font)
        painter.setPen(QColor(colour))
        painter.drawText(
            box, align, self.metrics.elidedText(text, Qt.TextElideMode.ElideRight, box.width())
        )

    def image(self) -> QImage:
        """At twice the size, to be sharp in print."""
        picture = QImage(self.size * 2, QImage.Format.Format_RGB32)
        picture.fill(QColor(self.colours.surface))
        with QPainter(picture) as painter:
            painter.scale(2, 2)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.paint(painter, QRectF(QPointF(), self.size))
        return picture


class Gallery(Drawing):
    """Drawings side by side, each under its title."""

    _TITLE = 24

    def __init__(self, drawings: Mapping[str, Drawing], colours: Theme, pitch: int) -> None:
        super().__init__(colours)
        self.font.setWeight(QFont.Weight.DemiBold)
        self._drawings, self._pitch = drawings, pitch
        height = max(drawing.size.height() for drawing in drawings.values())
        self.size = QSize(pitch * len(drawings), self._TITLE + height)

    def paint(self, painter: QPainter, area: QRectF) -> None:
        for place, (title, drawing) in enumerate(self._drawings.items()):
            painter.save()
            painter.translate(place * self._pitch, self._TITLE)
            box = QRectF(2, -self._TITLE, drawing.size.width() - 20, self._TITLE)
            self.write(painter, box, title, self.colours.text)
            drawing.paint(painter, QRectF(QPointF(), drawing.size))
            painter.restore()
