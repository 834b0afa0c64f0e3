"""Run slow work on threads, with progress and a cancel that frees the window at once."""

import logging
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, QThread, QTimer, Signal, Slot

from kmdesk.errors import Refusal
from kmdesk.memory import shortage
from kmdesk.progress import Cancelled, Progress, checkpoint, watched
from kmdesk.text import tr

T = TypeVar("T")

POLL_MS = 50
_STACK_BYTES = 16 << 20  # the compiler recurses deeper than macOS's default allows


def explain_failure(error: BaseException) -> str:
    """One line for the user. Anything but a refusal is a fault of ours, and is logged."""
    if isinstance(error, Refusal):
        return str(error)
    if message := shortage(error):
        return message
    logging.getLogger("kmdesk").error("Unexpected error", exc_info=error)
    return tr(
        "Something went wrong ({error}). Your data is unchanged; Help > Show log has the details.",
        error=f"{type(error).__name__}: {error}".splitlines()[0][:160],
    )


class Worker(QThread):
    """One job. It touches nothing live: the window collects what it leaves in `items`."""

    def __init__(
        self,
        owner: QObject,
        work: Callable[[], Iterable[Any]],
        each: Callable[[Any], None],
        failed: Callable[[str], None],
        label: str,
    ) -> None:
        super().__init__()
        self.setStackSize(_STACK_BYTES)
        self.owner, self.work, self.each, self.failed = owner, work, each, failed
        self.ended: Callable[[], None] | None = None
        self.writes = False
        self.output: Path | None = None
        self.stopping = False  # a write that the user has cancelled, perhaps too late
        self.progress = Progress(label)
        self.shown = bool(label)
        self.items: deque[Any] = deque()
        self.problem: str | None = None

    def run(self) -> None:
        try:
            with watched(self.progress):
                for item in self.work():
                    self.items.append(item)
                    checkpoint()
        except Cancelled:
            pass
        except BaseException as error:  # a panic in a library is no Exception
            self.problem = explain_failure(error)

    @property
    def wanted(self) -> bool:
        return (self.stopping or not self.progress.cancelled) and shiboken6.isValid(self.owner)

    def say_cancelled(self) -> None:
        if self.output:
            self.failed(
                tr(
                    "Cancelled: {name} was not saved. An earlier file of that name is unchanged.",
                    name=self.output.name,
                )
            )


class Jobs(QObject):
    """Each (owner, name) is a lane of its own: a new job there cancels the one before.

    Callbacks run on the window's thread, and never after a cancel or once the owner is gone.
    A job with a `label` shows in the status bar and Esc cancels it.
    """

    changed = Signal()  # a job started, ended or made progress
    problem = Signal(str)  # from a job without a `failed` of its own

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lanes: dict[tuple[int, str], Worker] = {}
        self._threads: set[Worker] = set()  # the cancelled too, until they notice
        self._timer = QTimer(self, interval=POLL_MS)
        self._timer.timeout.connect(self._poll)

    def start(
        self,
        owner: QObject,
        name: str,
        work: Callable[[], T],
        done: Callable[[T], None],
        *,
        failed: Callable[[str], None] | None = None,
        label: str = "",
        writes: bool = False,
        output: Path | None = None,
    ) -> None:
        """A job that `writes` a file is waited for when the window closes, not cancelled.

        If the user cancels a job that writes or prepares an `output`, `failed` says so.
        """
        worker = Worker(owner, lambda: [work()], done, failed or self.problem.emit, label)
        worker.writes, worker.output = writes, output
        self._launch(name, worker)

    def stream(
        self,
        owner: QObject,
        name: str,
        work: Callable[[], Iterable[T]],
        each: Callable[[T], None],
        ended: Callable[[], None],
        *,
        failed: Callable[[str], None] | None = None,
        label: str = "",
    ) -> None:
        """Like `start`, for work that yields its results one by one."""
        worker = Worker(owner, work, each, failed or self.problem.emit, label)
        worker.ended = ended
        self._launch(name, worker)

    def running(self, owner: QObject, name: str) -> bool:
        return (id(owner), name) in self._lanes

    def any_running(self, name: str) -> bool:
        return any(name == lane for _, lane in self._lanes)

    def shown(self) -> list[Progress]:
        """The progress of the labelled jobs, the latest last."""
        return [worker.progress for worker in self._lanes.values() if worker.shown]

    def cancel(self, owner: QObject, name: str) -> None:
        if worker := self._lanes.pop((id(owner), name), None):
            worker.progress.cancelled, worker.stopping = True, False
            self.changed.emit()

    def cancel_latest(self) -> bool:
        """Cancel the job that the status bar shows, if there is one."""
        for (_, name), worker in reversed(self._lanes.items()):
            if not worker.shown or worker.stopping:
                continue
            if worker.writes:
                # Only its end tells whether the file was replaced.
                worker.progress.cancelled = worker.stopping = True
            else:
                self.cancel(worker.owner, name)
                worker.say_cancelled()
            return True
        return False

    def shut_down(self) -> None:
        """Cancel everything and wait: Qt aborts the process if a running thread is destroyed."""
        self._lanes.clear()
        for worker in self._threads:
            worker.progress.cancelled |= not worker.writes
        for worker in self._threads:
            worker.wait()
        self._threads.clear()
        self._timer.stop()

    def _launch(self, name: str, worker: Worker) -> None:
        self.cancel(worker.owner, name)
        self._lanes[id(worker.owner), name] = worker
        self._threads.add(worker)
        worker.finished.connect(self._poll)
        worker.start()
        self._timer.start()
        self.changed.emit()

    @Slot()
    def _poll(self) -> None:
        for worker in [worker for worker in self._threads if worker.isFinished()]:
            worker.wait()
            self._threads.remove(worker)
        for lane, worker in list(self._lanes.items()):
            if self._lanes.get(lane) is worker:
                self._deliver(lane, worker)
        if not self._threads and not self._lanes:
            self._timer.stop()
        self.changed.emit()

    def _deliver(self, lane: tuple[int, str], worker: Worker) -> None:
        over = worker.isFinished()
        if over or not worker.wanted:
            del self._lanes[lane]
        stopped = worker.stopping and not worker.items
        while worker.items and worker.wanted and (over or worker.ended):
            worker.each(worker.items.popleft())
        if not worker.wanted:
            worker.progress.cancelled = True
        elif over and worker.problem is not None:
            worker.failed(worker.problem)
        elif over and stopped:
            worker.say_cancelled()
        elif over and worker.ended:
            worker.ended()
