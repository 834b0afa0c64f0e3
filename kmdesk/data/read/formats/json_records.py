"""JSON and JSON lines. Nested records give columns such as address.city."""

import json
import re
from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

from kmdesk.data.read.formats.decoding import Decoder
from kmdesk.data.read.formats.grid import RawGrid, choose_sheet
from kmdesk.data.read.formats.values import spell_cells
from kmdesk.data.table.limits import check_table
from kmdesk.data.table.table import Dialect
from kmdesk.errors import refused
from kmdesk.memory import need
from kmdesk.progress import checkpoint

# Comment lines and Markdown's fences may stand around the values.
_BETWEEN = r"(?:[\s\x1e]|(?://|#|```)[^\r\n]*+)*+"
SIGNATURE = re.compile(_BETWEEN.encode() + rb'((\[\s*)?\{\s*("(\\.|[^"\\])*+"\s*:|\})|\[\s*\[)')
_SPACE = re.compile(_BETWEEN)
# Half an emoji, as where a text was cut short. A whole one, and a backslash, are passed over.
_HALF = re.compile(r"(?i)(\\\\|\\ud[89ab]\w\w\\ud[c-f]\w\w)|\\ud[89a-f]\w\w")
# What Python takes for a value, and more for a list or record.
_VALUE_BYTES, _HOLDER_BYTES = 80, 240


def read_json(decoder: Decoder, wanted: str | None, most_rows: int | None) -> RawGrid:
    values = decoder.estimate(lambda data: data.count(b","))
    holders = decoder.estimate(lambda data: data.count(b"{") + data.count(b"["))
    need(_VALUE_BYTES * values + _HOLDER_BYTES * holders + 3 * decoder.estimate(len))
    try:
        tables = dict(_tables(_parse(decoder.whole().decode()), ""))
        if not tables:
            raise refused("The JSON holds no list of records. Save the table as CSV or xlsx.")
        names = tuple(tables) if len(tables) > 1 else ()
        name = max(tables, key=lambda each: len(tables[each]))
        name = choose_sheet(names, wanted) if names and wanted is not None else name
        grid = RawGrid([], Dialect(format="json", sheet=name if names else "", sheets=names))
        _fill(grid, tables[name][:most_rows])
    except RecursionError:
        raise refused("The JSON is nested too deeply. Save the table as CSV or xlsx.") from None
    return grid


def _parse(text: str) -> Any:
    """The one value in the text, or a list of them if one follows another."""
    text = _HALF.sub(lambda found: found[1] or "?", text)
    # The hook lets other threads run, and the reading be cancelled.
    decoder, found, at = json.JSONDecoder(object_hook=_pause, strict=False), [], 0
    try:
        while (at := _SPACE.match(text, at).end()) < len(text):  # type: ignore[union-attr]
            value, at = decoder.raw_decode(text, at)
            found.append(value)
    except ValueError as error:
        raise refused(
            "The JSON is damaged or cut short in line {line}. Export it again.",
            line=text.count("\n", 0, getattr(error, "pos", at)) + 1,
        ) from None
    return found[0] if len(found) == 1 else found


def _pause(record: dict[str, Any]) -> dict[str, Any]:
    checkpoint()
    return record


def _tables(value: Any, path: str) -> Iterator[tuple[str, list[Any]]]:
    """Each list of records or of rows, under the keys that lead to it."""
    if isinstance(value, list):
        rows = [row for row in value if row is not None]
        if len(rows) == 2 and isinstance(rows[0], dict) and isinstance(rows[1], list):
            # A description, and then the records.
            yield from _tables(rows[1], path)
        elif set(map(type, rows)) in ({dict}, {list}):
            yield path, rows
    elif isinstance(value, dict) and value:
        names, rows = value.get("columns"), value.get("data", [])
        if _is_plain(names) and isinstance(rows, list) and set(map(type, rows)) == {list}:
            yield path, [dict(zip(map(str, names or ()), row, strict=False)) for row in rows]
            return
        inner = [
            table
            for key, part in value.items()
            for table in _tables(part, f"{path}.{key}" if path else key)
        ]
        records = _as_records(value)
        yield from [(path, records)] if records and len(inner) != 1 else inner


def _is_plain(value: Any) -> bool:
    return isinstance(value, list) and not {dict, list} & set(map(type, value))


def _as_records(value: dict[str, Any]) -> list[dict[str, Any]]:
    """From a list for each column, or a record for each key; none if it is neither."""
    parts = list(value.values())
    if all(map(_is_plain, parts)) and len(set(map(len, parts))) == 1:
        return [dict(zip(value, row, strict=True)) for row in zip(*parts, strict=True)]
    if len(parts) < 2 or set(map(type, parts)) != {dict} or not parts[0].keys() & parts[1].keys():
        return []
    if all(key.isdecimal() for key in parts[0]) and all(p.keys() == parts[0].keys() for p in parts):
        # Columns, whose cells are under row numbers.
        return [{name: cells[row] for name, cells in value.items()} for row in parts[0]]
    label = "_key" if "key" in parts[0] else "key"
    return [{label: key} | record for key, record in value.items()]


def _fill(grid: RawGrid, rows: list[Any]) -> None:
    if isinstance(rows[0], list):
        check_table(len(rows), max(map(len, rows)))
        columns = [list(cells) for cells in zip_longest(*rows)]
    else:
        named = dict(_columns(rows, "", 0))
        grid.names, columns = list(named), list(named.values())
    for index, cells in enumerate(columns):
        checkpoint()
        if {dict, list, bool} & set(map(type, cells)):
            cells = [_spelled(cell) for cell in cells]
        text, has_fractions = spell_cells(cells)
        grid.columns.append(text)
        if has_fractions:
            grid.native.add(index)


def _columns(records: list[Any], prefix: str, others: int) -> list[tuple[str, list[Any]]]:
    """`others` is how many columns the table has besides."""
    keys = dict.fromkeys(key for record in records for key in record)
    check_table(len(records), others + len(keys), 8 * len(records) * len(keys))
    columns: dict[str, list[Any]] = {}
    for key in keys:
        checkpoint()
        cells = [record.get(key) for record in records]
        found = [(prefix + key, cells)]
        if set(map(type, cells)) - {type(None)} == {dict}:
            beside = others + len(keys) + len(columns)
            found = _columns([cell or {} for cell in cells], f"{prefix}{key}.", beside) or found
        for name, column in found:
            while name in columns:
                name += "_"
            columns[name] = column
    return list(columns.items())


def _spelled(cell: Any) -> Any:
    return json.dumps(cell, ensure_ascii=False) if isinstance(cell, dict | list | bool) else cell
