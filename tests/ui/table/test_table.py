"""The data table, worked like a spreadsheet."""

import os
import random

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from kmdesk.data.table.table import Kind
from kmdesk.ui.session import editor
from kmdesk.ui.table import commands, model
from tests.ui.driver import LEFT, NO_KEY

SHIFT, CTRL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier
PEOPLE = "name,a,b\nx10,1,1\nÁnh,9,9\nx2,2,1.5\nBo,10,8\nCy,1.5,\nDi,8,9\n"


class Sheet:
    def __init__(self, user):
        self.user, self.pane, self.view = user, user.window.table, user.window.table.view
        self.model = self.pane.model

    def at(self, line, column):
        index = self.model.index(line, column)
        self.view.scrollTo(index)
        return self.view.visualRect(index).center()

    def click(self, line, column, keys=NO_KEY):
        QTest.mouseClick(self.view.viewport(), LEFT, keys, self.at(line, column))

    def drag(self, start, end):
        QTest.mousePress(self.view.viewport(), LEFT, NO_KEY, self.at(*start))
        QTest.mouseMove(self.view.viewport(), self.at(*end))
        QTest.mouseRelease(self.view.viewport(), LEFT, NO_KEY, self.at(*end))

    def click_row(self, line, keys=NO_KEY):
        QTest.mouseClick(self.view.down.viewport(), LEFT, keys, QPoint(9, self.at(line, 0).y()))

    def click_header(self, column, keys=NO_KEY):
        QTest.mouseClick(self.view.across.viewport(), LEFT, keys, QPoint(self.at(0, column).x(), 8))
        self.user.settle()

    def type(self, text):
        for character in text:
            key = {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(character, character)
            QTest.keyClick(QApplication.focusWidget(), key)

    def keys(self, *sequences):
        for sequence in sequences:
            self.user.keys(sequence)
            self.user.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.keys("Ctrl+V")

    def shown(self, column):
        return [self.model.index(line, column).data() for line in range(self.model.lines)]

    def selected(self):
        return self.user.document.selection.tolist()


@pytest.fixture
def sheet(user):
    user.open_text(PEOPLE)
    user.document.change(k=2)
    return Sheet(user)


def test_a_table_is_typed_from_nothing(user):
    sheet = Sheet(user)
    sheet.click(0, 0)
    sheet.type("2\t10\n2,5\t5\t8\t4\n")
    assert user.cells() == [["2", "10"], ["2.5", "5"], ["8", "4"]]
    assert sheet.view.cursor_cell == (3, 0)


def test_typing_replaces_f2_amends_and_escape_abandons(sheet, user):
    before = user.cells()
    sheet.click(1, 1)
    sheet.type("7\n")
    sheet.keys("F2", "End")
    sheet.type("5")
    sheet.keys("Down")
    sheet.type("99")
    sheet.keys("Esc")
    assert sheet.shown(1) == ["1", "7", "25", "10", "1.5", "8"]
    sheet.keys("Ctrl+Z", "Ctrl+Z")
    assert user.cells() == before


def test_run_sees_the_cell_being_typed(sheet, user):
    sheet.click(0, 1)
    sheet.type("3")
    sheet.keys("Ctrl+R")
    assert user.session.runs[0].table.cell(0, 1) == "3"


def test_strays_and_gaps_say_what_they_are(sheet):
    sheet.click(0, 1)
    sheet.type("oops\n")
    hints = [sheet.model.index(*at).data(Qt.ItemDataRole.ToolTipRole) for at in ((0, 1), (4, 2))]
    assert "not a number" in hints[0]
    assert "gap" in hints[1]


def test_one_selection_is_shared_with_the_canvas(sheet, user):
    sheet.click(1, 0)
    sheet.keys("Shift+Down")
    sheet.click(4, 0, CTRL)
    assert sheet.selected() == [1, 2, 4]
    user.click_at(10, 8)
    assert [line for line in range(7) if sheet.view.selection.has_line(line)] == [3]
    sheet.click(0, 0)
    sheet.keys("Ctrl+A")
    assert len(sheet.selected()) == 6


@pytest.mark.parametrize("on_a_worker", [False, True])
def test_blocks_go_to_and_from_the_clipboard(sheet, user, monkeypatch, on_a_worker):
    if on_a_worker:
        monkeypatch.setattr(editor, "QUICK_EDIT", 1)
        monkeypatch.setattr(commands, "AT_ONCE", 1)
    before = user.cells()
    sheet.drag((0, 1), (1, 2))
    sheet.keys("Ctrl+Shift+C")
    assert QApplication.clipboard().text() == "a\tb\n1\t1\n9\t9\n"
    sheet.keys("Ctrl+X")
    assert user.cells()[:2] == [["x10", "", ""], ["Ánh", "", ""]]
    sheet.click(5, 2)
    sheet.paste("4,5\tred\r\n6\tred\r\n")
    assert user.cells()[5:] == [["Di", "8", "4.5", "red"], ["", "", "6", "red"]]
    assert (user.document.table[3].kind, sheet.selected()) == (Kind.CATEGORY, [5, 6])
    sheet.keys("Ctrl+Z", "Ctrl+Z")
    assert user.cells() == before


def test_pasting_into_an_empty_document_opens_the_table(user):
    Sheet(user).paste("age\tincome\n30\t1,5\n40\t2,5\n")
    assert user.document.table.names == ["age", "income"]


def test_pasting_at_the_canvas_overwrites_nothing(sheet, user):
    before = user.cells()
    user.canvas.setFocus()
    sheet.paste("5\t5\n")
    assert user.cells() == before
    assert "click a cell" in user.notice


def test_fill_series_clear_and_one_value_for_many(sheet):
    sheet.click(0, 1)
    sheet.type("0.1\n0.2\n")
    sheet.drag((0, 1), (3, 1))
    sheet.keys("Ctrl+Shift+D")
    assert sheet.shown(1) == ["0.1", "0.2", "0.3", "0.4", "1.5", "8"]
    sheet.keys("Ctrl+D")
    assert sheet.shown(1)[:5] == ["0.1"] * 4 + ["1.5"]
    sheet.paste("7\n")
    assert sheet.shown(1)[:5] == ["7"] * 4 + ["1.5"]
    sheet.keys("Del")
    assert sheet.shown(1)[:5] == [""] * 4 + ["1.5"]


def test_rows_and_columns_come_and_go(sheet, user):
    before = user.cells()
    sheet.click_row(1)
    sheet.click_row(2, SHIFT)
    sheet.keys("Del", "Ctrl+I")
    assert sheet.shown(0) == ["x10", "", "Bo", "Cy", "Di"]
    sheet.pane.window().commands.actions["column right"].trigger()
    sheet.type("note\n")
    sheet.keys("Right", "Shift+F2")
    sheet.type("b\n")
    assert "already a column" in user.notice
    sheet.pane.window().commands.actions["delete columns"].trigger()
    assert user.document.table.names == ["name", "note", "b"]
    sheet.keys(*["Ctrl+Z"] * 5)
    assert (user.document.table.names, user.cells()) == (["name", "a", "b"], before)


def test_the_header_ticks_a_column(sheet, user):
    header = sheet.view.across
    QTest.mouseClick(header.viewport(), LEFT, NO_KEY, header.tick_area(1).center())
    assert (user.document.table.used, user.document.arrangement.sort) == ([2], None)


@pytest.mark.parametrize("on_a_worker", [False, True])
def test_sorting_moves_no_row_and_undoes(sheet, user, monkeypatch, on_a_worker):
    if on_a_worker:
        monkeypatch.setattr(model, "_SORTED_AT_ONCE", 0)
    user.run()
    clusters = dict(zip(sheet.shown(0), sheet.shown(3), strict=True))
    exported = user.export()
    sheet.click_header(0)
    assert sheet.shown(0) == ["Ánh", "Bo", "Cy", "Di", "x2", "x10"]
    sheet.click_header(2)
    sheet.click_header(2)
    assert sheet.shown(2) == ["9", "9", "8", "1.5", "1", ""]
    assert dict(zip(sheet.shown(0), sheet.shown(3), strict=True)) == clusters
    assert user.export() == exported
    sheet.click_row(0)
    sheet.keys("Del")
    assert sheet.shown(0) == ["Di", "Bo", "x2", "x10", "Cy"]
    sheet.keys("Ctrl+Z")
    assert sheet.shown(0) == ["Ánh", "Di", "Bo", "x2", "x10", "Cy"]
    sheet.keys(*["Ctrl+Z"] * 3)
    assert sheet.shown(0) == [row[0] for row in user.cells()]
    assert user.session.runs


def test_a_filter_shows_one_cluster_and_edits_stay_within_it(sheet, user):
    user.run()
    user.choose(sheet.pane.filter, f"0 {user.session.runs[0].labels[1]}")
    assert sheet.shown(0) == ["Ánh", "Bo", "Di"]
    sheet.click_header(1, CTRL)
    sheet.paste("5")
    assert [row[1] for row in user.cells()] == ["1", "5", "2", "5", "1.5", "5"]
    assert (sheet.model.columnCount(), sheet.model.lines) == (3, 3)
    assert "out of date" in sheet.pane.filter.currentText()
    sheet.click(3, 0)
    sheet.type("Ed\n")
    assert sheet.shown(0) == ["Ánh", "Bo", "Di", "Ed"]
    user.choose(sheet.pane.filter, "")
    assert sheet.model.lines == 7


def test_find(sheet, user):
    sheet.keys("Ctrl+F")
    sheet.type("1.5")
    user.settle()
    visited = [sheet.view.cursor_cell]
    for key in ("Return", "Return", "Shift+Return"):
        sheet.keys(key)
        visited.append(sheet.view.cursor_cell)
    assert visited == [(2, 2), (4, 1), (2, 2), (4, 1)]
    user.click(sheet.pane.finder.count)
    assert sheet.selected() == [2, 4]
    user.keys("Esc", sheet.pane.finder.box)
    assert (sheet.pane.finder.isVisible(), sheet.selected()) == (False, [2, 4])


def test_a_selection_made_elsewhere_scrolls_into_view(user):
    user.open_text("x,y\n" + "".join(f"{x},{y}\n" for x, y in np.arange(1000).reshape(-1, 2) * 2))
    user.document.select([400])
    view = user.window.table.view
    assert view.rowAt(0) <= 400 <= view.rowAt(view.viewport().height() - 1)


def test_random_commands_keep_lines_and_rows_in_step_and_undo(sheet, user):
    rng, document, original = random.Random(0), user.document, user.cells()
    commands = [*sheet.view.actions(), sheet.pane.window().commands.actions["paste"]]

    def cell():
        return rng.randrange(sheet.model.rowCount()), rng.randrange(sheet.model.columnCount())

    actions = [
        lambda: sheet.click(*cell(), rng.choice([NO_KEY, SHIFT, CTRL])),
        lambda: sheet.click_row(cell()[0], rng.choice([NO_KEY, SHIFT, CTRL])),
        lambda: sheet.click_header(cell()[1]),
        lambda: (sheet.click(*cell()), sheet.type(rng.choice(["7\n", "2,5\t1", "no\n"]))),
        lambda: rng.choice(commands).trigger(),
        lambda: rng.choice(commands).trigger(),
        lambda: sheet.pane.filter.setCurrentIndex(rng.randrange(sheet.pane.filter.count())),
        lambda: sheet.keys(rng.choice(["Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+R", "Shift+Down"])),
    ]
    QApplication.clipboard().setText("1\t2\n")
    for _ in range(int(os.environ.get("KMDESK_FUZZ", "80"))):
        if not document.table.n_rows:
            document.undo()
        rng.choice(actions)()
        user.settle()
        rows = sheet.model.rows().tolist()
        assert len(set(rows)) == len(rows) == sheet.model.rowCount() - 1
        if document.arrangement.cluster is None:
            assert len(rows) == document.table.n_rows
            assert document.arrangement.sort is not None or rows == sorted(rows)
        assert sheet.shown(0) == [document.table.cell(row, 0) for row in rows]
    while document.undo_label:
        document.undo()
    assert user.cells() == original
