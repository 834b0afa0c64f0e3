"""Clustering on principal components, against scikit-learn."""

import numpy as np
import pytest
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA
from sklearn.metrics import adjusted_rand_score
from sklearn.preprocessing import StandardScaler

from kmdesk.cli.main import run as kmdesk
from kmdesk.data.table.table import Table
from kmdesk.model.document import Contents, snapshot_of
from kmdesk.model.explain.assignment import assign
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.model.run import compute
from kmdesk.model.settings import Settings

NAMES = list("abcdef")


def rows(seed):
    random = np.random.default_rng(seed)
    groups = np.repeat([[0, 0, 0], [9, 0, 2], [0, 9, 4]], 40, axis=0)
    hidden = groups + random.normal(size=groups.shape)
    return hidden @ np.random.default_rng(9).normal(size=(3, 6)) + random.normal(size=(120, 6))


@pytest.mark.parametrize("share", [80, 92.5])
def test_cost_and_new_rows_are_those_of_the_scores(tmp_path, share):
    old, new = rows(1), rows(2)
    scaler = StandardScaler().fit(old)
    pca = PCA(share / 100).fit(scaler.transform(old))
    theirs = KMeans(3, n_init=10, random_state=0).fit(pca.transform(scaler.transform(old)))
    settings = Settings(scale="zscore", components=str(share))
    runs = compute(snapshot_of(Table.from_numbers(NAMES, old), settings))
    assert len(runs[0].features.recipe.reduction.axes) == pca.n_components_ < 6
    assert runs[0].result.cost == pytest.approx(theirs.inertia_)
    assert adjusted_rand_score(runs[0].labels, theirs.labels_) == 1

    save_project(Project(Contents(runs[0].snapshot, runs=runs)), tmp_path / "a.kmdesk")
    again = load_project(tmp_path / "a.kmdesk").contents.runs[0]
    assert np.array_equal(again.features.matrix, runs[0].features.matrix)
    placed = assign(again.model, Table.from_numbers(NAMES, new))
    expected = theirs.transform(pca.transform(scaler.transform(new))).min(axis=1)
    assert placed.distances == pytest.approx(expected)


def test_another_distance_is_refused(tmp_path, capsys):
    np.savetxt(tmp_path / "a.csv", rows(1), delimiter=",")
    assert kmdesk(["cluster", str(tmp_path / "a.csv"), "--components=90", "--metric=manhattan"])
    assert "needs the Euclidean distance" in capsys.readouterr().err


@pytest.mark.parametrize(("share", "taken"), [("87.5%", True), ("0.9", False), ("100", False)])
def test_any_percentage_is_taken(tmp_path, capsys, share, taken):
    np.savetxt(tmp_path / "a.csv", rows(1), delimiter=",")
    failed = kmdesk(["cluster", str(tmp_path / "a.csv"), "--components", share])
    assert bool(failed) != taken
    assert ("principal components" if taken else "a percentage") in capsys.readouterr().err


def test_a_medoid_is_written_with_its_own_values(tmp_path):
    np.savetxt(tmp_path / "a.csv", values := rows(1).round(3), "%.3f", delimiter=",")
    options = ["--components=80", "--algorithm=kmedoids", "--centers", str(tmp_path / "c.csv")]
    assert not kmdesk(["cluster", str(tmp_path / "a.csv"), *options])
    written = np.loadtxt(tmp_path / "c.csv", delimiter=",", skiprows=1)
    assert written[:, 3:] == pytest.approx(values[written[:, 2].astype(int) - 1])
