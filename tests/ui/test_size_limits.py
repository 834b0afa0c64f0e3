"""Size limits and fixed centres, from the controls to the export."""

import json
from collections import Counter

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from kmdesk.cli.main import run as kmdesk
from kmdesk.data.read.reader import read_table
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.model.document import Contents, snapshot_of
from kmdesk.model.examples.exercises import examples
from kmdesk.model.explain.assignment import assign
from kmdesk.model.plot.size_limits import constraint_notes
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.model.run import compute
from kmdesk.model.steps.step import work_step

POINTS = "x,y\n0,0\n0,2\n2,0\n2,2\n4,1\n10,1\n"


def test_equal_sizes_mark_the_rows_that_they_move_and_say_what_they_cost(user):
    user.open_text(POINTS)
    controls = user.window.controls
    user.document.change(k=2, scale="none")
    user.click(controls.more_button)
    assert controls.fields["balance"].text() == "None" and controls.fields["size_in"].isHidden()
    user.type_into(controls.fields["balance"], 0)
    user.run()
    (run,) = user.document.runs
    assert Counter(row["cluster"] for row in user.export()) == {"1": 3, "2": 3}
    # Three corners of the square cost 16/3, and the fourth with the other two 106/3.
    assert run.result.cost == pytest.approx(122 / 3)
    farther = cdist(run.features.matrix, run.centers).argmin(axis=1) != run.labels
    scene = user.canvas.shown
    assert scene.cloud.displaced.tolist() == farther.tolist() and scene.regions is None
    assert "1 marked row" in " ".join(work_step(run, len(run.steps) - 1, True).lines)
    note = controls.summary.scores[0].note.text()
    assert "3 to 3 rows. They add 168% to the cost, which is 15.2 without them." in note
    assert "1 marked row is not" in note
    assert "New rows ignore the size limits." in assign(run.model, run.table).notes
    for key in ("steps", "clusters", "choose_k", "compare", "explain", "new_rows"):
        user.panel(key)
        assert user.notice in ("", "Saved out.csv.")
    user.type_into(controls.fields["balance"], "None")
    user.type_into(controls.fields["min_size"], 4)
    user.click(controls.run_button)
    user.settle()
    assert "2 × 4 = 8, but the rows number 6" in user.notice
    user.click(user.window.area.notice.remedy_button)
    user.settle()
    assert sorted(user.document.runs[0].sizes) == [1, 5]
    user.document.change(k=9, min_size=1.0)
    user.click(controls.run_button)
    user.settle()
    assert "k is 9" in user.notice and not user.window.area.notice.remedy_button.isVisible()
    user.document.change(algorithm="kmedians")
    assert controls.fields["min_size"].isHidden()


def test_a_fixed_centre_is_placed_by_a_click_and_outlasts_best(user):
    user.open_text(POINTS)
    controls = user.window.controls
    user.document.change(k=2, scale="none")
    user.click(controls.more_button)
    user.type_into(controls.fields["fixed"], 1)
    assert user.caption == "Click to place centre 1 of 1."
    user.click_at(8, 1)
    user.click(controls.mode.buttons["textbook"])
    user.click(controls.mode.buttons["best"])
    user.run()
    (run,) = user.document.runs
    (depot,) = run.settings.start_centers
    assert run.title == "k-means, Best, constrained"
    assert run.centers.tolist() == [list(depot), [1.6, 1]] and depot == pytest.approx((8, 1), 0.1)


def test_every_panel_bears_a_fixed_centre_that_no_row_joins(user):
    user.open_text(POINTS)
    user.document.change(k=3, scale="none", fixed=1, start_centers=((90.0, 90.0),))
    user.run()
    assert user.document.runs[0].sizes[0] == 0 and len(user.export()) == 6
    for key in ("steps", "clusters", "compare", "explain", "new_rows", "history"):
        user.panel(key)
        assert user.notice in ("", "Saved out.csv.")


def test_the_command_line_counts_weight_or_rows_and_saves_the_price(tmp_path, capfd):
    source, project = tmp_path / "in.csv", tmp_path / "out.kmdesk"
    source.write_text("x,w\n0,3\n1,1\n2,1\n9,1\n")
    table = ChangeColumns({1: {"weighs_rows": True, "used": False}}).apply(read_table(source))[0]
    save_project(Project(Contents(snapshot_of(table))), weighted := tmp_path / "in.kmdesk")
    command = ["cluster", str(weighted), "-k", "2", "--json", "--balance", "0"]
    assert kmdesk([*command, "--project", str(project)]) == 0
    said = capfd.readouterr()
    assert sorted(json.loads(said.out)["sizes"]) == [1, 3] and "a weight of 3 to 3" in said.err
    assert " ".join(constraint_notes(load_project(project).contents.runs[0])) in said.err
    assert kmdesk([*command, "--size-in", "rows"]) == 0
    assert json.loads(capfd.readouterr().out)["sizes"] == [2, 2]
    for wrong, why in (("--algorithm=kmedians", "not for kmedians"), ("--fixed=1", "0 are given")):
        assert kmdesk([*command, wrong]) and why in capfd.readouterr().err


def test_the_territories_are_equal_and_keep_their_depots():
    example = next(each for each in examples() if each.key == "territories")
    (run,) = compute(example.contents().snapshot)
    assert run.medoid_rows[:2].tolist() == [0, 1] and np.abs(run.sizes / 70 - 1).max() <= 0.05
