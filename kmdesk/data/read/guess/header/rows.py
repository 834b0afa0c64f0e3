"""Which rows are the header.

1. Rows that are narrow, or that a better header follows, are titles and details.
2. The next row has the names, if it has words where the others have numbers, or is numbered.
3. Units and parts below it belong to the header too, and so do groups above it.
4. Failing that, the names may stand in a comment.
"""

import re
from dataclasses import dataclass
from itertools import takewhile

import numpy as np

from kmdesk.data.read.guess.header.head import Head
from kmdesk.data.read.guess.header.names import BRACKETED, UNIT, commented_names
from kmdesk.data.read.guess.header.numbered import is_numbered, years_in
from kmdesk.data.read.guess.window import WORD

_AMOUNT = re.compile(r"^\d[\d.,]*")  # "1,5 kg" comes again as "2 kg"
_DEEPEST = 4  # rows of a header
_LONGEST_PREAMBLE = 12  # wide rows
_FEW_DETAILS = 2  # rows such as "Exported, 2024-01-31", which look like data


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]  # none if the file has no column names
    start: int  # the first row of data


def find_header(head: Head) -> Header:
    if not head.rows:
        return Header((), len(head.cells))
    row = _names_row(head)
    if row is None:
        start = next((r for r in head.rows if head.is_wide(r) or head.is_data(r)), head.rows[0])
        return Header(_comment_above(head, start) or _lone_name_above(head, start), start)
    rows = [row]
    while len(rows) < _DEEPEST and _goes_on_below(head, rows):
        rows.append(rows[-1] + 1)
    while len(rows) < _DEEPEST and _has_groups_above(head, rows):
        rows.insert(0, rows[0] - 1)
    return Header(tuple(rows), next((r for r in head.lines if r > rows[-1]), rows[-1] + 1))


def _names_row(head: Head) -> int | None:
    wide = [row for row in head.rows if head.is_wide(row)]
    if not wide:
        return head.rows[0] if head.words(head.rows[0]) else None
    if _has_blank_corner(head, wide[0]):
        return wide[0]
    if not head.typed.any():
        return None if _is_like_the_others(head, wide[0], wide[1:]) else wide[0]
    for place, row in enumerate(wide[:_LONGEST_PREAMBLE]):
        following = wide[place + 1 :][:_LONGEST_PREAMBLE]
        if not any(_is_better_header(head, later, row) for later in following):
            return row if head.words(row) or is_numbered(head, row) else None
    return None


def _has_blank_corner(head: Head, row: int) -> bool:
    """Whether a full row lacks only a heading for the row names below it."""
    if head.filled[row, 0] or head.fill[row] != head.width - 1:
        return False
    names = list(head.cells[head.below(row), 0])
    tell_rows_apart = len(set(names) - {""}) == len(names) > 1
    are_counted = names[:2] in (["0", "1"], ["1", "2"])
    are_values = head.numeric[0] and head.numeric[1:].any() and not are_counted
    return tell_rows_apart and not are_values


def _is_like_the_others(head: Head, row: int, others: list[int]) -> bool:
    """In a table of words alone, a row is data if its cells come again in their columns."""
    cells = head.cells[[row, *others]]
    shapes = np.frompyfunc(_AMOUNT.sub, 2, 1)("0", cells)
    recurring = ((shapes[1:] == shapes[0]) & head.filled[row]).any(axis=0).sum()
    is_repeated_header = (cells[1:] == cells[0]).all(axis=1).any() and recurring == head.width > 3
    if is_repeated_header or not recurring:
        return False
    return bool(recurring * 2 > head.fill[row] or _comment_above(head, row))


def _is_better_header(head: Head, later: int, row: int) -> bool:
    """Whether a later row has names, and is wider than the rows above it or set off from them."""
    if later == head.rows[-1] or not (head.is_all_words(later) or is_numbered(head, later)):
        return False
    above = [r for r in head.rows if row <= r < later]
    widest = head.fill[above].max()
    if widest <= 2 and widest < head.fill[later]:
        return True
    if head.fill[later] < head.width or sum(map(head.is_data, above)) > _FEW_DETAILS:
        return False
    is_set_off = not head.fill[later - 1] or head.cells[row, 0].endswith(":")
    return bool(widest < head.fill[later] or (is_set_off and _could_name(head, later)))


def _could_name(head: Head, row: int) -> bool:
    """Not units, nor a row such as "Fay, ill, ill"."""
    return _are_distinct(head, row) and not any(map(UNIT.fullmatch, head.cells[row]))


def _are_distinct(head: Head, row: int) -> bool:
    return len(set(head.cells[row, head.occupied])) == head.width


def _goes_on_below(head: Head, rows: list[int]) -> bool:
    """Whether the next row is header too: units, or the names under a row of groups."""
    upper, lower = rows[-1], rows[-1] + 1
    if lower not in head.rows[:-1]:
        return False
    if len(rows) > 1 and head.fill[lower] == 1 and head.sorts[lower, 0] == WORD:
        # pandas gives the row names' heading a line of its own.
        return not head.filled[rows, 0].any()
    under_groups = not (head.filled[upper, head.occupied][1:].all() and _are_distinct(head, upper))
    if head.values(lower):
        return under_groups and is_numbered(head, lower)
    if head.words(lower) != 1:
        return head.words(lower) > 1
    # One word among the numbers may be a slip in the first row of data, which has its label.
    has_label = head.width == 1 or (head.filled[lower] & ~head.typed).any()
    return under_groups or not has_label or any(map(BRACKETED.fullmatch, head.cells[lower]))


def _has_groups_above(head: Head, rows: list[int]) -> bool:
    """Whether the row above names groups of columns, and is not a title."""
    upper, names = rows[0] - 1, rows[-1]
    if upper not in head.rows or (head.is_data(upper) and not years_in(head, upper)):
        return False
    places = np.flatnonzero(head.filled[upper])
    needs_group = len(rows) > 1 or not _are_distinct(head, names) or years_in(head, names)
    if len(places) == 1 and not needs_group:
        return False
    # A title's cells stand together at the left edge.
    return bool(places[-1] - head.left >= len(places))


def _comment_above(head: Head, start: int) -> tuple[int, ...]:
    """The nearest comment that has a name for each column, unless it holds the units."""
    above = [row for row in head.lines if row < start][::-1][:_DEEPEST]
    names = {row: commented_names(head, row) for row in takewhile(head.is_comment, above)}
    fitting = [row for row in names if names[row] and head.width > 1]
    return tuple(sorted(fitting, key=lambda row: any(map(UNIT.fullmatch, names[row])))[:1])


def _lone_name_above(head: Head, start: int) -> tuple[int, ...]:
    """Over labels and numbers, a word or two name the labels, and the other heading is blank."""
    labels_and_numbers = head.width == 2 and head.numeric.tolist()[:2] == [False, True]
    is_name = start - 1 in head.rows and len(head.cells[start - 1, 0].split()) < 3
    return (start - 1,) if labels_and_numbers and is_name else ()
