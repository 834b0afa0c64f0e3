"""The files that the window has read, which no output may destroy."""

from pathlib import Path

from PySide6.QtCore import QObject

from kmdesk.data.table.table import Table
from kmdesk.data.write.replacing import lost_by_replacing, same_file
from kmdesk.ui.files.saving import Stamp, stamp
from kmdesk.ui.session.session import Session


class Sources(QObject):
    """A child of the session."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._document = session.document
        self.new_rows: Path | None = None
        self._exported: dict[tuple[Path, Stamp], int] = {}  # how many columns were the table's

    @classmethod
    def of(cls, session: Session) -> "Sources":
        return session.findChild(cls) or cls(session)

    def include(self, path: Path) -> bool:
        read = self._document.source, self._document.path, self.new_rows
        original = self._document.fingerprint
        if original and not self._document.source and original.matches(path):
            return True
        return path.exists() and any(source and same_file(source, path) for source in read)

    def lost(self, path: Path, table: Table) -> str:
        """For a worker. The clusters that an earlier export added there are ours to replace."""
        return lost_by_replacing(path, table, self._exported.get((path.resolve(), stamp(path))))

    def exported(self, path: Path, table: Table) -> None:
        self._exported[path.resolve(), stamp(path)] = len(table.columns)
