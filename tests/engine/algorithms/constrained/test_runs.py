"""Whole runs with size limits and fixed centres."""

from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.metrics.pairwise import haversine_distances

import kmdesk
from kmdesk import engine
from kmdesk.engine.algorithms.constrained import run
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.engine.algorithms.kmedians import KMEDIANS
from kmdesk.engine.algorithms.kmedoids import KMEDOIDS
from kmdesk.engine.core.limits import Limits
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.core.steps import Event
from kmdesk.errors import Refusal
from tests.engine.algorithms.constrained.oracle import least_cost


def blobs(n):
    rng = np.random.default_rng(1)
    centers = np.array([[0.0, 0], [6, 0], [0, 7], [8, 8]])
    return centers[rng.choice(4, n, p=[0.55, 0.25, 0.15, 0.05])] + rng.standard_normal((n, 2))


@pytest.mark.parametrize(
    ("fit", "options", "metric"),
    [
        (kmdesk.kmeans, {}, "sqeuclidean"),
        (kmdesk.kmeans, {"method": "lloyd", "fixed": [[3, 3]]}, "sqeuclidean"),
        (kmdesk.kmedoids, {"metric": "manhattan"}, "cityblock"),
        (kmdesk.kmedoids, {"method": "alternate", "fixed": [7, 2]}, "euclidean"),
    ],
)
def test_every_assignment_is_the_optimum_for_its_centres(fit, options, metric):
    X = blobs(80)
    result = fit(X, 4, min_size=18, max_size=22, **options)
    for step in result.steps[1:]:
        costs, sizes = cdist(X, step.centers, metric), np.bincount(step.labels)
        assert 18 <= sizes.min() <= sizes.max() <= 22
        assert step.cost == pytest.approx(costs[np.arange(80), step.labels].sum())
        if step.event is not Event.MOVE:
            assert step.cost == pytest.approx(least_cost(costs, 18, 22))
    assert all(b.cost <= a.cost + 1e-9 for a, b in pairwise(result.steps[1:]))
    assert result.converged and result.steps[-1].free_cost < result.cost


def test_best_finds_the_medoids_that_trying_all_finds():
    X = blobs(12)
    D = cdist(X, X)
    least = min(least_cost(D[:, rows], 6, 6) for rows in map(list, combinations(range(12), 2)))
    assert kmdesk.kmedoids(D, 2, metric="precomputed", max_size=6).cost == pytest.approx(least)
    free = min(D[:, [5, *rows]].min(axis=1).sum() for rows in combinations(range(12), 2))
    found = kmdesk.kmedoids(X, 3, fixed=[5])
    assert (found.medoids[0], found.cost) == (5, pytest.approx(free))


@pytest.mark.parametrize("n", [60, 2500])
def test_fixed_centres_stay_and_the_others_are_means(n):
    X, depots = blobs(n), [[1.0, 1.0], [50.0, 50.0]]
    result = kmdesk.kmeans(X, 4, fixed=depots)
    assert all(step.centers[:2].tolist() == depots for step in result.steps)
    assert result.labels.tolist() == cdist(X, result.centers).argmin(axis=1).tolist()
    for cluster in (2, 3):
        assert result.centers[cluster] == pytest.approx(X[result.labels == cluster].mean(axis=0))


@pytest.mark.parametrize("fit", [kmdesk.kmeans, kmdesk.kmedoids])
def test_the_cost_without_limits_is_that_of_a_free_run(fit):
    X = blobs(2500)
    free = fit(X, 4).cost
    assert fit(X, 4, max_size=700).steps[-1].free_cost == pytest.approx(free)
    assert fit(X, 4, max_size=2000).cost == pytest.approx(free, rel=1e-3)


def test_late_passes_of_many_rows_are_one_step_with_the_same_end(monkeypatch):
    X = np.random.default_rng(0).random((400, 2))
    whole = kmdesk.kmeans(X, 5, method="lloyd", max_size=80)
    monkeypatch.setattr(run, "_LABELS_KEPT", 800)
    short = kmdesk.kmeans(X, 5, method="lloyd", max_size=80)
    assert len(short.steps) == 7 < len(whole.steps)
    assert (short.labels.tolist(), short.n_iter) == (whole.labels.tolist(), whole.n_iter)


def test_on_the_globe_the_assignment_is_the_optimum_along_the_surface():
    places = blobs(40) * 5 + [10, 165]
    spec = Spec(KMEANS, 3, metric=Metric("haversine"), limits=Limits(balance=0), fixed=[[9, 170]])
    result = engine.fit(places, spec)
    costs = (6371.0088 * haversine_distances(np.radians(places), np.radians(result.centers))) ** 2
    assert result.cost == pytest.approx(least_cost(costs, 13, 14))
    assert result.centers[0].tolist() == [9, 170]


def test_limits_count_weight_or_rows_and_the_cost_is_weighted():
    X, weights = blobs(60), np.arange(60) % 4.0
    heavy = kmdesk.kmeans(X, 3, weights=weights, max_size=32)
    assert np.bincount(heavy.labels, weights).max() <= 32
    costs = cdist(X, heavy.centers, "sqeuclidean")
    assert heavy.cost - heavy.steps[-1].excess == pytest.approx(least_cost(costs, 0, 32, weights))
    depot = kmdesk.kmedoids(X, 3, weights=weights, max_size=32, fixed=[4])
    assert (weights[4], depot.medoids[0], depot.labels[4]) == (0, 4, 0)
    many = engine.fit(X, Spec(KMEANS, 3, weights=weights, limits=Limits(max_size=20)))
    costs = cdist(X, many.centers, "sqeuclidean") * weights[:, None]
    assert many.cost == pytest.approx(least_cost(costs, 0, 20))


@pytest.mark.parametrize("algorithm", [KMEANS, KMEDOIDS])
def test_stability_is_tested_under_the_same_constraints(algorithm):
    # Only the limits and the fixed centre make these halves: left alone, the far rows split off.
    X = np.append(np.linspace(0, 1, 54), np.linspace(3, 3.1, 6))[:, None]
    fixed = [10] if algorithm is KMEDOIDS else [[0.2]]
    spec = Spec(algorithm, 2, limits=Limits(balance=0), fixed=fixed)
    assert engine.stability(X, engine.fit(X, spec).labels, spec).jaccard.min() > 0.8


def test_equal_is_as_equal_as_the_rows_allow():
    result = engine.fit(blobs(50), Spec(KMEANS, 4, limits=Limits(balance=0)))
    assert sorted(np.bincount(result.labels)) == [12, 12, 13, 13]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"min_size": 13}, "4 × 13 = 52, but the rows number 50. Lower k, or the least size to 12"),
        ({"max_size": 12}, "4 × 12 = 48, but the rows number 50. Raise k, or the greatest .* 13"),
        ({"max_size": "9"}, "max_size must be a number"),
        ({"max_size": 20, "method": "pam"}, "Use auto .* or alternate"),
        ({"fixed": [1, 2, 3, 4, 5]}, "1 to k = 4 fixed"),
    ],
)
def test_what_cannot_be_done_is_refused(options, message):
    with pytest.raises(Refusal, match=message):
        kmdesk.kmedoids(blobs(50), 4, **options)


def test_an_algorithm_that_declares_no_limits_refuses_them():
    with pytest.raises(Refusal, match="k-medians takes no size limits"):
        engine.fit(blobs(9), Spec(KMEDIANS, 2, metric=Metric("manhattan"), limits=Limits(1)))
