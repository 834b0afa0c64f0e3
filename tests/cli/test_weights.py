import json
import shlex
from pathlib import Path

import pytest

from kmdesk.cli.main import run
from kmdesk.model.output.repeat_command import repeat_command
from kmdesk.model.project.file import load_project

SURVEY = "x,y,survey_weight,n\n1,2,3,1\n3,1,1,2\n10,8,1,4\n14,9,0,1\n12,7,2,2\n"


@pytest.fixture
def kmdesk(tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("s.csv").write_text(SURVEY)

    def call(line, fails=False):
        assert bool(run(shlex.split(line))) == fails
        out, err = capsys.readouterr()
        return err if fails else json.loads(out)

    return call


def test_a_survey_weight_is_used_unasked_and_announced(kmdesk):
    found = kmdesk("cluster s.csv -k 2 --columns x,y --init 1,3 --json")
    assert (found["sizes"], found["weighted_sizes"]) == ([2, 3], [4, 3])
    assert found["weighted_shares"] == pytest.approx([4 / 7, 3 / 7])
    assert found["centers"][0] == pytest.approx([1.5, 1.75])
    assert found["center_rows"][0]["weighted_size"] == 4
    assert "Rows are weighted by survey_weight." in found["notes"]


@pytest.mark.parametrize(
    ("options", "weight", "columns"),
    [
        ("", "survey_weight", ["x", "y", "n"]),
        ("--weight n", "n", ["x", "y"]),
        ("--weight=", None, ["x", "y", "n"]),
        ("--columns x,survey_weight", None, ["x", "survey_weight"]),
    ],
)
def test_projects_and_the_repeat_command_keep_the_choice(kmdesk, options, weight, columns):
    first = kmdesk(f"cluster s.csv -k 2 --json --project p.kmdesk {options}")
    assert (first.get("weight"), first["columns"]) == (weight, columns)
    (saved,) = load_project(Path("p.kmdesk")).contents.runs
    command, advice = repeat_command(saved, "p", Path("s.csv"))
    assert not advice
    for line in (
        command.removeprefix("kmdesk"),
        "cluster p.kmdesk",
        "cluster s.csv --settings p.kmdesk",
    ):
        again = kmdesk(f"{line} --json")
        assert (again.get("weight"), again["cost"]) == (weight, first["cost"])


def test_new_rows_need_no_weight_but_a_new_run_does(kmdesk):
    kmdesk("cluster s.csv -k 2 --json --weight n --project p.kmdesk")
    Path("new.csv").write_text("x,y\n1,1\n12,8\n3,3\n")
    assert not run(["assign", "p.kmdesk", "new.csv", "-o", "placed.csv"])
    assert "lacks columns that the project uses: n" in kmdesk(
        "cluster new.csv --settings p.kmdesk", True
    )


def test_weights_that_cannot_be_used(kmdesk):
    assert "take it out of --columns" in kmdesk("cluster s.csv --weight n --columns x,n", True)
    Path("s.csv").write_text(SURVEY.replace("8,1,4", "8,1,-4"))
    assert "Row 3 has the weight -4 in n" in kmdesk("cluster s.csv --weight n", True)
