"""A table inside a project's zip archive: `table.json`, and the cells as Parquet strings."""

import io
import json
import zipfile
from dataclasses import asdict, fields
from typing import Any, TypeVar

import polars as pl

from kmdesk.data.read.formats.footer import declared_size
from kmdesk.data.read.formats.parquet import long_text
from kmdesk.data.table.dates import DAY_FORMATS
from kmdesk.data.table.limits import check_table, rows_at_once
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.data.table.saved import checked, damage_refused, member, require, words
from kmdesk.data.table.table import Column, Dialect, Kind, Table, derive_numbers, stack
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_T = TypeVar("_T")
_DESCRIPTION = "table.json"
_CELLS_IN_PART = 1 << 20


def save_table(table: Table, archive: zipfile.ZipFile) -> None:
    frame = pl.DataFrame({str(index): column.text for index, column in enumerate(table.columns)})
    step = rows_at_once(frame.get_columns(), max(4096, _CELLS_IN_PART // len(table.columns)))
    starts = range(0, table.n_rows, step)
    for part, start in enumerate(starts):
        checkpoint(start / table.n_rows)
        buffer = io.BytesIO()
        frame.slice(start, step).write_parquet(buffer, compression="lz4", statistics=False)
        archive.writestr(f"cells/{part}.parquet", buffer.getbuffer(), zipfile.ZIP_STORED)
    settings = [field.name for field in fields(Column) if field.name != "text"]
    description = {
        "rows": table.n_rows,
        "parts": len(starts),
        "columns": [{name: getattr(c, name) for name in settings} for c in table.columns],
        "dialect": table.dialect,
        "notes": table.notes,
    }
    archive.writestr(_DESCRIPTION, json.dumps(description, default=asdict, indent=1))


def load_table(archive: zipfile.ZipFile) -> Table:
    with damage_refused(tr("The project's table is damaged. Open an earlier copy.")):
        return _load(archive)


def _load(archive: zipfile.ZipFile) -> Table:
    saved = json.loads(member(archive, _DESCRIPTION))
    n_rows, width = checked(saved["rows"], int), len(saved["columns"])
    check_table(n_rows, width)
    schema = pl.Schema({str(index): pl.String for index in range(width)})
    parts, left, repeated = [schema.to_frame()], n_rows, 0
    for part in range(saved["parts"]):
        checkpoint(part / saved["parts"])
        content = io.BytesIO(member(archive, f"cells/{part}.parquet"))
        unpacked = declared_size(content).unpacked
        check_table(n_rows, width, 2 * unpacked, loaded=(n_rows - left) * width)
        cells = pl.scan_parquet(content)
        require(cells.collect_schema() == schema)
        require(cells.select(pl.len()).collect().item() <= left)
        parts.append(cells.collect().rechunk())
        left -= parts[-1].height
        # Repeats share their memory here, but searching, exporting and saving spell them out.
        repeated += max(0, sum(map(long_text, parts[-1])) - unpacked)
    require(left == 0 and width > 0)
    check_table(n_rows, width, 2 * repeated, loaded=n_rows * width)
    columns = tuple(map(_column, saved["columns"], stack(parts)))
    require(len({column.name for column in columns}) == width)
    derive_numbers(columns)
    dialect = _record(Dialect, saved["dialect"])
    require(dialect.decimal in (".", ",") and len(dialect.separator.encode()) == 1)
    return Table(columns, n_rows, words(saved["notes"]), dialect)


def _column(saved: dict[str, Any], text: pl.Series) -> Column:
    style = _record(NumberStyle, saved["style"])
    levels = words(saved["levels"])
    require(style.decimal in (".", ",") and len(set(levels)) == len(levels))
    day_format = saved.get("day_format", "")
    require(day_format in ("", *DAY_FORMATS))
    return Column(
        name=checked(saved["name"], str),
        text=text,
        kind=Kind(saved["kind"]),
        used=checked(saved["used"], bool),
        log=checked(saved["log"], bool),
        levels=levels,
        ordinal=checked(saved["ordinal"], bool),
        missing=words(saved["missing"]),
        style=style,
        header=None if saved["header"] is None else checked(saved["header"], str),
        day_format=day_format,
        first_name=checked(saved.get("first_name", ""), str),
    )


def _record(kind: type[_T], saved: dict[str, Any]) -> _T:
    """A dataclass whose fields all have defaults, which give the types to insist on."""
    values = {
        name: words(saved[name]) if default == () else checked(saved[name], type(default))
        for name, default in vars(kind()).items()
        if name in saved
    }
    return kind(**values)
