"""Rows to learn from, with every value replaced by a small whole number."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats, Labels
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.memory import need

GAP = -1


@dataclass(frozen=True, eq=False)
class Codes:
    """A column of codes from 0 to `levels - 1`, and `GAP`. A level need not occur."""

    codes: Labels
    levels: int


@dataclass(frozen=True, eq=False)
class Examples:
    """A number's code is its rank among its column's distinct values."""

    codes: Labels  # (d, n)
    order: Labels  # (d, n): each column's rows by code, gaps last
    levels: Labels  # (d,): of a category; 0 for a number
    values: Floats  # the value of each rank, column after column
    starts: Labels  # (d + 1,): where each column begins in `values`
    slack: Floats  # (d,): no threshold falls between numbers this close
    classes: Labels  # (n,)
    n_classes: int
    weights: Floats  # (n,): how many rows each counts for

    def total(self, rows: Labels) -> float:
        return float(self.weights[rows].sum())

    def value(self, column: int, code: int) -> float:
        return float(self.values[self.starts[column] + code])


def encode(
    columns: Sequence[Floats | Codes], classes: Codes, weights: Floats | None = None
) -> Examples:
    """Numbers have NaN for a gap. Rows with a gap for a class, or no weight, take no part."""
    weights = np.ones(len(classes.codes)) if weights is None else weights
    present = weights > 0
    shape = len(columns), len(classes.codes)
    need(len(classes.codes) * (16 * len(columns) + 32))
    codes, order = np.empty(shape, np.int32), np.empty(shape, np.int32)
    slack = np.zeros(len(columns))

    def encode_column(j: int) -> Floats:
        column = columns[j]
        if isinstance(column, Codes):
            codes[j] = column.codes
            # Unsigned, a gap sorts last; 16 bits get numpy's radix sort.
            narrow = np.uint16 if column.levels < 2**16 else np.uint32
            order[j] = np.argsort(column.codes.astype(narrow), kind="stable")
            return np.empty(0)
        known = np.isfinite(column) & present
        by_value = np.argsort(np.where(known, column, np.inf))
        order[j] = by_value
        by_value = by_value[: np.count_nonzero(known)]
        ranks, values = _rank(column[by_value])
        slack[j] = _slack(values)
        codes[j] = GAP
        codes[j][by_value] = ranks
        return values

    values = map_tasks(encode_column, range(len(columns)))
    return Examples(
        codes,
        order,
        np.array([c.levels if isinstance(c, Codes) else 0 for c in columns], np.int32),
        np.concatenate([np.empty(0), *values]),
        np.cumsum([0, *map(len, values)], dtype=np.int32),
        slack,
        np.where(present, classes.codes, GAP).astype(np.int32),
        classes.levels,
        weights,
    )


def _rank(ascending: Floats) -> tuple[Labels, Floats]:
    is_new = np.ones(len(ascending), np.bool_)
    is_new[1:] = ascending[:-1] < ascending[1:]
    return np.cumsum(is_new, dtype=np.int32) - 1, ascending[is_new]


def _slack(values: Floats) -> float:
    """C4.5 never cuts between values within 1e-5 of each other.

    That would blind it to a column in tiny units or with very many values, which get no slack.
    """
    hidden = np.count_nonzero(values[:-1] + 1e-5 >= values[1:])
    return 1e-5 if 0 < 3 * hidden < len(values) < 10_000 else 0.0
