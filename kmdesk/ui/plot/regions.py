"""The part of the plane that belongs to each centre, tinted, and the borders between them."""

from dataclasses import dataclass

import numpy as np
from pyqtgraph import arrayToQPath
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBitmap, QImage, QPaintEngine, QPainter, QPainterPath, QPen, QRegion

from kmdesk.arrays import Floats, Labels
from kmdesk.model.page.colours import cluster_colour
from kmdesk.model.plot.borders import borders
from kmdesk.ui.kit import theme
from kmdesk.ui.plot.layer import Layer

_FILL, _BORDER = 0x1C, 0.45  # opacities
_WORK = 4e6  # cells times centres, above which the cells grow
_MOST_CELLS = 200_000


@dataclass(frozen=True, eq=False)
class _Map:
    cell: float  # pixels
    owners: Labels  # of each cell
    tints: QImage
    lines: QPainterPath


class Regions(Layer):
    _drawn: tuple[object, object] = None, None
    _map: _Map | None = None
    _fading: _Map | None = None  # the regions before these, in the same view

    def draw(self, painter: QPainter) -> None:
        if self.shown.regions is None:
            self._drawn = None, None
            return
        if self._drawn != (self.shown.regions, self.view):
            self._fading = self._map if self._drawn[1] == self.view else None
            self._drawn, self._map = (self.shown.regions, self.view), self._survey()
        cloud = self.shown.cloud
        share = self.phase if cloud.arriving or cloud.previous is not None else 1.0
        for each, opacity in ((self._fading, 1 - share), (self._map, share)):
            if each is not None and opacity > 0:
                painter.setOpacity(opacity)
                _fill(painter, each)
                pen = QPen(theme.faded(theme.current().muted, _BORDER), 1)
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
                painter.strokePath(each.lines, pen)

    def _survey(self) -> _Map:
        view, k, regions = self.view, self.shown.cloud.k, self.shown.regions

        def owner_at(x: Floats, y: Floats) -> Labels:
            assert regions is not None
            return regions(view.left + x / view.x_scale, view.top - y / view.y_scale)

        cell = max(2.0, (view.width * view.height * max(k / _WORK, 1 / _MOST_CELLS)) ** 0.5)
        x, y = (np.arange(cell / 2, side + 2 * cell, cell) for side in (view.width, view.height))
        owners = owner_at(np.tile(x, y.size), np.repeat(y, x.size)).reshape(y.size, x.size)
        ends = borders(x[::2], y[::2], owners[::2, ::2], owner_at).reshape(-1, 2)
        return _Map(cell, owners, _tinted(owners, k), arrayToQPath(*ends.T, connect="pairs"))


def _tinted(owners: Labels, k: int) -> QImage:
    colours = [int(cluster_colour(c)[1:], 16) | _FILL << 24 for c in range(k)]
    pixels = np.array([*colours, 0], np.uint32)[owners]
    height, width = pixels.shape
    image = QImage(pixels.data, width, height, 4 * width, QImage.Format.Format_ARGB32)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def _fill(painter: QPainter, regions: _Map) -> None:
    painter.save()
    painter.scale(regions.cell, regions.cell)
    if painter.paintEngine().type() == QPaintEngine.Type.Raster:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(QRectF(regions.tints.rect()), regions.tints)
    else:
        _fill_shapes(painter, regions.owners)
    painter.restore()


def _fill_shapes(painter: QPainter, owners: Labels) -> None:
    """For a picture that is saved as vectors."""
    height, width = owners.shape
    for cluster in np.unique(owners[owners >= 0]).tolist():
        paper = np.where(owners == cluster, np.uint8(0), np.uint8(255))
        mask = QImage(paper.data, width, height, width, QImage.Format.Format_Grayscale8)
        shape = QPainterPath()
        shape.addRegion(QRegion(QBitmap.fromImage(mask)))
        painter.fillPath(shape.simplified(), theme.faded(cluster_colour(cluster), _FILL / 255))
