"""Assignments within limits, against linear programming."""

import numpy as np
import pytest

from kmdesk.engine.algorithms.constrained.transport import Transport
from kmdesk.errors import Refusal
from tests.engine.algorithms.constrained.oracle import least_cost


def moving_costs(rng, n, k, ties):
    X, centers = rng.exponential(size=(n, 2)), rng.random((k, 2))
    for stride in (0, 0.01, 0.1, 2):
        centers = centers + stride * rng.standard_normal((k, 2))
        costs = np.square(X[:, None] - centers).sum(axis=2)
        yield costs.round() if ties else costs


@pytest.mark.parametrize("seed", range(24))
def test_rows_get_the_exact_optimum_from_any_earlier_prices(seed):
    rng = np.random.default_rng(seed)
    n, k = int(rng.integers(9, 150)), int(rng.integers(1, 9))
    low = [0, n // k, n // k // 2][seed % 3]
    high = [n, -(-n // k), n // k + 3, -(-n // k)][seed % 4]
    transport = Transport(np.ones(n), np.zeros(k), float(low), float(high))
    for costs in moving_costs(rng, n, k, ties=seed >= 12):
        labels, excess = transport.assign(costs)
        sizes = np.bincount(labels, minlength=k)
        assert low <= sizes.min() <= sizes.max() <= high and excess == 0
        assert costs[np.arange(n), labels].sum() == pytest.approx(least_cost(costs, low, high))


@pytest.mark.parametrize("seed", range(12))
def test_weighted_rows_fit_and_say_how_far_they_are_from_the_split_optimum(seed):
    rng = np.random.default_rng(seed)
    n, k, share = 150, 2 + seed % 5, [0.1, 0.01][seed % 2]
    loads = rng.exponential(size=n) * (rng.random(n) > 0.1)
    low, high = loads.sum() / k * (1 - share), loads.sum() / k * (1 + share)
    transport = Transport(loads, np.zeros(k), low, high)
    for costs in moving_costs(rng, n, k, ties=seed >= 8):
        labels, excess = transport.assign(costs)
        sizes, cost = np.bincount(labels, loads, k), loads @ costs[np.arange(n), labels]
        assert low - 1e-8 <= sizes.min() <= sizes.max() <= high + 1e-8
        assert cost - excess == pytest.approx(least_cost(costs, low, high, loads))
        assert excess < 0.1 * cost
        assert (labels == costs.argmin(axis=1))[loads == 0].all()


def test_whole_rows_that_cannot_be_shared_are_refused():
    with pytest.raises(Refusal, match="weigh up to 2, among 2 clusters of 3 to 3"):
        Transport(np.full(3, 2.0), np.zeros(2), 3.0, 3.0).assign(
            np.array([[0.0, 1], [1, 2], [3, 0]])
        )
