"""SPSS and Stata files, with their labels and missing values."""

import re
from collections import Counter
from typing import Any, BinaryIO

import polars as pl

from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.formats.values import spell, spell_cells
from kmdesk.data.table.limits import check_table
from kmdesk.data.table.table import Dialect, Kind
from kmdesk.errors import Refusal, refused
from kmdesk.progress import checkpoint

# Before version 13, Stata began with its format's number, the byte order and a 1.
SIGNATURE = re.compile(rb"\$FL[23]|<stata_dta>|[\x68-\x73][\x01\x02]\x01[\x00\x01]")
_VALUE_BYTES = 40  # as a Python object in a list


class _Yielding:
    """The library holds the interpreter as it reads. Passing through here lets the window run."""

    def __init__(self, stream: BinaryIO) -> None:
        self._stream, self.seek, self.tell = stream, stream.seek, stream.tell

    def read(self, size: int = -1) -> bytes:
        return self._stream.read(size)


def read_labelled(stream: BinaryIO, encoding: str | None, most_rows: int | None) -> RawGrid:
    import pyreadstat

    is_spss = stream.read(1) == b"$"
    read: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta

    def load(**options: Any) -> Any:
        stream.seek(0)
        source = _Yielding(stream)
        return read(source, output_format="dict", user_missing=True, encoding=encoding, **options)

    try:
        _, about = load(metadataonly=True)
        width = max(1, about.number_columns)
        # Where the rows are not counted, no value takes less than a byte.
        rows = about.number_rows or stream.seek(0, 2) // width
        rows = min(rows, most_rows or rows)
        text = sum(size for size in about.variable_storage_width.values() if size > 8)
        check_table(rows, width, rows * (_VALUE_BYTES * width + text))
        columns, about = load(row_limit=most_rows or 0)
    except Refusal:
        raise
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, ValueError, OverflowError) as e:
        raise refused(
            "The file cannot be read ({reason}). Save it again, or name its encoding (--encoding).",
            reason=" ".join(str(e).split())[:120],
        ) from None
    grid = RawGrid([], Dialect(format="spss" if is_spss else "stata"), names=list(columns))
    for index, name in enumerate(list(columns)):
        checkpoint(0.7 * index / width)
        _add_column(grid, name, columns.pop(name), about)
    return grid


def _add_column(grid: RawGrid, name: str, cells: list[Any], about: Any) -> None:
    """Labels stand for the values if every value has one. A scale named at its ends is numbers."""
    index, (text, _) = len(grid.columns), spell_cells(cells)
    labels = _labels(about.variable_value_labels.get(name, {}))
    ranges = about.missing_ranges.get(name, [])
    missing = list(about.missing_user_values.get(name, []))  # Stata's .a to .z
    is_number = about.readstat_variable_types[name] != "string"
    values = {cell for cell in cells if spell(cell)} if labels or ranges or missing else set()
    missing += sorted(
        value
        for value in values
        if any(type(value) is type(r["lo"]) and r["lo"] <= value <= r["hi"] for r in ranges)
    )
    answers = values.difference(missing)
    declared: dict[str, Any] = {"label": about.column_names_to_labels.get(name) or ""}
    if answers and answers <= labels.keys():
        spelled = {spell(value): label for value, label in labels.items()}
        text = text.replace(spelled)
        grid.kinds[index] = Kind.CATEGORY
        grid.levels[index] = tuple(label for code, label in labels.items() if code not in missing)
        declared["ordinal"] = about.variable_measure.get(name) == "ordinal"
        codes = [labels.get(value) or spell(value) for value in missing]
    elif is_number and all(isinstance(c, int | float | str | None) for c in _some(cells, text)):
        grid.kinds[index] = Kind.NUMBER
        grid.native.add(index)
        tags = {value: f".{value}" for value in missing if isinstance(value, str)}
        text = text.replace(tags) if tags else text
        codes = [tags.get(value) or spell(value) for value in missing]
    else:
        codes = [spell(value) for value in missing]
    grid.columns.append(text)
    grid.declared[index] = declared | {"missing": tuple(filter(None, codes))}


def _some(cells: list[Any], text: pl.Series) -> list[Any]:
    """Enough cells to tell numbers from dates, which are stored as numbers too."""
    return [cells[row] for row in text.is_not_null().arg_true().head(100)]


def _labels(declared: dict[Any, str]) -> dict[Any, str]:
    """Numbered ones in the order of their numbers. Values that share a label stay apart."""
    tidy = {value: label.strip() for value, label in declared.items() if label.strip()}
    uses = Counter(tidy.values())
    return {
        value: tidy[value] if uses[tidy[value]] == 1 else f"{tidy[value]} ({spell(value)})"
        for value in sorted(tidy, key=lambda code: float("inf") if isinstance(code, str) else code)
    }
