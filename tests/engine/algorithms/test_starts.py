import numpy as np
import pytest

from kmdesk.engine.algorithms.kmedoids import KMEDOIDS
from kmdesk.engine.algorithms.starts import start_in
from kmdesk.engine.core.metrics import EUCLIDEAN, Metric
from kmdesk.engine.distance.measure import distances, nearest
from kmdesk.engine.distance.space import Space
from kmdesk.errors import Refusal
from tests.engine.algorithms.kmedoids import naive

NAMES = KMEDOIDS.starts


def starting_rows(X, k, name, metric=EUCLIDEAN, seed=0):
    return start_in(Space(X, metric), k, name, np.random.default_rng(seed))


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("n", [200, 9000])
def test_rare_distinct_rows_are_found_and_counted(name, n):
    X = np.zeros((n, 2))
    X[[5, 50, 150], 0] = [1, 2, 1e-9]
    assert sorted(X[starting_rows(X, 4, name), 0]) == [0, 1e-9, 1, 2]
    with pytest.raises(Refusal, match="k is 6, but the data has only 4 distinct rows"):
        starting_rows(X, 6, name)


@pytest.mark.parametrize("name", NAMES)
def test_rows_are_distinct_under_the_metric(name):
    X = np.array([[1.0, 1], [3, 3], [7, 7], [1, 0], [5, 0]])
    with pytest.raises(Refusal, match="only 2 distinct"):
        starting_rows(X, 3, name, Metric("cosine"))


def test_the_seed_decides_a_random_start_whatever_the_metric():
    X = naive.awkward("normal")
    rows = starting_rows(X, 5, "random", EUCLIDEAN, 3).tolist()
    assert rows == starting_rows(X, 5, "random", Metric("manhattan"), 3).tolist()
    assert rows != starting_rows(X, 5, "random", EUCLIDEAN, 4).tolist()


@pytest.mark.parametrize("n", [2000, 50_000])
def test_plus_plus_reaches_every_separate_group_even_a_tiny_one(n):
    rng = np.random.default_rng(0)
    groups = np.append(rng.integers(11, size=n), [11, 11])
    X = rng.standard_normal((n + 2, 2)) + np.where(groups < 11, groups * 1e3, 1e6)[:, None]
    for seed in range(5):
        assert len(set(groups[starting_rows(X, 12, "k-means++", seed=seed)])) == 12


def test_farthest_takes_the_farthest_row():
    X = naive.awkward("normal")
    rows = starting_rows(X, 6, "farthest")
    assert [nearest(X, X[rows[:j]])[1].argmax() for j in range(1, 6)] == rows[1:].tolist()


@pytest.mark.parametrize("kind", naive.KINDS)
def test_build_takes_the_row_that_saves_most(kind):
    X = naive.awkward(kind, 300)
    D, rows = distances(X, X), starting_rows(X, 8, "build")
    for j in range(8):
        gaps = D[:, rows[:j]].min(axis=1, keepdims=True, initial=np.inf)
        costs = np.minimum(D, gaps).sum(axis=0)
        assert costs[rows[j]] == pytest.approx(costs.min(), rel=1e-11)


def test_build_refuses_what_would_take_hours():
    with pytest.raises(Refusal, match="hours on 3,000,000 rows"):
        starting_rows(np.zeros((3_000_000, 1)), 3, "build")
