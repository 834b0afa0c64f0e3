"""Rows in and below a table that are not data: totals, footnotes, comments, repeated headers."""

import re

import numpy as np
import polars as pl

from kmdesk.arrays import Mask
from kmdesk.data.read.guess.header import Head
from kmdesk.data.read.guess.roles.names import TOTAL
from kmdesk.data.read.guess.window import (
    DATE,
    GAP,
    NUMBER,
    WORD,
    Window,
    blank_rows,
    rows_before,
    window_rows,
)
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.text import tr, trn

_TOTAL_LABEL = re.compile(rf"({TOTAL})\s*(:|\(.*\))?", re.I)
_MEAN_LABEL = re.compile(r"(average|mean|trung bình):?", re.I)
_FOOTNOTE = re.compile(
    r"[*#©†¹²³]|\(\W*\w?\)|\d\)|```|\x1a|[^:]{2,30}:(\s|$)|\(?\d+ (rows|records)\b"
    r"|(sources?|notes?|nguồn|ghi chú|quelle|fuente)\b",
    re.I,
)


def drop_footer(columns: list[pl.Series], keep: Mask, head: Head) -> tuple[list[int], list[str]]:
    """Unmark the totals and footnotes at the end. Gives the totals' rows, and notes."""
    if keep.sum() < 2:
        return [], []
    stop = len(keep) - int(keep[::-1].argmax())
    start = max(int(keep.argmax()), stop - min(100, window_rows(columns)))
    tail = Window.of(columns, start, stop - start)
    kept = keep[start:stop]
    rows = [int(row) for row in np.flatnonzero(kept)]
    has_values = ((tail.sorts == NUMBER) & head.numeric | (tail.sorts == DATE) & head.dated).any(1)
    # Whatever follows a blank row after the last values is set apart from the table.
    last_values = max(rows[0], int(np.flatnonzero(has_values).max(initial=0)))
    apart = np.logical_or.accumulate(~kept & (np.arange(len(tail)) > last_values))
    footers: list[int] = []
    totals: list[int] = []
    while len(rows) > 1:
        row = rows.pop()
        if not has_values[row] and _is_footnote(tail, row, head, bool(apart[row])):
            footers.append(row)
        elif len(totals) < 4 and _is_total(columns, keep[: start + row], tail, row, head):
            totals.append(row)
        else:
            break
        kept[row] = False
    totals.reverse()
    notes = [
        tr("The totals row “{text}” is exported, but not clustered.", text=tail.text(row))
        for row in totals
    ]
    if footers:
        notes.append(
            trn(
                "Skipped {n} line below the table: “{text}”.",
                "Skipped {n} lines below the table, from “{text}”.",
                len(footers),
                text=tail.text(footers[-1]),
            )
        )
    return [start + row for row in totals], notes


def _is_footnote(tail: Window, row: int, head: Head, apart: bool) -> bool:
    places = np.flatnonzero(tail.filled[row])
    first = tail.cells[row, places[0]]
    for_values = tail.sorts[row, head.typed]
    narrow = len(places) * 2 <= head.width
    if apart and narrow:
        return True
    if apart and len(for_values) and GAP not in for_values:
        return len(places) < head.width or WORD in for_values
    # Rows such as "Ann,,," are data with gaps. A note starts at the left and reads like a sentence.
    from_left = places[0] <= head.left and places[-1] - places[0] < len(places)
    if not from_left or tail.sorts[row, places[0]] == GAP:
        return False
    if _FOOTNOTE.match(first):
        return narrow or WORD in for_values
    usual = max(len(cell) for cell in tail.cells[: max(1, row - 5), places[0]])
    return narrow and len(first.split()) >= 4 and len(first) > 1.5 * usual


def _is_total(columns: list[pl.Series], above: Mask, tail: Window, row: int, head: Head) -> bool:
    sorts = tail.sorts[row]
    numbers = np.flatnonzero((sorts == NUMBER) & head.numeric)
    labels = np.flatnonzero(sorts == WORD)
    if not len(numbers) or len(labels) > 2 or above.sum() < 2:
        return False
    for place in labels:
        label = tail.cells[row, place]
        # A label that recurs is a value, as "Total" is among "Male" and "Female".
        if label in tail.cells[:row, place]:
            continue
        if _TOTAL_LABEL.fullmatch(label) and any(_is_greatest(tail, row, i) for i in numbers[:20]):
            return True
        if _MEAN_LABEL.fullmatch(label) and len(labels) == 1 and place == tail.filled[row].argmax():
            return True
    # Without such a label it must be unlike the other rows, and add up.
    lacking = ~tail.filled[row] & tail.filled[:row].any(axis=0) & ~head.numeric
    lacks_label = lacking.any() or not tail.filled[row, head.left]
    odd_label = any(head.numeric[at] or _TOTAL_LABEL.match(tail.cells[row, at]) for at in labels)
    is_unlike = lacks_label or odd_label
    return is_unlike and above.sum() > 2 and all(_adds_up(columns[i], above) for i in numbers[:4])


def _is_greatest(tail: Window, row: int, place: int) -> bool:
    """Tells a total from a row that is only named so, as the oil company is."""
    cells = tail.cells[: row + 1, place][tail.sorts[: row + 1, place] == NUMBER]
    digits = pl.Series(list(cells), dtype=pl.String).str.replace_all(r"[^-\d.,]", "")
    readings = (NumberStyle(mark).parse(digits) for mark in ".,")
    return any(not (values > values[-1]).any() for values in readings)


def _adds_up(column: pl.Series, above: Mask) -> bool:
    for mark in ".,":
        values = NumberStyle(mark).parse(column.head(len(above) + 1))
        terms = values[:-1][above]
        with np.errstate(over="ignore", invalid="ignore"):
            matches = np.isclose(np.nansum(terms), values[-1], rtol=1e-4, atol=0)
        if matches and values[-1] and (np.abs(terms) > 0).sum() > 2:
            return True
    return False


def drop_comments(columns: list[pl.Series], keep: Mask) -> list[str]:
    """Unmark the comments between the rows. "#1 Best" beside other cells is none."""
    first = columns[0]
    rows = np.asarray(rows_before(first, "$"), dtype=np.int64)
    rows = rows[first.gather(rows).str.starts_with("#").fill_null(False).to_numpy() & keep[rows]]
    if not 0 < len(rows) < keep.sum() / 2:
        return []
    is_comment = first.gather(rows).str.contains(r"^#+(\s+\D|$)").to_numpy().copy()
    is_comment[blank_rows([column[rows] for column in columns[1:] or columns])] = True
    keep[rows[is_comment]] = False
    count = int(is_comment.sum())
    return [trn("Skipped {n} comment line.", "Skipped {n} comment lines.", count)] if count else []


def drop_repeats(columns: list[pl.Series], keep: Mask, header_row: int) -> list[str]:
    """Unmark the header where it comes again, as in files that were joined."""
    rows = np.asarray(columns[0].eq_missing(columns[0][header_row]).arg_true(), dtype=np.int64)
    rows = rows[keep[rows]]
    for column in columns[1:8]:
        rows = rows[column.gather(rows).eq_missing(column[header_row]).to_numpy()]
    keep[rows] = False
    note = trn("Skipped {n} repeat of the header.", "Skipped {n} repeats of the header.", len(rows))
    return [note] if len(rows) else []
