import random

import numpy as np
import pytest

from kmdesk.data.read.reader import read_text
from kmdesk.data.table.edits import (
    ChangeColumns,
    Compound,
    DeleteColumns,
    DeleteRows,
    InsertColumns,
    InsertRows,
    SetCells,
)
from kmdesk.data.table.table import Column, Kind, Table, as_text
from kmdesk.errors import Refusal

WORDS = ["1", "2.5", "", "NA", "oops", "-7", "a text longer than twelve bytes"]


def rows_of(table):
    return [[table.cell(r, c) for c in range(table.shape[1])] for r in range(table.n_rows)]


def random_edit(rng, rows):
    """An edit, made also to `rows`, a plain list whose last cell names the row."""
    count = rng.choice([0, 1, 1, 3])
    kind = rng.choice(["set", "insert", "delete"]) if len(rows) > 3 else "insert"
    places = rng.sample(range(len(rows) + count * (kind == "insert")), count)
    if kind == "set":
        column, texts = rng.randrange(2), rng.choices(WORDS, k=count)
        for place, text in zip(places, texts, strict=True):
            rows[place][column] = text
        return SetCells(places, {column: texts})
    if kind == "delete":
        rows[:] = [row for place, row in enumerate(rows) if place not in places]
        return DeleteRows(places)
    new = [[rng.choice(WORDS), "", str(rng.random())] for _ in places]
    for place, row in zip(sorted(places), new, strict=True):
        rows.insert(place, row)
    return InsertRows(sorted(places), {c: [row[c] for row in new] for c in (0, 2)})


@pytest.mark.parametrize("seed", range(3))
def test_edits_match_a_list_and_undo_exactly(seed):
    rng = random.Random(seed)
    table = Table.from_numbers(["x", "y", "name"], [])
    table, _ = ChangeColumns({2: {"kind": Kind.TEXT}}).apply(table)
    rows, history = [], []
    for _ in range(80):
        before = rows_of(table)
        edit = Compound([random_edit(rng, rows) for _ in range(rng.choice([1, 2]))])
        table, inverse = edit.apply(table)
        history.append((inverse, before))
        assert rows_of(table) == rows
        np.testing.assert_array_equal(table[0].numbers, table[0].parse(table[0].text))
        names = [row[2] for row in rows]
        moved = [names.index(row[2]) for row in before if row[2] in names]
        assert edit.follow(np.arange(len(before))).tolist() == moved
    for inverse, before in reversed(history):
        table, _ = inverse.apply(table)
        assert rows_of(table) == before


def test_many_edits_do_not_fragment_a_column():
    table = Table.from_numbers("x", np.arange(100_000))
    for row in np.random.default_rng(0).integers(100_000, size=100):
        table, _ = Compound([SetCells([row], {0: ["-1"]}), InsertRows([len(table)])]).apply(table)
    assert table[0].text.n_chunks() < 10
    np.testing.assert_array_equal(table[0].numbers, table[0].parse(table[0].text))


def test_untouched_columns_are_shared_and_the_old_table_is_unchanged():
    table = Table.from_numbers(["x", "y"], [[1, 2], [3, 4]])
    edited, _ = SetCells([0], {0: ["9"]}).apply(table)
    assert edited[1] is table[1]
    assert (table.cell(0, 0), table[0].numbers[0], edited[0].numbers[0]) == ("1", 1, 9)


@pytest.mark.parametrize(
    ("source", "typed", "stored", "value"),
    [
        ("x;y\n0,5;1\n", "1.234", "1,234", 1.234),
        ("x,y\n0.5,1\n", "1,234", "1.234", 1.234),
        ("x;y\n1.000,5;1\n", "1.234", "1.234", 1234),
        ("x;y\n1.000,5;1\n", "1.5", "1,5", 1.5),
    ],
)
def test_numbers_are_typed_with_either_mark(source, typed, stored, value):
    table, _ = SetCells([0], {0: [typed]}).apply(read_text(source))
    assert (table.cell(0, 0), table[0].numbers[0]) == (stored, value)


def test_column_edits_and_their_inverses():
    table = read_text("x,x,c\n1,2,a\n3,5,b\n")
    edit = Compound(
        [
            InsertColumns({1: Column("new", as_text(["7", "8"]))}),
            ChangeColumns({2: {"name": "y", "kind": Kind.CATEGORY}, 0: {"log": True}}),
            DeleteColumns([0, 3]),
        ]
    )
    edited, inverse = edit.apply(table)
    assert [column.heading for column in edited.columns] == ["new", "y"]
    assert np.isnan(edited["y"].numbers).all()
    restored, _ = inverse.apply(edited)
    assert [(c.name, c.heading, c.kind, c.log) for c in restored.columns] == [
        (c.name, c.heading, c.kind, c.log) for c in table.columns
    ]


@pytest.mark.parametrize(
    "edit",
    [ChangeColumns({0: {"name": "y"}}), ChangeColumns({0: {"name": " "}}), DeleteColumns([0, 1])],
)
def test_columns_keep_distinct_names_and_one_remains(edit):
    with pytest.raises(Refusal):
        edit.apply(Table.from_numbers(["x", "y"], []))
