"""The assignment problem, by shortest augmenting paths (Kuhn 1955; Jonker and Volgenant 1987)."""

import numpy as np

from kmdesk.arrays import Floats, Rows
from kmdesk.progress import checkpoint


def cheapest_matching(costs: Floats) -> Rows:
    """A different column for each row, at the least total cost. Rows may not outnumber columns."""
    rows, columns = costs.shape
    row_price, column_price = costs.min(axis=1).astype(np.float64), np.zeros(columns)
    column_of, row_of = np.full(rows, -1), np.full(columns, -1)
    wanted, first = np.unique(costs.argmin(axis=1), return_index=True)
    column_of[first], row_of[wanted] = wanted, first

    for free in np.flatnonzero(column_of < 0):
        checkpoint()
        length, via = np.full(columns, np.inf), np.zeros(columns, np.int64)
        open_ = np.ones(columns, bool)
        row, reached = free, 0.0
        while row >= 0:
            offers = reached + costs[row] - row_price[row] - column_price
            better = open_ & (offers < length)
            length[better], via[better] = offers[better], row
            reached = length[open_].min()
            nearest = np.flatnonzero(open_ & (length == reached))
            column = nearest[row_of[nearest].argmin()]  # of equals, a free one ends the path
            open_[column], row = False, row_of[column]

        closed = np.flatnonzero(~open_ & (row_of >= 0))
        row_price[free] += reached
        row_price[row_of[closed]] += reached - length[closed]
        column_price[closed] -= reached - length[closed]
        while column >= 0:
            row_of[column] = row = via[column]
            column_of[row], column = column, column_of[row]
    return column_of
