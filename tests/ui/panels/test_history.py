"""Runs and names are the user's work: nothing in the window loses them."""

import json

import numpy as np
import pytest
from PySide6.QtTest import QTest
from sklearn.metrics import adjusted_rand_score

from kmdesk.cli.main import run as kmdesk
from kmdesk.data.table.edits import ChangeColumns, DeleteRows, InsertRows, SetCells
from kmdesk.model.document import history
from kmdesk.ui.panels.history.runs import NAME, RESTORE
from tests.ui.driver import LEFT
from tests.ui.sheets import lines, press


@pytest.fixture
def analyst(user):
    """Has run three groups of ten rows, and named that of the first row."""
    rng = np.random.default_rng(0)
    points = np.repeat([[0, 0], [10, 0], [0, 12]], 10, axis=0) + rng.normal(size=(30, 2))
    rows = [f"{x:.2f},{y:.2f},note {n}" for n, (x, y) in enumerate(points)]
    user.open_text("\n".join(["x,y,note", *rows]))
    user.run()
    name(user, 0, "Low")
    return user


def name(user, row, text):
    legend = user.window.controls.summary.legend
    legend.editItem(legend.topLevelItem(user.document.runs[0].labels[row]), 0)
    QTest.keyClicks(user.window.focusWidget(), text)
    user.keys("Return")
    user.settle()


def named(user):
    """The exported rows whose cluster is called Low."""
    return [n for n, row in enumerate(user.export()) if row.get("cluster_name") == "Low"]


def set_k(user, k):
    user.type_into(user.window.controls.fields["k"], k)
    user.keys("Tab")


def edit(user, change):
    assert user.session.edit(change, "Edit")
    user.settle()


def item(user, number):
    runs = user.panel("history").runs
    order = [record.number for record in user.document.history.in_order[::-1]]
    return runs, runs.topLevelItem(order.index(number))


def restore(user, number):
    runs, line = item(user, number)
    spot = runs.visualRect(runs.indexFromItem(line, RESTORE)).center()
    QTest.mouseClick(runs.viewport(), LEFT, pos=spot)
    user.settle()


def undo(user):
    user.keys("Ctrl+Z", user.canvas)
    user.settle()


def save(user):
    path = user.answer_save("work.kmdesk")
    user.keys("Ctrl+S")
    user.settle()
    return path


def test_its_tab_appears_with_the_first_run(user):
    user.menu("example kmeans")
    assert not user.window.strip.tabs["history"].isVisible()
    user.run()
    assert user.window.strip.tabs["history"].isVisible()


def test_names_come_back_after_another_algorithm_or_k(analyst):
    for algorithm in ("kmedoids", "kmeans"):
        analyst.click(analyst.window.controls.algorithm.buttons[algorithm])
        analyst.run()
        assert named(analyst) == list(range(10))
    set_k(analyst, 12)
    analyst.run()
    assert named(analyst) == []
    edit(analyst, SetCells([29], {0: ["0.5"]}))
    set_k(analyst, 3)
    analyst.run()
    assert named(analyst) == list(range(10))


def test_runs_of_other_columns_and_rows_compare_on_those_they_share(analyst):
    first = analyst.document.runs[0].labels
    edit(analyst, ChangeColumns({1: {"used": False}}))
    edit(analyst, DeleteRows([0, 1]))
    edit(analyst, InsertRows([5], {0: ["4"], 1: ["4"]}))
    analyst.run()
    second = np.delete(analyst.document.runs[0].labels, 5)
    runs, line = item(analyst, 1)
    runs.setCurrentItem(line)
    press(analyst, analyst.panel("history").compare)
    panel = analyst.panel("compare")
    assert "of 28 rows" in panel.agreement.text()
    found = float(lines(panel.measures)["Agreement (adjusted Rand index)"][1])
    assert found == pytest.approx(adjusted_rand_score(first[2:], second), abs=5e-4)


def test_restore_brings_back_settings_columns_and_names_as_one_step(analyst):
    before = analyst.export()
    edit(analyst, ChangeColumns({0: {"log": True}, 1: {"used": False}}))
    set_k(analyst, 5)
    analyst.run()
    later = analyst.export()
    analyst.open(save(analyst))
    analyst.monkeypatch.setattr("kmdesk.engine.kernels.fit", None)
    restore(analyst, 1)
    assert analyst.export() == before
    assert analyst.document.undo_label == "Restore Run 1"
    undo(analyst)
    assert analyst.export() == later


def test_a_run_whose_rows_were_edited_is_run_again_with_its_own_names(analyst):
    edit(analyst, DeleteRows([0]))
    analyst.run()
    name(analyst, 0, "Other")
    restore(analyst, 1)
    assert named(analyst) == list(range(9))


def test_only_runs_that_are_neither_pinned_nor_named_are_dropped(analyst, monkeypatch):
    monkeypatch.setattr(history, "MOST_RUNS", 3)
    for k in range(12, 19):
        set_k(analyst, k)
        analyst.run()
        if k < 14:
            runs, line = item(analyst, k - 10)
            runs.setCurrentItem(line)
            analyst.keys("Space" if k == 12 else "F2", runs)
        if k == 13:
            QTest.keyClicks(analyst.window.focusWidget(), "Mine")
            analyst.keys("Return")
            analyst.settle()
    assert [record.model.k for record in analyst.document.history.in_order] == [
        3,
        12,
        13,
        16,
        17,
        18,
    ]
    runs, line = item(analyst, 3)
    assert line.text(NAME) == "Mine"
    runs.setCurrentItem(line)
    analyst.keys("Del", runs)
    assert not analyst.document.history.get(3)
    undo(analyst)
    assert analyst.document.history.get(3).title == "Mine"


