import logging
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer

from kmdesk.data.table.table import Table
from kmdesk.model.document import Contents, snapshot_of
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.ui.files.recovery import keeper
from kmdesk.ui.files.recovery.slots import Slot
from kmdesk.ui.shell import faults


@pytest.fixture
def snapshots(state_folder):
    return lambda: list(state_folder.glob("recovery/*/work.kmdesk"))


def points(name, n):
    return Project(Contents(snapshot_of(Table.from_numbers(["x", "y"], range(2 * n))), name))


def abandon(name, n):
    slot = Slot()
    slot.write(points(name, n))
    slot.release()
    return slot


@pytest.mark.parametrize("moment", ["edit", "save"])
def test_work_survives_a_kill(moment, launch, snapshots, tmp_path):
    path = tmp_path / "thesis.kmdesk"
    save_project(points("thesis", 3), path)
    original = path.read_bytes()
    command = [sys.executable, Path(__file__).with_name("doomed.py"), moment, path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "ready\n"
            assert launch().bar.isHidden()  # a living window's work is not on offer
        finally:
            process.kill()
    assert path.read_bytes() == original
    user = launch()
    assert "thesis" in user.bar.message.text()
    assert launch().bar.isHidden()  # nor is it offered twice
    user.click(user.bar.restore)
    user.settle()
    assert user.cells()[0] == ["7", "8"] and user.cells()[-1] == ["4", "5"]
    assert user.window.isWindowModified() and user.bar.isHidden() and len(snapshots()) == 1
    user.answer_save("rescued.kmdesk")
    user.menu("save")
    assert not snapshots()


def test_two_windows_keep_their_own_work_until_it_is_given_up(launch, snapshots, qtbot):
    def kept():
        return sorted(load_project(path).contents.snapshot.table.n_rows for path in snapshots())

    one, other = launch(), launch()
    one.click_at(1, 1)
    other.click_at(2, 2)
    qtbot.waitUntil(lambda: kept() == [1, 1])
    other.click_at(5, 5)
    qtbot.waitUntil(lambda: kept() == [1, 2])
    one.menu("quit")
    assert kept() == [2]
    other.answer = "cancel"
    other.menu("quit")
    assert kept() == [2]


def test_an_offer_outlasts_other_work_and_launches_until_it_is_discarded(launch, snapshots):
    abandon("first", 3)
    user = launch()
    user.menu("example kmeans")
    assert user.bar.isVisible()
    user.click(user.bar.later)
    user.menu("quit")
    user = launch()
    user.answer = "cancel"
    user.click(user.bar.discard)
    assert len(snapshots()) == 1
    user.answer = "discard"
    user.click(user.bar.discard)
    user.settle()
    assert user.bar.isHidden() and not snapshots()


def test_each_of_several_crashes_is_offered(launch, snapshots):
    abandon("first", 3)
    abandon("second", 5)
    user = launch()
    user.click(user.bar.restore)
    user.settle()
    assert user.document.name in ("first", "second") and len(snapshots()) == 2
    assert user.bar.isVisible() and user.document.name not in user.bar.message.text()


def test_a_damaged_snapshot_is_reported_and_kept(launch, snapshots):
    abandon("first", 3).path.write_bytes(b"")
    user = launch()
    user.click(user.bar.restore)
    user.settle()
    assert "work.kmdesk" in user.notice and len(snapshots()) == 1


def test_the_user_is_told_when_no_snapshot_can_be_written(launch, state_folder, qtbot):
    state_folder.parent.mkdir(exist_ok=True)
    state_folder.write_text("a file where the folder should be")
    user = launch()
    user.click_at(1, 1)
    qtbot.waitUntil(lambda: "not safe from a crash" in user.notice)


def test_an_unexpected_error_is_logged_shown_and_snapshotted(launch, snapshots, monkeypatch, qtbot):
    monkeypatch.setattr(keeper, "_SOON_MS", 600_000)
    monkeypatch.setattr(logging.getLogger("kmdesk"), "handlers", [])
    monkeypatch.setattr(logging.getLogger("kmdesk"), "propagate", False)
    faults.start_log()
    user = launch()
    monkeypatch.setattr(sys, "excepthook", user.shell.faults.report)
    user.click_at(1, 1)
    for _ in range(3):
        QTimer.singleShot(0, lambda: 1 / 0)
    qtbot.waitUntil(lambda: bool(snapshots()))
    assert "ZeroDivisionError" in user.notice
    user.menu("log")
    log = user.window.findChild(faults.LogDialog).text.toPlainText()
    assert log.count("Traceback") == 1 and "test_recovery.py" in log
    logging.getLogger("kmdesk").handlers[-1].close()
