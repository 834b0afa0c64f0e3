"""Tells titles, column names and the first row of data apart."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

import numpy as np
from numpy.typing import NDArray

from kmdesk.data.read.guess.window import DATE, NUMBER, WORD, Window

_COMMENT = re.compile(r"#|%|//|```")
_COMMENT_LEAD = re.compile(r"^(#+|//|%+(?=\s))\s*((fields|columns?|format|header)\s*:\s*)?", re.I)
_ROW_LABEL = re.compile(
    r"(.*[ _])?(name|country|region|state|city|province|county|area|entity|land|pays|país|tên|tỉnh)"
    r"|quốc gia|địa phương|id|code|item|product|category|date|year|label|sample|geo",
    re.I,
)
_PROSE = {"by", "of", "the", "for", "with", "is", "and", "This", "this"}
_RULE = re.compile(r"[-=:+_\s]*")
_YEAR = re.compile(r"((?:1[89]|20|21)\d\d)(\.0)?(\s.*|\*+)?")
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_UNIT = re.compile(rf"{_BRACKETED.pattern}|\w{{1,3}}/\w{{1,3}}|°.*|%")
_SHORT_UNIT = 12
_DEEPEST = 4  # rows of a header


@dataclass(frozen=True)
class Header:
    rows: tuple[int, ...]  # none if the file has no column names
    start: int  # the first row of data


class Head:
    """The first rows of a grid, and which of its columns hold numbers or dates."""

    def __init__(self, window: Window) -> None:
        self.cells, self.sorts, self.filled = window.cells, window.sorts, window.filled
        self.fill = self.filled.sum(axis=1)
        content = [row for row in np.flatnonzero(self.fill).tolist() if not self._is_rule(row)]
        self._content = content
        self.rows = [row for row in content if not self._is_comment(row)]
        if len(self.rows) < min(2, len(content)) or self._hashes_are_data(content):
            self.rows = content
        # Titles and headers are at the top, so the later rows show what the data looks like.
        later = self.rows[(len(self.rows) + 2) // 3 :] or self.rows
        numbers, dates, words = ((self.sorts[later] == s).sum(axis=0) for s in (NUMBER, DATE, WORD))
        self.numeric = (numbers > 0) & (numbers >= words + dates)
        self.dated = (dates > 0) & (dates >= words) & ~self.numeric
        self.occupied = self.filled[later].sum(axis=0) > len(later) // 10
        self.width = max(1, int(self.occupied.sum()))

    def _is_comment(self, row: int) -> bool:
        first = self.cells[row, 0]
        if first in ("#", "%") or first.startswith(("# of", "% of")):
            return bool(self.fill[row] == 1)
        # "# orders, # visits" are counts.
        counts = any(cell.startswith(first[:2]) for cell in self.cells[row, 1:])
        return bool(_COMMENT.match(first)) and self.sorts[row, 0] == WORD and not counts

    def commented_names(self, row: int) -> list[str]:
        """The names in a comment that has one for each column, with any separator; else none."""
        first, *others = self.cells[row]
        names = [_COMMENT_LEAD.sub("", first), *others]
        if self.fill[row] == 1 < self.width:
            names = re.split(r"\s*[,;\t|]\s*" if re.search("[,;\t|]", first) else r"\s+", names[0])
            if re.search(r"[:=]|\.$|^[A-Z][a-z]+( [a-z0-9]+)+$", " ".join(names)):
                return []
        if _PROSE.intersection(names):
            return []
        fits = sum(map(bool, names)) == self.width and len(names) <= len(self.occupied)
        return names + [""] * (len(self.occupied) - len(names)) if fits else []

    def _hashes_are_data(self, content: list[int]) -> bool:
        """Whether first cells such as "#12" or "#ff0000" run through the table."""
        hashed = [row for row in content[len(content) // 2 :] if self._is_comment(row)]
        return len(hashed) > len(content) // 4 and self.fill[hashed].min() == self.fill.max()

    def _is_rule(self, row: int) -> bool:
        """A line of dashes, or a row of units that has only a dash here and there."""
        cells = self.cells[row]
        is_rule = max(map(len, cells)) > 2 or not self.filled[row].all()
        return is_rule and all(map(_RULE.fullmatch, cells))

    def words(self, row: int) -> int:
        """How many of a row's cells stand where numbers or dates belong, and are none."""
        sorts = self.sorts[row]
        misplaced = (sorts == WORD) & self.dated | np.isin(sorts, (WORD, DATE)) & self.numeric
        return int(misplaced.sum())

    def values(self, row: int) -> int:
        sorts = self.sorts[row]
        return int(((sorts == NUMBER) & self.numeric | (sorts == DATE) & self.dated).sum())

    def is_data(self, row: int) -> bool:
        return self.values(row) > 0 and self.values(row) >= self.words(row)

    def is_wide(self, row: int) -> bool:
        if self.width == 2 and self.fill[row] == 1:
            return not self.filled[row, self.occupied.argmax()] or self.is_data(row)
        return bool(self.fill[row] * 2 > self.width)

    def find_header(self) -> Header:
        if not self.rows:
            return Header((), len(self.cells))
        row = self._names_row()
        if row is None:
            start = next((r for r in self.rows if self.is_wide(r) or self.is_data(r)), self.rows[0])
            return Header(self._names_above(start), start)
        rows = [row]
        while len(rows) < _DEEPEST and rows[-1] + 1 in self.rows and self._goes_on(rows):
            rows.append(rows[-1] + 1)
        while len(rows) < _DEEPEST and rows[0] - 1 in self.rows and self._names_groups(rows):
            rows.insert(0, rows[0] - 1)
        start = next((later for later in self._content if later > rows[-1]), rows[-1] + 1)
        return Header(tuple(rows), start)

    def _names_above(self, start: int) -> tuple[int, ...]:
        """Where no full row has names: those in a comment, or one name beside a blank heading."""
        above = [row for row in self._content if row < start][::-1]
        comments = {
            row: self.commented_names(row) for row in takewhile(self._is_comment, above[:4])
        }
        if self.width > 1 and (fitting := [row for row, names in comments.items() if names]):
            # The nearest, unless it holds the units.
            return (min(fitting, key=lambda row: any(map(_UNIT.fullmatch, comments[row]))),)
        if (
            self.width == 2
            and start - 1 in self.rows
            and self.numeric.tolist()[:2] == [False, True]
        ):
            return (start - 1,) if len(self.cells[start - 1, 0].split()) < 3 else ()
        return ()

    def _names_row(self) -> int | None:
        wide = [row for row in self.rows if self.is_wide(row)]
        if not wide:
            return self.rows[0] if self.words(self.rows[0]) else None
        if self._has_blank_corner(wide[0]):
            return wide[0]
        if not (self.numeric | self.dated).any():
            return self._names_row_among_words(wide)
        for place, row in enumerate(wide[:12]):
            if self._is_preamble(row, wide[place + 1 : place + 13]):
                continue
            return row if self.words(row) or self._counts_off(row) else None
        return None

    def _has_blank_corner(self, row: int) -> bool:
        """Whether a full row lacks only a heading for the row names below it."""
        names = self.cells[[later for later in self.rows if later > row], 0]
        if self.filled[row, 0] or self.fill[row] != self.width - 1 or len(set(names)) < len(names):
            return False
        are_labels = not self.numeric[0] or list(names[:2]) in (["0", "1"], ["1", "2"])
        return len(names) > 1 and all(names) and (are_labels or not self.numeric[1:].any())

    def _is_preamble(self, row: int, following: list[int]) -> bool:
        """Whether a fuller header comes later, or one set off by a blank row."""
        for later in following:
            is_header = self._counts_off(later) or (self.words(later) and not self.values(later))
            if is_header and later != self.rows[-1]:
                between = [r for r in self.rows if row <= r < later]
                set_off = not self.fill[later - 1] or self.cells[row, 0].endswith(":")
                narrower = self.fill[between].max() < self.fill[later]
                data = sum(map(self.is_data, between))
                if self.fill[later] >= self.width and (narrower or set_off) and data < 3:
                    return bool(narrower or not (self.words(row) and data == 0 and self.width > 2))
                if narrower and self.fill[between].max() <= 2:
                    return True
        return False

    def _names_row_among_words(self, wide: list[int]) -> int | None:
        row = wide[0]
        below = self.cells[wide[1:]]
        recurring = ((below == self.cells[row]) & self.filled[row]).any(axis=0).sum()
        repeated = (below == self.cells[row]).all(axis=1).any() and recurring == self.width > 3
        is_data = recurring * 2 > self.fill[row] or (recurring and self._names_above(row))
        return None if is_data and not repeated else row

    def _counts_off(self, row: int) -> bool:
        """Whether numbers name the columns: years, or steps such as 0, 1, 2 or 400, 410, 420."""
        below = [later for later in self.rows if later > row][:5]
        years = self._years(row)
        if len(years) == 1 and self.sorts[row, self.occupied.argmax()] == WORD:
            return self._is_lone_year(row, below)
        if len(years) >= (2 if (self.sorts[row] != NUMBER).any() else 3):
            # Under a row of groups they start again.
            cycle = list(dict.fromkeys(years))
            run = cycle if years == cycle * (len(years) // len(cycle)) else years
            ordered = run in (sorted(run), sorted(run)[::-1])
            names_follow = bool(below) and self.words(below[0]) > 1 and not self.values(below[0])
            ordered = names_follow or (ordered and years[0] != years[-1])
            return ordered and not any(self._years(later) for later in below)
        steps = self._steps(row)
        if not steps or any(self._steps(later) for later in below):
            return False
        fractions = any("." in cell for later in below for cell in self.cells[later])
        return steps >= 5 or (fractions and self.cells[row, self.numeric.argmax()] in ("", "0"))

    def _is_lone_year(self, row: int, below: list[int]) -> bool:
        """As in "Country, 2015": beside the name of a label, or over values of another size."""
        if _ROW_LABEL.fullmatch(self.cells[row, self.occupied.argmax()]):
            return True
        rows = [later for later in self.rows if later > row]
        cells = self.cells[rows, (self.numeric & self.filled[row]).argmax()]
        return len(below) > 2 and not any(re.fullmatch(r"\d{4}", cell) for cell in cells)

    def _years(self, row: int) -> list[int]:
        cells = self.cells[row][self.numeric & self.filled[row] & (self.sorts[row] != WORD)]
        found = [int(match[1]) for cell in cells if (match := _YEAR.fullmatch(cell))]
        return found if len(found) == len(cells) else []

    def _steps(self, row: int) -> int:
        cells = self.cells[row][self.numeric & self.filled[row]]
        if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
            return 0
        differences = {int(b) - int(a) for a, b in pairwise(cells)}
        return len(cells) if len(differences) == 1 and min(differences) > 0 else 0

    def _goes_on(self, rows: list[int]) -> bool:
        """Whether the next row is header too: units, or the names under a row of groups."""
        upper, lower = rows[-1], rows[-1] + 1
        if lower == self.rows[-1]:
            return False
        if len(rows) > 1 and self.fill[lower] == 1 and self.sorts[lower, 0] == WORD:
            # pandas gives the row names' heading a line of its own.
            return not self.filled[rows, 0].any()
        names = self.cells[upper][self.occupied]
        grouped = "" in names[1:] or len(set(names)) < len(names)
        if self.values(lower):
            return grouped and self._counts_off(lower)
        words = self.words(lower)
        labels = self.filled[lower] & ~self.numeric & ~self.dated
        bracketed = any(map(_BRACKETED.fullmatch, self.cells[lower]))
        if words == 1:
            return grouped or bracketed or (self.width > 1 and not labels.any())
        return words > 1

    def _names_groups(self, rows: list[int]) -> bool:
        """Whether the row above names groups of columns, and is not a title."""
        upper = rows[0] - 1
        places = np.flatnonzero(self.filled[upper])
        if self.is_data(upper) and not self._years(upper):
            return False
        if len(places) == 1:
            # One text is a group only if it stands over names that need it, or over other groups.
            names = self.cells[rows[-1]][self.occupied]
            needed = len(rows) > 1 or len(set(names)) < len(names) or self._years(rows[-1])
            if not needed:
                return False
        # A title starts at the left edge.
        return bool(places[-1] - self.occupied.argmax() >= len(places))

    def joined_names(self, header: Header) -> tuple[list[str], list[str]]:
        """From a header of several rows: each column's whole heading, and a short name for it.

        The short names are those of the one row that tells all columns apart, if any does.
        """
        cells = self.cells[list(header.rows)]
        spread = _spread_groups(cells)
        whole = [
            " ".join(dict.fromkeys(cell for cell in column if not _RULE.fullmatch(cell)))
            for column in spread.T
        ]
        named = (cells != "").any(axis=0)
        complete = [len(set(row[named]) - {""}) == named.sum() for row in cells]
        are_units = all(len(c) <= _SHORT_UNIT or _BRACKETED.fullmatch(c) for c in cells[-1])
        if complete[0] and (are_units or len(cells) > 2) and not self._years(header.rows[0]):
            return whole, list(cells[0])
        return whole, list(cells[-1]) if complete[-1] and not complete[0] else whole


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
