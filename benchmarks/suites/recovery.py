"""How soon an edit is safe from a crash, and what that costs the window."""

from functools import partial
from pathlib import Path

from benchmarks.harness import Table, seconds
from benchmarks.windowing import Bench, assorted_tables, scratch
from kmdesk.data.table.edits import SetCells


def _has_snapshot(folder: Path) -> bool:
    return any(folder.glob("recovery/*/work.kmdesk"))


def run() -> None:
    table = Table("Recovery snapshots", "Table", "From an edit to its snapshot", "Longest stall")
    with scratch() as folder:
        tables, bench = assorted_tables(folder), Bench()
        edit = partial(bench.session.edit, SetCells([5], {0: ["1"]}), "edit")
        for title, (path, _) in tables.items():
            bench.open(path)
            taken, stall = bench.watch(edit, partial(_has_snapshot, folder))
            table.row(title, seconds(taken), seconds(stall), target="100 ms", met=stall < 0.11)
            bench.watch(bench.document.undo)
        bench.session.close()
