"""Numbers that name columns: years, or even steps such as 0, 1, 2 or 400, 410, 420."""

import re
from itertools import pairwise

from kmdesk.data.read.guess.header.head import Head
from kmdesk.data.read.guess.window import NUMBER, WORD

_YEAR = re.compile(r"((?:1[89]|20|21)\d\d)(\.0)?(\s.*|\*+)?")
_ROW_LABEL = re.compile(
    r"(.*[ _])?(name|country|region|state|city|province|county|area|entity|land|pays|país|tên|tỉnh)"
    r"|quốc gia|địa phương|id|code|item|product|category|date|year|label|sample|geo",
    re.I,
)
_COMPARED = 5  # rows below, which must not be of the same sort


def is_numbered(head: Head, row: int) -> bool:
    years = years_in(head, row)
    if len(years) == 1 and head.sorts[row, head.left] == WORD:
        return _is_lone_year(head, row)
    has_label = (head.sorts[row] != NUMBER).any()
    if len(years) >= (2 if has_label else 3):
        return _is_run_of_years(head, row, years)
    return _is_run_of_steps(head, row)


def years_in(head: Head, row: int) -> list[int]:
    """The row's numbers, if all are years."""
    cells = head.cells[row][head.numeric & head.filled[row] & (head.sorts[row] != WORD)]
    found = [int(match[1]) for cell in cells if (match := _YEAR.fullmatch(cell))]
    return found if len(found) == len(cells) else []


def _is_lone_year(head: Head, row: int) -> bool:
    """As in "Country, 2015": beside the name of a label, or over values of another size."""
    if _ROW_LABEL.fullmatch(head.cells[row, head.left]):
        return True
    cells = head.cells[head.below(row), (head.numeric & head.filled[row]).argmax()]
    return len(cells) > 2 and not any(re.fullmatch(r"\d{4}", cell) for cell in cells)


def _is_run_of_years(head: Head, row: int, years: list[int]) -> bool:
    """They rise or fall, perhaps anew under each group; or are themselves groups, over names."""
    below = head.below(row)[:_COMPARED]
    if any(years_in(head, later) for later in below):
        return False
    if below and head.words(below[0]) > 1 and not head.values(below[0]):
        return True
    distinct = list(dict.fromkeys(years))
    run = distinct if years == distinct * (len(years) // len(distinct)) else years
    return len(distinct) > 1 and run in (sorted(run), sorted(run)[::-1])


def _is_run_of_steps(head: Head, row: int) -> bool:
    """A short run counts only as pandas writes it: from 0, here over fractions."""
    below, steps = head.below(row)[:_COMPARED], _steps(head, row)
    if not steps or any(_steps(head, later) for later in below):
        return False
    from_zero = head.cells[row, head.numeric.argmax()] in ("", "0")
    return steps >= 5 or (from_zero and any("." in cell for r in below for cell in head.cells[r]))


def _steps(head: Head, row: int) -> int:
    """How many numbers the row has, if they rise evenly."""
    cells = head.cells[row][head.numeric & head.filled[row]]
    if not all(cell.isdecimal() and len(cell) < 9 for cell in cells):
        return 0
    differences = {int(b) - int(a) for a, b in pairwise(cells)}
    return len(cells) if len(differences) == 1 and min(differences) > 0 else 0
