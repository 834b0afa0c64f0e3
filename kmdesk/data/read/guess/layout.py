"""Finds the table in a grid, leaving out titles, comments, empty rows, totals and footers."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import polars as pl

from kmdesk.arrays import Mask
from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.guess.extras import drop_comments, drop_footer, drop_repeats
from kmdesk.data.read.guess.familiar import known_header, known_names
from kmdesk.data.read.guess.header import Head, Header, commented_names, find_header, joined_names
from kmdesk.data.read.guess.stacked import keep_one_table
from kmdesk.data.read.guess.window import Window, blank_rows, window_rows
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.table.known import Known
from kmdesk.data.table.table import unique_names
from kmdesk.errors import refused
from kmdesk.progress import checkpoint
from kmdesk.text import tr, trn


@dataclass
class Body:
    """The table proper. `sources` are its columns' places in the grid."""

    columns: list[pl.Series]
    sources: list[int]
    names: list[str]
    headers: list[str | None]
    header_row: int = 1
    notes: list[str] = field(default_factory=list)
    on_blanks: list[str] = field(default_factory=list)  # the notes that matter least
    doubt: str = ""
    kept: Mask | None = None  # which of the grid's rows it has, unless all
    # Where a heading has several rows: the one cell that would name the column too.
    short_names: dict[int, str] = field(default_factory=dict)
    totals: dict[int, pl.Series] = field(default_factory=dict)  # the cells below each column


def find_body(grid: RawGrid, options: ReadOptions) -> Body:
    if grid.names:
        names, headers = _name(grid.names, grid.names)
        return Body(grid.columns, list(range(len(names))), names, headers)
    height = len(grid.columns[0]) if grid.columns else 0
    filled = np.ones(height, dtype=np.bool_)
    if height:
        filled[blank_rows(grid.columns)] = False
    if not filled.any():
        raise refused("There is no table here: it is empty.")
    on_others = keep_one_table(grid, filled, options)
    height = len(grid.columns[0])
    filled = filled[:height]
    top, head, header = _find_header(grid.columns, filled, options)
    start = top + header.start
    notes = on_others + _header_notes(Window(head.cells, head.sorts), top, header, options)
    if options.header_row is None and filled[:top].any():
        notes.insert(0, tr("Skipped the first line, which gives the table's size."))
    keep = filled.copy()
    keep[:start] = False
    total_rows, on_footer = drop_footer(grid.columns, keep, head)
    notes += on_footer + drop_comments(grid.columns, keep)
    if header.rows and len(grid.columns) > 1 and head.words(header.rows[-1]):
        notes += drop_repeats(grid.columns, keep, top + header.rows[-1])
    names, written, short = _header_cells(grid.columns, top, head, header, options.known)
    doubt = "" if options.separator else _overlong_line(grid, keep, names)
    totals = [column.gather(total_rows) for column in grid.columns] if total_rows else []
    columns = _select(grid.columns, keep)
    sources = [i for i, cells in enumerate(columns) if names[i] or not _is_blank(cells)]
    if not sources:
        raise refused("There is no table here: it is empty.")
    if not keep.any():
        notes.append(tr("There are column names but no rows."))
    unique, headers = _name([names[i] for i in sources], [written[i] for i in sources])
    header_row = top + header.rows[-1] + 1 if header.rows else 0
    if not header.rows:
        headers = [None] * len(unique)
    short_names = {
        at: short[i] for at, i in enumerate(sources) if short.get(i, names[i]) != names[i]
    }
    cells = [columns[i] for i in sources]
    body = Body(cells, sources, unique, headers, header_row, notes, doubt=doubt, kept=keep)
    body.short_names = short_names
    body.totals = {at: totals[i] for at, i in enumerate(sources) if totals}
    body.on_blanks = _on_blanks(
        filled[start:], min(len(columns), grid.width or len(columns)) - len(sources)
    )
    return body


def _find_header(
    columns: list[pl.Series], filled: Mask, options: ReadOptions
) -> tuple[int, Head, Header]:
    """The grid row at which the head starts, the head, and the header within it."""
    given = options.header_row
    if given and given > len(filled):
        raise refused("There is no row {row} to take the column names from.", row=given)
    top = given - 1 if given else int(filled.argmax())
    if given is None and _is_size_line(columns, top, int(filled.sum())):
        top += 1
    length = window_rows(columns)
    if given is None:
        # Comments can go on for longer than the window.
        is_comment = columns[0].slice(top, 100_000).str.contains("^[#%]").fill_null(True)
        if not is_comment.all():
            length += int(is_comment.arg_min() or 0)
    head = Head(Window.of(columns, top, length))
    if given is None:
        guess = find_header(head)
        return top, head, known_header(head, guess, options.known) if options.known else guess
    return top, head, Header((0,), 1) if given else Header((), 0)


