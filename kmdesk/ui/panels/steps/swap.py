"""Try a swap: any row in place of any medoid of the step on show."""

from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QScrollArea

from kmdesk.arrays import Rows
from kmdesk.engine.core.steps import Event, Swap
from kmdesk.model.document import Change
from kmdesk.model.page.sheets import Sheet
from kmdesk.model.plot.row_names import row_name
from kmdesk.model.run import Run
from kmdesk.model.steps.parts import Working, phrase
from kmdesk.model.steps.swap import TriedSwap, all_swaps, work_swap
from kmdesk.text import signed, tr
from kmdesk.ui.kit import reflow, widgets
from kmdesk.ui.panels.sheet_view import SheetView
from kmdesk.ui.panels.steps.latest import Latest
from kmdesk.ui.panels.steps.sums import Sums
from kmdesk.ui.session.scene_controller import Marks
from kmdesk.ui.session.session import Session


@dataclass(frozen=True, eq=False)
class _Tried:
    trial: TriedSwap
    table: tuple[Sheet, Rows] | None
    obstacle: str = ""
    working: Working | None = None
    delta: float = 0.0


class SwapPage(reflow.Parts):
    marked = Signal(object)  # Marks or None

    def __init__(self, session: Session) -> None:
        super().__init__(across=(33, 46, 21), down=(42, 33, 25))
        self._session = session
        self._run: Run | None = None
        self._medoids: Rows = np.zeros(0, np.int64)
        self._tried: _Tried | None = None
        self._on_show: Swap | None = None  # the run's own try, at the step on show
        self.table = SheetView(session, tr("S for every swap"))
        self.table.setSelectionMode(SheetView.SelectionMode.SingleSelection)
        self.table.setSelectionBehavior(SheetView.SelectionBehavior.SelectItems)
        self.table.picked.connect(self._pick)
        self.rows = SheetView(session, tr("Each row's share of S"))
        self.add(self._make_controls(), self.rows, self.table)
        self._latest = Latest(self, session.jobs)
        self._latest.done.connect(self._show)
        self._latest.failed.connect(self._blank)
        self._latest.slow.connect(self._say_slow)
        session.changed.connect(self._changed)

    def _make_controls(self) -> QScrollArea:
        self.medoid = widgets.Choice(tr("Medoid to replace"))
        self.medoid.chosen.connect(self._try)
        hint = tr("Type its number, or click the row on the canvas or in a table.")
        self.candidate = widgets.spin(tr("Candidate row"), 1, 1, hint)
        self.candidate.setKeyboardTracking(False)
        self.candidate.valueChanged.connect(self._try)
        self._name = widgets.label(role="muted")
        self.delta = widgets.Line(role="figure")
        self.delta.setAccessibleName("S")
        self.take = widgets.button(
            tr("Take the swap"), self._take, tr("Start again from the medoids after this swap")
        )
        self.lines = Sums()
        self.cases = SheetView(self._session, tr("The four cases"), snug=True)
        replace, by = widgets.label(tr("Replace")), widgets.label(tr("by row"))
        form = widgets.row(replace, self.medoid, by, self.candidate, self._name, None)
        verdict = widgets.row(self.delta, self.take)
        verdict.setStretch(0, 1)
        side = QScrollArea(widgetResizable=True)
        side.setAccessibleName(tr("Working"))
        parts = (form, verdict, self.lines, self.cases, None)
        side.setWidget(widgets.holder(widgets.column(*parts, spacing=3, margins=(12, 4, 8, 0))))
        return side

    def follow(self, run: Run, index: int) -> None:
        step = run.steps[index]
        medoids, tried = step.medoids, step.swap if step.event is Event.SWAP_TRIED else None
        assert medoids is not None
        same = run is self._run and np.array_equal(medoids, self._medoids)
        if same and tried in (None, self._on_show):
            self._on_show = tried
            return
        self._latest.cancel()
        self._run, self._medoids, self._on_show, self._tried = run, medoids, tried, None
        self.medoid.set_options({str(i): phrase(run, row) for i, row in enumerate(medoids)})
        with QSignalBlocker(self.candidate):
            self.candidate.setMaximum(run.table.n_rows)
            if tried:
                self.medoid.set_value(str(tried.cluster))
                self.candidate.setValue(run.features.rows[tried.candidate] + 1)
            elif self._position(self.candidate.value() - 1) in medoids:
                first = np.setdiff1d(np.arange(run.k + 1), medoids)[0]
                self.candidate.setValue(run.features.rows.take(first, mode="clip") + 1)
        self._try()

    def let_go(self) -> None:
        self._latest.cancel()
        self._run = self._tried = None
        self.table.show_sheet(Sheet())
        self._blank()

    def _position(self, row: int) -> int:
        """In the matrix; for a row that was left out, that of the next."""
        assert self._run is not None
        rows = self._run.features.rows
        return min(int(rows.searchsorted(row)), len(rows) - 1)

    def _try(self) -> None:
        run, row = self._run, self.candidate.value() - 1
        if run is None or run not in self._session.runs:
            return
        name = row_name(run.table, row)
        self._name.setText("" if name == str(row + 1) else name)
        self.take.setEnabled(False)
        self.marked.emit(None)
        if run.features.rows[self._position(row)] != row:
            self._latest.cancel()
            self._blank(run.features.why_absent(run.table, row))
            return
        cluster, shown = int(self.medoid.value()), self._on_show
        if shown and (shown.cluster, shown.candidate) != (cluster, self._position(row)):
            self._leave_tries(run)
        table = self._tried.table if self._tried else None
        self._latest.ask(partial(_work, run, self._medoids, cluster, self._position(row), table))

    def _leave_tries(self, run: Run) -> None:
        """Back to the step that chose these medoids, or the canvas would show two swaps."""
        index = min(self._session.playback.index, len(run.steps) - 1)
        while run.steps[index].event is Event.SWAP_TRIED:
            index -= 1
        self._session.playback.seek(index)

    def _show(self, tried: _Tried) -> None:
        trial, working, revision = tried.trial, tried.working, tried.trial.run.snapshot.revision
        if tried.table and (self._tried is None or tried.table is not self._tried.table):
            self.table.show_sheet(tried.table[0], revision)
        self._tried = tried
        self.table.setVisible(tried.table is not None)
        if working is None:
            self._blank(tried.obstacle)
            return
        self.delta.setText(f"S = {signed(tried.delta)}")
        self.rows.show_sheet(working.rows, revision)
        self.lines.show_lines(working.lines)
        self.cases.show_sheet(working.totals, revision)
        self.take.setText(tr("Take the swap") if tried.delta < 0 else tr("Take it anyway"))
        widgets.set_role(self.take, "primary" if tried.delta < 0 else "")
        if self._latest.behind or trial.run not in self._session.runs:
            return
        self.take.setEnabled(True)
        if tried.table:
            line = int(tried.table[1].searchsorted(trial.candidate))
            self.table.setCurrentIndex(self.table.model().index(line, trial.cluster + 1))
        ends = trial.run.features.rows[[trial.medoids[trial.cluster], trial.candidate]]
        self.marked.emit(Marks(ends[1:], working.tags, ((ends[0], ends[1]),), run=trial.run))

    def _say_slow(self) -> None:
        self._blank(tr("Working out the figures…"))

    def _blank(self, text: str = "") -> None:
        self.delta.setText("")
        self.take.setEnabled(False)
        self.rows.show_sheet(Sheet())
        self.table.clearSelection()
        self.lines.show_lines([text])
        self.cases.show_sheet(Sheet())

    def _pick(self, line: int, column: int) -> None:
        if self._tried and self._tried.table:
            if column:
                self.medoid.set_value(str(column - 1))
            with QSignalBlocker(self.candidate):
                rows = self._tried.trial.run.features.rows
                self.candidate.setValue(rows[self._tried.table[1][line]] + 1)
            self._try()

    def _changed(self, change: Change) -> None:
        """Picking a medoid or another row, anywhere, chooses that side of the swap."""
        run, selection = self._run, self._session.document.selection
        if change != Change.SELECTION or selection.size != 1 or run not in self._session.runs:
            return
        assert run is not None
        clusters = np.flatnonzero(run.features.rows[self._medoids] == selection[0])
        if clusters.size:
            self.medoid.setCurrentIndex(int(clusters[0]))
        else:
            self.candidate.setValue(int(selection[0]) + 1)

    def _take(self) -> None:
        session = self._session
        if self._tried is None or self._tried.trial.run not in session.runs:
            return
        trial, document = self._tried.trial, session.document
        before, earlier, index = document.snapshot(), document.runs, session.playback.index

        def show(runs: tuple[Run, ...], step: int) -> None:
            document.adopt(runs)
            session.playback.seek(step)

        def done(runs: tuple[Run, ...]) -> None:
            if document.is_current(before):
                show(runs, 1)
                back = (tr("Take it back"), partial(show, earlier, index)) if earlier else None
                text = tr("The run now starts with {new} in place of {old}.", **trial.names)
                session.say(text, back)

        session.jobs.start(self, "take", trial.taken, done, label=tr("Clustering…"))


def _work(
    run: Run, medoids: Rows, cluster: int, candidate: int, table: tuple[Sheet, Rows] | None
) -> _Tried:
    trial, table = TriedSwap(run, medoids, cluster, candidate), table or all_swaps(run, medoids)
    if obstacle := trial.obstacle():
        return _Tried(trial, table, obstacle)
    return _Tried(trial, table, "", *work_swap(trial))
