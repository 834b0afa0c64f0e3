"""Refuse a command whose outputs would destroy what it reads, or each other."""

import os
import stat
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from kmdesk.data.table.table import Table
from kmdesk.data.write.atomic import is_descriptor
from kmdesk.data.write.endings import check_table_name
from kmdesk.data.write.geojson import is_geojson
from kmdesk.data.write.replacing import Fingerprint, lost_by_replacing, same_file
from kmdesk.errors import Refusal
from kmdesk.model.project.mark import is_project


@dataclass(frozen=True)
class Outputs:
    by_option: Mapping[str, Path | None]
    prints: bool = True  # whether stdout is one more
    provable: tuple[str, ...] = ()  # options that the command puts to `check_holds` itself
    maps: tuple[str, ...] = ()  # options that take GeoJSON too

    def check(self, *sources: str | Path | None) -> None:
        """All that can be told before anything is read."""
        for option in ("-o", "--centers", "--lines"):
            table = self.by_option.get(option)
            if table and not (option in self.maps and is_geojson(table)):
                check_table_name(table)
        named = {option: path for option, path in self.by_option.items() if path}
        for source in (Path(source).expanduser() for source in sources if source):
            _check_not_redirected(source)
            for option, path in named.items():
                if option not in self.provable or is_descriptor(path):
                    self.check_holds(option, source, lost_by_replacing)
        for (first, one), (second, other) in combinations(named.items(), 2):
            if same_file(one, other):
                raise Refusal(
                    f"{first} {one} and {second} {other} name one file, which would keep only "
                    "the last. Give each its own name."
                )
        for option, path in named.items():
            if self.prints and _is_stdout(path):
                raise Refusal(
                    f"{option} {path} is also where the printed output goes, and only one would "
                    "be kept. Give each its own name."
                )

    def check_holds(self, option: str, source: str | Path, lost: Callable[[Path], str]) -> None:
        """If that option names the source, `lost` must find that replacing it loses nothing."""
        path = self.by_option[option]
        if (
            path
            and path.exists()
            and same_file(path, Path(source).expanduser())
            and (loss := lost(path))
        ):
            raise Refusal(
                f"{option} {path} would replace the input {source}. {loss} Choose another name."
            )

    def check_spares(self, source: Fingerprint | None, table: Table | None = None) -> None:
        """No output may destroy the file that a project was made from. -o writes all of `table`."""
        for option, path in self.by_option.items():
            if source and path and source.matches(path):
                whole = table if option == "-o" else None
                if loss := lost_by_replacing(path, whole):
                    raise Refusal(
                        f"{option} {path} would replace {source.name}, which the project was "
                        f"made from. {loss} Choose another name."
                    )

    def check_rows(self, source: str, table: Table) -> None:
        """-o writes the whole table, which may be all that its file has."""
        whole = None if is_project(source) else table
        self.check_holds("-o", source, lambda path: lost_by_replacing(path, whole))


def _is_stdout(path: Path) -> bool:
    with suppress(OSError, ValueError, AttributeError):  # there may be no stdout
        printed = os.fstat(sys.stdout.fileno())
        return stat.S_ISREG(printed.st_mode) and os.path.samestat(printed, path.stat())
    return False


def _check_not_redirected(source: Path) -> None:
    if not _is_stdout(source):
        return
    if source.stat().st_size:
        raise Refusal(f"The output is redirected into the input {source}. Choose another name.")
    raise Refusal(
        f"The shell emptied the input {source} when it redirected the output there. "
        "Restore it from a copy, and redirect to another name."
    )
