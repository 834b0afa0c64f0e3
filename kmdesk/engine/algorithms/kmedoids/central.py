"""The most central rows of each cluster: those whose distances to its members add up least."""

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.core.members import members_of
from kmdesk.engine.core.metrics import EUCLIDEAN, Metric
from kmdesk.engine.distance.space import SECOND_OF_WORK, TIE, Space


def medoid_of(space: Space, members: Rows, current: int = -1) -> tuple[int, float]:
    """The exact medoid and its sum of distances; of equals `current`, or else the first."""
    sums = space.sums(members, members)
    equal = sums <= sums.min() * (1 + TIE)
    at = np.argmax(equal.astype(int) + (equal & (members == current)))
    return int(members[at]), float(sums[at])


def shortlist(space: Space, members: Rows, count: int, seed: int) -> Rows:
    """About the `count` most central of `members`, best first.

    Correlated sequential halving (Baharav and Tse 2019): all rows are measured against the same
    few, and each round keeps the better part and measures it against more.
    """
    rng = np.random.default_rng(seed)
    rows, judges = members, 48
    while True:
        panel = rng.choice(members, min(judges, len(members)), replace=False)
        sums, keep = space.sums(rows, panel), max(count, len(rows) // 8)
        if keep == count or len(panel) == len(members):
            return rows[np.argsort(sums, kind="stable")[:count]]
        rows, judges = rows[sums <= np.partition(sums, keep)[keep]], 5 * judges
        if len(rows) > 2 * keep:  # many equals, most likely copies of one row
            rows = rows[np.argsort(space.sums(rows, panel), kind="stable")[:keep]]


def best_medoids(
    X: Floats, labels: Labels, k: int, metric: Metric = EUCLIDEAN, seed: int = 0
) -> tuple[Rows, bool]:
    """Each cluster's medoid (-1 if it has no rows), and whether sampling was used to find them.

    Sampling shortlists rows; the best of those is then chosen against the whole cluster.
    """
    space, groups = Space(X, metric), members_of(labels, k)
    sampled = sum(len(rows) ** 2 for rows in groups) * space.pair_work > SECOND_OF_WORK

    def best(members: Rows) -> int:
        if not len(members):
            return -1
        if not sampled:
            return medoid_of(space, members)[0]
        rows = shortlist(space, members, 64, seed)
        return int(rows[space.sums(rows, members).argmin()])

    return np.array(map_tasks(best, groups), np.int64), sampled


def medoid_cost(
    X: Floats, labels: Labels, metric: Metric = EUCLIDEAN, seed: int = 0
) -> tuple[float, bool]:
    """The k-medoids objective: distances to each cluster's best medoid.

    Also says whether the medoids were shortlisted by sampling, so that slightly better may exist.
    """
    space = Space(X, metric)
    if labels.min() < 0:
        kept = np.flatnonzero(labels >= 0)
        space, labels = space.subset(kept), labels[kept]
    k = int(labels.max()) + 1
    medoids, sampled = best_medoids(space.X, labels, k, metric, seed)
    clusters = zip(medoids, members_of(labels, k), strict=True)
    costs = [space.sums(np.array([medoid]), rows)[0] for medoid, rows in clusters if len(rows)]
    return float(sum(costs)), sampled
