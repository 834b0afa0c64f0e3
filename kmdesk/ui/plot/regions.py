"""The part of the plane that belongs to each centre, tinted."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QBitmap, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QRegion

from kmdesk.arrays import Labels
from kmdesk.model.page.colours import cluster_colour
from kmdesk.ui.kit import theme
from kmdesk.ui.plot.layer import Layer

_FILL, _BORDER = 0x1C, 0x70  # opacities
_WORK = 4e6  # cells times centres, above which the cells grow
_MOST_CELLS = 200_000


class Regions(Layer):
    _drawn: tuple[object, object] = None, None
    _image: QImage | None = None
    _fading: QImage | None = None  # the regions before these, in the same view

    def draw(self, painter: QPainter) -> None:
        if self.shown.regions is None:
            self._drawn = None, None
            return
        view, cloud = self.view, self.shown.cloud
        cell = max(1.5, (view.width * view.height * max(cloud.k / _WORK, 1 / _MOST_CELLS)) ** 0.5)
        if self._drawn != (self.shown.regions, view):
            self._fading = self._image if self._drawn[1] == view else None
            self._drawn = self.shown.regions, view
            x = view.left + np.arange(cell / 2, view.width + cell, cell) / view.x_scale
            y = view.top - np.arange(cell / 2, view.height + cell, cell) / view.y_scale
            owners = self.shown.regions(np.tile(x, y.size), np.repeat(y, x.size))
            self._owners = owners.reshape(y.size, x.size)
            self._image = _tinted(self._owners, cloud.k)
        painter.scale(cell, cell)
        if painter.paintEngine().type() != QPaintEngine.Type.Raster:
            _draw_shapes(painter, self._owners)
            return
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        share = self.phase if cloud.arriving or cloud.previous is not None else 1.0
        for image, opacity in ((self._fading, 1 - share), (self._image, share)):
            if image is not None and opacity > 0:
                painter.setOpacity(opacity)
                painter.drawImage(QRectF(image.rect()), image)


def _tinted(owners: Labels, k: int) -> QImage:
    border = np.zeros(owners.shape, bool)
    border[1:] = owners[1:] != owners[:-1]
    border[:, 1:] |= owners[:, 1:] != owners[:, :-1]
    rgb = np.array([int(cluster_colour(c)[1:], 16) for c in range(k)], np.uint32)
    opacity = np.where(border, np.uint32(_BORDER << 24), np.uint32(_FILL << 24))
    pixels = (rgb[owners] | opacity) * (owners >= 0)
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _draw_shapes(painter: QPainter, owners: Labels) -> None:
    """For a picture that is saved as vectors."""
    height, width = owners.shape
    for cluster in np.unique(owners[owners >= 0]).tolist():
        paper = np.where(owners == cluster, np.uint8(0), np.uint8(255))
        mask = QImage(paper.data, width, height, width, QImage.Format.Format_Grayscale8)
        shape = QPainterPath()
        shape.addRegion(QRegion(QBitmap.fromImage(mask)))
        painter.setPen(QPen(theme.faded(cluster_colour(cluster), _BORDER / 510), 0.6))
        painter.setBrush(theme.faded(cluster_colour(cluster), _FILL / 255))
        painter.drawPath(shape.simplified())
