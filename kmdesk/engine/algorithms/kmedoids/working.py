"""The arithmetic of a swap, row by row, for showing and checking."""

from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.algorithms.kmedoids.state import State
from kmdesk.engine.core.metrics import EUCLIDEAN, Metric
from kmdesk.engine.distance.measure import nearest
from kmdesk.engine.distance.space import Space
from kmdesk.errors import refused
from kmdesk.text import counted

TABLE_ROWS = 2000


@dataclass(frozen=True, eq=False)
class SwapShares:
    """What replacing medoid m by candidate o does to some rows. The cases are the textbook's:

    1. the row belonged to m and goes to another existing medoid;
    2. it belonged to m and goes to o;
    3. it belonged to another medoid and stays;
    4. it belonged to another medoid and goes to o.
    """

    cases: Labels
    shares: Floats  # of S: `after - before`
    before: Floats  # the distance to the row's medoid
    after: Floats
    labels_before: Labels
    labels_after: Labels


def swap_working(
    X: Floats,
    medoids: Rows,
    cluster: int,
    candidate: int,
    metric: Metric = EUCLIDEAN,
    rows: Rows | None = None,
) -> SwapShares:
    """The working for `rows` (or all), at a cost that depends on their number alone."""
    swapped = np.array(medoids)
    swapped[cluster] = candidate
    part = X if rows is None else X[rows]

    def assign(chosen: Rows) -> tuple[Labels, Floats]:
        if metric.traits.is_matrix and rows is not None:
            return nearest(part, X[np.ix_(chosen, rows)], metric)
        return nearest(part, X[chosen], metric)

    (old, before), (new, after) = assign(medoids), assign(swapped)
    cases = (np.where(old == cluster, 1, 3) + (new == cluster)).astype(np.int32)
    return SwapShares(cases, after - before, before, after, old, new)


def swap_table(
    X: Floats, medoids: Rows, metric: Metric = EUCLIDEAN, weights: Floats | None = None
) -> Floats:
    """(k, n): S for each row in place of each medoid; NaN where the swap cannot be made, because
    the row is a medoid, equals one that stays, or has no weight.
    """
    if len(X) > TABLE_ROWS:
        raise refused("The whole table of S is shown for up to {n} rows.", n=counted(TABLE_ROWS))
    state = State(Space(X, metric, weights), medoids)
    table = np.full((state.k, len(X)), np.nan)
    for row in range(len(X)) if weights is None else np.flatnonzero(weights).tolist():
        allowed = state.allowed(row)
        table[allowed, row] = state.deltas(row)[allowed]
    return table