def _is_size_line(columns: list[pl.Series], row: int, lines: int) -> bool:
    """Whether the file begins with its numbers of rows and columns, as research data often does."""
    size = [column[row] for column in columns[:2]]
    return lines > 20 and size == [str(lines - 1), str(len(columns))]


def _header_notes(window: Window, top: int, header: Header, options: ReadOptions) -> list[str]:
    if options.header_row is not None:
        return []
    notes = []
    above = np.flatnonzero(window.filled[: (*header.rows, header.start)[0]].any(axis=1))
    if len(above):
        notes.append(
            trn(
                "Skipped {n} line above the table: “{text}”.",
                "Skipped {n} lines above the table, from “{text}”.",
                len(above),
                text=window.text(above[0]),
            )
        )
    if not header.rows:
        notes.append(tr("The first row is data, so the columns are numbered."))
    elif len(header.rows) > 1:
        first, last = top + header.rows[0] + 1, top + header.rows[-1] + 1
        notes.append(tr("Rows {first} to {last} are the column names.", first=first, last=last))
    return notes


def _header_cells(
    columns: list[pl.Series], top: int, head: Head, header: Header, known: Sequence[Known]
) -> tuple[list[str], list[str], dict[int, str]]:
    """Each column's name, the heading that export writes, and any short name."""
    if not header.rows:
        return [""] * len(columns), [""] * len(columns), {}
    if len(header.rows) > 1:
        whole, short = joined_names(head, header.rows)
        return known_names(whole, short, known), whole, dict(enumerate(short))
    row = header.rows[0]
    if row not in head.rows and (names := commented_names(head, row)):
        return names, names, {}
    return list(head.cells[row]), [column[top + row] or "" for column in columns], {}


def _name(names: list[str], written: list[str]) -> tuple[list[str], list[str | None]]:
    tidy = [" ".join(name.split()) or f"column_{i}" for i, name in enumerate(names, 1)]
    unique = unique_names(tidy)
    return unique, [None if a == b else b for a, b in zip(unique, written, strict=True)]


def _is_blank(cells: pl.Series) -> bool:
    return not any(part.str.contains(r"\S").any() for part in (cells.head(20), cells))


def _on_blanks(filled: Mask, columns: int) -> list[str]:
    """The line or two that editors leave at the end are not worth a note."""
    end = filled[-3:]
    trailing = len(end) - len(np.trim_zeros(end, "b"))
    rows = len(filled) - np.count_nonzero(filled) - (trailing if trailing <= 2 else 0)
    notes = [trn("Skipped {n} empty row.", "Skipped {n} empty rows.", int(rows))] if rows else []
    if columns > 0:
        notes.append(trn("Skipped {n} empty column.", "Skipped {n} empty columns.", columns))
    return notes


def _select(columns: list[pl.Series], keep: Mask) -> list[pl.Series]:
    start, count = int(keep.argmax()), int(keep.sum())
    if keep[start : start + count].all():
        return [column.slice(start, count) for column in columns]
    mask = pl.Series(keep)
    for index in range(len(columns)):
        checkpoint()
        columns[index] = columns[index].filter(mask)
    return columns


def _overlong_line(grid: RawGrid, keep: Mask, names: list[str]) -> str:
    """A line with more cells than the header has probably slipped, by an unquoted separator."""
    if grid.width is None:
        return ""
    width = max([grid.width, *(index + 1 for index, name in enumerate(names) if name)])
    if width >= len(grid.columns):
        return ""
    overlong = keep.copy()
    overlong[blank_rows(grid.columns[width:])] = False
    if not overlong.any() or (not any(names) and overlong.sum() > keep.sum() / 4):
        return ""
    return tr(
        "Line {line} has more cells than the table's {n} columns, so its values may have slipped. "
        "Put quotes around cells that hold a separator, or confirm the separator (--separator).",
        line=int(overlong.argmax()) + 1,
        n=width,
    )
