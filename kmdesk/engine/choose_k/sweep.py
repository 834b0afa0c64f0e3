"""Cluster with each k of a range, and score each result."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.fit import fit
from kmdesk.engine.algorithms.inputs import checked_rows
from kmdesk.engine.algorithms.starts import choose_rows
from kmdesk.engine.choose_k.gap_statistic import NO_GAP_STATISTIC, GapStatistic, References
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.core.steps import Result
from kmdesk.engine.distance.space import Space
from kmdesk.engine.evaluate.silhouette import Estimate, estimate
from kmdesk.errors import refused
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import tr

MAX_ROWS = 50_000  # more are sampled
_MAX_CELLS = 1_000_000


@dataclass(frozen=True, eq=False)
class Trial:
    k: int
    result: Result
    cost: float  # for all the rows, so an estimate if `sampled`
    silhouette: Estimate
    gap: GapStatistic
    seconds: float
    sampled: bool  # whether `result` is of a sample of the rows


def sweep(X: Floats, spec: Spec, low: int, high: int) -> Iterator[Trial]:
    """A trial for each k from `low` to `high`, as far as the distinct rows allow.

    k = 1 and the range's two neighbours come too: the others are judged against them.
    """
    if not 2 <= low <= high:
        raise refused("The range of k must start at 2 or more, and end no lower.")
    whole = Space(checked_rows(X, spec.metric), spec.metric)
    rng = np.random.default_rng([spec.seed, 3])
    size = max(min(MAX_ROWS, _MAX_CELLS // X.shape[1]), 50 * high)
    space = whole
    if whole.n > size:
        space = whole.subset(np.sort(rng.choice(whole.n, size, replace=False)))
    most = min(len(choose_rows(space, high + 1, "random", rng)), space.n - 1)
    if most < low:
        raise refused("There are too few distinct rows to try k = {k}. Add rows or lower k.", k=low)
    references = References(space.X, spec, most) if spec.metric.traits.has_coordinates else None
    ks = sorted({1, *range(low - 1, most + 1)})
    for done, k in enumerate(ks):
        checkpoint(done / len(ks), tr("Trying k = {k}…", k=min(max(k, low), high)))
        with quietly():
            began = time.perf_counter()
            result = fit(space.X, replace(spec, k=k))
            seconds = time.perf_counter() - began
            widths = estimate(space.X, result.labels, spec.metric, spec.seed)
            gap = references.at(k) if references else NO_GAP_STATISTIC
        cost = result.cost * (whole.n / space.n)
        yield Trial(k, result, cost, widths, gap, seconds, space is not whole)
