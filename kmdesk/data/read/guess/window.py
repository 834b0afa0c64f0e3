"""A stretch of a grid's rows, with each cell sorted into blank, number, date or word."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kmdesk.arrays import Mask, Rows
from kmdesk.data.table import dates
from kmdesk.data.table.table import NO_NUMBER_WORDS

BLANK, GAP, NUMBER, DATE, WORD = range(5)
_NUMBER = (
    r"^([<>]=?|[≤≥~])?\s?[-+−(]?(\p{Sc}|[A-Z]{1,2}\$)?\s?[-+−]?[.,]?\d[\d.,'’\s]*([eE][-+]?\d+)?"
    r"\s?[%\p{Sc}đ]?[-+)]?(\s?\(?\*+\)?|\s[bdep]{1,3})?$"
    r"|^\p{Sc}\s?\d[\d.,]*\s?([KkMmBb]|bn)$|^\d+[.,]\d+[KkMB]$|^\d+:[0-5]\d[.,]\d+$"
)
_WINDOW_CELLS = 40_000


@dataclass(frozen=True)
class Window:
    cells: NDArray[np.object_]  # rows by columns; stripped, and "" where blank
    sorts: NDArray[np.int8]

    @classmethod
    def of(cls, columns: list[pl.Series], start: int, length: int) -> "Window":
        flat = pl.concat([column.slice(start, length).alias("cell") for column in columns])
        cell = pl.col("cell")
        sort = (
            pl.when(cell == "")
            .then(BLANK)
            .when(cell.str.to_lowercase().is_in(list(NO_NUMBER_WORDS)))
            .then(GAP)
            .when(cell.str.contains(dates.PATTERN))
            .then(DATE)
            .when(cell.str.contains(_NUMBER))
            .then(NUMBER)
            .otherwise(WORD)
        )
        stripped = flat.rechunk().str.strip_chars().fill_null("")
        sorts = stripped.to_frame().select(sort.cast(pl.Int8)).to_series()
        cells = np.array(stripped.to_list(), dtype=object)
        return cls(*(a.reshape(len(columns), -1).T for a in (cells, sorts.to_numpy())))

    def __len__(self) -> int:
        return len(self.cells)

    @property
    def filled(self) -> Mask:
        return np.not_equal(self.sorts, BLANK)

    def text(self, row: int) -> str:
        """A row's cells as one short line."""
        line = " ".join(" ".join(self.cells[row]).split())
        return line if len(line) <= 40 else line[:39] + "…"


def window_rows(columns: list[pl.Series]) -> int:
    return int(np.clip(_WINDOW_CELLS // len(columns), 20, 200))


def rows_before(cells: pl.Series, character: str) -> pl.Series:
    """The rows that are null or start below a character: far quicker to find than a pattern."""
    return (cells < character).fill_null(True).arg_true()


def blank_rows(columns: list[pl.Series]) -> Rows:
    rows = None
    for column in sorted(columns, key=pl.Series.null_count):
        cells = column if rows is None else column.gather(rows)
        blank = rows_before(cells, "!")
        blank = blank.filter(cells.gather(blank).str.contains(r"^\s*$").fill_null(True))
        rows = blank if rows is None else rows.gather(blank)
        if not len(rows):
            break
    return np.asarray(rows, dtype=np.int64)
