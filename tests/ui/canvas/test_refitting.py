"""The plot is fitted anew when its axes come to mean something else, and only then."""

import numpy as np
import pytest

from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Table
from kmdesk.model.document import Contents, snapshot_of


def load(user, values):
    table = Table.from_numbers("abc"[: values.shape[1]], values)
    user.document.load(Contents(snapshot_of(table).changed(scale="none")))
    user.settle()


def change(user, **settings):
    columns = range(len(user.document.table.columns))
    user.document.edit(ChangeColumns(dict.fromkeys(columns, settings)), "change")
    user.settle()


def assert_fitted(user):
    cloud, fills = user.canvas.shown.cloud, []
    for values, (low, high) in zip((cloud.x, cloud.y), user.canvas.bounds(), strict=True):
        assert low <= np.nanmin(values) and np.nanmax(values) <= high
        fills.append((np.nanmax(values) - np.nanmin(values)) / (high - low))
    assert max(fills) > 0.8


@pytest.mark.parametrize("rows", [200, 40_000], ids=["at once", "on a worker"])
def test_a_logarithm_refits_the_components_and_so_does_its_undoing(user, rows):
    load(user, np.random.default_rng(0).lognormal(5, 1, (rows, 3)))
    change(user, log=True)
    assert_fitted(user)
    user.menu("undo")
    assert_fitted(user)


@pytest.mark.parametrize("width", [2, 3])
def test_a_missing_code_refits(user, width):
    values = np.random.default_rng(0).random((50, width))
    values[0] = -999
    load(user, values)
    change(user, missing=("-999",))
    assert_fitted(user)


def test_gowers_own_scale_refits(user):
    load(user, np.random.default_rng(0).lognormal(5, 1, (50, 3)))
    user.document.change(algorithm="kmedoids", metric="gower")
    user.settle()
    assert_fitted(user)


def test_drawing_and_dragging_leave_the_view_alone(user):
    load(user, np.array([[1.0, 1], [4, 5], [9, 9]]))
    change(user, log=True)
    bounds = user.canvas.bounds()
    user.tool("add")
    user.click_at(6, 3)
    user.drag((9, 9), (7, 7), (5, 6))
    assert user.document.table.n_rows == 4
    assert user.document.table["a"].numbers.max() < 7
    assert user.canvas.bounds() == bounds
