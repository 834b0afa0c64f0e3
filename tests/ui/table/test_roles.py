"""Rows that are left out, and ticks that follow the distance."""

from PySide6.QtCore import Qt

from tests.cli.test_roles import MIXED, TOTALLED


def test_a_total_is_announced_and_one_click_takes_it_back(user):
    user.open_text(TOTALLED)
    status, model = user.window.status, user.window.table.model
    assert "Row 1 is left out: a total" in user.notice
    assert "1 row left out" in status.counts.text()
    assert "a total of other rows" in model.index(0, 1).data(Qt.ItemDataRole.ToolTipRole)
    user.click(status.take_back)
    assert not user.document.table.left_out and not status.take_back.isVisible()
    user.keys("Ctrl+Z")
    assert user.document.table.left_out.rows.tolist() == [0]


def test_selected_rows_are_left_out_and_taken_back(user):
    user.open_text(MIXED)
    user.document.select([2, 5])
    user.menu("leave out")
    user.run()
    assert (user.document.runs[0].labels < 0).nonzero()[0].tolist() == [2, 5]
    user.document.select([5])
    user.menu("take back")
    assert user.document.table.left_out.rows.tolist() == [2]


def test_gower_ticks_the_categories_until_the_user_has_chosen(user):
    user.open_text(MIXED)
    document = user.document
    document.choose("algorithm", "kmedoids")
    document.choose("metric", "gower")
    assert document.table.used == [0, 1, 2]
    user.keys("Ctrl+Z")
    assert (document.table.used, document.settings.metric) == ([0], "euclidean")
    user.window.table.view.across.ticked.emit(1)
    document.choose("metric", "gower")
    assert document.table.used == [0, 1]
