"""Brings back runs that need no clustering, such as those of the history."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from kmdesk.data.table.edits import Edit
from kmdesk.errors import Refusal
from kmdesk.model.document.record import Record
from kmdesk.model.run import Run
from kmdesk.progress import checkpoint
from kmdesk.text import tr
from kmdesk.ui.session.editor import Editor


class Recall(QObject):
    def __init__(self, parent: QObject, editor: Editor, run_again: Callable[[], None]) -> None:
        super().__init__(parent)
        self._document, self._jobs = editor.document, editor.jobs
        self._editor, self._run_again = editor, run_again

    def cancel(self) -> None:
        self._jobs.cancel(self, "show")

    def show(self, work: Callable[[], tuple[Run, ...]]) -> None:
        """Take runs that need no clustering, unless a result or a change comes first."""

        def done(runs: tuple[Run, ...]) -> None:
            if not self._document.runs and self._document.is_current(runs[0].snapshot):
                self._document.finish(runs, passing=True)

        self._jobs.start(self, "show", lambda: ready(work()), done)

    def restore(self, record: Record) -> None:
        """Go back to a run of the history. If its cells were edited since, run it again."""
        document = self._document
        try:
            ticking = record.ticking(document.table, document.lineage)
        except Refusal as refusal:
            self._editor.complain(str(refusal))
            return

        def apply(edit: Edit) -> None:
            if not (latest := document.history.get(record.number)):
                return
            document.restore(latest, edit if ticking.changes else None)
            if not (latest.intact(document.lineage) and (document.runs or self.revive())):
                self._run_again()

        self._editor.prepare(ticking, tr("Restore {run}", run=record.name), apply)

    def revive(self) -> bool:
        """Bring back the history's result for the table and settings, if it has one."""
        snapshot, lineage = self._document.snapshot(), self._document.lineage
        if records := self._document.fitting():
            self.show(lambda: tuple(record.revived(snapshot, lineage) for record in records))
        return bool(records)


def ready(runs: tuple[Run, ...]) -> tuple[Run, ...]:
    for run in runs:
        checkpoint()
        # Worked out here, so that the window never waits for them or for their kernel.
        _ = run.labels, run.sizes, run.distances, run.model
    return runs
