"""Something in a table that deserves a look, and the ways to mend it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from kmdesk.arrays import Rows
from kmdesk.data.table.edits import ChangeColumns, Edit, LeaveOut
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.table import Table, listing
from kmdesk.model.preparing.editing import LeaveOutByRule
from kmdesk.model.preparing.stepped import Steps
from kmdesk.text import tr, trn


def _no_rows() -> Rows:
    return np.zeros(0, np.int64)


@dataclass(frozen=True, eq=False)
class Mend:
    """Changes some columns' options, or leaves the finding's rows out."""

    label: str
    changes: Mapping[int, Mapping[str, Any]] = field(default_factory=dict)
    why: Why | None = None
    rule: Steps = ()  # that leaves those rows out


@dataclass(frozen=True, eq=False)
class Finding:
    topic: str
    text: str
    mends: tuple[Mend, ...]  # the likeliest first
    columns: tuple[int, ...] = ()
    rows: Rows = field(default_factory=_no_rows)  # ascending
    shown: Rows | None = None  # the rows to look at, where that takes more than `rows`
    parts: tuple["Finding", ...] = ()  # those that it was merged from

    @property
    def sentence(self) -> str:
        """The text, and the rows that it is about."""
        if not len(self.rows):
            return self.text
        first = ", ".join(str(row + 1) for row in self.rows[:5])
        if len(self.rows) > 5:
            first = tr("{names} and {n:,} more", names=first, n=len(self.rows) - 5)
        return f"{self.text} {trn('Row {rows}.', 'Rows {rows}.', len(self.rows), rows=first)}"

    def rows_in(self, column: int) -> Rows:
        """The rows whose cell in that column it is about."""
        own = [part.rows for part in self.parts or [self] if column in (part.columns or [column])]
        return own[0] if own else _no_rows()

    def edit(self, mend: Mend) -> Edit:
        if not mend.why:
            return ChangeColumns(mend.changes)
        by_hand = LeaveOut(self.rows, mend.why)
        return LeaveOutByRule(by_hand, mend.rule) if mend.rule else by_hand


def names_of(table: Table, columns: Sequence[int]) -> str:
    """Whole names, and fewer where they are long."""
    names = [table[index].name for index in columns]
    return listing(names, 5 if sum(map(len, names[:6])) <= 100 else 1)


def leaving_rows_out(why: Why, rule: Steps) -> Mend:
    return Mend(tr("Leave the rows out"), why=why, rule=rule)


def unticking(label: str, columns: Sequence[int]) -> Mend:
    return Mend(label, {index: {"used": False} for index in columns})


def merged(table: Table, findings: Sequence[Finding], heading: str) -> Finding:
    """One finding for many of a topic, with the mends that they all have."""
    columns = tuple(dict.fromkeys(index for each in findings for index in each.columns))
    offers = [{mend.label: mend for mend in each.mends} for each in findings]
    mends = tuple(
        replace(
            mend,
            changes={i: c for offer in offers for i, c in offer[mend.label].changes.items()},
            rule=tuple(step for offer in offers for step in offer[mend.label].rule),
        )
        for mend in findings[0].mends
        if all(mend.label in offer for offer in offers)
    )
    text = f"{heading}: {names_of(table, columns)}."
    rows = np.unique(np.concatenate([each.rows for each in findings]))
    return Finding(findings[0].topic, text, mends, columns, rows, parts=tuple(findings))
