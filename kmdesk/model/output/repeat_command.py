"""The command line that repeats a run."""

import csv
import io
import os
import shlex
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from kmdesk.data.read.options import ReadOptions
from kmdesk.data.read.reader import read_table
from kmdesk.data.table.table import Column, Table
from kmdesk.engine.core.spec import KMEDOIDS
from kmdesk.errors import Refusal
from kmdesk.model.run import Run
from kmdesk.model.settings import Settings
from kmdesk.text import tr


def repeat_command(run: Run, name: str, source: Path | None) -> tuple[str, str]:
    """The command, and what has to be done first, if anything.

    The source is read again: only that tells whether it still holds what was clustered.
    """
    used = [run.table[index] for index in run.table.used]
    columns = [column.name for column in used]
    found = _read_again(source, run.table) if source else None
    if found and source:
        fresh, reading = found
        words, first = [source.name, *reading], []
        if fresh.used == run.table.used and fresh.names == run.table.names:
            columns = []
        same = all(column.treatment == fresh[column.name].treatment for column in used)
    else:
        words = [f"{name}_clustered.csv"]
        first = [
            tr(
                "The rows were edited or came from no file, so export them as {file} first.",
                file=words[0],
            )
        ]
        same = all(c.treatment == Column(c.name, c.text, style=c.style).treatment for c in used)
    if same:
        words += _options(run.settings, columns)
    else:
        words += ["--settings", f"{name}.kmdesk"]
        first.append(
            tr(
                "How the columns are treated is kept in the project: save it as {file}.",
                file=words[-1],
            )
        )
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join(["kmdesk", "cluster", *words, "-o", "repeated.csv"]), " ".join(first)


def _read_again(source: Path, table: Table) -> tuple[Table, list[str]] | None:
    """The source and the options that read it, if its used columns have the table's cells."""
    dialect = table.dialect
    layout: dict[str, Any] = {"header_row": dialect.header_row, "decimal": dialect.decimal}
    if dialect.format == "text":
        layout |= {"separator": dialect.separator, "encoding": dialect.encoding}
    elif dialect.sheet:
        layout["sheet"] = dialect.sheet
    for given in ({}, layout):
        with suppress(Refusal):
            fresh = read_table(source, ReadOptions(**given))
            if all(table[i].text.equals(fresh[table[i].name].text) for i in table.used):
                spelt = {key: "tab" if value == "\t" else value for key, value in given.items()}
                return fresh, [f"--{key.replace('_', '-')}={v}" for key, v in spelt.items()]
    return None


def _options(settings: Settings, columns: Sequence[str]) -> list[str]:
    usual, words = Settings(), ["-k", str(settings.k), "--algorithm", settings.algorithm]
    methods = {settings.method(algorithm) for algorithm in settings.algorithms} - {"auto"}
    if methods:
        words += ["--method", "textbook" if len(methods) > 1 else methods.pop()]
    if KMEDOIDS in settings.algorithms:
        words += ["--metric", settings.metric]
        words += ["--p", repr(settings.p)] if settings.metric == "minkowski" else []
    centers = "".join(",".join(map(str, center)) + ";" for center in settings.start_centers)
    start = centers or ",".join(str(row + 1) for row in settings.start_rows) or settings.init
    words += [f"--init={start}"] if start else []
    for option in ("gaps", "restarts", "max_iter"):
        if getattr(settings, option) != getattr(usual, option):
            words += ["--" + option.replace("_", "-"), str(getattr(settings, option))]
    listed = io.StringIO()
    csv.writer(listed, lineterminator="").writerow(columns)
    words += ["--scale", settings.scaling, "--seed", str(settings.seed)]
    return [*words, f"--columns={listed.getvalue()}"] if columns else words
