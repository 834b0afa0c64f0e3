from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.edits import ChangeColumns, DeleteRows, InsertRows, SetCells
from kmdesk.data.table.table import Table
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.errors import Refusal
from kmdesk.model.document import Contents, Document, snapshot_of
from kmdesk.model.examples.shapes import generate, shape_names
from kmdesk.model.plot.frames import frame_at
from kmdesk.model.plot.projection import PCA, project
from kmdesk.model.run import compute


@pytest.fixture
def document():
    document = Document()
    document.load(Contents(snapshot_of(read_text("x,y\n0,0\n1,1\n0,1\n9,9\n8,9\n9,8\n"))))
    document.change(k=2)
    return document


def run(document):
    document.finish(compute(document.snapshot()))
    return document.runs[0]


def test_a_result_for_an_older_table_is_dropped(document):
    runs = compute(document.snapshot())
    document.edit(SetCells([0], {0: ["2"]}), "edit")
    document.finish(runs)
    assert document.runs == ()


def test_selection_start_and_old_labels_follow_their_rows(document):
    document.change(start_rows=(1, 4))
    labels = run(document).labels
    document.select([2, 5])
    document.edit(DeleteRows([0]), "delete")
    document.edit(InsertRows([2], {0: ["5"], 1: ["5"]}), "insert")
    assert document.selection.tolist() == [1, 5]
    assert document.settings.start_rows == (0, 4)
    assert document.last_labels(0).tolist() == [*labels[1:3], -1, *labels[3:]]


def test_undo_restores_a_start_whose_row_was_deleted(document):
    document.change(start_rows=(1, 4))
    result = run(document)
    document.edit(DeleteRows([4]), "delete")
    assert not document.settings.given
    document.undo()
    assert document.runs == (result,)


def test_scaling_is_decided_on_paste_but_never_while_drawing(document):
    document.edit(InsertRows([6], {0: ["900"], 1: ["1"]}), "draw")
    assert document.settings.scaling == "none"
    document.edit(InsertRows([7], {0: ["800"], 1: ["1"]}), "paste", pasted=True)
    assert document.settings.scaling == "zscore"


def test_a_refused_edit_changes_nothing(document):
    with pytest.raises(Refusal):
        document.edit(ChangeColumns({0: {"name": "y"}}), "rename")
    assert document.undo_label == "Set k to 2"
    assert not document.modified


def test_a_name_passes_to_the_same_rows_in_the_next_run(document):
    first = run(document)
    document.name_cluster(first, int(first.labels[0]), "near")
    document.change(start_rows=(4, 1) if first.labels[0] == 0 else (1, 4))
    second = run(document)
    assert second.labels[0] != first.labels[0]
    assert second.names == {second.labels[0]: "near"}


@pytest.mark.parametrize("shape", shape_names())
def test_each_steps_labels_are_the_nearest_centres_in_both_matched_runs(shape):
    points = generate(shape, 120, 4, seed=1)
    snapshot = snapshot_of(Table.from_numbers("xy", points))
    for each in compute(snapshot.changed(algorithm="both", k=4, scale="none")):
        frame = None
        for index, step in enumerate(each.steps[1:], 1):
            frame = frame_at(each, index, frame)
            distances = np.linalg.norm(points[:, None] - step.assigned_against, axis=2)
            assert distances[np.arange(120), frame.labels] == pytest.approx(distances.min(axis=1))
            if frame.previous is not None:
                assert (frame.previous != frame.labels).sum() == step.changed
        assert np.array_equal(frame.labels, each.labels)


@pytest.mark.parametrize("shape", [(200, 5), (6, 40)])
def test_the_components_are_scikit_learns(shape):
    from sklearn.decomposition import PCA as Reference

    points = np.random.default_rng(0).normal(size=shape) * np.linspace(1, 2, shape[1]) + 1e6
    table = Table.from_numbers([f"c{i}" for i in range(shape[1])], points)
    projection = project(snapshot_of(table).changed(scale="none"), PCA)
    reference = Reference(2, svd_solver="full").fit(points - 1e6)
    assert projection.components.explained == pytest.approx(reference.explained_variance_ratio_)
    placed = np.column_stack([projection.x, projection.y])
    assert abs(placed) == pytest.approx(abs(reference.transform(points - 1e6)), abs=1e-6)


def test_jobs_that_ask_at_once_share_one_feature_matrix():
    snapshot = snapshot_of(Table.from_numbers("xy", generate("blobs", 100_000, 3, seed=0)))
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(snapshot.features, [KMEANS] * 4))
    assert all(each is found[0] for each in found)
