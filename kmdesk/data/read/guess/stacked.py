"""Tables that stand one below another. One is read, and the others are offered as sheets."""

import re
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from kmdesk.arrays import Mask
from kmdesk.data.read.formats.grid import PART, RawGrid, choose_sheet
from kmdesk.data.read.guess.header import Head, find_header
from kmdesk.data.read.guess.window import NUMBER, WORD, Window, window_rows
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.table.table import listing, unique_names
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_MOST_BLOCKS = 60
_ROWS_SEEN = 20
_TITLE_LINES = 3


@dataclass
class _Part:
    start: int  # the grid row of its title, or else of its header
    title: str
    names: tuple[str, ...]
    rows: int
    is_ragged: bool = False  # whether its rows have many different lengths

    def continues(self, above: "_Part") -> bool:
        """A printed report repeats its header, and perhaps its title, on each page."""
        own, other = (re.sub(r"(?i)page \d+.*|\W*cont.*", "", p.title) for p in (self, above))
        return self.names == above.names and own.strip() in ("", other.strip())


def keep_one_table(grid: RawGrid, filled: Mask, options: ReadOptions) -> list[str]:
    """Cut the grid below the wanted table, unmark the `filled` rows above it, and say so."""
    parts = _find_parts(grid.columns, filled)
    # Spaces cut prose into cells too, so a report's paragraphs would pass for tables.
    if len(parts) < 2 or (grid.dialect.separator == " " and parts[_main(parts)].is_ragged):
        return []
    parts[0].start = 0
    dialect = grid.dialect
    if dialect.sheet:
        names = [f"{dialect.sheet} [{number}]" for number in range(1, len(parts) + 1)]
    else:
        names = unique_names(p.title or f"Table {number}" for number, p in enumerate(parts, 1))
    wanted = _wanted(parts, names, dialect.sheet, options)
    chosen = _main(parts) if wanted is None else wanted
    filled[: parts[chosen].start] = False
    if chosen + 1 < len(parts):
        stop = int(np.flatnonzero(filled[: parts[chosen + 1].start])[-1]) + 1
        grid.columns = [column.head(stop) for column in grid.columns]
    # The other tables may be wider.
    reach = [at for at, cells in enumerate(grid.columns) if cells[parts[chosen].start :].count()]
    grid.columns = grid.columns[: reach[-1] + 1]
    grid.width = grid.width and len(parts[chosen].names)
    sheets = [
        name
        for sheet in dialect.sheets or ("",)
        for name in (names if sheet == dialect.sheet else [sheet])
    ]
    grid.dialect = replace(dialect, sheet=names[chosen], sheets=tuple(sheets))
    if wanted is not None:
        return []
    return [
        tr(
            "There are {n} tables, one below another. Read “{name}”; the others open as sheets "
            "(--sheet): {names}.",
            n=len(parts),
            name=names[chosen],
            names=listing(names[:chosen] + names[chosen + 1 :]),
        )
    ]


def _wanted(parts: list[_Part], names: list[str], sheet: str, options: ReadOptions) -> int | None:
    if options.header_row:
        return sum(part.start < options.header_row for part in parts) - 1
    if options.sheet is None or (sheet and not PART.search(options.sheet)):
        return None
    return names.index(choose_sheet(names, options.sheet))


def _main(parts: list[_Part]) -> int:
    """The first, unless it is the details or the summary above a much larger table."""
    sizes = [part.rows * len(part.names) for part in parts]
    return next(
        at
        for at, (part, size) in enumerate(zip(parts, sizes, strict=True))
        if size * (2 if len(part.names) == 2 and part.rows < _ROWS_SEEN else 5) >= max(sizes)
    )


def _find_parts(columns: list[pl.Series], filled: Mask) -> list[_Part]:
    """Each block of rows that has a header of its own begins a table."""
    edges = np.flatnonzero(np.diff(filled, prepend=False, append=False))
    cuts = np.repeat(_unspaced_starts(columns, *edges[:2].tolist()), 2).astype(np.int64)
    blocks = np.sort(np.append(edges, cuts)).reshape(-1, 2)
    if np.count_nonzero(blocks[:, 1] - blocks[:, 0] > 1) < 2:
        return []
    parts: list[_Part] = []
    title: tuple[int, str] | None = None
    for start, stop in blocks[:_MOST_BLOCKS].tolist():
        checkpoint()
        window = Window.of(columns, start, min(stop - start, _ROWS_SEEN))
        part = _as_table(window, start, stop)
        if part and title and not part.title:
            part.start, part.title = title
        is_title = stop - start <= _TITLE_LINES and window.filled.sum(axis=1).max() == 1
        title = (start, window.text(0)) if is_title else None
        if part and not (parts and part.continues(parts[-1])):
            parts.append(part)
        elif parts:
            parts[-1].rows += stop - start
        elif not is_title and stop - start >= _ROWS_SEEN:
            # So long a block is the table, though it has no header.
            parts.append(_Part(start, "", tuple(window.cells[-1]), stop - start))
    return parts


def _unspaced_starts(columns: list[pl.Series], start: int, stop: int) -> list[int]:
    """Where a title or a full row of names follows the first rows of data with no blank between."""
    head = Head(Window.of(columns, start, min(stop - start, window_rows(columns))))
    if head.width < 3 or head.numeric.sum() < 2:
        return []
    has_values = (head.sorts[:, head.numeric] == NUMBER).any(axis=1)
    all_words = (head.sorts == WORD).sum(axis=1) == head.fill
    starts = []
    for row in np.flatnonzero(all_words & (head.fill > 2)).tolist():
        first = row - 1 if all_words[row - 1] and head.fill[row - 1] == 1 else row
        if (
            first >= 3
            and has_values[first - 3 : first].all()
            and has_values[row + 1 :][:2].sum() == 2
        ):
            starts.append(start + first)
    return starts


def _as_table(window: Window, start: int, stop: int) -> _Part | None:
    head = Head(window)
    header = find_header(head)
    if not header.rows or head.width < 2 or not head.typed.any():
        return None
    row = header.rows[-1]
    names = window.cells[row, : np.flatnonzero(window.filled[header.rows[0] :].any(axis=0))[-1] + 1]
    values = [later for later in head.rows if later >= header.start and head.is_data(later)]
    # "Bob, absent, absent" is a row like any other.
    is_row = len(set(names) - {""}) < head.fill[row] or (head.words(row) and head.values(row))
    if not values or (is_row and len(header.rows) == 1):
        return None
    title = window.text(0) if header.rows[0] else ""
    is_ragged = np.bincount(head.fill[header.start :]).max() < 0.7 * (len(window) - header.start)
    return _Part(start, title, tuple(names), stop - start - header.start, is_ragged)
