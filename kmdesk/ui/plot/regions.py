"""The part of the plane that belongs to each centre, tinted."""

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter

from kmdesk.model.page.colours import cluster_colour
from kmdesk.ui.plot.layer import Layer

_FILL, _BORDER = 0x1C, 0x70  # opacities
_WORK = 4e6  # cells times centres, above which the cells grow


class Regions(Layer):
    _drawn: object = None

    def draw(self, painter: QPainter) -> None:
        if self.shown.regions is None:
            return
        view, k = self.view, self.shown.cloud.k
        cell = max(1.5, (view.width * view.height * k / _WORK) ** 0.5)
        if self._drawn != (self.shown.regions, view):
            self._drawn = self.shown.regions, view
            x = view.left + np.arange(cell / 2, view.width + cell, cell) / view.x_scale
            y = view.top - np.arange(cell / 2, view.height + cell, cell) / view.y_scale
            owners = self.shown.regions(np.tile(x, y.size), np.repeat(y, x.size))
            owners = owners.reshape(y.size, x.size)
            border = np.zeros(owners.shape, bool)
            border[1:] = owners[1:] != owners[:-1]
            border[:, 1:] |= owners[:, 1:] != owners[:, :-1]
            rgb = np.array([int(cluster_colour(c)[1:], 16) for c in range(k)], np.uint32)
            opacity = np.where(border, np.uint32(_BORDER << 24), np.uint32(_FILL << 24))
            self._pixels = (rgb[owners] | opacity) * (owners >= 0)
        height, width = self._pixels.shape
        image = QImage(self._pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(0, 0, width * cell, height * cell), image)
