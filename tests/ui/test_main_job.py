import math

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.driver import LEFT

GROUPS = [
    [(1, 1), (1.6, 1.2), (1.2, 1.8)],
    [(8, 2), (8.6, 2.2), (8.2, 2.8)],
    [(4, 8), (4.6, 8.2), (4.2, 8.8)],
]


def click_groups(user):
    for group in GROUPS:
        for point in group:
            user.click_at(*point)


@pytest.mark.parametrize("algorithm", ["kmeans", "kmedoids"])
def test_click_points_run_and_export(user, algorithm):
    view = user.canvas.bounds()
    click_groups(user)
    assert user.canvas.bounds() == view
    user.click(user.window.controls.algorithm.buttons[algorithm])
    user.keys("Ctrl+R")
    user.settle()
    assert user.session.playback.playing  # the export does not wait for the animation
    rows = user.export()

    points = [(float(row["x"]), float(row["y"])) for row in rows]
    for point, clicked in zip(points, (p for group in GROUPS for p in group), strict=True):
        assert point == pytest.approx(clicked, abs=0.05)
    assert max(len(row[name].partition(".")[2]) for row in rows for name in "xy") <= 2
    clusters = [{row["cluster"] for row in rows[i : i + 3]} for i in (0, 3, 6)]
    assert sorted(map(sorted, clusters)) == [["1"], ["2"], ["3"]]
    for i, row in enumerate(rows):
        mates = range(i - i % 3, i - i % 3 + 3)
        if algorithm == "kmeans":
            centre = [sum(points[m][axis] for m in mates) / 3 for axis in (0, 1)]
        else:
            (centre,) = [points[m] for m in mates if rows[m]["is_medoid"] == "1"]
        assert float(row["distance"]) == pytest.approx(math.dist(points[i], centre))


def test_an_edit_makes_the_result_stale_and_undo_brings_it_back(user):
    click_groups(user)
    user.run()
    before = user.export()
    user.click_at(6, 5)
    assert "Out of date" in user.caption
    assert user.canvas.shown.cloud.stale
    assert user.export() is None
    assert "out of date" in user.notice
    user.keys("Ctrl+Z")
    assert user.export() == before


def test_other_settings_make_the_result_stale_and_the_remedy_runs_and_exports(user):
    click_groups(user)
    user.run()
    user.type_into(user.window.controls.fields["k"], 2)
    assert user.export() is None
    user.click(user.window.area.notice.remedy_button)
    user.settle()
    assert {line.split(",")[2] for line in (user.folder / "out.csv").read_text().split()[1:]} == {
        "1",
        "2",
    }


def test_a_failed_export_says_why(user):
    click_groups(user)
    user.run()
    assert user.export("absent/out.csv") is None
    assert "out.csv" in user.notice


def test_the_whole_job_by_keyboard(user):
    user.open_text("a,b,c\n1,1,5\n1,2,90\n9,9,7\n9,8,95\n")
    controls = user.window.controls
    user.keys("Down", controls.fields["k"])
    user.keys("Tab")
    assert controls.columns.hasFocus()
    user.keys("Space")
    for key in (Qt.Key.Key_End, Qt.Key.Key_Space):
        QTest.keyClick(controls.columns.list, key)
    controls.columns.popup.close()
    user.keys("Ctrl+R")
    user.settle()
    clusters = [row["cluster"] for row in user.export()]
    assert clusters[0] == clusters[1] != clusters[2] == clusters[3]


def test_ticks_decide_the_scaling_and_the_view(user):
    user.open_text("age,income,score\n20,10000,1\n30,90000,12\n40,50000,25\n50,20000,30\n")
    controls, area = user.window.controls, user.window.area
    assert user.session.tool == "select"
    assert controls.fields["scale"].currentText() == "Auto: z-score"
    assert area.x_choice.currentText().startswith("Component 1")
    user.click(controls.columns)
    listed = controls.columns.list
    QTest.mouseClick(listed.viewport(), LEFT, pos=listed.visualItemRect(listed.item(1)).center())
    controls.columns.popup.close()
    assert controls.fields["scale"].currentText() == "Auto: none"
    assert (area.x_choice.value(), area.y_choice.value()) == ("age", "score")
    user.keys("Ctrl+Z")
    assert controls.fields["scale"].currentText() == "Auto: z-score"


def test_a_dropped_file_opens(user):
    path = user.folder / "dropped.csv"
    path.write_text("a,b\n1,2\n3,5\n")
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    middle = user.canvas.mapTo(user.window, user.canvas.rect().center())
    how = (Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    for event in (QDragEnterEvent(QPointF(middle), *how), QDropEvent(QPointF(middle), *how)):
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()
    assert user.cells() == [["1", "2"], ["3", "5"]]


@pytest.mark.parametrize(
    ("points", "message"),
    [([], "no rows"), ([(1, 1), (5, 5)], "2"), ([(1, 1), (1, 1), (1, 1), (5, 5)], "distinct")],
)
def test_too_few_points_get_a_message(user, points, message):
    for point in points:
        user.click_at(*point)
    user.run()
    assert not user.document.runs
    assert message in user.notice


@pytest.mark.parametrize("algorithm", ["kmeans", "kmedoids"])
@pytest.mark.parametrize(
    "text",
    [
        "v\n1\n2\n3\n11\n12\n13\n",
        "v,same\n1,7\n2,7\n3,7\n11,7\n12,7\n13,7\n",
        "v,w\n" + "".join(f"{1e9 + x},{1e9 + x}\n" for x in (0, 0.1, 0.2, 1, 1.1, 1.2)),
        "v,w,z\n1,1,1\n2,,2\n3,2,1\n11,n/a,12\n12,12,11\n13,11,13\n",
    ],
    ids=["one column", "constant column", "near 1e9", "blank and text"],
)
def test_awkward_tables_cluster_and_draw(user, algorithm, text):
    user.open_text(text)
    user.type_into(user.window.controls.fields["k"], 2)
    user.click(user.window.controls.algorithm.buttons[algorithm])
    user.run()
    clusters = [row["cluster"] for row in user.export()]
    assert len(set(clusters[:3])) == len(set(clusters[3:])) == 1
    assert clusters[0] != clusters[3]
    user.canvas.grab()
    assert user.canvas.points.markers.size == 6


def test_a_cell_still_being_typed_counts_for_export_and_run(user):
    click_groups(user)
    user.run()
    view = user.window.table.view

    def start_typing(digit):
        view.go(0, 0)
        view.setFocus()
        QTest.keyClicks(view, digit)

    start_typing("2")
    assert user.export() is None
    start_typing("3")
    user.keys("Ctrl+R")
    user.settle()
    assert user.export()[0]["x"] == "3"
