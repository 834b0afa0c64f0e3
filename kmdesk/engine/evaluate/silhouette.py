"""Silhouettes (Rousseeuw 1987), exact or sampled, with no n x n matrix."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.compute.parallel import chunk_size, map_chunks
from kmdesk.engine.compute.simd import LANES
from kmdesk.engine.core.spec import EUCLIDEAN, Metric
from kmdesk.engine.distance.space import SECOND_OF_WORK, Space
from kmdesk.errors import Refusal
from kmdesk.progress import checkpoint
from kmdesk.text import tr

SAMPLE_WORK = SECOND_OF_WORK / 6
MIN_SAMPLE = 500
MIN_PER_CLUSTER = 20


@dataclass(frozen=True, eq=False)
class Estimate:
    """The silhouettes of `rows`, which ascend: all rows, or a uniform sample if `sampled`."""

    rows: Rows
    values: Floats
    mean: float
    sampled: bool


def silhouette(X: Floats, labels: Labels, metric: Metric = EUCLIDEAN) -> Floats:
    """One exact value a row: 0 for a row alone in its cluster, and if there is one cluster."""
    every = np.arange(len(X))
    return _values(Space(X, metric), [_numbered(labels, len(X))], every, every).ravel()


def estimate(X: Floats, labels: Labels, metric: Metric = EUCLIDEAN, seed: int = 0) -> Estimate:
    """Exact where that takes up to about a second, else from a sample."""
    return estimates(X, [labels], metric, seed)[0]


def estimates(
    X: Floats, labelings: Sequence[Labels], metric: Metric = EUCLIDEAN, seed: int = 0
) -> list[Estimate]:
    """`estimate` for several labelings of the same rows, measuring each distance once for all."""
    space = Space(X, metric)
    numbered = [_numbered(labels, space.n) for labels in labelings]
    rows = others = np.arange(space.n)
    size = max(MIN_SAMPLE, int(np.sqrt(SAMPLE_WORK / space.pair_work / 8)))
    sampled = space.n**2 * space.pair_work > SECOND_OF_WORK and space.n > size
    if sampled:
        rng = np.random.default_rng(seed)
        rows = np.sort(rng.choice(space.n, size, replace=False))
        others = _references(numbered, rows, min(8 * size, space.n), rng)
    values = _values(space, numbered, rows, others)
    return [Estimate(rows, each, float(each.mean()), sampled) for each in values]


def _numbered(labels: Labels, n: int) -> Labels:
    """Labels of any kind as small numbers from 0, which need not all be in use."""
    labels = np.asarray(labels)
    if labels.shape != (n,) or n == 0:
        raise Refusal(
            tr(
                "There are {labels} labels for {rows} rows. A silhouette needs one label a row.",
                labels=labels.size,
                rows=n,
            )
        )
    if labels.dtype.kind not in "iu" or labels.min() < 0 or labels.max() >= min(n, 1024):
        return np.unique(labels, return_inverse=True)[1].astype(np.int32)
    return labels.astype(np.int32, copy=False)


def _references(labelings: list[Labels], rows: Rows, size: int, rng: np.random.Generator) -> Rows:
    """The rows to measure against: `rows`, a uniform sample, and more of any cluster it slights."""
    n = len(labelings[0])
    taken = np.zeros(n, bool)
    taken[rows] = taken[rng.choice(n, size, replace=False)] = True
    uniform = np.flatnonzero(taken)
    for labels in labelings:
        checkpoint()
        seen = np.bincount(labels[uniform], minlength=labels.max() + 1)
        if seen.min() < MIN_PER_CLUSTER:
            members = rng.permutation(np.flatnonzero((seen < MIN_PER_CLUSTER)[labels]))
            members = members[np.argsort(labels[members], kind="stable")]
            place = np.arange(len(members)) - labels[members].searchsorted(labels[members])
            taken[members[place < MIN_PER_CLUSTER]] = True
    return np.flatnonzero(taken)


def _values(space: Space, labelings: list[Labels], rows: Rows, others: Rows) -> Floats:
    """(labelings, rows): silhouettes measured against `others`, which ascend and include `rows`.

    Rows that share a cluster in every labeling form a run, whose distances are added up once.
    Every cluster of every labeling has a slot for its sum.
    """
    slots = np.array([labels[others] for labels in labelings], np.int64)
    counts = slots.max(axis=1) + 1
    firsts = np.cumsum(counts) - counts
    slots += firsts[:, None]
    sizes = np.bincount(slots.ravel())
    order = np.lexsort(slots)
    slots = slots[:, order].T
    ends = np.append(np.flatnonzero((slots[1:] != slots[:-1]).any(axis=1)) + 1, len(others))
    run_slots = np.ascontiguousarray(slots[ends - 1])
    ordered, caps = space.subset(others[order]), np.full(len(others), np.inf)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    places = place[others.searchsorted(rows)]
    values = np.zeros((len(labelings), len(rows)))

    def fill(start: int, stop: int) -> None:
        here = places[start:stop]
        sums = ordered.run_sums(ordered.tiled(here), ends, run_slots, caps)[: len(here)]
        own = (np.arange(len(here))[:, None], slots[here])
        with np.errstate(invalid="ignore", divide="ignore"):
            inside = sums[own] / (sizes[slots[here]] - 1)
            means = np.where(sizes > 0, sums / sizes, np.inf)
            means[own] = np.inf
            outside = np.minimum.reduceat(means, firsts, axis=1)
            value = (outside - inside) / np.maximum(inside, outside)
        values[:, start:stop] = np.where(np.isfinite(value), value, 0).T

    work = len(others) * space.pair_work / 64 + 8 * len(sizes)
    map_chunks(fill, len(rows), chunk_size(work, LANES))
    return values
