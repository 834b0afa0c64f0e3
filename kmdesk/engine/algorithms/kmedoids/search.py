"""Escape from a local optimum: shake the medoids, descend again, and keep what is no worse.

A shake has two parts. A few medoids jump anywhere, which can shift one between distant groups.
Then, as in simulated annealing, swaps that cost a little are taken too, which lets neighbouring
medoids rearrange together.
"""

from collections.abc import Iterator

import numpy as np

from kmdesk.arrays import Rows
from kmdesk.engine.algorithms.kmedoids.prefilter import Prefilter
from kmdesk.engine.algorithms.kmedoids.swaps import fasterpam, finished
from kmdesk.engine.distance.space import TIE
from kmdesk.progress import checkpoint

MOST_JUMPS = 3
HEATS = (0.5, 0.375, 0.25, 0.125)  # for each pass of a shake, as shares of a small uphill S
DESCENT_PASSES = 100


def search(prefilter: Prefilter, rng: np.random.Generator, budget: float) -> Iterator[Rows]:
    """Yield medoids, each set cheaper than the last. The prefilter's state is left anywhere."""
    state = prefilter.state
    n, k = state.space.n, state.k
    passes, spent = min(budget / prefilter.pass_work, 200 + 30 * k, 10 * (n - k), 3000), 0
    if k == 1 or state.cost == 0 or passes < 2 * len(HEATS):
        return
    best, lowest, uphill = state.medoids.copy(), state.cost, _small_uphill(prefilter)
    while spent + len(HEATS) < passes and lowest > 0:
        checkpoint(spent / passes)
        for row in rng.integers(n, size=rng.integers(MOST_JUMPS) + 1):
            if state.dists[row] > 0:
                state.swap(int(rng.integers(k)), row)
        for heat in HEATS:
            limits = rng.exponential(heat * uphill, n)
            hopeful = rng.permutation(np.flatnonzero(prefilter.bounds(0, n) < limits))
            state.take(prefilter.rows[hopeful], limits[hopeful])
        spent += len(HEATS) + finished(fasterpam(prefilter, DESCENT_PASSES))
        if state.cost > lowest * (1 + TIE):
            state.move_to(best)
            continue
        best = state.medoids.copy()
        if state.cost < lowest * (1 - TIE):
            lowest = state.cost
            yield best


def _small_uphill(prefilter: Prefilter) -> float:
    """The mean S of the k least harmful swaps."""
    bounds = prefilter.bounds(0, len(prefilter.rows))
    smallest = np.sort(bounds[(bounds > 0) & (bounds < np.inf)])[: prefilter.state.k]
    return float(smallest.mean()) if len(smallest) else 0.0
