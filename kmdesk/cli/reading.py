"""The options of every command that reads a table."""

import argparse
import sys

from kmdesk.data.read.options import ReadOptions
from kmdesk.data.read.reader import read_table
from kmdesk.data.reshape.options import listed
from kmdesk.data.table.known import Known
from kmdesk.data.table.table import Table
from kmdesk.model.project.mark import is_project

_SEPARATORS = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";", "pipe": "|"}
_MARKS = {"point": ".", "dot": ".", "comma": ","}


def add_read_options(parser: argparse.ArgumentParser) -> None:
    """Add the options. The command adds the `file` argument itself."""
    group = parser.add_argument_group("reading the file (guessed unless given)")
    group.add_argument(
        "--sheet", help="a workbook's sheet, or one of a file's tables, by name or number"
    )
    group.add_argument(
        "--separator",
        type=lambda word: _SEPARATORS.get(word, word),
        metavar="CHAR",
        help="between cells: a character, tab or space",
    )
    group.add_argument(
        "--decimal",
        type=lambda word: _MARKS.get(word, word),
        metavar="MARK",
        help="the decimal mark: . or ,",
    )
    group.add_argument("--encoding", metavar="NAME", help="such as utf-8, cp1258 or shift-jis")
    group.add_argument(
        "--header-row", type=int, metavar="N", help="the line of column names, or 0 for none"
    )
    group.add_argument(
        "--missing",
        action="append",
        metavar="CODES",
        help="values that count as gaps, as in --missing=-999,unknown; '' turns off guessed codes",
    )
    group.add_argument(
        "--skip-hidden",
        action="store_true",
        help="leave a sheet's hidden rows out of the clustering; they are still exported",
    )
    group.add_argument(
        "--keep-totals", action="store_true", help="cluster the rows that sum up others too"
    )


def listed_columns(table: Table, text: str) -> set[int]:
    """The positions of the columns in a list option. A name that stands alone needs no quotes."""
    names = [text] if table.find(text) is not None else listed(text)
    return {table.index(name) for name in names}


def read(args: argparse.Namespace, known: tuple[Known, ...] = ()) -> Table:
    """Read `args.file`, a table or a project, and print to stderr what was skipped or assumed."""
    if is_project(args.file):
        from kmdesk.model.project.file import load_project

        return load_project(args.file).contents.snapshot.table
    missing = None
    if args.missing is not None:
        missing = tuple(code for codes in args.missing for code in listed(codes) if code)
    options = ReadOptions(
        args.sheet, args.separator, args.decimal, args.encoding, args.header_row, missing, known
    )
    table = read_table(
        args.file, options, skip_hidden=args.skip_hidden, keep_totals=args.keep_totals
    )
    for note in table.notes:
        print(note, file=sys.stderr)
    if len(table.hidden) and not args.skip_hidden:
        print("--skip-hidden leaves hidden rows out of the clustering.", file=sys.stderr)
    return table
