"""The command that saves a report, and the report's pictures."""

from collections.abc import Sequence
from contextlib import closing
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from kmdesk.model.explain.distribution import Distribution
from kmdesk.model.explain.tree import DecisionTree
from kmdesk.model.output.report import Origin, write_report
from kmdesk.model.page.page import Blocks, Paragraph, Picture
from kmdesk.model.plot.frames import frame_at
from kmdesk.model.plot.projection import PCA, Projection, project, resolve
from kmdesk.model.plot.scene import Scene
from kmdesk.model.plot.scene_builder import Overlays, step_scene
from kmdesk.model.run import Run
from kmdesk.text import tr
from kmdesk.ui.export import pages, tables
from kmdesk.ui.kit import pictures, theme
from kmdesk.ui.kit.drawings.distribution import DistributionDrawing
from kmdesk.ui.kit.drawings.drawing import Gallery
from kmdesk.ui.kit.drawings.tree import TreeDrawing
from kmdesk.ui.plot.paper import PaperPlot, warm_for
from kmdesk.ui.session.session import Session

_WIDTH = 680
_SCATTER_HEIGHT = 400
_TREE_LINES = 14


def ask_and_save(parent: QWidget, session: Session) -> None:
    """The rows are plotted as they are on the canvas."""
    runs, document = (
        tables.current_runs(session, lambda: ask_and_save(parent, session)),
        session.document,
    )
    if not runs:
        return
    origin = Origin(document.name or tr("Untitled"), document.source)
    view = resolve(document.view, document.table)
    path = pages.ask_where(parent, tr("Save a report"), tables.file_stem(session, "report"))
    if path is None:
        return

    def scenes() -> tuple[Projection, list[Scene]]:
        projection = project(runs[0].snapshot, view)
        warm_for(len(projection.x))
        return projection, [_last_scene(projection, run) for run in runs]

    def write(staged: tuple[Projection, list[Scene]]) -> None:
        projection, scenes = staged
        plots = {run: _plot(projection, scene) for run, scene in zip(runs, scenes, strict=True)}
        work = partial(write_report, runs, origin, _Illustrator(projection, plots))
        save = partial(pages.save_page, session, path=path)
        session.jobs.start(session, name, work, save, label=label, output=path)

    name, label = f"report {path}", tr("Writing the report…")
    session.jobs.start(session, name, scenes, write, label=label, output=path)


def _last_scene(projection: Projection, run: Run) -> Scene:
    frame = frame_at(run, len(run.steps) - 1)
    return step_scene(projection, frame, projection.path(run), Overlays(trails=False))


def _plot(projection: Projection, scene: Scene) -> QImage:
    with closing(PaperPlot(projection, scene, _WIDTH, _SCATTER_HEIGHT)) as plot:
        return plot.picture(scene)


class _Illustrator:
    def __init__(self, projection: Projection, plots: dict[Run, QImage]) -> None:
        self._projection, self._plots = projection, plots

    def scatter(self, run: Run) -> Blocks:
        caption = tr("Each point is a row; the numbered marks are the centres.")
        if self._projection.line:
            caption += " " + tr("Rows with equal or close values are piled up above the line.")
        elif self._projection.view == PCA:
            caption += " " + tr(
                "The axes are the two directions in which the rows vary most, with their shares "
                "of the variance."
            )
        yield Picture(pictures.png(self._plots[run]), caption, _WIDTH)
        yield Paragraph(caption, muted=True)

    def distributions(self, run: Run, shown: Sequence[Distribution]) -> Blocks:
        titles = [run.cluster_title(cluster) for cluster in range(run.k)]
        room = QSize(_WIDTH // 2 - 10, 24 + 28 * min(run.k + 1, 8))
        for pair in (shown[start : start + 2] for start in range(0, len(shown), 2)):
            drawings = {
                d.attribute.name: DistributionDrawing(d, titles, theme.LIGHT, room) for d in pair
            }
            gallery = Gallery(drawings, theme.LIGHT, _WIDTH // 2)
            yield Picture(pictures.png(gallery.image()), ", ".join(drawings), gallery.size.width())

    def tree(self, tree: DecisionTree) -> Blocks:
        drawing = TreeDrawing(tree, theme.LIGHT, _TREE_LINES, round(1.25 * _WIDTH))
        # A first test with very many branches would not fit a page; the rules below give them.
        if drawing.size.height() < 900:
            width = min(drawing.size.width(), _WIDTH)
            yield Picture(pictures.png(drawing.image()), tr("Decision tree"), width)
