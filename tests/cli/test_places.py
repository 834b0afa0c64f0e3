"""Places and column weights, from the command line, against calculations by hand."""

import csv
import json
import shlex

import numpy as np
import pytest

import kmdesk
from kmdesk import engine
from kmdesk.cli.main import run as command_line
from kmdesk.data.read.reader import read_text
from kmdesk.data.table.places import find_place
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.engine.algorithms.kmedoids import KMEDOIDS
from kmdesk.engine.core.metrics import GLOBE
from kmdesk.engine.core.spec import Spec
from kmdesk.model.output.repeat_command import repeat_command
from kmdesk.model.project.file import load_project
from kmdesk.model.review.shares import distance_shares


def km(one, other):
    (a, b), (c, d) = np.radians(one).T, np.radians(other).T
    h = np.sin((a - c) / 2) ** 2 + np.cos(a) * np.cos(c) * np.sin((b - d) / 2) ** 2
    return 2 * 6371.0088 * np.arcsin(np.sqrt(h))


def anywhere(n):
    rng = np.random.default_rng(1)
    return np.column_stack(
        [np.degrees(np.arcsin(rng.uniform(-1, 1, n))), rng.uniform(-180, 180, n)]
    )


def written(path, names, rows):
    with path.open("w", newline="", encoding="utf-8") as stream:
        csv.writer(stream).writerows([names, *rows])
    return path


@pytest.fixture
def cluster(capsys):
    def run(*words):
        capsys.readouterr()
        code = command_line(["cluster", *map(str, words), "--json"])
        printed = capsys.readouterr()
        return printed.err if code else json.loads(printed.out)

    return run


@pytest.fixture
def islands(tmp_path):
    """One group astride the date line and one beside it; longitude comes first."""
    places = np.random.default_rng(0).normal([-17, 180], 0.4, (60, 2))
    places[30:, 1] -= 8
    places[:, 1] = (places[:, 1] + 180) % 360 - 180
    return written(tmp_path / "islands.csv", ["Kinh độ", "Vĩ độ"], places[:, ::-1]), places


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("lat,lng\n1.5,2.5\n3.5,4.5", (0, 1)),
        ("pickupLon,dropLat,pickupLat\n1.5,2.5,3.5\n3.5,4.5,1.5", (2, 0)),
        ("vi_do,kinh_do\n10.5,106.5\n11.5,107.5", (0, 1)),
        ("lat,lon\n100.5,2.5\n3.5,4.5", None),
        ("plate,along\n1.5,2.5\n3.5,4.5", None),
    ],
)
def test_places_are_known_by_name_and_range(text, found):
    assert find_place(read_text(text)) == found


def test_medoids_anywhere_on_the_globe_cost_their_km():
    X = anywhere(300)
    for k in (1, 4):
        found = kmdesk.kmedoids(X, k, metric="haversine")
        each = np.array([km(X, X[row]) for row in found.medoids])
        assert found.cost == pytest.approx(each.min(axis=0).sum(), rel=1e-10)
    with pytest.raises(ValueError, match="latitude"):
        kmdesk.kmedoids(X[:, ::-1], 2, metric="haversine")


def test_means_of_wide_clusters_are_nearest_to_their_rows(tmp_path, cluster):
    X = anywhere(1500)
    found = cluster(written(tmp_path / "world.csv", ["lat", "lon"], X), "-k", 5)
    each = np.array([km(X, center) for center in np.array(found["centers"])])
    assert found["sizes"] == np.bincount(each.argmin(axis=0)).tolist()
    assert found["cost"] == pytest.approx((each.min(axis=0) ** 2).sum())


@pytest.mark.parametrize("algorithm", ["kmeans", "kmedoids"])
def test_a_cluster_lies_across_the_date_line(tmp_path, islands, cluster, algorithm):
    (path, places), out = islands, tmp_path / "out.geojson"
    found = cluster(path, "-k", 2, "--algorithm", algorithm, "-o", out)
    points = json.loads(out.read_text("utf-8"))["features"]
    np.testing.assert_allclose([p["geometry"]["coordinates"] for p in points], places[:, ::-1])
    labels = np.array([p["properties"]["cluster"] - 1 for p in points])
    assert set(labels[:30]) == {labels[0]} != set(labels[30:]) == {labels[30]}
    distances = km(places, np.array(found["centers"])[labels])
    np.testing.assert_allclose([p["properties"]["distance"] for p in points], distances, atol=1e-6)
    first = found["center_rows"][labels[0]]
    assert first["greatest_km"] == pytest.approx(distances[:30].max()) and first["mean_km"] < 100
    assert first["mean_km"] == pytest.approx(distances[:30].mean())


