"""The working, the comparison and the spread, on data that the exercises do not cover."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn import metrics

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.table import Table
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.model.compare import start_sensitivity
from kmdesk.model.compare.comparison import running_time
from kmdesk.model.document import snapshot_of
from kmdesk.model.output.solution.clustering import run_solution
from kmdesk.model.output.solution.frame import Detail, solution_page
from kmdesk.model.output.solution.long_run import shown_steps
from kmdesk.model.page.html import page_html
from kmdesk.model.plot.animation import MOST_STEPS, moments
from kmdesk.model.run import compute
from kmdesk.model.settings import Settings
from kmdesk.model.steps.step import work_step
from kmdesk.model.steps.swap import TriedSwap
from tests.model.comparing import compared


def blobs(rows, **settings):
    points = np.random.default_rng(1).normal(size=(rows, 3)).round(3) * [1, 5, 20]
    return snapshot_of(Table.from_numbers(["a", "b", "c"], points), Settings(**settings))


def read(sheet):
    return {f.head.text: [f.item(line).text for line in range(sheet.length)] for f in sheet.fields}


def value(text):
    return float(text.split("= ")[-1].replace("−", "-"))


@pytest.mark.parametrize("method", ["auto", "pam", "random-swap", "alternate", "clara"])
def test_every_step_of_both_algorithms_adds_up(method):
    settings = {"methods": (("kmedoids", method),), "metric": "manhattan", "scale": "zscore"}
    for run in compute(blobs(70, algorithm="both", k=4, **settings)):
        for index, step in list(enumerate(run.steps))[1:]:
            working = work_step(run, index, squared=False)
            table = read(working.rows)
            if step.swap:
                total = sum(map(value, table["Share of S"]))
                assert total == pytest.approx(step.swap.delta, abs=1e-4)
            else:
                total = sum(map(value, table.get("Cost") or table["New cost"]))
                assert total == pytest.approx(step.cost, rel=1e-6)
            if index > 1 and step.event != "swap tried":
                assert sum(map(working.rows.changed, range(70))) == step.changed


def test_an_empty_cluster_is_shown_as_re_seeded():
    start = ((0, 0, 0), (1, 1, 1), (900, 900, 900))
    (run,) = compute(blobs(12, start_centers=start))
    working = work_step(run, 2, squared=True)
    assert read(working.totals)["a"][2].startswith("empty")
    assert "re-seeded" in working.lines[-1]


def test_a_twin_of_another_medoid_is_no_candidate():
    table = Table.from_numbers(["x", "y"], [[0, 0], [0, 0], [5, 5], [6, 5]])
    (run,) = compute(snapshot_of(table, Settings("kmedoids", 2, start_rows=(0, 2))))
    assert "same point as the medoid row 1" in TriedSwap(run, run.steps[0].medoids, 1, 1).obstacle()
    assert not TriedSwap(run, run.steps[0].medoids, 0, 1).obstacle()


def test_a_long_solution_or_animation_is_bounded_and_says_so():
    (run,) = compute(blobs(3000, k=30, methods=(("kmeans", "lloyd"),)))
    page = solution_page("<b>", lambda detail: run_solution(run, detail), Detail())
    html = page_html(page)
    assert f"The run has {len(run.steps)} steps" in html and "The first 12 of 3,000 lines" in html
    assert "no point changes cluster" in html and "<b>" not in html and len(html) < 500_000
    (run,) = compute(blobs(40, algorithm="kmedoids", k=5, methods=(("kmedoids", "random-swap"),)))
    taken = {index for index, step in enumerate(run.steps) if step.event == "swap taken"}
    assert taken & set(shown_steps(run)) and len(shown_steps(run)) < len(run.steps)
    shown = sorted({moment.index for moment in moments([run])})
    assert (len(shown), shown[0], shown[-1]) == (MOST_STEPS, 0, len(run.steps) - 1)


def measures(run, other):
    first, *rest = read(compared(run, other)[-1].measures).values()
    return dict(zip(first, zip(*rest, strict=True), strict=True))


def test_runs_of_different_scaling_are_scored_in_each_space():
    snapshot = blobs(60, scale="none")
    (raw,), (scaled,) = compute(snapshot), compute(snapshot.changed(scale="zscore"))
    found = measures(raw, scaled)
    for run, name in ((raw, "none"), (scaled, "z-score")):
        expected = [metrics.silhouette_score(run.features.matrix, r.labels) for r in (raw, scaled)]
        shown = list(map(float, found[f"Silhouette (Euclidean, scaling: {name})"]))
        assert shown == pytest.approx(expected, abs=5e-4)


def test_rows_without_a_class_are_left_out_of_every_score():
    table = read_text("x,y,kind\n1,1,a\n2,1,a\n1,2,b\n8,8,b\n9,8,b\n9,9,\n8,9,a\n2,2,a\n")
    (run,) = compute(snapshot_of(table, Settings(k=2)))
    found, known = measures(run, "kind"), [0, 1, 2, 3, 4, 6, 7]
    X, labels, kinds = run.features.matrix[known], run.labels[known], list("aabbbaa")
    assert float(found["Agreement (adjusted Rand index)"][1]) == pytest.approx(
        metrics.adjusted_rand_score(labels, kinds), abs=5e-4
    )
    expected = [metrics.silhouette_score(X, each) for each in (labels, kinds)]
    assert list(map(float, found["Silhouette (Euclidean)"])) == pytest.approx(expected, abs=5e-4)


def test_the_time_shown_is_not_that_of_a_run_that_compiled():
    (run,) = compute(blobs(20))
    assert 0 < running_time(replace(run, seconds=50.0)) < 50


def test_the_spread_samples_large_data_and_repeats(monkeypatch):
    monkeypatch.setattr(start_sensitivity, "_SECONDS", 5e-4)
    one, other = (list(start_sensitivity.spread(blobs(500)))[-1] for _ in range(2))
    assert 0 < one.sample < 500 and f"sample of {one.sample} rows" in one.note()
    assert read(one.sheet()) == read(other.sheet())
    assert len(set(one.costs[KMEANS])) > 1