def test_live_dragging_and_choosing_k_leave_one_run(analyst):
    analyst.session.set_live(True)
    x, y = analyst.document.table.to_numpy()[25]
    analyst.drag((x, y), *((x + step / 2, y) for step in range(1, 6)))
    analyst.settle()
    analyst.session.set_live(False)
    assert named(analyst) == list(range(10))
    panel = analyst.panel("choose_k")
    for k in (2, 4, 5):
        panel.show_k(k)
        analyst.settle()
    assert [(r.number, r.model.k) for r in analyst.document.history.in_order] == [(1, 3), (2, 5)]


@pytest.mark.parametrize("crash", [False, True])
def test_an_outdated_run_outlives_the_window(analyst, launch, crash):
    user = launch()
    user.open(save(analyst))
    edit(user, SetCells([29], {0: ["0.5"]}))
    if crash:
        user.shell.keeper.snapshot()
        user.settle()
        user.shell.keeper._slot.release()
        user = launch()
        press(user, user.bar.restore)
    else:
        user.open(save(user))
    assert not user.document.runs
    panel = user.panel("new_rows")
    press(user, panel.type)
    for method in ("centre", "vote"):
        press(user, panel.method.buttons[method])
        assert panel.assignment.columns()["cluster_name"].to_list() == ["Low"]
    user.run()
    assert named(user) == list(range(10))


def test_the_commands_use_an_outdated_run_and_keep_the_history(analyst, capfd):
    edit(analyst, DeleteRows([0]))
    project, source = str(save(analyst)), analyst.folder / "table.csv"
    for vote in ([], ["--neighbours=3"]):
        assert kmdesk(["assign", project, str(source), *vote]) == 0
        assert capfd.readouterr().out.count("Low") == 10
    assert kmdesk(["cluster", project, "-k", "12", "--project", project, "--json"]) == 0
    assert json.loads(capfd.readouterr().out)["k"] == 12
    assert kmdesk(["cluster", project, "-k", "3"]) == 0
    assert capfd.readouterr().out.count("Low") == 9
    assert kmdesk(["cluster", project, "-o", str(source)]) == 2
    assert "project was made from" in capfd.readouterr().err


def test_a_reopened_project_guards_its_source(analyst):
    source = analyst.folder / "table.csv"
    original = source.read_bytes()
    edit(analyst, DeleteRows([0]))
    analyst.run()
    analyst.open(save(analyst))
    analyst.answer, _ = "cancel", analyst.answer_save(source.name)
    analyst.keys("Ctrl+E")
    analyst.settle()
    assert "data was read from it" in analyst.questions[-1]
    assert source.read_bytes() == original


def test_undo_takes_back_a_typed_k_and_then_a_name_from_its_heirs(analyst):
    document = analyst.document
    set_k(analyst, 12)
    assert document.undo_label == "Set k to 12"
    undo(analyst)
    assert (document.settings.k, document.table.n_rows) == (3, 30)
    assert named(analyst) == list(range(10))
    analyst.click(analyst.window.controls.algorithm.buttons["kmedoids"])
    analyst.run()
    undo(analyst)
    undo(analyst)
    assert not any(record.model.names for record in document.history.records)
    analyst.keys("Ctrl+Y")
    analyst.settle()
    assert all(record.model.names for record in document.history.records)


@pytest.mark.parametrize("algorithm", ["kmeans", "kmedoids"])
def test_a_dragged_start_is_one_step_and_outlives_a_larger_k(analyst, algorithm):
    document = analyst.document
    analyst.click(analyst.window.controls.algorithm.buttons[algorithm])
    analyst.tool("start")
    for point in [(0, 0), (10, 0), (0, 12), (1, 11)]:
        before = document.settings
        analyst.drag((5, 5), (4, 6), point)
    undo(analyst)
    assert document.settings == before and before.given == 3
    analyst.tool("select")
    analyst.run()
    start = document.runs[0].steps[0].centers
    set_k(analyst, 12)
    analyst.run()
    assert document.runs[0].k == 12
    assert np.array_equal(document.runs[0].steps[0].centers[:3], start)


def test_other_columns_and_renaming_leave_the_result(analyst):
    document = analyst.document
    document.change(start_centers=((0, 0), (10, 0), (0, 12)), auto_scale="zscore")
    analyst.run()
    before, settings = analyst.export(), document.settings
    assert analyst.session.edit(SetCells([3], {2: ["edited"]}), "Paste", pasted=True)
    edit(analyst, ChangeColumns({0: {"name": "across"}}))
    before[3]["note"] = "edited"
    expected = [{"across": row.pop("x"), **row} for row in before]
    assert analyst.export() == expected and document.settings == settings
    analyst.open(save(analyst))
    assert analyst.export() == expected
    assert document.runs[0].features.names == ("across", "y")
