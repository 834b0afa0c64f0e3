"""The columns' names, where they stand in a comment or in several rows."""

import re
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from kmdesk.data.read.guess.header.head import RULE, Head
from kmdesk.data.read.guess.header.numbered import years_in

BRACKETED = re.compile(r"[(\[].*[)\]]")
UNIT = re.compile(rf"{BRACKETED.pattern}|\w{{1,3}}/\w{{1,3}}|°.*|%")
_COMMENT_LEAD = re.compile(r"^(#+|//|%+(?=\s))\s*((fields|columns?|format|header)\s*:\s*)?", re.I)
_SENTENCE = re.compile(r"[:=]|\.$|^[A-Z][a-z]+( [a-z0-9]+)+$")
_PROSE = {"by", "of", "the", "for", "with", "is", "and", "This", "this"}
_QUALTRICS_ID = re.compile(r"\{.ImportId.*\}")
_SHORT_UNIT = 12


def commented_names(head: Head, row: int) -> list[str]:
    """The names in a comment that has one for each column, with any separator; else none."""
    first, *others = head.cells[row]
    names = [_COMMENT_LEAD.sub("", first), *others]
    if head.fill[row] == 1 < head.width:
        names = re.split(r"\s*[,;\t|]\s*" if re.search("[,;\t|]", first) else r"\s+", names[0])
        if _SENTENCE.search(" ".join(names)):
            return []
    spare = len(head.occupied) - len(names)
    fits = sum(map(bool, names)) == head.width and spare >= 0
    return names + [""] * spare if fits and _PROSE.isdisjoint(names) else []


def joined_names(head: Head, rows: Sequence[int]) -> tuple[list[str], list[str]]:
    """From a header of several rows: each column's whole heading, and a short name for it.

    The short names are those of the top or bottom row, if that alone tells all columns apart.
    """
    cells = head.cells[list(rows)]
    whole = [_joined(column) for column in _spread_groups(cells).T]
    named = (cells != "").any(axis=0)
    top_tells, bottom_tells = (len(set(row[named]) - {""}) == named.sum() for row in cells[[0, -1]])
    if not top_tells:
        return whole, list(cells[-1]) if bottom_tells else whole
    over_units = all(len(c) <= _SHORT_UNIT or BRACKETED.fullmatch(c) for c in cells[-1])
    top_names = (over_units or len(rows) > 2) and not years_in(head, rows[0])
    return whole, list(cells[0]) if top_names else whole


def _joined(parts: Iterable[str]) -> str:
    """Each part once: "StartDate" over "Start Date" says nothing new."""
    distinct: dict[str, str] = {}
    for part in parts:
        if not (RULE.fullmatch(part) or _QUALTRICS_ID.fullmatch(part)):
            distinct.setdefault(part.replace(" ", ""), part)
    return " ".join(distinct.values())


def _spread_groups(cells: NDArray[np.object_]) -> NDArray[np.object_]:
    """A merged heading has its text in its first column only. It ends where one above it does."""
    spread, filled = cells.copy(), cells != ""
    for row in range(len(cells) - 1):
        has_parts = filled[row + 1 :].any(axis=0)
        for at in range(1, cells.shape[1]):
            same_group = (spread[:row, at] == spread[:row, at - 1]).all()
            if not filled[row, at] and has_parts[at] and has_parts[at - 1] and same_group:
                spread[row, at] = spread[row, at - 1]
    return spread
