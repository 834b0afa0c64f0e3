"""`kmdesk rules`: Apriori's frequent sets and association rules for baskets."""

import argparse
import json
import sys
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from kmdesk.cli.outputs import Outputs
from kmdesk.cli.reading import add_read_options, read
from kmdesk.data.table.table import Table
from kmdesk.errors import Refusal
from kmdesk.model.editing.basket_query import FORMS, BasketQuery, Layout
from kmdesk.model.explain.baskets.layout import layout_for, recognise
from kmdesk.model.explain.baskets.search import Search, search_table
from kmdesk.model.explain.baskets.working import Working
from kmdesk.model.project.file import load_project
from kmdesk.model.project.mark import is_project


def add_parser(subparsers: Any) -> None:
    about = "find frequent itemsets and association rules in baskets"
    parser = subparsers.add_parser("rules", help=about, description=about.capitalize() + ".")
    parser.add_argument("file", metavar="FILE")
    parser.add_argument(
        "--support",
        type=_number,
        metavar="S",
        help="a share such as 0.3 or 30%%, or above 1 a number of baskets "
        "(default: lowered until there are some rules)",
    )
    parser.add_argument(
        "--confidence", type=_number, metavar="C", help="such as 0.6 or 60%% (default: 0.5)"
    )
    parser.add_argument("--max-items", type=int, metavar="N", help="in one set (default: 12)")
    parser.add_argument("--json", action="store_true", help="print JSON")
    group = parser.add_argument_group("how the table holds baskets (guessed unless given)")
    forms = "; ".join(f"{name}: {words()}" for name, words in FORMS.items())
    group.add_argument("--layout", choices=FORMS, help=forms)
    group.add_argument("--basket", metavar="COLUMN", help="the order or transaction of a line")
    group.add_argument("--item", metavar="COLUMN", help="the item of a line, or the lists")
    add_read_options(parser)
    parser.set_defaults(run=run)


def _number(text: str) -> float:
    try:
        value = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is no number or percentage") from None
    if text.endswith("%") and value > 1:
        raise argparse.ArgumentTypeError(f"{text} is more than all")
    return value


def run(args: argparse.Namespace) -> None:
    given = {n: vars(args)[n] for n in ("confidence", "max_items") if vars(args)[n] is not None}
    if args.support is not None:
        given |= {"support": args.support, "counted": args.support > 1}
    query = BasketQuery(**given)
    Outputs({}).check(args.file)
    if is_project(args.file):
        contents = load_project(args.file).contents
        table, query = contents.snapshot.table, replace(contents.basket_query, **given)
    else:
        table = read(args)
    found = search_table(table, replace(query, layout=_layout(table, args, query.layout)))
    for note in found.baskets.notes:
        print(note, file=sys.stderr)
    (_print_json if args.json else _print_text)(found)


def _layout(table: Table, args: argparse.Namespace, saved: Layout) -> Layout:
    basket, item = (table[name].name if name else "" for name in (args.basket, args.item))
    form = args.layout or ("lines" if basket else saved.form)
    if not (form or item or recognise(table)):
        raise Refusal(
            "This table does not look like baskets. Name its columns with --basket and --item, "
            "or give --layout. For rules about a column, use kmdesk explain."
        )
    layout = layout_for(table, Layout(form, basket or saved.basket, item or saved.item))
    columns = f"{layout.basket} and {layout.item}" if layout.form == "lines" else layout.item
    told = f"Read as {FORMS[layout.form]()}" + (f", from {columns}." if columns else ".")
    print(told, file=sys.stderr)
    return layout


def _rules(found: Search) -> Iterator[dict[str, Any]]:
    measures = {name: values.tolist() for name, values in found.measures(found.rules).items()}
    for at, rows in enumerate(found.rules.both.tolist()):
        ifs, thens = found.names(found.rules.ifs[at]), found.names(found.rules.thens[at])
        text = f"{' and '.join(ifs)} → {' and '.join(thens)}"
        rule = {"if": ifs, "then": thens, "text": text, "rows": rows}
        yield rule | {name: values[at] for name, values in measures.items()}


def _frequent(found: Search) -> Iterator[dict[str, Any]]:
    for level in found.levels:
        for items, rows in zip(level.items, level.counts.tolist(), strict=True):
            yield {"items": found.names(items), "rows": rows, "support": rows / len(found.baskets)}


def _print_json(found: Search) -> None:
    answer = {
        "baskets": len(found.baskets),
        "items": len(found.baskets.items),
        "min_rows": found.min_count,
        "itemsets": found.sizes,
        "frequent": list(_frequent(found)),
        "rules": list(_rules(found)),
    }
    print(json.dumps(answer, indent=2))


def _print_text(found: Search) -> None:
    working = Working(found)
    print(*working.problem().lines[:2])
    for size in range(1, len(found.levels) + 1):
        print(working.on_level(size))
    print(working.why_last())
    print(f"\nFrequent itemsets\n\n{'rows':>8}{'support':>9}  items")
    for each in _frequent(found):
        print(f"{each['rows']:8}{each['support']:9.2%}  {', '.join(each['items'])}")
    print(f"\nAssociation rules with a confidence of {100 * found.query.confidence:g}% or more\n")
    head = f"{'rows':>8}{'support':>9}{'confidence':>12}{'lift':>8}  rule"
    print(head if len(found.rules.both) else "None. Lower the support or the confidence.")
    for rule in _rules(found):
        print("{rows:8}{support:9.2%}{confidence:12.1%}{lift:8.2f}  {text}".format(**rule))
