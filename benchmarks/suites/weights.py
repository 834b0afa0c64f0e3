"""What row weights cost in processor time.

Weights of about 1 leave the answer, and so the number of passes, much as it is without them.
"""

import time
from collections.abc import Callable
from functools import partial

import numpy as np

import kmdesk
from benchmarks.harness import Table, dataset, seconds, times
from kmdesk import engine
from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.kmedians import KMEDIANS
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.core.spec import Spec

Work = Callable[..., object]
SEEDS, REPEATS = 3, 3


def _lloyd(X: Floats, k: int, seed: int, weights: Floats | None) -> object:
    return kmdesk.kmeans(X, k, method="lloyd", init=X[seed : seed + k], weights=weights)


def _medians(X: Floats, k: int, seed: int, weights: Floats | None) -> object:
    start = X[seed : seed + k]
    spec = Spec(KMEDIANS, k, "alternate", Metric("manhattan"), start, 10, weights=weights)
    return engine.fit(X, spec)


def _silhouette(X: Floats, k: int, seed: int, weights: Floats | None) -> object:
    return kmdesk.silhouette(X, np.arange(len(X)) % k, weights=weights)


CASES: list[tuple[str, Work, tuple[int, int, int]]] = [
    ("k-means, Lloyd", _lloyd, (200_000, 10, 10)),
    ("k-means, Best", kmdesk.kmeans, (2000, 5, 10)),
    ("k-means, Best", kmdesk.kmeans, (200_000, 10, 10)),
    ("k-medoids, PAM", partial(kmdesk.kmedoids, method="pam"), (2000, 5, 10)),
    ("k-medoids, Best", kmdesk.kmedoids, (1000, 5, 10)),
    ("k-medoids, Best", kmdesk.kmedoids, (100_000, 5, 10)),
    ("k-medians", _medians, (100_000, 5, 10)),
    ("Silhouette", _silhouette, (10_000, 5, 10)),
]


def _processor_time(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


def run() -> None:
    table = Table("Row weights", "Work", "n, d, k", "Without", "With", "Ratio")
    for title, work, (n, d, k) in CASES:
        X = dataset("blobs", n, d, k)
        sides = None, np.random.default_rng(0).uniform(0.9, 1.1, n)
        spent = np.empty((SEEDS, REPEATS, len(sides)))
        for seed, repeat, side in np.ndindex(spent.shape):
            one = partial(work, X, k, seed=seed, weights=sides[side])
            spent[seed, repeat, side] = _processor_time(one)
        plain, weighted = spent.min(axis=1).mean(axis=0)
        cells = seconds(plain), seconds(weighted), times(weighted / plain)
        table.row(title, (n, d, k), *cells, target="1.2x at most", met=weighted <= 1.2 * plain)
