"""The one reader behind the window, the clipboard, the command line and Python.

A file's content, not its name, picks the format. The format gives a grid of text; `guess.layout`
finds the table in it, and `guess.kinds` works out the columns.
"""

import io
import os
import stat
from collections.abc import Callable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO

from kmdesk.data.read import printed
from kmdesk.data.read.formats import (
    archive,
    arff,
    baskets,
    html_tables,
    json_records,
    labelled,
    merges,
)
from kmdesk.data.read.formats.decoding import Decoder, Estimate
from kmdesk.data.read.formats.delimited import read_delimited
from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.formats.parquet import read_parquet
from kmdesk.data.read.guess import looks
from kmdesk.data.read.guess.familiar import uncutting_separator
from kmdesk.data.read.guess.kinds import build_table
from kmdesk.data.read.guess.layout import find_body
from kmdesk.data.read.options import GUESS, ReadOptions
from kmdesk.data.table.limits import check_bytes, check_table
from kmdesk.data.table.table import Table, listing
from kmdesk.errors import Refusal, naming_file, refused
from kmdesk.memory import need, shortage_refused
from kmdesk.text import tr

__all__ = ["ReadOptions", "read_table", "read_text"]

_OLD_WORKBOOK = b"\xd0\xcf\x11\xe0"
_PREVIEW_ROWS = 5000


def read_table(
    path: str | os.PathLike[str],
    options: ReadOptions = GUESS,
    *,
    tentative: bool = False,
    preview: bool = False,
    literal: bool = False,
    **choices: Any,
) -> Table:
    """Read a file. Real ambiguity is refused, or if `tentative` left in the table's `doubt`.

    Fields of `ReadOptions` may be given as keywords. A `preview` stops after thousands of rows.
    If `literal`, points, a table on its side and a distance matrix are read as any other table.
    """
    options = replace(options, **choices)
    with naming_file(Path(path)), shortage_refused(), _open(Path(path).expanduser()) as stream:
        return _table(stream, _read, options, tentative, preview, literal)


def read_text(
    text: str,
    options: ReadOptions = GUESS,
    *,
    tentative: bool = False,
    preview: bool = False,
    literal: bool = False,
) -> Table:
    """Read a table from the clipboard's text."""
    options = replace(options, encoding="utf-8")
    need(2 * len(text))
    stream = io.BytesIO(text.encode(errors="replace"))
    return _table(stream, _read_text, options, tentative, preview, literal)


def _table(
    stream: BinaryIO,
    read: Callable[[BinaryIO, ReadOptions, bool], RawGrid],
    options: ReadOptions,
    tentative: bool,
    preview: bool,
    literal: bool,
) -> Table:
    """Whoever says where the header is, or what parts the cells, means an ordinary table."""
    literal = literal or options.header_row is not None or bool(options.separator)
    if not literal and (text := _short_text(stream)):
        found = printed.from_text(text)
        # New rows come under the columns that they were clustered on.
        if found and all(found.find(each.name) is not None for each in options.known):
            return found
    return _finish(read(stream, options, preview), options, tentative, literal)


def _short_text(stream: BinaryIO) -> str:
    """Empty unless it is plain text, and no longer than an exercise."""
    start = stream.read(printed.LONGEST + 1)
    stream.seek(0)
    marked = (arff.SIGNATURE, html_tables.SIGNATURE, labelled.SIGNATURE)
    if len(start) > printed.LONGEST or b"\0" in start or any(s.match(start) for s in marked):
        return ""
    if json_records.SIGNATURE.match(start) and b'"' in start:
        return ""
    text = start.decode(errors="replace")
    return "" if "\ufffd" in text else text


def _open(path: Path) -> BinaryIO:
    status = path.stat()
    if stat.S_ISFIFO(status.st_mode):
        with path.open("rb") as pipe:
            return archive.drain(pipe)
    if not stat.S_ISREG(status.st_mode):
        raise refused("This is a folder or a device. Choose a file.")
    check_bytes(status.st_size)
    return path.open("rb")


