import json

import numpy as np
import pytest

from kmdesk import kmeans
from kmdesk.engine.algorithms.kmeans.means import cluster_means
from kmdesk.engine.compute.parallel import threads
from kmdesk.engine.core.steps import Event
from kmdesk.engine.evaluate.scores import adjusted_rand
from tests.engine.algorithms.kmeans.oracle import blobs, plain_cost, plain_labels


@pytest.mark.parametrize("name", ["iris", "ruspini"])
def test_reaches_the_best_known_costs(shared, name):
    X = np.loadtxt(shared / f"best-known/{name}.txt", skiprows=1)
    known = json.loads((shared / "best-known/best_known_sse.json").read_text())[name]
    assert {k: kmeans(X, int(k)).cost for k in known} == pytest.approx(known, rel=1e-9)


@pytest.mark.parametrize("name", ["a1", "a3", "s1", "s3", "unbalance", "birch1"])
def test_finds_every_true_cluster_of_frantis_sets(shared, name):
    X = np.loadtxt(shared / f"franti/{name}.data.gz")
    labels = np.loadtxt(shared / f"franti/{name}.labels0.gz", int) - 1
    k = labels.max() + 1
    truth = cluster_means(X, labels, k)
    for seed in range(3):
        found = kmeans(X, k, seed=seed).centers
        assert len(set(plain_labels(truth, found))) == len(set(plain_labels(found, truth))) == k


@pytest.mark.parametrize("n", [200, 4000, 50_000])
def test_the_steps_are_a_true_and_short_path_with_k_centres(n):
    X, truth = blobs(n, 2, 20)
    result = kmeans(X, 20)
    assert adjusted_rand(result.labels, truth) > 0.99
    assert Event.RELOCATE in {step.event for step in result.steps}
    assert len(result.steps) < 40
    assert all((center == X).all(axis=1).any() for center in result.steps[0].centers)
    labels, cost = np.full(n, -1), np.inf
    for last, step in zip(result.steps, result.steps[1:], strict=False):
        assert np.array_equal(step.before, last.centers)
        assert step.centers.shape == (20, 2)
        before, labels = labels, plain_labels(X, step.assigned_against)
        assert step.changed == (before != labels).sum()
        assert step.cost == pytest.approx(plain_cost(X, step.centers, labels))
        assert step.cost <= cost * (1 + 1e-12)
        cost = step.cost
    assert np.array_equal(result.labels, labels)
    assert result.centers == pytest.approx(cluster_means(X, labels, 20))


def test_sampling_does_not_lose_a_few_far_rows():
    X = blobs(100_000, 2, 3)[0]
    X[[17, 4242, 90_001]] = [[9000, 0], [0, 9000], [-9000, 0]]
    assert sorted(np.bincount(kmeans(X, 6).labels))[:3] == [1, 1, 1]


@pytest.mark.parametrize("method", ["auto", "lloyd"])
def test_any_number_of_threads_gives_the_same_bits(method):
    X = np.random.default_rng(0).random((90_000, 6))
    results = []
    for number in (1, 3):
        with threads(number):
            results.append(kmeans(X, 7, method=method, max_iter=60))
    assert np.array_equal(results[0].labels, results[1].labels)
    assert np.array_equal(results[0].centers, results[1].centers)
    assert [s.cost for s in results[0].steps[1:]] == [s.cost for s in results[1].steps[1:]]


def test_odd_small_tables_end_at_rest_with_no_empty_cluster():
    rng = np.random.default_rng(0)
    for seed in range(60):
        X = rng.integers(0, rng.integers(2, 6), (rng.integers(1, 40), rng.integers(1, 4))) / 10
        k = rng.integers(len(np.unique(X, axis=0))) + 1
        result = kmeans(X, k, seed=seed)
        assert result.converged
        assert np.array_equal(result.labels, plain_labels(X, result.centers))
        assert len(set(result.labels)) == k
