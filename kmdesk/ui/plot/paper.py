"""A plot that is never on the screen, in light colours, for pages and animations."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from kmdesk.model.plot.projection import Projection
from kmdesk.model.plot.scene import Scene
from kmdesk.text import tr
from kmdesk.ui.kit import pictures, theme
from kmdesk.ui.plot.plot import Plot
from kmdesk.ui.plot.points import MARKER_LIMIT


def warm_for(points: int) -> None:
    """On a worker, before the first picture: many points need a kernel."""
    if points > MARKER_LIMIT:
        from kmdesk.ui.plot.raster import warm

        warm()


class PaperPlot:
    """For the window's thread only, as a plot is a widget. `close` it when done."""

    def __init__(self, projection: Projection, first: Scene, width: int, height: int) -> None:
        with theme.on_paper():
            self._plot = plot = Plot(tr("Canvas"))
            # Or the program would live on, if its window closed while this is at work.
            plot.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
            pictures.lay_out(plot, width, height)
            if len(projection.x) > MARKER_LIMIT:
                plot.use_raster()
            plot.show_axes(projection, titled=True)
            plot.show_scene(first)
            plot.fit(equal=projection.equal_axes)

    def picture(self, scene: Scene, phase: float = 1.0, ratio: float = 2.0) -> QImage:
        with theme.on_paper():
            self._plot.show_scene(scene, phase)
            return pictures.image(self._plot, ratio)

    def close(self) -> None:
        self._plot.hide()
        self._plot.deleteLater()