def test_a_declared_place_stands_alone_and_a_gap_is_not_filled(tmp_path, cluster):
    rows = [[10.5, 20.5, 7.5], [10.6, 20.1, 900], [11.5, "", 3], [30.5, 40.5, 4], [30.1, 40.9, 8]]
    path, out = written(tmp_path / "t.csv", ["a", "b", "c"], rows), tmp_path / "out.geojson"
    assert "needs a latitude" in cluster(path, "-o", out)
    assert "Row 2 of c" in cluster(path, "--place", "a,c")
    found = cluster(path, "-k", 2, "--place", "a,b", "-o", out)
    assert (found["columns"], found["sizes"], found["metric"]) == (["a", "b"], [2, 2], "haversine")
    assert json.loads(out.read_text())["features"][2]["geometry"] is None


@pytest.mark.parametrize(
    "metric", ["euclidean", "manhattan", "minkowski", "cosine", "gower", "jaccard"]
)
def test_a_whole_weight_is_that_many_copies_of_the_column(tmp_path, cluster, metric):
    rng = np.random.default_rng(2)
    X = rng.integers(2, size=(40, 4)) if metric == "jaccard" else rng.normal(size=(40, 4))
    rows = X.tolist()
    if metric != "jaccard":
        rows = [[a, b, "xyz"[int(abs(c) * 9) % 3], d] for a, b, c, d in rows]
        rows[3][0] = ""
    common = ["-k", 3, "--metric", metric, "--algorithm", "kmedoids", "--scale", "zscore"]
    common += ["--p", 3] * (metric == "minkowski") + ["--method", "pam"]
    path, project = written(tmp_path / "t.csv", "abcd", rows), tmp_path / "t.kmdesk"
    copies = written(tmp_path / "u.csv", "abcdefg", [[*r, r[0], r[0], r[2]] for r in rows])
    weights = ["--column-weight", "a=3", "--column-weight", "c=2", "--project", project]
    found = cluster(path, *common, *weights, "--columns", "a,b,c,d")
    expected = cluster(copies, *common, "--columns", "a,b,c,d,e,f,g")
    assert found["cost"] == pytest.approx(expected["cost"])
    run = load_project(project).contents.runs[0]
    placed = run.model.nearest(run.model.recipe.apply(run.table).matrix)[1]
    assert placed.sum() == pytest.approx(expected["cost"])


def test_shares_follow_the_weights_and_the_command_repeats_them(
    tmp_path, islands, cluster, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    path = written(tmp_path / "t.csv", "abc", np.random.default_rng(3).normal(size=(50, 3)))
    project = tmp_path / "p.kmdesk"
    rows = np.column_stack([islands[1], np.linspace(1, 9, 60)])
    shops = written(tmp_path / "shops.csv", ["lat", "lon", "sales"], rows)
    assert "from 0.001" in cluster(path, "--column-weight", "a=0")
    for words in (
        [islands[0]],
        [islands[0], "--algorithm", "kmedians"],
        [shops, "--weight", "sales"],
        [islands[0], "--metric", "euclidean"],
        [path, "--scale", "zscore", "--column-weight", "a,b=2"],
    ):
        found = cluster(*words, "--project", project)
        run = load_project(project).contents.runs[0]
        command, advice = repeat_command(run, "p", words[0])
        assert not advice and cluster(*shlex.split(command)[2:])["cost"] == found["cost"]
    assert distance_shares(run.features, run.metric) == pytest.approx({0: 0.4, 1: 0.4, 2: 0.2})


def test_under_chebyshev_a_weight_multiplies_the_difference(tmp_path, cluster):
    X = np.random.default_rng(4).normal(size=(30, 2))
    options = ["--metric", "chebyshev", "--scale", "none", "--column-weight", "a=2.5"]
    found = cluster(written(tmp_path / "t.csv", "ab", X), *options)
    apart = np.abs(X[:, None] - X[np.array(found["medoids"]) - 1]) * [2.5, 1]
    assert found["cost"] == pytest.approx(apart.max(axis=2).min(axis=1).sum())


@pytest.mark.parametrize("algorithm", [KMEANS, KMEDOIDS], ids=lambda each: each.name)
def test_a_fixed_depot_stays_on_the_globe(algorithm):
    X = anywhere(200)
    fixed = np.array([7]) if algorithm.centre.is_row else X[[7]]
    found = engine.fit(X, Spec(algorithm, 3, metric=GLOBE, fixed=fixed))
    np.testing.assert_allclose(found.centers[0], X[7])
    assert found.labels.tolist() == np.argmin([km(X, c) for c in found.centers], axis=0).tolist()