def _read(stream: BinaryIO, options: ReadOptions, preview: bool, unpacked: bool = False) -> RawGrid:
    start = stream.read(16)
    is_workbook = start.startswith(_OLD_WORKBOOK) or (
        start.startswith(archive.ZIP) and archive.is_workbook(stream)
    )
    stream.seek(0)
    most_rows = _PREVIEW_ROWS if preview else None
    if is_workbook:
        from kmdesk.data.read.formats.workbook.cells import read_workbook

        return read_workbook(stream, options.sheet, most_rows)
    if start.startswith(b"PAR1") and not start[4:5].isalnum() and start[4:5] not in b",;\t":
        return read_parquet(stream, most_rows)
    if labelled.SIGNATURE.match(start):
        return labelled.read_labelled(stream, options.encoding, most_rows)
    if not start.startswith(archive.ZIP + archive.COMPRESSED):
        return _read_text(stream, options, preview)
    if unpacked:
        raise refused("This is an archive inside an archive. Unpack it first.")
    if start.startswith(archive.COMPRESSED):
        return _read(archive.decompress(stream), options, preview, unpacked=True)
    content, name, names = archive.unzip(stream, options.sheet)
    if len(names) == 1:
        return _read(content, options, preview, unpacked=True)
    grid = _read(content, replace(options, sheet=None), preview, unpacked=True)
    grid.dialect = replace(grid.dialect, sheet=name, sheets=names)
    return grid


def _read_text(stream: BinaryIO, options: ReadOptions, preview: bool) -> RawGrid:
    decoder = Decoder(stream, options.encoding)
    head, most_rows = decoder.head(), _PREVIEW_ROWS if preview else None
    blocks = islice(decoder, 1 if preview else None)
    estimate: Estimate = (lambda _: 0) if preview else decoder.estimate
    is_guessed = not (options.separator or options.known) and options.header_row is None
    if arff.SIGNATURE.match(head):
        grid = arff.read_arff(map(bytes.decode, blocks), estimate)
    elif html_tables.SIGNATURE.match(head):
        grid = html_tables.read_html(decoder, options.sheet, most_rows)
    elif json_records.SIGNATURE.match(head):
        grid = json_records.read_json(decoder, options.sheet, most_rows)
    elif is_guessed and baskets.is_list(head):
        grid = baskets.read_baskets(blocks, estimate)
    else:
        separator = options.separator or uncutting_separator(head, options.known)
        grid = read_delimited(blocks, separator, estimate)
    grid.dialect = replace(grid.dialect, encoding=decoder.encoding)
    if options.separator:
        grid.doubt = ""
    if not (options.encoding or decoder.encoding.startswith("utf")):
        grid.notes.append(
            tr(
                "Read as {encoding} text. If letters look wrong, choose another encoding, "
                "such as cp1250 for Polish, Czech or Hungarian.",
                encoding=decoder.encoding,
            )
        )
    return grid


def _finish(grid: RawGrid, options: ReadOptions, tentative: bool, literal: bool) -> Table:
    dialect = grid.dialect
    others = [name for name in dialect.sheets if name != dialect.sheet]
    if others and options.sheet is None:
        grid.notes.append(
            tr(
                "Read “{name}”. The file also has: {names}.",
                name=dialect.sheet,
                names=listing(others),
            )
        )
    if grid.columns:
        rows, width = len(grid.columns[0]), len(grid.columns)
        check_table(rows, width, loaded=rows * width)
    if not (literal or options.known) and (matrix := printed.from_grid(grid)):
        return replace(matrix, notes=(*grid.notes, *matrix.notes), dialect=dialect)
    merges.spread(grid)
    head = looks.head_cells(grid)
    body = find_body(grid, options)
    looks.show(grid, body, head, options)
    table = looks.with_hidden_rows(build_table(grid, body, options), grid, body, options)
    if table.doubt and not tentative:
        raise Refusal(table.doubt)
    return table
