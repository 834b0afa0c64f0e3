"""What the working of a step and of a swap have in common."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Generic, TypeVar

import numpy as np

from kmdesk.arrays import Labels, Rows
from kmdesk.data.prepare.recipe import DATE, NOMINAL, ORDINAL, Recipe
from kmdesk.model.page.sheets import Cell, Field, Sheet
from kmdesk.model.plot.row_names import row_name, row_phrase
from kmdesk.model.run import Run
from kmdesk.text import number, tr

T = TypeVar("T")

_BLOCK = 32
_FEW_COLUMNS = 7  # of values and distances together
_FEW_CENTERS = 5


@dataclass(frozen=True, eq=False)
class Working:
    heading: str
    rows: Sheet  # a line for each row
    totals: Sheet  # a line for each cluster, or for each case of a swap
    lines: Sequence[str]  # sums, and what follows from them
    tags: Mapping[int, str] = field(default_factory=dict)  # for the canvas, by table row
    partition: Sheet | None = None  # U, in a run that began at one


class Blocks(Generic[T]):
    """Works out a few rows at a time, as they are asked for."""

    def __init__(self, count: int, work: Callable[[Rows], T]) -> None:
        self._block = lru_cache(maxsize=8)(
            lambda number: work(np.arange(number * _BLOCK, min(count, (number + 1) * _BLOCK)))
        )
        self.first: T = self._block(0)  # now, so that a worker is the one to load the kernels

    def at(self, row: int) -> tuple[T, int]:
        """The row's block, and its place there."""
        return self._block(row // _BLOCK), row % _BLOCK


def headings(recipe: Recipe) -> list[str]:
    """What each matrix column holds, apart from any scaling."""
    names = list(recipe.names)
    for feature, span in zip(recipe.features, recipe.spans, strict=True):
        if feature.log == "ln":
            names[span.start] = f"ln({feature.name})"
        elif feature.knee:
            names[span.start] = f"asinh({feature.name} / {feature.knee:g})"
        elif feature.log:
            names[span.start] = f"±ln(1 + |{feature.name}|)"
        elif feature.role == DATE:
            names[span.start] = tr("{name} (days)", name=feature.name)
        elif feature.role == ORDINAL:
            names[span.start] = tr("{name} (rank from 0)", name=feature.name)
        elif feature.role == NOMINAL and recipe.mixed:
            names[span.start] = tr("{name} (code)", name=feature.name)
    return names


def name(run: Run, matrix_row: int) -> str:
    return row_name(run.table, int(run.features.rows[matrix_row]))


def phrase(run: Run, matrix_row: int) -> str:
    return row_phrase(run.table, int(run.features.rows[matrix_row]))


def cluster_item(old: Labels, new: Labels, at: int) -> Cell:
    """The cluster's number, or "1 → 2" for a row that changes."""
    before, after = int(old[at]), int(new[at])
    if before == after:
        return Cell(str(after + 1), marker=after)
    return Cell(f"{before + 1} → {after + 1}", strong=True, marker=after)


def row_sheet(
    run: Run,
    title: str,
    distances: Sequence[Field],
    outcome: Sequence[Field],
    changed: Callable[[int], bool],
    *,
    terse: bool = False,
) -> Sheet:
    """Each row's name, its values if they are few, its distances and what comes of them."""
    matrix, names = run.features.matrix, headings(run.features.recipe)

    def values(column: int) -> Field:
        return Field(Cell(names[column]), lambda row: Cell(number(matrix[row, column]), muted=True))

    fields = [Field(Cell(tr("Row")), lambda row: Cell(name(run, row)), left=True)]
    if (weights := run.weights) is not None:
        fields.append(Field(Cell(tr("Weight")), lambda row: Cell(number(weights[row]))))
    if len(distances) > _FEW_CENTERS:
        fields += [*outcome, *distances]  # or the outcome would be far out of sight
    else:
        few = (
            not (terse or run.metric.traits.is_matrix)
            and len(names) + len(distances) <= _FEW_COLUMNS
        )
        fields += [*map(values, range(len(names) if few else 0)), *distances, *outcome]
    return Sheet(title, len(matrix), fields, run.features.rows, changed)
