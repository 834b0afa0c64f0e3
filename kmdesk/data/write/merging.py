"""Which cells an exported workbook merges: those merged in its source that still hold alike."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from kmdesk.arrays import Rows
from kmdesk.data.read.formats.grid import Merge
from kmdesk.data.table.table import Column, Table, fold
from kmdesk.progress import checkpoint


def head_rows(table: Table, added: Sequence[str]) -> list[tuple[str, ...]]:
    """Each column's heading from the top down, all of one depth."""
    stacks = [*map(_stack, table.columns), *((name,) for name in added)]
    depth = max(map(len, stacks))
    return [stack + stack[-1:] * (depth - len(stack)) for stack in stacks]


def _stack(column: Column) -> tuple[str, ...]:
    parts = tuple(dict.fromkeys(filter(None, column.look.headings)))
    return parts if parts and fold(" ".join(parts)) == fold(column.heading) else (column.heading,)


def head_merges(stacks: list[tuple[str, ...]]) -> Iterator[Merge]:
    """A group's name spans its columns, and a column's own name reaches down to its cells."""
    depth = len(stacks[0])
    own = [stack.index(stack[-1]) for stack in stacks]
    yield from (Merge(top, at, depth - 1, at) for at, top in enumerate(own) if top < depth - 1)
    for row in range(depth - 1):
        groups = [stack[: row + 1] if row < own[at] else () for at, stack in enumerate(stacks)]
        for group, run in groupby(range(len(stacks)), groups.__getitem__):
            places = list(run)
            if group and len(places) > 1:
                yield Merge(row, places[0], row, places[-1])


def body_merges(table: Table, rows: Rows, first: int) -> Iterator[Merge]:
    """`rows` are written from the sheet's row `first` on."""
    if not any(column.look.merges for column in table.columns):
        return
    lines = np.full(table.n_rows, -1)
    lines[rows] = np.arange(len(rows))
    taken = np.zeros((len(rows), len(table.columns)), np.bool_)
    for left, column in enumerate(table.columns):
        for top, height, width in column.look.merges:
            checkpoint()
            places = lines[top : top + height]
            places = places[places >= 0]
            if not len(places) or (np.diff(places) != 1).any():
                continue
            covered = table.columns[left : left + width]
            cells = {c.text[int(rows[line])] for c in covered for line in places}
            area = taken[places[0] : places[-1] + 1, left : left + width]
            if len(cells) == 1 and area.size > 1 and not area.any():
                area[:] = True
                yield Merge(first + places[0], left, first + places[-1], left + len(covered) - 1)
