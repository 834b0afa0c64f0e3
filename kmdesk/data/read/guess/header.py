"""Tells titles, column names and the first row of data apart."""

import re
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from kmdesk.data.read.guess.window import BLANK, DATE, NUMBER, WORD, Window

_COMMENT = re.compile(r"#|%|//|```")
_RULE = re.compile(r"[-=:+_\s]*")
_YEAR = re.compile(r"((?:1[89]|20|21)\d\d)(\.0)?(\s.*|\*+)?")
_BRACKETED = re.compile(r"[(\[].*[)\]]")
_SHORT_UNIT = 12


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
        return bool(_COMMENT.match(first)) and self.sorts[row, 0] == WORD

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
            above = start - 1
            # A header may be written as a comment.
            if above >= 0 and self._is_comment(above) and self.fill[above] == self.width > 1:
                return Header((above,), start)
            return Header((), start)
        rows = [row]
        while len(rows) < 3 and rows[-1] + 1 in self.rows and self._goes_on(rows[-1]):
            rows.append(rows[-1] + 1)
        while len(rows) < 3 and rows[0] - 1 in self.rows and self._names_groups(rows[0]):
            rows.insert(0, rows[0] - 1)
        start = next((later for later in self._content if later > rows[-1]), rows[-1] + 1)
        return Header(tuple(rows), start)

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
        return None if recurring * 2 > self.fill[row] and not repeated else row

    def _counts_off(self, row: int) -> bool:
        """Whether numbers name the columns: years, or steps such as 0, 1, 2 or 400, 410, 420."""
        below = [later for later in self.rows if later > row][:5]
        years = self._years(row)
        if len(years) >= (2 if (self.sorts[row] != NUMBER).any() else 3):
            ordered = years in (sorted(years), sorted(years)[::-1])
            names_follow = bool(below) and self.words(below[0]) > 1 and not self.values(below[0])
            ordered = names_follow or (ordered and years[0] != years[-1])
            return ordered and not any(self._years(later) for later in below)
        steps = self._steps(row)
        if not steps or any(self._steps(later) for later in below):
            return False
        fractions = any("." in cell for later in below for cell in self.cells[later])
        return steps >= 5 or (fractions and self.cells[row, self.numeric.argmax()] in ("", "0"))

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

    def _goes_on(self, upper: int) -> bool:
        """Whether the next row is header too: units, or the names under a row of groups."""
        lower = upper + 1
        if lower == self.rows[-1]:
            return False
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

    def _names_groups(self, lower: int) -> bool:
        """Whether the row above names groups of columns. A title starts at the left edge."""
        upper = lower - 1
        places = np.flatnonzero(self.filled[upper])
        first = int(self.filled[lower].argmax())
        if self.is_data(upper) and not self._years(upper):
            return False
        return bool(places[-1] - first >= len(places)) and places[-1] < self.occupied.size

    def names(self, header: Header) -> tuple[list[str], list[str]]:
        """A name for each column from a header of several rows, and the whole of its heading."""
        rows = [list(self.cells[row]) for row in header.rows]
        named = np.flatnonzero((self.sorts[list(header.rows)] != BLANK).any(axis=0))
        complete = [len({row[i] for i in named} - {""}) == len(named) for row in rows]
        for upper, lower in pairwise(rows):
            # A merged cell has its text in the first of its columns only.
            for index in range(1, len(upper)):
                if not upper[index] and lower[index] and lower[index - 1]:
                    upper[index] = upper[index - 1]
        joined = [" ".join(dict.fromkeys(filter(None, cells))) for cells in zip(*rows, strict=True)]
        are_units = all(len(c) <= _SHORT_UNIT or _BRACKETED.fullmatch(c) for c in rows[-1])
        if complete[0] and (are_units or len(rows) > 2) and not self._years(header.rows[0]):
            return rows[0], joined
        return (rows[-1] if complete[-1] and not complete[0] else joined), joined
