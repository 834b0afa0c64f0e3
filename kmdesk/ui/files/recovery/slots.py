"""Each window keeps its snapshot in a folder of its own, locked for as long as it lives."""

import secrets
import shutil
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile

from kmdesk.errors import refused
from kmdesk.model.project.file import Project, save_project
from kmdesk.model.project.mark import SUFFIX
from kmdesk.progress import checkpoint
from kmdesk.ui.kit.folders import state_folder


def _root() -> Path:
    return state_folder() / "recovery"


class Slot:
    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or _root() / secrets.token_hex(8)
        self.path = self.folder / f"work{SUFFIX}"
        self._lock = QLockFile(f"{self.folder}.lock")
        # Qt takes over a lock of this age only if the system says that no process holds it. Left
        # to judge by process number, it would be misled by one that is in use again.
        self._lock.setStaleLockTime(1)
        self._turn = threading.Lock()  # removal waits for a write that is under way

    def claim(self) -> bool:
        return self._lock.isLocked() or self._lock.tryLock(0)

    def release(self) -> None:
        self._lock.unlock()

    @property
    def written(self) -> datetime | None:
        try:
            return datetime.fromtimestamp(self.path.stat().st_mtime)
        except OSError:
            return None

    def write(self, project: Project) -> None:
        with self._turn:
            checkpoint()
            with suppress(OSError):
                self.folder.parent.mkdir(0o700, parents=True, exist_ok=True)
                # The lock comes first, or another window could take the folder for abandoned.
                if self.claim():
                    self.folder.mkdir(exist_ok=True)
            if not self.folder.exists():
                raise refused("Nothing can be written in {folder}.", folder=self.folder.parent)
            save_project(project, self.path)

    def remove(self) -> None:
        with self._turn:
            shutil.rmtree(self.folder, ignore_errors=True)
            self.release()


def abandoned() -> list[Slot]:
    """Claim the snapshots that no window holds, the latest first."""
    slots = []
    with suppress(OSError):
        slots = [Slot(folder) for folder in _root().iterdir() if folder.is_dir()]
    claimed = [slot for slot in slots if slot.claim()]
    dated = [(written, slot) for slot in claimed if (written := slot.written)]
    for slot in claimed:
        if not slot.written:  # its window died during the first write
            slot.remove()
    return [slot for _, slot in sorted(dated, key=lambda pair: pair[0], reverse=True)]
