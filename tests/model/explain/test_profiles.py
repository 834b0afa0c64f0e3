import numpy as np
import pytest

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.table import Table
from kmdesk.engine.compute import parallel
from kmdesk.model.explain.attributes import Measure, percent
from kmdesk.model.explain.distribution import distribution
from kmdesk.model.explain.profiles import measure_stability, profile
from tests.model.segments import cluster_of, run_on


def columns_of(profiles):
    return {column.attribute.name: column for column in profiles.columns}


def test_descriptions_name_what_was_planted():
    run = run_on()
    described = [profile(run).descriptions[cluster_of(run, segment)] for segment in range(3)]
    assert described == [
        "low Income, low Spending",
        "high Income, low Spending",
        "high Spending, high Income",
    ]


def test_means_are_in_the_users_units_and_unused_columns_are_profiled():
    run = run_on()
    columns, cluster = columns_of(profile(run)), cluster_of(run, 2)
    assert list(columns)[-1] == "City" and "CustomerID" not in columns
    income = run.table["Income"].numbers[:90]
    assert columns["Income"].values[cluster] == pytest.approx(income[70:].mean())
    expected = (income[70:].mean() - income.mean()) / income.std()
    assert columns["Income"].differences[cluster] == pytest.approx(expected)
    assert not columns["City"].used
    assert columns["City"].text(cluster_of(run, 0)) == "90% Hue"


def test_the_medoid_leads_the_typical_rows():
    run = run_on(algorithm="kmedoids")
    profiles = profile(run)
    for cluster, medoid in enumerate(run.result.medoids):
        distances = np.sort(run.distances[run.result.labels == cluster])
        assert profiles.typical[cluster][0] == medoid
        assert np.array_equal(run.distances[profiles.typical[cluster]], distances[:10])
        assert np.array_equal(run.distances[profiles.outlying[cluster]], distances[::-1][:10])


@pytest.mark.parametrize(
    "values",
    [
        np.arange(60.0) % 4,
        np.append(np.random.default_rng(0).normal(50, 5, 999), 1e6),
        1e9 + np.arange(60) / 7,
        np.arange(60) * 1e-9,
        np.full(60, 0.25),
    ],
)
def test_a_histogram_counts_every_row_once(values):
    run = run_on(Table.from_numbers(["x"], np.arange(len(values))))
    shown = distribution(run, Measure("v", values))
    assert np.array_equal(shown.counts.sum(axis=1), [*run.sizes, len(values)])
    assert np.all(np.diff(shown.parts[np.argsort(values)]) >= 0)
    assert len(set(shown.names)) == len(shown.names)
    assert np.count_nonzero(shown.counts[-1]) >= min(len(set(values)), 4)
    part = int(shown.counts[1].argmax())
    assert len(shown.rows(1, part)) == shown.counts[1, part]


def test_dates_and_categories_are_described_in_their_own_terms():
    lines = [f"20{10 + i // 10 * 9}-03-{1 + i % 10:02},{'ab'[i // 10]}" for i in range(20)]
    table = read_text("joined,plan\n" + "\n".join(lines))
    table = Table(tuple(column.changed(used=True) for column in table.columns), 20)
    run = run_on(table, k=2)
    profiles = profile(run)
    assert set(profiles.descriptions[run.labels[0]].split(", ")) == {"early joined", "plan = a"}
    assert columns_of(profiles)["joined"].text(run.labels[0]) == "2010-03-05"


def test_stability_tells_real_segments_from_arbitrary_cuts():
    assert measure_stability(run_on()).jaccard.min() > 0.95
    ball = run_on(Table.from_numbers("abcd", np.random.default_rng(0).normal(size=(600, 4))))
    found = measure_stability(ball).jaccard
    assert found.max() < 0.7
    with parallel.threads(1):
        assert np.array_equal(measure_stability(ball).jaccard, found)


def test_stability_copes_with_samples_that_lack_a_cluster():
    run = run_on(Table.from_numbers(["x"], [1, 5, 9] * 3))
    assert measure_stability(run).jaccard.tolist() == [1, 1, 1]


def test_a_share_never_rounds_to_all_or_none():
    assert [percent(share, 0) for share in (0, 0.001, 0.999, 1)] == ["0%", "<1%", ">99%", "100%"]
