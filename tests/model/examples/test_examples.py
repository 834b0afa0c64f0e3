"""Each example makes the point that it is there to make."""

from itertools import product

import numpy as np
import pytest

from kmdesk.data.table.table import Table
from kmdesk.engine.evaluate.scores import adjusted_rand
from kmdesk.model.document import snapshot_of
from kmdesk.model.examples.exercises import examples
from kmdesk.model.run import compute


def opened(key):
    return next(each for each in examples() if each.key == key).contents()


def test_all_are_under_textbook():
    exercises = [each for each in examples() if not (each.raw or each.settings.on_globe)]
    assert {
        each.settings.mode
        for each in exercises
        if not (each.settings.limits or each.key == "survey")
    } == {"textbook"}


def test_the_weights_of_the_survey_correct_its_shares():
    (run,) = compute(opened("survey").snapshot)
    order = np.argsort(-run.sizes)
    assert run.sizes[order] / 600 == pytest.approx([0.42, 0.36, 0.22], abs=0.01)
    assert run.shares[order] == pytest.approx([0.30, 0.36, 0.34], abs=0.01)


def test_wherever_the_outlier_goes_the_mean_follows_and_the_medoid_stays():
    contents = opened("outlier")
    snapshot, (outlier,) = contents.snapshot, contents.selection
    points, medoids = snapshot.table.to_numpy(), compute(snapshot)[1].medoid_rows
    others = np.delete(points, outlier, axis=0)
    # Well beyond the first view, which spans about 0 to 14 each way.
    for place in product(np.linspace(-10, 24, 9), repeat=2):
        if np.linalg.norm(others - place, axis=1).min() < 1.5:
            continue  # inside a group it is no outlier
        points[outlier] = place
        table = Table.from_numbers(["x", "y"], points)
        by_means, by_medoids = compute(snapshot_of(table, snapshot.settings))
        assert by_medoids.medoid_rows.tolist() == medoids.tolist()
        cluster = by_means.labels[outlier]
        mates = others[np.delete(by_means.labels, outlier) == cluster]
        assert len(mates) in (6, 7)
        pull = (np.array(place) - mates.mean(axis=0)) / (len(mates) + 1)
        assert by_means.centers[cluster] == pytest.approx(mates.mean(axis=0) + pull)


def test_the_bad_start_splits_one_group_and_best_mends_it():
    snapshot, groups = opened("bad_start").snapshot, np.repeat([0, 1, 2], [20, 14, 14])
    (stuck,) = compute(snapshot)
    (best,) = compute(snapshot_of(snapshot.table, snapshot.settings.with_mode("best")))
    assert len(set(stuck.labels[:20])) == 2 and len(set(stuck.labels[20:])) == 1
    assert adjusted_rand(best.labels, groups) == 1
    assert stuck.result.cost > 3 * best.result.cost


def test_neither_algorithm_finds_the_rings():
    snapshot = opened("rings").snapshot
    rings = snapshot.table["ring"].categories.codes
    found = [adjusted_rand(run.labels, rings) for run in compute(snapshot)]
    assert len(found) == 2 and max(found) < 0.05
