"""What is said over the canvas when a run has ended, with the button that acts on it."""

from collections.abc import Callable
from functools import partial

from kmdesk.data.prepare.features import taming_note
from kmdesk.data.table.edits import LeaveOut
from kmdesk.data.table.left_out import Why
from kmdesk.engine.algorithms.kmedians import KMEDIANS
from kmdesk.model.document import Change, Document
from kmdesk.model.explain.far_rows import far_note, far_rows
from kmdesk.model.steps.history import cost_may_rise
from kmdesk.text import tr
from kmdesk.ui.kit.widgets import Remedy


class Remarks:
    def __init__(
        self, document: Document, submit: Callable[..., None], run: Callable[[], None]
    ) -> None:
        self._document, self._submit, self._run = document, submit, run
        self._told = ""  # of taming or a rising cost, which need not be said after every run
        document.listeners.append(self._changed)

    def _changed(self, change: Change) -> None:
        if Change.LOADED in change:
            self._told = ""

    def latest(self) -> tuple[str, Remedy, bool] | None:
        """On the current runs; and whether it is a problem, which stays on show."""
        for run in self._document.runs:
            if note := far_note(run):
                leave_out = partial(self._leave_out, LeaveOut(far_rows(run), Why.FAR))
                return note, (tr("Leave out and run again"), leave_out), True
        for run in self._document.runs:
            if (note := cost_may_rise(run)) and note != self._told:
                self._told = note
                return note, (tr("Run k-medians"), self._to_medians), False
            note = taming_note(run.features.recipe)
            if note and note != self._told and run.settings.scale == "auto":
                self._told = note
                return note, (tr("Run without taming"), self._untame), False
        return None

    def _leave_out(self, edit: LeaveOut) -> None:
        self._submit(edit, tr("Leave rows out"), then=self._run)

    def _untame(self) -> None:
        self._document.choose("scale", "zscore")
        self._run()

    def _to_medians(self) -> None:
        self._document.choose("algorithm", KMEDIANS.name)
        self._run()
