"""What a document is opened with, and saved as."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from kmdesk.arrays import Rows
from kmdesk.data.prepare.features import suggest_scale
from kmdesk.data.table.table import Table
from kmdesk.model.plot.projection import View
from kmdesk.model.run import Run
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import Snapshot

revisions = itertools.count(1)


def snapshot_of(table: Table, settings: Settings | None = None) -> Snapshot:
    """A new table with its scaling decided, unless the settings are those saved with it."""
    return Snapshot(table, next(revisions), settings or Settings(auto_scale=suggest_scale(table)))


@dataclass(frozen=True, eq=False)
class Contents:
    """All that a document is opened with, or saved as. It can be made and read on a worker."""

    snapshot: Snapshot
    name: str = ""  # for the title and for files made from it
    runs: tuple[Run, ...] = ()
    view: View | None = None
    selection: Sequence[int] | Rows = ()
    source: Path | None = None  # the table file that it was read from
    path: Path | None = None  # the project file


def blank() -> Contents:
    return Contents(snapshot_of(Table.from_numbers(["x", "y"], [])))
