"""What a row is called in captions, tooltips and on the canvas."""

from kmdesk.data.table.table import Kind, Table
from kmdesk.text import tr


def _name_column(table: Table) -> int | None:
    for kind in (Kind.TEXT, Kind.IDENTIFIER):
        for index, column in enumerate(table.columns):
            if column.kind is kind and not column.used:
                return index
    return None


def _own_name(table: Table, row: int) -> str:
    column = _name_column(table)
    name = "" if column is None else " ".join(table.cell(row, column).split())
    # A bare number would be taken for the row's, and a long text is no name.
    return name if len(name) <= 32 and any(letter.isalpha() for letter in name) else ""


def row_name(table: Table, row: int) -> str:
    """For a label: "X7", or "7" where rows have no names."""
    return _own_name(table, row) or str(row + 1)


def row_phrase(table: Table, row: int) -> str:
    """For a sentence: "X7", or "row 7"."""
    return _own_name(table, row) or tr("row {n}", n=row + 1)
