"""The gap statistic (Tibshirani, Walther and Hastie 2001): the cost against that of no clusters."""

from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats, Labels
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.evaluate.silhouette import silhouette
from kmdesk.errors import Refusal
from kmdesk.memory import need
from kmdesk.weighting import Copies

_REFERENCES = 10
_CELLS = 100_000
_ROWS_A_CLUSTER = 10


class GapStatistic(NamedTuple):
    value: float
    error: float  # its standard error
    silhouette: Callable[[], float]  # about the most that evenly spread rows reach; seldom needed


NO_GAP_STATISTIC = GapStatistic(np.nan, np.nan, lambda: np.nan)


class References:
    """A sample of the rows, and as many rows spread evenly over its principal axes' box."""

    def __init__(self, X: Floats, spec: Spec, largest_k: int) -> None:
        self._spec = spec
        self._rng = rng = np.random.default_rng([spec.seed, 2])
        size = max(min(1500, _CELLS // X.shape[1]), _ROWS_A_CLUSTER * largest_k)
        copies = Copies.observed(spec.weights, len(X))
        self._has_all, self._rows = copies.n <= size, X[copies.up_to(size, rng)]
        need((_REFERENCES + 4) * self._rows.nbytes)
        centred = self._rows - self._rows.mean(axis=0)
        axes = np.linalg.svd(centred, full_matrices=False)[2]
        widths = np.ptp(centred @ axes.T, axis=0)
        self._references = [
            (rng.random((len(centred), len(axes))) * widths) @ axes for _ in range(_REFERENCES)
        ]

    def suffice_for(self, k: int) -> bool:
        return self._has_all or len(self._rows) >= _ROWS_A_CLUSTER * k

    def at(self, k: int) -> GapStatistic:
        try:
            own = self._cluster(self._rows, k)[0]
        except Refusal:  # the sample has fewer than k distinct rows
            return NO_GAP_STATISTIC
        if not own:
            return NO_GAP_STATISTIC
        found = [self._cluster(rows, k) for rows in self._references]
        logs = np.log([cost for cost, _ in found])
        return GapStatistic(
            float(np.mean(logs) - np.log(own)),
            float(np.std(logs) * np.sqrt(1 + 1 / len(logs))),
            cache(partial(self._widest, [labels[:500] for _, labels in found])),
        )

    def _widest(self, labelings: list[Labels]) -> float:
        widths = [
            silhouette(rows[: len(labels)], labels, self._spec.metric).mean()
            for rows, labels in zip(self._references, labelings, strict=True)
        ]
        return float(np.mean(widths) + 2 * np.std(widths))

    def _cluster(self, rows: Floats, k: int) -> tuple[float, Labels]:
        """One quick search, the same for data and references, so that neither is favoured."""
        algorithm, metric = self._spec.algorithm, self._spec.metric
        return algorithm.rough(
            rows, Spec(algorithm, k, metric=metric, seed=self._spec.seed), self._rng
        )
