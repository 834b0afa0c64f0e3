"""Column settings: the overview, the options, and what deserves a look."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from kmdesk.data.table.table import Kind
from kmdesk.ui.table.columns_dialog import ColumnsDialog
from kmdesk.ui.table.columns_dialog.overview import GAPS, PARTNERS, ROLE, VALUES
from tests.ui.driver import LEFT, NO_KEY


def view(user):
    user.settle()
    (dialog,) = (each for each in user.window.findChildren(ColumnsDialog) if each.isVisible())
    return dialog


def pick(dialog, index, keys=NO_KEY):
    area = dialog.list.visualItemRect(dialog.list.topLevelItem(index))
    QTest.mouseClick(dialog.list.viewport(), LEFT, keys, area.center())


def flawed():
    """A far income in row 7, inches beside centimetres, and row 2 again as row 41."""
    random = np.random.default_rng(1)
    cm, income = random.integers(1500, 1900, 40) / 10, random.integers(2000, 6000, 40)
    income[6] = 900_000
    lines = [f"{a},{a / 2.54:.1f},{b},7" for a, b in zip(cm, income, strict=True)]
    return "\n".join(["cm,inches,income,<b>site</b>", *lines, lines[1]])


def test_many_columns_change_at_once_and_each_change_is_undone(user):
    user.open_text("a,b,c,size\n5,2,3,small\n4,-1,6,large\n7,8,1,medium\n3,3,3,small\n")
    before = [repr(column) for column in user.document.table.columns]
    user.keys("Ctrl+K")
    dialog = view(user)
    form = dialog.form

    def tick(box):
        QTest.keyClick(box, Qt.Key.Key_Space)
        user.settle()

    pick(dialog, 0)
    pick(dialog, 1, Qt.KeyboardModifier.ShiftModifier)
    tick(form.boxes["log"])
    user.type_into(form.missing, "-1; 5")
    pick(dialog, 2)  # what was typed still goes to the columns that it was typed for
    user.settle()
    assert dialog.list.topLevelItem(1).text(GAPS) == "1\n25%"
    user.choose(form.kind, "identifier")
    pick(dialog, 3)
    tick(form.boxes["used"])
    tick(form.boxes["ordinal"])
    for button in (form.down, form.down):
        user.click(button)
    form.levels.setCurrentRow(0)
    user.click(form.down)
    a, b, c, size = user.document.table.columns
    assert (a.log, b.log, a.missing, b.missing) == (True, True, ("-1", "5"), ("-1", "5"))
    assert (c.kind, c.used, c.missing) == (Kind.IDENTIFIER, False, ())
    assert (size.used, size.ordinal, size.levels) == (True, True, ("small", "medium", "large"))
    for _ in range(8):
        user.click(dialog.undo)
    assert [repr(column) for column in user.document.table.columns] == before
    assert not dialog.undo.isEnabled()


def test_the_notice_leads_to_findings_that_are_mended_and_undone_one_by_one(user):
    user.open_text(flawed())
    assert user.notice.startswith("3 things deserve a look.")
    assert user.window.area.notice.second_button.text() == "Import settings…"
    user.click(user.window.area.notice.remedy_button)
    dialog = view(user)
    cm, _, income, site = map(dialog.list.topLevelItem, range(4))
    assert (cm.text(PARTNERS), site.text(ROLE)) == (
        "+1.00  inches",
        "number  ·  not used\nalways the same",
    )
    assert "900000" in income.text(VALUES)
    for left in (2, 1, 0):
        user.click(dialog.findings.lines[0].mends[0])
        user.settle()
        assert len(dialog.findings.lines) == left
    table = user.document.table
    assert (table.left_out.rows.tolist(), table.used) == ([6, 40], [0, 2])
    assert "900000" not in income.text(VALUES)
    user.click(dialog.undo)
    user.settle()
    assert (len(user.document.table.left_out), user.document.table.used) == (2, [0, 1, 2])
    assert "repeated by inches" in dialog.findings.lines[0].message.text()


def test_a_finding_shows_its_rows_or_its_columns(user):
    user.open_text(flawed())
    user.keys("Ctrl+K")
    dialog = view(user)
    far, repeats, twins = dialog.findings.lines
    user.click(twins.show_button)
    assert dialog.list.chosen() == [0, 1]
    user.click(repeats.show_button)
    assert [dialog.rows.verticalHeaderItem(line).text() for line in range(2)] == ["2", "41"]
    user.click(far.show_button)
    assert (dialog.rows.isVisible(), dialog.rows.item(0, 0).text()) == (True, "900000")
    user.click(dialog.select)
    assert user.document.selection.tolist() == [6]


def test_a_clean_table_has_no_notice_and_a_click_on_a_box_unticks(user):
    user.open_text("x,y\n1,5\n2,3\n8,9\n9,7\n")
    assert "look" not in user.notice
    user.menu("columns")
    user.click(user.window.controls.columns.details)
    dialog = view(user)
    assert dialog.findings.headline.text().startswith("Nothing stands out")
    area = dialog.list.visualItemRect(dialog.list.topLevelItem(1))
    QTest.mouseClick(dialog.list.viewport(), LEFT, NO_KEY, QPoint(13, area.center().y()))
    assert user.document.table.used == [0]


def test_the_columns_that_scaling_tames_say_so(user):
    random = np.random.default_rng(0)
    rows = zip(random.normal(40, 9, 300), random.lognormal(6, 1.5, 300), strict=True)
    user.open_text("age,spend\n" + "".join(f"{age:.0f},{spend:.2f}\n" for age, spend in rows))
    user.keys("Ctrl+K")
    lines = map(view(user).list.topLevelItem, range(2))
    assert ["tamed" in line.text(ROLE) for line in lines] == [False, True]
