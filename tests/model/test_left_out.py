import io

import numpy as np
import pytest

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.edits import ChangeColumns, DeleteRows, InsertRows, LeaveOut
from kmdesk.data.table.left_out import Why
from kmdesk.errors import Refusal
from kmdesk.model.document import Contents, Document, snapshot_of
from kmdesk.model.output.export import export_rows
from kmdesk.model.plot.projection import View, project
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.model.run import compute

ROWS = ["1,2,a", "2,1,a", "9000,,odd", "8,9,b", "9,7,b", "2,3,a", "7,,b"]


def opened(rows=ROWS):
    document = Document()
    document.load(Contents(snapshot_of(read_text("\n".join(["x,y,sort", *rows])))))
    document.edit(ChangeColumns({2: {"used": True}}), "")
    document.change(k=2)
    return document


def reasons(document):
    return {row: why for row in range(20) if (why := document.table.left_out.why(row))}


@pytest.mark.parametrize("scale", ["auto", "zscore", "minmax", "robust"])
def test_a_row_that_is_left_out_counts_no_more_than_a_deleted_one(scale):
    document, without = opened(), opened(ROWS[:2] + ROWS[3:])
    document.edit(LeaveOut([2], Why.FAR), "")
    ours, theirs = (compute(d.snapshot().changed(scale=scale))[0] for d in (document, without))
    assert ours.features.recipe == theirs.features.recipe
    assert ours.labels.tolist() == np.insert(theirs.labels, 2, -1).tolist()
    assert ours.features.notes[0] == "Row 3 is left out: far from the other rows."
    assert ours.features.notes[1:] == theirs.features.notes
    assert np.nanmax(project(document.snapshot(), View("x", "y")).x) == 9
    export_rows([ours], exported := io.BytesIO())
    assert exported.getvalue().decode().splitlines()[3] == "9000,,odd,,"


def test_they_follow_inserts_and_deletes_and_their_undoing():
    document = opened()
    steps = [
        (LeaveOut([2, 5], Why.FAR), {2: Why.FAR, 5: Why.FAR}),
        (LeaveOut([0, 5]), {0: Why.USER, 2: Why.FAR, 5: Why.USER}),
        (InsertRows([1, 4]), {0: Why.USER, 3: Why.FAR, 7: Why.USER}),
        (DeleteRows([1, 3]), {0: Why.USER, 5: Why.USER}),
        (LeaveOut([0, 1], None), {5: Why.USER}),
    ]
    for edit, wanted in steps:
        document.edit(edit, "")
        assert reasons(document) == wanted
    for wanted in [{}, *(wanted for _, wanted in steps[:-1])][::-1]:
        document.undo()
        assert reasons(document) == wanted


def test_the_run_goes_stale_and_comes_back_with_undo():
    document = opened()
    document.finish(compute(document.snapshot()))
    document.edit(LeaveOut([2]), "")
    assert not document.runs
    document.undo()
    assert document.runs


def test_a_project_keeps_them(tmp_path):
    document = opened()
    document.edit(LeaveOut([2], Why.DUPLICATE), "")
    document.finish(compute(document.snapshot()))
    save_project(Project(document.contents()), tmp_path / "p.kmdesk")
    document.load(load_project(tmp_path / "p.kmdesk").contents)
    assert reasons(document) == {2: Why.DUPLICATE}
    assert document.runs[0].labels[2] == -1


def test_leaving_every_row_out_is_refused_at_the_run():
    document = opened()
    document.edit(LeaveOut(range(len(ROWS))), "")
    with pytest.raises(Refusal, match="Every row is left out"):
        compute(document.snapshot())
