"""Write the project on a worker, and notice when something else has written its file."""

import threading
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from kmdesk.model.project.file import Project, save_project
from kmdesk.text import tr
from kmdesk.ui.session.session import Session

Stamp = tuple[int, int] | None


def stamp(path: Path) -> Stamp:
    """Differs once the file has been written again. None if there is no file."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Saver(QObject):
    """A child of the session, so that a save goes on while the window is built anew."""

    saved = Signal()
    failed = Signal(str)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.stamps: dict[Path, Stamp] = {}  # as each project was when last read or written here
        self._turn = threading.Lock()  # a cancelled save must not land on top of a later one

    @classmethod
    def of(cls, session: Session) -> "Saver":
        return session.findChild(cls) or cls(session)

    @property
    def busy(self) -> bool:
        return self._session.jobs.running(self, "save")

    def changed_elsewhere(self, path: Path) -> bool:
        return stamp(path) not in (None, self.stamps.get(path))

    def save(self, project: Project, path: Path) -> None:
        document = self._session.document
        state = document.state()

        def work() -> None:
            with self._turn:
                save_project(project, path)
                self.stamps[path] = stamp(path)

        def done(_: None) -> None:
            document.mark_saved(path, state)
            self.saved.emit()

        label = tr("Saving {name}…", name=path.name)
        jobs = self._session.jobs
        jobs.start(
            self, "save", work, done, failed=self.failed.emit, label=label, writes=True, output=path
        )
