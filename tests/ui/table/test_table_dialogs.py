"""The import dialog."""

import pytest

from kmdesk.ui.files.import_dialog import ImportDialog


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
