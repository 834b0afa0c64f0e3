"""Work that is asked for again and again, as playback or a drag goes on."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from kmdesk.ui.session.jobs import Jobs

_PATIENCE_MS = 250


class Latest(QObject):
    """Finishes the job under way, then does the last one asked for.

    Cancelling at each request would show nothing for as long as they outpace the work.
    """

    done = Signal(object)
    failed = Signal(str)
    slow = Signal()

    def __init__(self, parent: QObject, jobs: Jobs) -> None:
        super().__init__(parent)
        self._jobs = jobs
        self._next: Callable[[], Any] | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self.slow)

    @property
    def behind(self) -> bool:
        return self._jobs.running(self, "work")

    def ask(self, work: Callable[[], Any]) -> None:
        self._next = work
        if not self.behind:
            self._start_next()

    def cancel(self) -> None:
        self._next = None
        self._patience.stop()
        self._jobs.cancel(self, "work")

    def _start_next(self) -> None:
        work, self._next = self._next, None
        self._patience.stop()
        if work is not None:
            self._patience.start()
            self._jobs.start(self, "work", work, self._finished, failed=self._refused)

    def _finished(self, result: Any) -> None:
        self._start_next()
        self.done.emit(result)

    def _refused(self, problem: str) -> None:
        self._start_next()
        self.failed.emit(problem)
