"""Data as exercise sheets print it: points, a table on its side, a distance matrix."""

import re

from kmdesk.data.read.printed.cells import split_lines
from kmdesk.data.read.printed.distances import from_grid, from_lines, from_pairs
from kmdesk.data.read.printed.points import from_points, from_side
from kmdesk.data.table.table import Table

__all__ = ["LONGEST", "from_grid", "from_text"]

LONGEST = 20_000  # bytes of text
_MINUS = re.compile(r"[−–](?=[\d.])")


def from_text(text: str) -> Table | None:
    """None for anything else, such as an ordinary table."""
    text = _MINUS.sub("-", text.lstrip("\ufeff").replace("\xa0", " "))
    lines = split_lines(text)
    return from_pairs(text) or from_points(text) or from_lines(lines) or from_side(lines)
