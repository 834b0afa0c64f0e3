import json

import numpy as np
import pytest

from kmdesk.engine.compute import parallel
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.distance.measure import distances, nearest
from tests.engine.algorithms.kmedoids import naive


@pytest.mark.parametrize("metric", naive.METRICS, ids=lambda metric: metric.name)
def test_distances_follow_the_definition(metric):
    X = naive.awkward("normal", 77) / 2
    expected = naive.matrix(X, X[:5], metric)
    np.testing.assert_allclose(distances(X, X[:5], metric), expected, rtol=1e-14, atol=1e-15)
    labels, gaps = nearest(X, X[:5], metric)
    assert labels.dtype == np.int32
    assert (labels == expected.argmin(axis=1)).all()
    assert (gaps[:5] == 0).all()


@pytest.mark.parametrize("kind", [*naive.KINDS, "decimals"])
def test_nearest_is_the_plain_rule_to_the_last_bit(kind):
    X = naive.awkward(kind, 60_000)
    squares = sum((X[:, [c]] - X[:9, c]) ** 2 for c in range(X.shape[1]))
    for count in (1, 3):
        with parallel.threads(count):
            labels, gaps = nearest(X, X[:9])
        assert (labels == squares.argmin(axis=1)).all()
        assert (gaps == np.sqrt(squares.min(axis=1))).all()


def test_any_layout_and_no_rows_are_accepted():
    X = np.asfortranarray(naive.awkward("ties"), np.float32)[::2]
    X.flags.writeable = False
    assert (distances(X, X[:2]) == distances(np.array(X, float, order="C"), X[:2])).all()
    assert distances(X[:0], X[:2]).shape == (0, 2)
    assert len(nearest(X[:0], X[:2])[0]) == 0


@pytest.mark.parametrize("p", [1, 1.001, 2, 3, 8, 9.5, 40, np.inf])
def test_minkowski_for_any_p(p):
    X = naive.awkward("decimals")
    expected = np.linalg.norm(X[:, None] - X[:4], p, axis=2)
    np.testing.assert_allclose(distances(X, X[:4], Metric("minkowski", p)), expected, rtol=1e-14)


@pytest.mark.parametrize("scale", [1e-90, 1e90])
@pytest.mark.parametrize("p", [5000, 1e300])
def test_minkowski_neither_overflows_nor_vanishes(scale, p):
    X = np.array([[3.0, 4.0], [0, 0]]) * scale
    assert distances(X, X[1:], Metric("minkowski", p)).ravel().tolist() == [4 * scale, 0]


def test_cosine_of_multiples_opposites_and_zero_rows():
    X = np.array([[1.0, 3], [7, 21], [-1, -3], [0, 0], [0, 0]])
    D = distances(X, X, Metric("cosine"))
    assert D[0, 1] == D[3, 4] == 0
    assert D[0, 2:] == pytest.approx([2, 1, 1])


def test_gower_skips_gaps_pairwise():
    X = naive.with_gaps(naive.awkward("normal", 300))
    assert np.isnan(X).all(axis=1).sum() > 1
    D = distances(X, X, Metric("gower"))
    np.testing.assert_allclose(D, naive.matrix(X, X, Metric("gower")), rtol=1e-14)
    assert not D.diagonal().any()
    apart = np.array([[0.5, np.nan], [np.nan, 0.5]])
    assert distances(apart, apart, Metric("gower"))[0, 1] == 1


@pytest.mark.parametrize("name", ["agriculture_euclidean", "agriculture_manhattan", "flower_gower"])
def test_distances_match_daisy_in_r(shared, name):
    table, metric = name.split("_")
    folder = shared / "r-cluster"
    X = np.genfromtxt(folder / f"{table}.csv", delimiter=",", skip_header=1)[:, 1:]
    if metric == "gower":
        X[:, 4:] /= np.ptp(X[:, 4:], axis=0)
    expected = json.loads((folder / "expected.json").read_text())["daisy"][name]
    triangle = np.concatenate(expected["lower_triangle_rows_2_to_n"])
    found = distances(X, X, Metric(metric))[np.tril_indices(len(X), -1)]
    np.testing.assert_allclose(found, triangle, atol=1e-6)
