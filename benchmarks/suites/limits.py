"""k-means with sizes within 10% of equal, against k-means-constrained."""

from functools import partial

import numpy as np

import kmdesk
from benchmarks.harness import Table, peer, seconds, timed, times
from kmdesk.arrays import Floats

CASES = [(20_000, 2, 10), (20_000, 10, 20)]


def unequal_blobs(n: int, d: int, k: int, seed: int = 0) -> Floats:
    """Of spread 1, in a cube of side 20. The largest has eight times the rows of the smallest."""
    rng = np.random.default_rng(seed)
    centers, shares = rng.uniform(-10, 10, (k, d)), np.linspace(1, 8, k)
    return centers[rng.choice(k, n, p=shares / shares.sum())] + rng.standard_normal((n, d))


def _ours(X: Floats, k: int) -> float:
    return kmdesk.kmeans(X, k, min_size=0.9 * len(X) / k, max_size=1.1 * len(X) / k).cost


def _theirs(X: Floats, k: int) -> float:
    limits = {"size_min": 9 * len(X) // (10 * k), "size_max": 11 * len(X) // (10 * k)}
    model = peer("k_means_constrained").KMeansConstrained(k, **limits, n_init=1, random_state=0)
    return float(np.square(X - model.fit(X).cluster_centers_[model.labels_]).sum())


def run() -> None:
    _ours(unequal_blobs(3000, 2, 3), 3)
    columns = "n, d, k", "20,000 rows", "A million rows", "Ratio"
    table, ours = Table("Sizes within 10% of equal, on more rows", *columns), {}
    for n, d, k in CASES:
        ours[n, d, k] = timed(partial(_ours, unequal_blobs(n, d, k), k))
        time, large = ours[n, d, k][0], timed(partial(_ours, unequal_blobs(50 * n, d, k), k), 1)[0]
        cells = (n, d, k), seconds(time), seconds(large), times(large / time)
        table.row(*cells, target="about 50x, at most 60x", met=large <= 60 * time)
    _theirs(unequal_blobs(300, 2, 3), 3)
    columns = "n, d, k", "kmdesk", "k-means-constrained, one start", "Ratio", "Cost over theirs"
    table = Table("Sizes within 10% of equal, on unequal blobs", *columns)
    for (n, d, k), (time, cost) in ours.items():
        their_time, their_cost = timed(partial(_theirs, unequal_blobs(n, d, k), k), 1)
        cells = (n, d, k), seconds(time), seconds(their_time), times(their_time / time)
        met = their_time >= 10 * time and cost <= their_cost * (1 + 1e-9)
        table.row(*cells, f"{cost / their_cost:.4f}", target="10x, at no higher cost", met=met)
