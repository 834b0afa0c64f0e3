"""Places and column weights in the window."""

import json
import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from kmdesk.model.explain.profiles import profile
from kmdesk.ui.plot.plot import Plot
from kmdesk.ui.table.columns_dialog import ColumnsDialog
from kmdesk.ui.table.columns_dialog.overview import ROLE
from tests.ui.driver import LEFT

SHOPS = """lat,lon,sales
59.5,179.5,310.5
60.5,-179.7,120.5
60.1,179.9,870.5
59.6,170.2,450.5
60.4,170.6,95.5
"""


def column_settings(user):
    user.open_text(SHOPS)
    user.keys("Ctrl+K")
    user.settle()
    return next(each for each in user.window.findChildren(ColumnsDialog) if each.isVisible())


def test_a_place_alone_is_a_map_in_true_proportion(user):
    dialog, document = column_settings(user), user.document
    assert not document.settings.on_globe
    QTest.mouseClick(dialog.form.to_globe, LEFT)
    user.settle()
    assert document.settings.on_globe and document.table.used == [0, 1]
    dialog.accept()
    document.change(k=2)
    user.run()
    plot = next(each for each in user.window.findChildren(Plot) if each.isVisible())
    view, scene = plot.screen_view(), plot.shown
    assert view.x_scale / view.y_scale == pytest.approx(math.cos(math.radians(60)), rel=0.01)
    assert np.ptp(scene.cloud.x) < 11 and np.ptp(scene.path[-1, :, 0]) < 11
    (run,) = document.runs
    lon = next(each for each in profile(run).columns if each.attribute.name == "lon")
    assert lon.values[run.labels[0]] == pytest.approx(179.9)
    document.undo()
    document.undo()
    assert not document.settings.on_globe and document.table.used == [0, 1, 2]


def test_many_columns_are_weighed_at_once_and_show_their_shares(user):
    dialog = column_settings(user)
    user.document.change(scale="zscore")
    dialog.list.choose([0, 1])
    for typed in ("2", "-1"):
        dialog.form.weight.selectAll()
        QTest.keyClicks(dialog.form.weight, typed)
        QTest.keyClick(dialog.form.weight, Qt.Key.Key_Return)
        user.settle()
    assert [column.column_weight for column in user.document.table.columns] == [2, 2, 1]
    assert dialog.notice.isVisible()
    for at, share in enumerate(("40%", "40%", "20%")):
        assert f"{share} of the distance" in dialog.list.topLevelItem(at).text(ROLE)


def test_the_window_exports_geojson(user):
    user.open_text(SHOPS)
    user.document.change(metric="haversine", k=2)
    user.run()
    path = user.answer_save("shops.geojson")
    user.menu("geojson")
    user.settle()
    points = json.loads(path.read_text("utf-8"))["features"]
    assert points[1]["geometry"] == {"type": "Point", "coordinates": [-179.7, 60.5]}
    assert points[1]["properties"]["cluster"] == points[0]["properties"]["cluster"]
