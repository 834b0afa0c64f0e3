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
