"""Keep a snapshot of the document for exactly as long as it has unsaved work."""

import time
from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Signal

from kmdesk.model.document import Change
from kmdesk.model.project.file import Project
from kmdesk.text import tr
from kmdesk.ui.files.recovery.slots import Slot, abandoned
from kmdesk.ui.session.session import Session

_SOON_MS = 700
_RETRY_MS = 20_000
_REST = 3  # after a snapshot, this many times its duration is left to the user's own work


class Keeper(QObject):
    offers_changed = Signal()

    def __init__(self, session: Session, project: Callable[[], Project]) -> None:
        super().__init__(session)
        self._session, self._project = session, project
        self.offers = abandoned()  # locked, so that no other window offers them as well
        self._slot: Slot | None = None
        self._kept: object = None  # the state of the document that the slot holds
        self._given_up: object = None
        self._began = 0.0
        self._failing = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.snapshot)
        session.changed.connect(self._changed)

    def give_up(self) -> None:
        self._given_up = self._session.document.state()
        self._drop()

    def snapshot(self) -> None:
        """Start one now, unless the last is up to date or still being written."""
        state, jobs = self._session.document.state(), self._session.jobs
        if not self._unsaved() or state == self._kept or jobs.running(self, "snapshot"):
            return
        slot = self._slot = self._slot or Slot()
        project, self._began = self._project(), time.monotonic()

        def done(_: None) -> None:
            self._kept, self._failing = state, False
            self._timer.start(max(_SOON_MS, round(1000 * _REST * (time.monotonic() - self._began))))

        jobs.start(self, "snapshot", lambda: slot.write(project), done, failed=self._failed)

    def adopt(self, slot: Slot) -> None:
        """The document has been restored from this offer, which becomes its snapshot."""
        self._drop()
        self._slot, self._kept = slot, self._session.document.state()
        self._withdraw(slot)

    def discard(self, slot: Slot) -> None:
        self._remove(slot)
        self._withdraw(slot)

    def postpone(self, slot: Slot) -> None:
        """Leave the offer to the next launch."""
        slot.release()
        self._withdraw(slot)

    def _withdraw(self, slot: Slot) -> None:
        self.offers.remove(slot)
        self.offers_changed.emit()

    def _unsaved(self) -> bool:
        document = self._session.document
        return document.modified and document.state() != self._given_up

    def _changed(self, change: Change) -> None:
        if Change.FILE not in change:
            return
        if Change.LOADED in change:
            self._given_up = None
        if not self._unsaved():
            self._drop()
        elif not self._timer.isActive():  # not restarted, so that a long stroke is kept as it goes
            self._timer.start(_SOON_MS)

    def _failed(self, problem: str) -> None:
        if not self._failing:
            text = tr("Unsaved work is not safe from a crash, so save it soon.")
            self._session.complain(f"{text} {problem}")
        self._failing = True
        self._timer.start(_RETRY_MS)

    def _drop(self) -> None:
        self._timer.stop()
        self._session.jobs.cancel(self, "snapshot")
        if self._slot:
            self._remove(self._slot)
        self._slot = self._kept = None

    def _remove(self, slot: Slot) -> None:
        lane = f"remove {slot.folder}"
        self._session.jobs.start(self, lane, slot.remove, lambda _: None, writes=True)
