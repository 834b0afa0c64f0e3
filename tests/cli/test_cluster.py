import csv
import io
import json
import subprocess
import sys
from importlib.resources import files

import pytest

from kmdesk.cli.main import run

EXAMPLES = files("kmdesk.resources") / "examples"
MEANS, MEDOIDS = str(EXAMPLES / "kmeans.csv"), str(EXAMPLES / "kmedoids.csv")


def summary(capfd, *arguments):
    assert run(["cluster", *arguments, "--json"]) == 0
    return json.loads(capfd.readouterr().out)


def test_the_default_finds_the_best_partition_of_the_exercise(capfd):
    result = summary(capfd, MEANS, "-k", "2", "--scale", "none")
    assert result["cost"] == pytest.approx(5.682857)
    assert sorted(result["sizes"]) == [3, 7]
    assert result["columns"] == ["A1", "A2"]


@pytest.mark.parametrize("start", ["10,3", "6.2,3.4;5.8,2.7"])
def test_a_given_start_runs_the_textbook_method(capfd, start):
    result = summary(capfd, MEANS, "--init", start, "--scale", "none")
    assert (result["method"], result["iterations"]) == ("lloyd", 4)
    assert result["cost"] == pytest.approx(5.984167)


def test_the_table_goes_to_stdout_and_notes_to_stderr(capfd):
    assert run(["cluster", MEDOIDS, "-k", "2", "--metric", "manhattan"]) == 0
    out, err = capfd.readouterr()
    rows = list(csv.DictReader(io.StringIO(out)))
    assert list(rows[0]) == ["name", "x", "y", "cluster", "distance", "is_medoid"]
    assert sum(float(row["distance"]) for row in rows) == 18
    assert rows[7]["is_medoid"] == "1"
    assert "cost 18" in err


def test_centres_are_in_the_users_units_and_dialect(tmp_path):
    source, centres = tmp_path / "in.csv", tmp_path / "centres.csv"
    source.write_text("size;cost\n1,5;1000\n2,5;1100\n8,5;9000\n9;9100\n")
    assert run(["cluster", str(source), "--init", "1,3", "--centers", str(centres)]) == 0
    lines = centres.read_text("utf-8-sig").split()
    assert lines == ["cluster;size_2;size;cost", "1;2;2;1050", "2;2;8,75;9050"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k", "11"], "10"),
        (["-k", "0"], "k"),
        (["-k", "three"], "three"),
        (["--columns", "A1,A9"], "A9"),
        (
            ["--algorithm", "kmeans", "--metric", "manhattan"],
            "not for kmeans. Use --algorithm kmedoids",
        ),
        (["--algorithm", "kmedoids", "--method", "lloyd"], "lloyd"),
        (["--p", "0.5"], "p"),
        (["--init", "1,99"], "row 99"),
        (["--init", "1,2,3", "-k", "2"], "k is 2"),
        (["--init", "1,2,3;4,5,6"], "A1, A2"),
        (["--init", "somewhere"], "somewhere"),
    ],
)
def test_a_refusal_is_one_line_and_status_2(capfd, arguments, cause):
    assert run(["cluster", MEANS, *arguments]) == 2
    out, err = capfd.readouterr()
    assert not out
    assert err.count("\n") == 1
    assert cause in err


@pytest.mark.parametrize(
    ("module", "spared"),
    [("cli.prepare", "kmdesk.model.project.file"), ("ui.app", "kmdesk.data.read.guess")],
)
def test_starting_loads_only_what_it_uses(module, spared):
    code = f"import sys, kmdesk.{module}; assert {spared!r} not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)


def test_the_command_line_loads_no_qt_and_the_window_no_numba():
    code = (
        "import sys; from kmdesk.cli.main import run; run(['inspect', sys.argv[1]]);"
        "assert 'PySide6' not in sys.modules;"
        "import kmdesk.ui.app; assert 'numba' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code, MEANS], check=True, capture_output=True)
