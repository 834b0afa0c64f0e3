"""An algorithm whose rows are not all with their nearest centre needs no code elsewhere."""

from dataclasses import replace

import numpy as np
import pytest

from kmdesk.data.table.table import Table
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.engine.algorithms.registry import ALGORITHMS
from kmdesk.engine.core.steps import Event, Reason, Step
from kmdesk.model.document import Contents, snapshot_of
from kmdesk.model.output.export import cluster_columns
from kmdesk.model.plot.frames import frame_at
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.model.run import compute
from kmdesk.model.settings import LINE_UPS, Settings
from kmdesk.model.steps.step import work_step

FIRST, LAST = np.array([0, 1, 0, 1], np.int32), np.array([0, 0, 1, 1], np.int32)


def halves(X, spec):
    centers = np.array([[0.0], [10.0]])
    yield Step(Event.START, 0, centers, centers)
    yield Step(Event.ASSIGN, 1, centers, centers, 85, 4, labels=FIRST)
    yield Step(Event.ASSIGN, 2, centers, centers, 65, 2, labels=LAST)
    yield Step(Event.STOP, 2, centers, centers, 65, labels=LAST, reason=Reason.UNCHANGED)
    return LAST


@pytest.mark.parametrize("saved", [False, True])
def test_playback_working_and_export_follow_the_steps_own_labels(monkeypatch, tmp_path, saved):
    algorithm = replace(KMEANS, steps=halves)
    monkeypatch.setitem(ALGORITHMS, "kmeans", algorithm)
    monkeypatch.setitem(LINE_UPS, "kmeans", (algorithm,))
    (run,) = compute(snapshot_of(Table.from_numbers("x", [0, 1, 2, 10]), Settings(k=2)))
    if saved:
        save_project(Project(Contents(run.snapshot, runs=(run,))), tmp_path / "own.kmdesk")
        (run,) = load_project(tmp_path / "own.kmdesk").contents.runs
    frame = frame_at(run, 2)
    assert (frame.previous.tolist(), frame.labels.tolist()) == (FIRST.tolist(), LAST.tolist())
    assert work_step(run, 1, True).lines[0] == "Cost = 0 + 81 + 4 + 0 = 85"
    assert cluster_columns([run])["distance"].to_list() == [0, 1, 8, 0]
