import json

import numpy as np

from kmdesk.cli.main import run
from tests.engine.algorithms.kmeans.oracle import blobs


def cluster(X, folder, *arguments):
    path = folder / "rows.csv"
    np.savetxt(path, X, delimiter=",", header="x,y", comments="")
    return run(["cluster", str(path), "-k", "auto", "--json", *arguments])


def test_auto_uses_the_suggested_k_and_gives_its_reason(tmp_path, capfd):
    assert cluster(blobs(600, 2, 5)[0], tmp_path) == 0
    out, err = capfd.readouterr()
    assert (json.loads(out)["k"], json.loads(out)["clear_clusters"]) == (5, True)
    assert "Suggested: k = 5. The cost has an elbow" in err


def test_auto_says_when_there_are_no_clear_clusters(tmp_path, capfd):
    assert cluster(np.random.default_rng(0).random((600, 2)), tmp_path) == 0
    out, err = capfd.readouterr()
    assert json.loads(out)["clear_clusters"] is False
    assert "no clear clusters" in err


def test_auto_refuses_a_given_start(tmp_path, capfd):
    assert cluster(blobs(30, 2, 3)[0], tmp_path, "--init", "1,2") == 2
    assert "given start" in capfd.readouterr().err


def test_auto_gives_no_cluster_to_each_distinct_row(tmp_path, capfd):
    answers = [(1, 4), (4, 1), (2, 4), (5, 1), (1, 5), (4, 2), (2, 5), (5, 2)] * 5
    assert cluster(answers, tmp_path) == 0
    assert json.loads(capfd.readouterr().out)["sizes"] == [20, 20]


def test_a_far_row_is_named_and_can_be_left_out(tmp_path, capfd):
    X = np.vstack([blobs(24, 2, 2)[0], [[9000, 9000]]])
    assert cluster(X, tmp_path) == 0
    out, err = capfd.readouterr()
    assert json.loads(out)["far_rows"] == [25]
    assert "itself: row 25." in err and "--leave-out 25." in err
    assert cluster(X, tmp_path, "--leave-out", "25") == 0
    summary = json.loads(capfd.readouterr().out)
    assert (summary["sizes"], summary["far_rows"], summary["rows"]) == ([12, 12], [], 25)
    assert cluster(X, tmp_path, "--leave-out", "26") == 2
    assert "rows are 1 to 25" in capfd.readouterr().err
