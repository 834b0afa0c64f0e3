"""Merged cells, of workbooks and web pages."""

from collections import defaultdict

import polars as pl

from kmdesk.data.read.formats.grid import Merge, RawGrid
from kmdesk.memory import need
from kmdesk.progress import checkpoint

_HEAD_ROWS = 50


def spread(grid: RawGrid) -> None:
    """Give a merged cell's value to each cell that it covers. Titles and notes stay one cell."""
    columns = grid.columns
    if not (grid.merges and columns):
        return
    height, width = len(columns[0]), len(columns)
    filled = pl.DataFrame({str(i): cells.is_not_null() for i, cells in enumerate(columns)})
    counts = filled.sum_horizontal().to_numpy()
    edge = next((i for i, cells in enumerate(columns) if cells.null_count() < height), 0)
    merges = [
        Merge(top, left, min(bottom, height - 1), min(right, width - 1))
        for top, left, bottom, right in grid.merges
        if top <= bottom and 0 <= left <= right and top < height and left < width
    ]
    grid.merges = sorted(m for m in merges if counts[m.top] > 1 or m.left > edge)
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
    _end_groups(grid)


def group_rows(grid: RawGrid) -> range:
    """The rows at the head of the table in which merged cells name groups of columns."""
    wide = {merge.top for merge in grid.merges if merge.right > merge.left}
    first = last = min(wide, default=_HEAD_ROWS)
    if first >= _HEAD_ROWS:
        return range(0)
    above = pl.DataFrame({str(i): c.head(first).is_not_null() for i, c in enumerate(grid.columns)})
    if (above.sum_horizontal() > max(2, len(grid.columns) // 2)).any():
        return range(0)
    while last in wide and last < first + 2:
        last += 1
    return range(first, min(last, len(grid.columns[0]) - 1))


def _end_groups(grid: RawGrid) -> None:
    """A blank after a group would be taken for more of it, so the name below moves up."""
    for row in reversed(group_rows(grid)):
        ends = {
            merge.right for merge in grid.merges if merge.top == row and merge.right > merge.left
        }
        for index in range(1, len(grid.columns)):
            cells = grid.columns[index]
            below = cells[row + 1]
            if index - 1 in ends and cells[row] is None and any(map(str.isalpha, below or "")):
                grid.columns[index] = cells.scatter(row, below)
                ends.add(index)
