"""The import dialog and the column settings."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from kmdesk.data.table.table import Kind
from kmdesk.ui.files.import_dialog import ImportDialog
from kmdesk.ui.table.columns_dialog import ColumnsDialog
from tests.ui.driver import LEFT, NO_KEY


@pytest.fixture
def importing(user):
    def start(content):
        path = user.folder / "table.csv"
        path.write_bytes(content)
        dialog, tables = ImportDialog(user.window, user.session, path), []
        dialog.imported.connect(tables.append)
        dialog.open()
        user.settle()
        return dialog, tables

    return start


def test_the_preview_follows_a_settled_decimal_mark(user, importing):
    dialog, tables = importing(b"n;v\na;1.234\nb;5.678\n")
    assert "1234" in dialog.notice.text()
    assert (dialog.separator.currentText(), dialog.sheet.isVisible()) == ("auto: semicolon", False)
    assert (dialog.focusWidget(), dialog.preview.cell(1, 1).text) == (dialog.decimal, "1234")
    user.choose(dialog.decimal, ".")
    user.settle()
    assert (dialog.preview.cell(1, 1).text, dialog.notice.text()) == ("1.234", "")
    user.click(dialog.open_button)
    user.settle()
    assert (tables[0]["v"].numbers.tolist(), tables[0].doubt) == ([1.234, 5.678], "")


def test_every_guess_can_be_overruled(user, importing):
    dialog, tables = importing("skip\nимя^v\nИван^7\nПётр^8\n".encode("cp1251"))
    user.choose(dialog.encoding, "utf-8")
    user.settle()
    assert "Line 2 is not utf-8" in dialog.notice.text()
    assert not dialog.open_button.isEnabled()
    user.choose(dialog.encoding, "cp1251")
    user.choose(dialog.separator, "other")
    user.type_into(dialog.character, "^")
    user.type_into(dialog.header_row, 2)
    user.type_into(dialog.missing, "8")
    user.settle()
    user.click(dialog.open_button)
    user.settle()
    assert (tables[0].names, tables[0]["v"].gaps().tolist()) == (["имя", "v"], [False, True])


def test_a_problem_beyond_the_preview_is_shown_before_opening(user, importing):
    dialog, tables = importing(b"a,b\n" + b"10,20\n" * 60_000 + b"1,2,3\n")
    user.click(dialog.open_button)
    user.settle()
    assert "Line 60002" in dialog.notice.text()
    assert not tables
    user.click(dialog.open_button)
    user.settle()
    assert tables[0].n_rows == 60_001


def test_many_columns_change_in_one_undoable_edit(user):
    user.open_text("a,b,c,size\n5,2,3,small\n4,-1,6,large\n7,8,1,medium\n3,3,3,small\n")
    before = user.document.table
    user.keys("Ctrl+K")
    dialog = user.window.findChild(ColumnsDialog)

    def pick(index, keys=NO_KEY):
        area = dialog.list.visualItemRect(dialog.list.topLevelItem(index))
        QTest.mouseClick(dialog.list.viewport(), LEFT, keys, area.center())

    def tick(box):
        QTest.keyClick(box, Qt.Key.Key_Space)
        user.settle()

    pick(0)
    pick(1, Qt.KeyboardModifier.ShiftModifier)
    user.type_into(dialog.missing, "-1; 5")
    tick(dialog.boxes["log"])
    assert dialog.list.topLevelItem(1).text(2) == "1"
    pick(2)
    user.choose(dialog.kind, "identifier")
    pick(3)
    tick(dialog.boxes["used"])
    tick(dialog.boxes["ordinal"])
    for button in (dialog.down, dialog.down):
        user.click(button)
    dialog.levels.setCurrentRow(0)
    user.click(dialog.down)
    assert user.document.table is before
    user.click(dialog.ok)
    a, b, c, size = user.document.table.columns
    assert (a.log, b.log, a.missing, b.missing) == (True, True, ("-1", "5"), ("-1", "5"))
    assert (c.kind, c.used) == (Kind.IDENTIFIER, False)
    assert (size.used, size.ordinal, size.levels) == (True, True, ("small", "medium", "large"))
    user.keys("Ctrl+Z")
    assert [repr(column) for column in user.document.table.columns] == [*map(repr, before.columns)]
