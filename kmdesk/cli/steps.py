"""The options that prepare a table, for every command that reads one."""

import argparse
import sys
from typing import Any

from kmdesk.data.reshape.options import steps_of
from kmdesk.data.reshape.steps import STATISTICS, PreparingStep
from kmdesk.data.table.table import Table
from kmdesk.model.preparing import stepped

_OPTIONS = (
    ("--add", "'NAME = FORMULA'", "a formula column, as in 'total = Quantity * [Unit price]'"),
    ("--keep", "'CONDITION'", "leave out the rows where it does not hold"),
    ("--drop-duplicates", "A,B", "leave out rows that repeat these columns, or all for '*'"),
    ("--drop-far", "A,B", "leave out rows far from the mean of these, or of any ticked for '*'"),
    ("--deviations", "N", "after --drop-far: how many standard deviations is far (default: 3)"),
    ("--drop-rows", "7,41", "leave out these rows"),
    ("--drop-values", "COLUMN,A,B", "leave out the rows that have these values in the column"),
    ("--rfm", "CUSTOMER,DATE,AMOUNT[,ORDER]", "a row a customer: recency, frequency and monetary"),
    ("--group-by", "A,B", "one row for each of these, with the summaries that follow"),
    ("--summary", "'NAME = sum(COLUMN)'", f"one of {', '.join(STATISTICS)}"),
)


class _InOrder(argparse.Action):
    def __call__(self, parser: Any, args: Any, value: Any, option: str | None = None) -> None:
        args.steps = (*args.steps, (self.option_strings[0], value))


def add_step_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("preparing the table (in the order given)")
    for option, form, about in _OPTIONS:
        group.add_argument(
            option, action=_InOrder, dest="steps", default=(), metavar=form, help=about
        )


def given_steps(args: argparse.Namespace) -> list[PreparingStep]:
    return steps_of(args.steps)


def prepared(table: Table, steps: list[PreparingStep]) -> Table:
    """After any steps that the table has, as a project's may."""
    if not steps:
        return table
    own = stepped.steps_of(table)
    table = stepped.remade(table, stepped.source_of(table), (*own, *steps))
    say_steps(table, after=len(own))
    return table


def say_steps(table: Table, after: int = 0) -> None:
    """Prints to stderr what each step did."""
    for outcome in stepped.outcomes_of(table)[after:]:
        print(outcome.words, file=sys.stderr)
