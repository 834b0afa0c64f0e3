"""Gives a table's body what its sheet showed: number formats, merged cells and hidden rows."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from kmdesk.arrays import Mask, Rows
from kmdesk.data.read.formats.grid import FormatUse, RawGrid
from kmdesk.data.read.formats.merges import group_rows
from kmdesk.data.read.guess.layout import Body
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.table import units
from kmdesk.data.table.known import Known, match
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.look import Format, Look
from kmdesk.data.table.numbers import PLAIN, NumberStyle
from kmdesk.data.table.table import Kind, Table
from kmdesk.progress import checkpoint
from kmdesk.text import trn

Headings = dict[int, tuple[str, ...]]  # by the grid's row


def head_cells(grid: RawGrid) -> Headings:
    """The rows of group names, and the one below. Finding the body may use the grid's rows up."""
    groups = group_rows(grid)
    rows = range(groups.start, groups.stop + 1) if groups else groups
    return {row: tuple(cells[row] or "" for cells in grid.columns) for row in rows}


def show(grid: RawGrid, body: Body, head: Headings, options: ReadOptions) -> None:
    """Write the body's numbers as the sheet does, and declare each column's look."""
    if body.kept is None or not (grid.formats or grid.merges):
        return
    rows, known = np.flatnonzero(body.kept), match(options.known, body.names)
    merges = _merges(grid, body.kept)
    stacked = [cells for row, cells in head.items() if row < body.header_row]
    if body.header_row - 1 not in head or len(stacked) < 2:
        stacked = []
    for index, source in enumerate(body.sources):
        checkpoint()
        text = body.columns[index]
        code = _column_format(grid.formats.get(source, []), rows, text)
        look = Look(code, tuple(cells[source] for cells in stacked), tuple(merges[source]))
        declared: dict[str, Any] = {"look": look}
        form, old = Format(code), known.get(index)
        if shown := _as_shown(text, form, old):
            body.columns[index], declared["style"] = shown
            if index in body.totals and (total := _as_shown(body.totals[index], form, old)):
                body.totals[index] = total[0]
            grid.native.add(source)
            # Zeros before the digits mark a code.
            if form.padding < 2:
                grid.kinds[source] = Kind.NUMBER
        elif form.style and old and old.kind is not Kind.NUMBER:
            declared["look"] = replace(look, format="")
        grid.declared[source] = declared


def _as_shown(
    text: pl.Series, form: Format, known: Known | None
) -> tuple[pl.Series, NumberStyle] | None:
    """None where the cells are to stay as they are stored."""
    if form.is_duration and (known is None or known.kind is Kind.NUMBER):
        return _durations(text, form)
    if form.style is None or not _was_shown(form, known):
        return None
    shown = form.numbers(text)
    # A number typed as text, such as 0,1, would be left on another scale.
    if form.is_percent and np.isfinite(PLAIN.parse(shown.filter(~shown.str.contains("%")))).any():
        return None
    return shown, form.style


def _column_format(uses: list[FormatUse], rows: Rows, text: pl.Series) -> str:
    """The format of most of its cells. With two units, as $ and €, neither may stand for both."""
    uses = [use for use in uses if len(rows) and use.top <= rows[-1] and use.bottom >= rows[0]]
    if not uses or 2 * sum(use.cells for use in uses) <= text.str.contains(r"^-?\d").sum():
        return ""
    most = max(uses, key=lambda use: use.cells)
    forms = [Format(use.code) for use in uses]
    units = {form.unit for form in forms if form.style} - {""}
    is_few = 4 * most.cells < text.count() and not Format(most.code).unit
    return "" if len(units) > 1 or is_few else most.code


def _was_shown(form: Format, known: Known | None) -> bool:
    """False where a project knows the column as it is stored: 12% as 0.12, or 00735 as 735."""
    if known is None or known.style.unit:
        return True
    if known.kind is not Kind.NUMBER:
        return known.formatted
    return not form.unit or (not form.is_percent and units.agrees(form.unit, "", known.heading))


def _durations(text: pl.Series, form: Format) -> tuple[pl.Series, NumberStyle]:
    """Without the seconds or hours that the sheet does not show, if no cell has any."""
    style = NumberStyle(durations=True)
    # An ods file's longer durations arrive as it spells them.
    text = text.str.replace(r"^(-?)PT(\d+)H(\d\d)M(\d\d(?:\.\d+)?)S$", "${1}${2}:${3}:${4}")
    text = text.str.replace(r"^0(\d:\d\d:)", "${1}")
    clocks = text.filter(text.str.contains(r"^-?\d+:\d\d:\d\d"))
    if not form.shows_seconds and form.shows_hours and clocks.str.contains(r":\d\d:00$").all():
        return text.str.replace(r"(:\d\d):00$", "${1}"), replace(style, hours=True)
    if not form.shows_hours and clocks.str.contains("^0+:").all():
        return text.str.replace(r"^0+:(\d\d:)", "${1}"), style
    return text, style


def _merges(grid: RawGrid, kept: Mask) -> dict[int, list[tuple[int, int, int]]]:
    found = defaultdict(list)
    before: Rows = np.cumsum(kept) - kept
    for top, left, bottom, right in grid.merges:
        if bottom < len(kept) and kept[top] and kept[bottom]:
            height = int(before[bottom] - before[top]) + 1
            found[left].append((int(before[top]), height, right - left + 1))
    return found


def with_hidden_rows(table: Table, grid: RawGrid, body: Body, options: ReadOptions) -> Table:
    if body.kept is None or not grid.hidden:
        return table
    hidden = np.zeros(len(body.kept), np.bool_)
    for run in grid.hidden:
        hidden[max(0, run.start) : run.stop] = True
    rows = np.flatnonzero(hidden[body.kept])
    table = replace(table, hidden=rows)
    if not len(rows):
        return table
    if options.skip_hidden:
        return replace(table, left_out=table.left_out.changed(rows, Why.HIDDEN))
    note = trn(
        "{n} row is hidden in the sheet.",
        "{n} rows are hidden in the sheet.",
        len(rows),
    )
    return replace(table, notes=(note, *table.notes))
