"""Plain float64 versions of the metrics and of a swap, and data that is hard on fast ones."""

import numpy as np

from kmdesk.engine.core.metrics import Metric

METRICS = [
    Metric("euclidean"),
    Metric("manhattan"),
    Metric("minkowski", 2.5),
    Metric("chebyshev"),
    Metric("cosine"),
    Metric("gower"),
]
KINDS = ["normal", "ties", "duplicates", "far", "far apart", "one column", "constant column"]


def awkward(kind, n=150, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, 3))
    return {
        "normal": X,
        "ties": np.round(X * 2),
        "decimals": np.round(X, 1),
        "duplicates": X[rng.integers(min(n, 12), size=n)],
        "far": X + 1e9,
        "far apart": X + 1e9 * rng.integers(2, size=(n, 1)),
        "huge": X * 1e60,
        "tiny": X * 1e-60,
        "one column": X[:, :1],
        "constant column": X * [1, 0, 1] + 7,
    }[kind]


def with_gaps(X, seed=0):
    return np.where(np.random.default_rng(seed).random(X.shape) < 0.25, np.nan, X)


def matrix(A, B, metric):
    gaps = np.abs(A[:, None] - B[None])
    if metric.name == "gower":
        shared = (~np.isnan(gaps)).sum(axis=2)
        mean = np.nansum(np.minimum(gaps, 1), axis=2) / np.maximum(shared, 1)
        empty = np.isnan(A).all(axis=1)[:, None] & np.isnan(B).all(axis=1)
        return np.where(shared > 0, mean, ~empty)
    if metric.name == "jaccard":
        return gaps.sum(axis=2) / np.maximum(np.logical_or(A[:, None], B[None]).sum(axis=2), 1)
    if metric.name == "haversine":
        halves, widths = np.sin(np.radians(gaps) / 2) ** 2, np.cos(np.radians([*A[:, 0], *B[:, 0]]))
        h = halves[..., 0] + np.outer(widths[: len(A)], widths[len(A) :]) * halves[..., 1]
        return 2 * 6371.0088 * np.arcsin(np.sqrt(h))
    if metric.name == "cosine":
        return 1 - A @ B.T / np.outer(np.linalg.norm(A, axis=1), np.linalg.norm(B, axis=1))
    if metric.name == "euclidean":
        return np.sqrt((gaps * gaps).sum(axis=2))
    order = {"manhattan": 1, "chebyshev": np.inf}.get(metric.name, metric.p)
    return np.linalg.norm(gaps, order, axis=2)


def cost(D, medoids):
    return D[:, medoids].min(axis=1).sum()


def swap_table(D, medoids):
    """(k, n): S by adding up the cost again; NaN where two medoids would be at distance 0."""
    table = np.full((len(medoids), len(D)), np.nan)
    now = D[:, medoids].min(axis=1, keepdims=True)
    for j in range(len(medoids)):
        rest = D[:, np.delete(medoids, j)].min(axis=1, keepdims=True, initial=np.inf)
        table[j] = np.where(rest[:, 0] > 0, (np.minimum(D, rest) - now).sum(axis=0), np.nan)
    table[:, medoids] = np.nan
    return table
