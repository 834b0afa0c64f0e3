"""Merged cells, of workbooks and web pages."""

import re
from collections import Counter, defaultdict

import polars as pl

from kmdesk.arrays import Rows
from kmdesk.data.read.formats.grid import Merge, RawGrid
from kmdesk.memory import need
from kmdesk.progress import checkpoint

_HEAD_ROWS = 50
_NUMBER = re.compile(r"-?[\d.,]+")


def spread(grid: RawGrid) -> None:
    """Give a merged cell's value to each cell that it covers. Titles and notes stay one cell."""
    columns = grid.columns
    if not (grid.merges and columns):
        return
    height, width = len(columns[0]), len(columns)
    grid.merges = sorted(
        Merge(top, left, min(bottom, height - 1), min(right, width - 1))
        for top, left, bottom, right in grid.merges
        if top <= bottom and 0 <= left <= right and top < height and left < width
    )
    groups, filled = group_rows(grid), _filled(columns)
    wide = Counter(merge.top for merge in grid.merges if merge.right > merge.left)
    grid.merges = [
        merge
        for merge in grid.merges
        if merge.left == merge.right
        or merge.top in groups
        or filled[merge.top] - wide[merge.top] > 1
        or (_NUMBER.fullmatch(columns[merge.left][merge.top] or "") and filled[merge.top] > 1)
    ]
    # Merges that overlap are not valid, and could cover the sheet many times over.
    need(80 * sum((m.bottom - m.top + 1) * (m.right - m.left + 1) for m in grid.merges))
    moves: dict[tuple[int, int], tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for top, left, bottom, right in grid.merges:
        for column in range(left, right + 1):
            targets, sources = moves[left, column]
            targets += range(top, bottom + 1)
            sources += [top] * (bottom - top + 1)
    for (left, column), (targets, sources) in moves.items():
        checkpoint()
        values = columns[left].gather(sources).fill_null(columns[column].gather(targets))
        columns[column] = columns[column].scatter(targets, values)
    _end_groups(grid, groups)


def _filled(columns: list[pl.Series]) -> Rows:
    """How many cells of each row hold something."""
    cells = pl.DataFrame({str(index): cells.is_not_null() for index, cells in enumerate(columns)})
    return cells.sum_horizontal().cast(pl.Int64).to_numpy()


def group_rows(grid: RawGrid) -> range:
    """The rows at the head of the table in which merged cells name groups of columns."""
    wide = [m for m in grid.merges if m.right > m.left and m.bottom < _HEAD_ROWS]
    if not wide:
        return range(0)
    head = [cells.head(_HEAD_ROWS + 1) for cells in grid.columns]
    filled, edge = _filled(head), next((i for i, cells in enumerate(head) if cells.count()), 0)
    rows = {
        top
        for top, left, bottom, right in wide
        if bottom + 1 < len(filled)
        # A title stands alone at the left edge, and a group has several names below it.
        and (filled[top] > 1 or left > edge)
        and sum(cells[bottom + 1] is not None for cells in head[left : right + 1]) > 1
    }
    # The one name below a group may be a group too.
    rows |= {m.top for m in wide if m.bottom + 1 in rows and (filled[m.top] > 1 or m.left > edge)}
    first = last = min(rows, default=0)
    if (filled[:first] > max(2, len(head) // 2)).any():
        return range(0)
    while last in rows and last < first + 2:
        last += 1
    return range(first, last)


def _end_groups(grid: RawGrid, groups: range) -> None:
    """A blank after a group would be taken for more of it, so the name below moves up."""
    for row in reversed(groups):
        ends = {
            merge.right for merge in grid.merges if merge.top == row and merge.right > merge.left
        }
        for index in range(1, len(grid.columns)):
            cells = grid.columns[index]
            below = cells[row + 1]
            if index - 1 in ends and cells[row] is None and any(map(str.isalpha, below or "")):
                grid.columns[index] = cells.scatter(row, below)
                ends.add(index)
