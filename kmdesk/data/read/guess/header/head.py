"""What can be seen in a grid's first rows, before any is taken for the header."""

import re

import numpy as np

from kmdesk.data.read.guess.window import DATE, NUMBER, WORD, Window

RULE = re.compile(r"[-=:+_\s]*")
_COMMENT = re.compile(r"#|%|//|```")


class Head:
    """The first rows of a grid, and which of its columns hold numbers or dates."""

    def __init__(self, window: Window) -> None:
        self.cells, self.sorts, self.filled = window.cells, window.sorts, window.filled
        self.fill = self.filled.sum(axis=1)
        # `lines` are all but blanks and rules; `rows` are those that are no comments either.
        self.lines = [row for row in np.flatnonzero(self.fill).tolist() if not self._is_rule(row)]
        self.rows = [row for row in self.lines if not self.is_comment(row)]
        if len(self.rows) < min(2, len(self.lines)) or self._hashes_are_data():
            self.rows = self.lines
        # Titles and headers are at the top, so the later rows show what the data looks like.
        later = self.rows[(len(self.rows) + 2) // 3 :] or self.rows
        numbers, dates, words = ((self.sorts[later] == s).sum(axis=0) for s in (NUMBER, DATE, WORD))
        self.numeric = (numbers > 0) & (numbers >= words + dates)
        self.dated = (dates > 0) & (dates >= words) & ~self.numeric
        self.typed = self.numeric | self.dated
        self.occupied = self.filled[later].sum(axis=0) > len(later) // 10
        self.left = int(self.occupied.argmax())
        self.width = max(1, int(self.occupied.sum()))

    def below(self, row: int) -> list[int]:
        return [later for later in self.rows if later > row]

    def words(self, row: int) -> int:
        """How many of a row's cells stand where numbers or dates belong, and are none."""
        sorts = self.sorts[row]
        return int(((sorts == WORD) & self.typed | (sorts == DATE) & self.numeric).sum())

    def values(self, row: int) -> int:
        """How many are the numbers or dates that belong there."""
        sorts = self.sorts[row]
        return int(((sorts == NUMBER) & self.numeric | (sorts == DATE) & self.dated).sum())

    def is_data(self, row: int) -> bool:
        return self.values(row) >= max(1, self.words(row))

    def is_all_words(self, row: int) -> bool:
        return self.words(row) > 0 and not self.values(row)

    def is_wide(self, row: int) -> bool:
        """Whether it fills most columns. Of two, one will do, unless that looks like a title."""
        if self.width == 2 and self.fill[row] == 1:
            return not self.filled[row, self.left] or self.is_data(row)
        return bool(self.fill[row] * 2 > self.width)

    def is_comment(self, row: int) -> bool:
        first = self.cells[row, 0]
        if first in ("#", "%") or first.startswith(("# of", "% of")):
            return bool(self.fill[row] == 1)
        # "# orders, # visits" are counts.
        counts = any(cell.startswith(first[:2]) for cell in self.cells[row, 1:])
        return bool(_COMMENT.match(first)) and self.sorts[row, 0] == WORD and not counts

    def _hashes_are_data(self) -> bool:
        """Whether first cells such as "#12" or "#ff0000" run through the table."""
        hashed = [row for row in self.lines[len(self.lines) // 2 :] if self.is_comment(row)]
        return len(hashed) > len(self.lines) // 4 and self.fill[hashed].min() == self.fill.max()

    def _is_rule(self, row: int) -> bool:
        """A line of dashes, or a row of units that has only a dash here and there."""
        cells = self.cells[row]
        may_be_gaps = max(map(len, cells)) <= 2 and self.filled[row].all()
        return not may_be_gaps and all(map(RULE.fullmatch, cells))
