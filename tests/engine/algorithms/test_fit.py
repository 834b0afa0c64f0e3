import numpy as np
import pytest

from kmdesk.engine.algorithms.fit import fit, steps
from kmdesk.engine.core.spec import KMEANS, KMEDOIDS, METHODS, Metric, Spec
from kmdesk.errors import Refusal
from kmdesk.progress import Cancelled, Progress, watched
from tests.engine.algorithms.kmeans.oracle import blobs

EVERY = [(algorithm, method) for algorithm in METHODS for method in METHODS[algorithm]]
X = blobs(30, 2, 3)[0]


@pytest.mark.parametrize(("algorithm", "method"), EVERY)
def test_the_designed_cases(algorithm, method):
    def run(rows, k):
        return fit(rows, Spec(algorithm, k, method))

    assert not run(X, 1).labels.any()
    assert run([[3.0, 4.0]], 1).centers.tolist() == [[3, 4]]
    each = run(X, len(X))
    assert (each.cost, len(set(each.labels))) == (0, len(X))
    copies = run([[0.1, 0.7]] * 3 + [[0.3, 0.2]] * 7, 2)
    assert (copies.cost, sorted(np.bincount(copies.labels))) == (0, [3, 7])
    column = run([1, 2, 3, 101, 102, 103], 2)
    assert sorted(column.centers.ravel()) == [2, 102]
    constant = run(np.column_stack([X, np.full(len(X), 0.1)]), 3)
    assert np.array_equal(constant.labels, run(X, 3).labels)
    assert (constant.centers[:, 2] == 0.1).all()
    with pytest.raises(Refusal, match="only 2 distinct rows"):
        run([[1, 1], [1, 1], [2, 2], [2, 2]], 3)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([], "no rows"),
        (np.empty((4, 0)), "no columns"),
        (np.zeros((2, 2, 2)), "rows and columns"),
        ([[1, 2], [3]], "differ in length"),
        ([[1, 2], [3, np.nan]], "Row 1, column 1 .* nan"),
        ([[1, 2], [None, 3]], "Row 1, column 0"),
        ([[1, 2], [3, "abc"]], "Row 1, column 1 .* 'abc'"),
        (np.ma.masked_equal([[1, 2], [3, 4]], 3), "Row 1, column 0"),
        ([[1, -np.inf], [3, 4]], "Row 0, column 1"),
        ([[1, 2], [1e200, 4]], "Row 1, column 0 .* 1e\\+200"),
        ([1e-200, 2e-200], "Scale the columns"),
        ([1j, 2], "real numbers"),
        ([1], "only 1 row"),
    ],
)
def test_bad_rows_are_refused_with_their_place(rows, message):
    with pytest.raises(Refusal, match=message):
        fit(rows, Spec(KMEANS, 2))


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        (Spec(KMEANS, 0), "k must be a whole number"),
        (Spec(KMEANS, 2.5), "k must be a whole number"),
        (Spec(KMEANS, 2, seed=-1), "seed must"),
        (Spec(KMEANS, 2, max_iter=0), "max_iter must"),
        (Spec(KMEANS, 2, "pam"), "auto, lloyd"),
        (Spec(KMEANS, 2, init="build"), "init cannot be 'build'"),
        (Spec(KMEANS, 2, metric=Metric("manhattan")), "Euclidean only"),
        (Spec(KMEANS, 2, init=[[1, 2, 3], [4, 5, 6]]), "2 centres"),
        (Spec(KMEANS, 2, init=[[1, 2], [4, np.nan]]), "finite"),
        (Spec(KMEDOIDS, 2, metric=Metric("taxi")), "metric cannot be"),
        (Spec(KMEDOIDS, 2, metric=Metric("minkowski", 0.5)), "1 or more"),
        (Spec(KMEDOIDS, 2, metric=Metric("precomputed")), "square"),
        (Spec(KMEDOIDS, 2, init=[0, 30]), "row numbers"),
        (Spec(KMEDOIDS, 2, init=[4, 4]), "distance 0"),
    ],
)
def test_bad_settings_are_refused(spec, message):
    with pytest.raises(Refusal, match=message):
        steps(X, spec)


def test_a_given_start_with_too_few_distinct_rows_is_refused():
    with pytest.raises(Refusal, match="distinct rows"):
        fit([1, 1, 2, 2], Spec(KMEANS, 3, init=[0, 1.5, 3]))


def test_a_distance_matrix_may_be_off_by_rounding_only():
    matrix = np.linalg.norm(X[:, None] - X, axis=2)
    spec = Spec(KMEDOIDS, 3, metric=Metric("precomputed"))
    noisy = matrix + np.random.default_rng(0).normal(0, 1e-12, matrix.shape)
    assert set(fit(noisy, spec).medoids) == set(fit(X, Spec(KMEDOIDS, 3)).medoids)
    matrix[7, 2] += 1
    with pytest.raises(Refusal, match="Row 2, column 7"):
        fit(matrix, spec)


def test_a_given_start_runs_the_textbook_method_from_exactly_there():
    result = fit(X, Spec(KMEDOIDS, 2, init=[5, 9]))
    assert (result.method, result.steps[0].medoids.tolist()) == ("random-swap", [5, 9])


@pytest.mark.parametrize(("algorithm", "method"), [(KMEANS, "lloyd"), (KMEDOIDS, "alternate")])
def test_restarts_keep_the_best_run_and_its_steps(algorithm, method):
    rows, seen = blobs(200, 2, 10)[0], []
    spec = Spec(algorithm, 10, method, init="random", restarts=6)
    result = fit(rows, spec, seen.append)
    ends = [step.cost for step in seen if step.event == "stop"]
    assert len(ends) == 6
    assert result.cost == min(ends) < max(ends)
    assert [s.cost for s in steps(rows, spec)][1:] == [s.cost for s in result.steps][1:]


def test_a_run_can_be_cancelled():
    progress = Progress()
    with watched(progress), pytest.raises(Cancelled):
        fit(X, Spec(KMEANS, 3), lambda step: setattr(progress, "cancelled", True))
