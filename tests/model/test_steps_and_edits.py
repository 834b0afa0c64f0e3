"""Random edits and changes of steps: the table is always what the steps make of its source."""

import random
from contextlib import suppress

import pytest

from kmdesk.data.read.reader import read_text
from kmdesk.data.reshape.apply import apply_steps
from kmdesk.data.reshape.steps import AddColumn, DropDuplicates, GroupBy, KeepRows, Summary
from kmdesk.data.table import edits
from kmdesk.errors import Refusal
from kmdesk.model.document import Contents, Document, snapshot_of
from kmdesk.model.editing.cell_edits import insert_column
from kmdesk.model.preparing.stepped import restep, source_of, steps_of
from kmdesk.model.project.file import Project, load_project, save_project
from kmdesk.model.project.next_table import replacement
from kmdesk.model.run import compute

STEPS = [
    AddColumn("c", "a * b"),
    AddColumn("d", "a + 1"),
    KeepRows("a > 1"),
    DropDuplicates(),
    GroupBy(("who",), (Summary("a", "sum", "a"), Summary("b", "max", "b"))),
    GroupBy(("who", "b"), (Summary("a", "mean", "a"),)),
]


def log(dice):
    lines = (f"{dice.choice('pqrstuv')},{dice.randrange(9)},{dice.randrange(5)}" for _ in range(30))
    return read_text("\n".join(["who,a,b", *lines]))


def facts(table):
    return [(c.name, c.text.to_list()) for c in table.columns], table.left_out.rows.tolist()


def state(table):
    return facts(table), facts(source_of(table)), steps_of(table), table.used


def some_edit(dice, table):
    row, at, steps = dice.randrange(table.n_rows), dice.randrange(table.shape[1]), steps_of(table)
    cut = dice.randint(0, len(steps))
    return dice.choice(
        [
            lambda: restep(table, (*steps[:cut], dice.choice(STEPS), *steps[cut:])),
            lambda: restep(table, (*steps, dice.choice(STEPS))),
            lambda: restep(table, steps[:cut] + steps[cut + 1 :]),
            lambda: replacement(table, log(dice)),
            lambda: edits.SetCells([row], {at: [str(dice.randrange(9))]}),
            lambda: edits.InsertRows([row]),
            lambda: edits.DeleteRows([row]),
            lambda: edits.LeaveOut([row]),
            lambda: edits.LeaveOut([row], None),
            lambda: edits.ChangeColumns({at: {"name": f"new {dice.randrange(99)}"}}),
            lambda: edits.ChangeColumns({at: {"used": not table[at].used}}),
            lambda: edits.ChangeColumns({at: {"missing": ("3",)}} if not steps else {}),
            lambda: edits.DeleteColumns([at]),
            lambda: insert_column(table, at),
        ]
    )()


@pytest.mark.parametrize("seed", range(8))
def test_any_sequence_is_consistent_saved_and_undone(seed, tmp_path):
    dice, document = random.Random(seed), Document()
    document.load(Contents(snapshot_of(log(dice))))
    states = [state(document.table)]
    for turn in range(30):
        with suppress(Refusal):
            document.edit(some_edit(dice, document.table), "Edit")
            states.append(state(table := document.table))
            assert facts(table) == facts(apply_steps(source_of(table), steps_of(table)).table)
            assert len(set(document.lineage.rows)) == table.n_rows
            if turn % 5 == 0:
                document.finish(compute(document.snapshot(), retold=False))
        if not document.table.n_rows:
            break
    save_project(Project(document.contents()), tmp_path / "a.kmdesk")
    assert state(load_project(tmp_path / "a.kmdesk").contents.snapshot.table) == states[-1]
    for expected in states[-2::-1]:
        document.undo()
        assert state(document.table) == expected
    for expected in states[1:]:
        document.redo()
        assert state(document.table) == expected
