"""Small grids are typed into as a spreadsheet is, however fast the keys come."""

import csv

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

POINTS = "x,y\n1,1\n2,1.5\n1.5,2\n3,8\n4,9\n3.5,8.5\n"


def keys(user, words, patient=False):
    for word in words.split():
        key = getattr(Qt.Key, f"Key_{word}", None) if len(word) > 1 else None
        for each in [key] if key else word:
            QTest.keyClick(QApplication.focusWidget(), each)
            if patient:
                user.settle()
    user.settle()


def cells(grid, first):
    model = grid.model()
    columns = range(first, model.columnCount())
    return [[grid.cell(row, at).text for at in columns] for row in range(model.rowCount())]


@pytest.fixture
def panel(user):
    user.open_text(POINTS)
    user.document.change(k=2)
    user.run()
    user.window.activateWindow()
    return user.panel("new_rows")


def paste(user, panel, text):
    QApplication.clipboard().setText(text)
    user.click(panel.paste)
    user.settle()
    panel.rows.setFocus()


@pytest.mark.parametrize("patient", [False, True])
def test_a_new_row_is_typed_from_cell_to_cell(user, panel, patient):
    user.click(panel.type)
    user.settle()
    keys(user, "3 Tab 8.25 Return", patient)
    run = user.document.runs[0]
    assert cells(panel.rows, 3) == [["3", "8.25"]]
    assert panel.rows.cell(0, 1).text == run.cluster_title(run.labels[3])


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("3 Tab 8 Return 5 Tab 6 Return", [["3", "8"], ["5", "6"]]),
        ("3 Tab 8 Tab 5 Tab 6 Tab", [["3", "8"], ["5", "6"]]),
        ("3 Right 8 Down 6 Left 5 Up 7 Enter", [["7", "8"], ["5", "6"]]),
        ("3 Tab 8 Backtab 4 Return 9 Escape", [["4", "8"], ["2", "2"]]),
        ("F2 Right 5 Left 7 Return Delete", [["175", "1"], ["", "2"]]),
    ],
)
def test_keys_move_as_in_a_spreadsheet(user, panel, typed, expected):
    paste(user, panel, "x\ty\n1\t1\n2\t2\n")
    keys(user, typed)
    assert cells(panel.rows, 3) == expected
    assert user.document.table.n_rows == 6


def test_a_cell_that_cannot_be_read_is_named_and_can_be_mended(user, panel):
    paste(user, panel, "x\ty\n1\t1\n3 g\t8\n")
    assert "1 row placed. “3 g” in row 2 of x" in panel.summary.text()
    assert panel.rows.cell(1, 1).text == "–"
    keys(user, "one Return 3 Return")
    assert "1 row placed. “one” in row 1 of x" in panel.summary.text()
    keys(user, "Up 1 Return")
    assert panel.summary.text().startswith("2 rows placed.")


def test_pasted_rows_are_read_as_the_old_and_exported_as_last_typed(user):
    user.open_text('x,y\n"1,250,000",1\n"900,114",2\n850,5\n900,3\n')
    user.document.change(k=2)
    user.run()
    user.window.activateWindow()
    panel = user.panel("new_rows")
    paste(user, panel, "x;y\n900,114;4\n901,200;2\n")
    assert panel.assignment.table["x"].numbers.tolist() == [900114, 901200]
    keys(user, "1,100")
    path = user.answer_save("placed.csv")
    panel.export.setFocus()
    user.click(panel.export)
    user.settle()
    rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))
    labels = user.document.runs[0].labels
    assert [(row["x"], int(row["cluster"]) - 1) for row in rows] == [
        ("1,100", labels[2]),
        ("901,200", labels[1]),
    ]


def test_a_start_is_typed_a_line_at_a_time(user, panel):
    steps = user.panel("steps")
    user.click(steps.page.buttons["start"])
    user.settle()
    grid = steps.start.grid
    QTest.mouseClick(
        grid.viewport(),
        Qt.MouseButton.LeftButton,
        pos=grid.visualRect(grid.model().index(0, 2)).center(),
    )
    keys(user, "3 Tab 8 Return 1.5 Right 2 Return")
    assert user.document.settings.start_centers == ((3, 8), (1.5, 2))
