"""The options that say how single columns count: `--weight`, `--place`, `--column-weight`."""

import argparse
from typing import Any

import numpy as np

from kmdesk.cli.reading import listed_columns
from kmdesk.data.reshape.options import listed
from kmdesk.data.table.column_options import HEAVIEST, LIGHTEST
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.places import RANGES
from kmdesk.data.table.table import Kind, Table
from kmdesk.engine.core.metrics import METRICS
from kmdesk.errors import Refusal
from kmdesk.model.snapshot import Snapshot


def add_weight_option(parser: argparse.ArgumentParser) -> None:
    about = "count each row as often as this column says; '' turns off a recognised survey weight"
    parser.add_argument("--weight", metavar="COLUMN", help=about)


def row_weight(args: argparse.Namespace, table: Table) -> ChangeColumns | None:
    """None if the table is weighted as asked."""
    now = table.weight_column
    if args.weight is None or (not args.weight and now is None):
        return None
    if not args.weight:
        return ChangeColumns({at: {"weighs_rows": False} for at in table.inputs})
    at = table.index(args.weight)
    if args.columns is not None and at in listed_columns(table, args.columns):
        raise Refusal(f"{table[at].name} is the weight, so take it out of --columns.")
    if np.isnan(table[at].changed(kind=Kind.NUMBER).numbers).all():
        raise Refusal(f"--weight needs a column of numbers, and {table[at].name} has none.")
    return None if at == now else ChangeColumns({at: {"weighs_rows": True, "kind": Kind.NUMBER}})


def add_column_options(parser: argparse.ArgumentParser) -> None:
    add_weight_option(parser)
    parser.add_argument(
        "--place", metavar="LAT,LON", help="cluster on these two columns, in km on the globe"
    )
    parser.add_argument(
        "--column-weight",
        action="append",
        metavar="NAME=W",
        help="count a column, or each of A,B,C, as W columns; may be repeated",
    )


def declared_place(args: argparse.Namespace, table: Table) -> ChangeColumns:
    pair = [table.index(name) for name in listed(args.place)]
    if len(pair) != 2 or pair[0] == pair[1]:
        raise Refusal(f"--place {args.place} must name two columns: latitude, then longitude.")
    if args.columns is not None and table.used != sorted(pair):
        raise Refusal("A place is clustered on alone. Drop --columns, or --place.")
    changes: dict[int, dict[str, Any]] = {
        at: {"used": False, "place": ""} for at in range(len(table.columns))
    }
    for at, part in zip(pair, RANGES, strict=True):
        changes[at] = {"used": True, "place": part, "kind": Kind.NUMBER}
    return ChangeColumns(changes)


def column_weights(args: argparse.Namespace, snapshot: Snapshot) -> ChangeColumns:
    table, changes = snapshot.table, {}
    traits = METRICS[args.metric or snapshot.settings.metric]
    if traits.on_globe or traits.is_matrix:
        raise Refusal(f"--column-weight has no say in the distance “{traits.title()}”. Drop it.")
    for given in args.column_weight:
        names, _, text = given.rpartition("=")
        try:
            weight = float(text)
        except ValueError:
            weight = 0
        if not (names and LIGHTEST <= weight <= HEAVIEST):
            raise Refusal(
                f"--column-weight {given} must be NAME=W, with W from {LIGHTEST:g} to "
                f"{HEAVIEST:g}. To drop a column, use --columns."
            )
        for at in listed_columns(table, names.strip()):
            if not table[at].used:
                raise Refusal(f"{table[at].name} is not clustered on. Add it to --columns.")
            changes[at] = {"column_weight": weight}
    return ChangeColumns(changes)
