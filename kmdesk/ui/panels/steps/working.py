"""The list of steps, and the arithmetic of the one on show."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QScrollArea

from kmdesk.model.page.sheets import Sheet
from kmdesk.model.run import Run
from kmdesk.model.steps.history import history
from kmdesk.model.steps.parts import Working
from kmdesk.model.steps.step import work_step
from kmdesk.text import tr
from kmdesk.ui.kit import reflow, widgets
from kmdesk.ui.panels.sheet_view import SheetView
from kmdesk.ui.panels.steps.latest import Latest
from kmdesk.ui.panels.steps.sums import Sums
from kmdesk.ui.session.scene_controller import Marks
from kmdesk.ui.session.session import Session

_NARROWEST_SUMS = 340


class WorkingPage(reflow.Parts):
    marked = Signal(object)  # Marks or None

    def __init__(self, session: Session) -> None:
        super().__init__(across=(30, 41, 29), down=(26, 45, 29))
        self._session = session
        self._run: Run | None = None
        self._asked: object = None
        self._listed = 0  # steps
        self.steps = SheetView(session, tr("Steps"))
        self.steps.setSelectionMode(SheetView.SelectionMode.SingleSelection)
        self.steps.picked.connect(self._seek)
        self.rows = SheetView(session, tr("Distances"))
        self.totals = SheetView(session, tr("Centres"), snug=True)
        self.partition = SheetView(session, tr("Partition"), snug=True)
        self.heading = widgets.Line(role="heading")
        self.lines = Sums()
        parts = (self.heading, self.partition, self.totals, self.lines, None)
        side = QScrollArea(widgetResizable=True)
        side.setAccessibleName(tr("Working"))
        side.setWidget(widgets.holder(widgets.column(*parts, spacing=3, margins=(12, 3, 8, 2))))
        self.add(self.steps, self.rows, side)
        self._latest = Latest(self, session.jobs)
        self._latest.done.connect(self._show)
        self._latest.failed.connect(self._blank)
        self._latest.slow.connect(self._say_slow)

    def follow(self, run: Run, index: int, squared: bool) -> None:
        session = self._session
        seen = session.playback.seen
        if (run, index, squared, seen) == self._asked:
            return
        self._asked = run, index, squared, seen
        if run is not self._run and not session.live:
            self._latest.cancel()
            self._blank()
        if run is not self._run or seen != self._listed:
            self._run, self._listed = run, seen
            self.steps.show_sheet(history(run, seen), run.snapshot.revision)
            self._make_room(0, self.steps.wanted_width())
        self.steps.setCurrentIndex(self.steps.model().index(index, 0))
        known = next((frame for frame in session.scenes.frames if frame.run is run), None)

        def work() -> tuple[Run, Working]:
            return run, work_step(run, index, squared, known)

        self.marked.emit(None)
        self._latest.ask(work)

    def let_go(self) -> None:
        self._latest.cancel()
        self._run = self._asked = None
        self.steps.show_sheet(Sheet())
        self._blank()

    def _make_room(self, part: int, width: int) -> None:
        """Widen a table at the cost of the sums, which wrap."""
        sizes = self.sizes()
        if not self.stacked and (more := min(width - sizes[part], sizes[2] - _NARROWEST_SUMS)) > 0:
            sizes[part] += more
            sizes[2] -= more
            self.setSizes(sizes)

    def _seek(self, index: int) -> None:
        if self._run in self._session.runs:
            self._session.playback.seek(index)

    def _show(self, found: tuple[Run, Working]) -> None:
        run, working = found
        self.heading.setText(working.heading)
        self.rows.show_sheet(working.rows, run.snapshot.revision)
        if working.rows.fields and not self.rows.isColumnHidden(0):
            self._make_room(1, self.rows.wanted_width())
        self.totals.show_sheet(working.totals, run.snapshot.revision)
        self.partition.show_sheet(working.partition or Sheet())
        self.partition.setVisible(working.partition is not None)
        self.lines.show_lines(working.lines)
        if working.tags and run in self._session.runs and not self._latest.behind:
            self.marked.emit(Marks(tags=working.tags, run=run))

    def _say_slow(self) -> None:
        self._blank(tr("Working out the figures…"))

    def _blank(self, text: str = "") -> None:
        self.heading.setText("")
        self.rows.show_sheet(Sheet())
        self.totals.show_sheet(Sheet())
        self.partition.show_sheet(Sheet())
        self.partition.hide()
        self.lines.show_lines([text])
