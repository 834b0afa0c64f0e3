"""How much of the distance between rows each column makes."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.prepare.recipe import Features
from kmdesk.engine.core.metrics import METRICS, Metric

_CELLS = 2_000_000  # with more in all pairs of rows, pairs are drawn at random


def distance_shares(features: Features, metric: Metric) -> dict[int, float]:
    """By table column: its part of what the metric adds up, over the pairs of rows.

    Empty where the distance is no sum over columns, or all rows are alike.
    """
    matrix, traits = features.matrix, metric.traits
    if traits.is_matrix or traits.on_globe:
        return {}
    n, most = len(matrix), max(200, _CELLS // matrix.shape[1])
    pairs = (
        np.triu_indices(n, 1)
        if n * (n - 1) <= 2 * most
        else np.random.default_rng(0).integers(n, size=(2, most))
    )
    terms = _terms(matrix[pairs[0]], matrix[pairs[1]], metric)
    if features.weights is not None:
        terms *= (features.weights[pairs[0]] * features.weights[pairs[1]])[:, None]
    totals = terms.sum(axis=0)
    if not totals.any():
        return {}
    spans = zip(features.columns, features.recipe.spans, strict=True)
    return {column: float(totals[span].sum() / totals.sum()) for column, span in spans}


def _terms(ours: Floats, theirs: Floats, metric: Metric) -> Floats:
    if metric.traits.by_direction:
        ours, theirs = (
            rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-300)
            for rows in (ours, theirs)
        )
    apart: Floats = np.nan_to_num(np.abs(ours - theirs))
    if not metric.root:
        return np.asarray(np.minimum(apart, 1) * np.array(metric.weights or 1.0))
    if METRICS[metric.kernel].takes_widest:
        widest = apart == apart.max(axis=1, keepdims=True)
        return np.asarray(apart * widest / widest.sum(axis=1, keepdims=True))
    return np.asarray((apart / (apart.max(initial=0) or 1)) ** metric.root)
