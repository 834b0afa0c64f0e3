"""Single-point moves (Hartigan and Wong 1979) inside random swap (Fränti 2018), for small data."""

import numpy as np
from numpy.random import Generator

from kmdesk.arrays import Floats, Rows
from kmdesk.engine.algorithms.kmeans.means import UNWEIGHTED, cluster_means
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.simd import frozen
from kmdesk.progress import checkpoint

_SWEEPS = 30


@kernel(_nrt=False, forceinline=True)
def _cheapest(
    X: Floats, i: int, centers: Floats, counts: Floats, own: int, weight: float
) -> tuple[int, float]:
    """The cluster in which row i costs least, and its squared distance to its `own`.

    A mean follows a row that joins or leaves it, which changes what the row costs. With no cluster
    of its own yet (-1), the row just takes the nearest centre.
    """
    least, target, staying = np.inf, own, 0.0
    for j in range(centers.shape[0]):
        cost = 0.0
        for column in range(centers.shape[1]):
            dist = X[i, column] - centers[j, column]
            cost += dist * dist
        if j == own:
            staying = cost
            # Staying wins near-ties, so that rounding cannot send a row back and forth.
            rest = counts[j] - weight
            cost = cost * 0.9999999 * counts[j] / rest if rest > 1e-9 * counts[j] else -1.0
        elif own >= 0:
            cost *= counts[j] / (counts[j] + weight)
        if cost < least:
            least, target = cost, j
    return target, staying


@kernel(_nrt=False)
def _count_in(X: Floats, i: int, centers: Floats, counts: Floats, j: int, weight: float) -> None:
    """Add row i to the mean of cluster j, or with a negative `weight` take it out."""
    counts[j] += weight
    for column in range(centers.shape[1]):
        centers[j, column] += weight * (X[i, column] - centers[j, column]) / counts[j]


@kernel(_nrt=False)
def _descend(X: Floats, weights: Floats, centers: Floats, labels: Rows, counts: Floats) -> float:
    """Assign the rows, then move one at a time while that lowers the cost. Returns the cost.

    `labels` start as -1 and `counts` as 0.
    """
    for i in range(len(X)):
        labels[i] = _cheapest(X, i, centers, counts, labels[i], weights[i])[0]
    for i in range(len(X)):
        _count_in(X, i, centers, counts, labels[i], weights[i])
    cost = 0.0
    for _ in range(_SWEEPS):
        cost, moved = 0.0, False
        for i in range(len(X)):
            target, staying = _cheapest(X, i, centers, counts, labels[i], weights[i])
            cost += weights[i] * staying
            if target != labels[i]:
                _count_in(X, i, centers, counts, labels[i], -weights[i])
                _count_in(X, i, centers, counts, target, weights[i])
                labels[i], moved = target, True
        if not moved:
            break
    return cost


def swap_search(
    X: Floats, centers: Floats, trials: int, rng: Generator, weights: Floats = UNWEIGHTED
) -> list[Floats]:
    """Put a random centre on a random row and descend, `trials` times. Returns each new best."""
    n, k = len(X), len(centers)
    centred, current = frozen(X - X[0]), centers - X[0]
    best, weights = np.inf, weights if len(weights) else np.ones(n)
    path: list[Floats] = []
    swaps = zip(rng.integers(k, size=trials), rng.integers(n, size=trials), strict=True)
    for cluster, row in swaps:
        checkpoint()
        trial = current.copy()
        if path:
            trial[cluster] = centred[row]
        labels, counts = np.full(n, -1, np.int64), np.zeros(k)
        cost = _descend(centred, weights, trial, labels, counts)
        if cost < best * (1 - 1e-10) and counts.all():
            best, current = cost, trial
            path.append(cluster_means(X, labels.astype(np.int32), k, weights))
    return path
