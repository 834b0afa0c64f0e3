"""What a user can say about a file instead of leaving it to be guessed."""

from dataclasses import dataclass

from kmdesk.data.table.known import Known
from kmdesk.errors import refused


@dataclass(frozen=True)
class ReadOptions:
    """None leaves a choice to the reader."""

    sheet: str | None = None  # a name, or a number counted from 1
    separator: str | None = None  # one character; a space stands for any run of spaces
    decimal: str | None = None
    encoding: str | None = None
    header_row: int | None = None  # the line or sheet row, counted from 1; 0 for no header
    missing: tuple[str, ...] | None = None  # codes that count as gaps; none are then guessed
    known: tuple[Known, ...] = ()  # a project's columns, where these are new rows for it
    skip_hidden: bool = False  # whether a sheet's hidden rows are left out of the clustering
    keep_totals: bool = False  # whether rows that sum up others are clustered like any

    def __post_init__(self) -> None:
        # Python callers give sheet=2 or missing=[-999].
        if self.sheet is not None:
            object.__setattr__(self, "sheet", str(self.sheet))
        if self.missing is not None:
            codes = self.missing if isinstance(self.missing, list | tuple | set) else [self.missing]
            object.__setattr__(self, "missing", tuple(str(code).strip() for code in codes))
        mark = self.separator
        if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n'):
            raise refused("The separator must be one plain character, a tab or a space.")
        if self.decimal not in (None, ".", ","):
            raise refused("The decimal mark must be a point or a comma.")
        if self.header_row is not None and self.header_row < 0:
            raise refused("The header row counts from 1; 0 means that there is none.")


GUESS = ReadOptions()
