"""Numbers as people write them: either decimal mark, thousands marks, currency and units."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from kmdesk.arrays import Floats
from kmdesk.progress import checkpoint

# Footnote stars and the status letters of statistics offices, as in "12.3 p".
_FOOTNOTE = r"(\s*\*+|\s*\(\*+\)|\s[bdep]{1,3})$"
_SPACED = r"^[+-]?\d{1,3}([\s'’]\d{3})+([.,]\d*)?$"
_WIDE, _NARROW = "０１２３４５６７８９．，－", "0123456789.,-"
_BLOCK = 1 << 20
_DECORATED_BLOCK = 1 << 16


def grouped(mark: str) -> str:
    """The pattern of a number with `mark` between thousands, or between lakhs as in India."""
    other = "," if mark == "." else "."
    return rf"^[+-]?[1-9]\d{{0,2}}([{mark}]\d{{2}})*([{mark}]\d{{3}})+([{other}]\d*)?$"


def bare(text: pl.Series, unit: str = "") -> pl.Series:
    """The sign, digits and marks of each cell, without unit, footnote or spaces between digits."""
    cell = pl.col("cell")
    frame = text.to_frame("cell").lazy()
    if unit:
        frame = frame.select(cell.str.replace(unit, "", literal=True))
    frame = frame.select(
        cell.str.replace_many(list(_WIDE), list(_NARROW))
        .str.strip_chars()
        .str.replace(_FOOTNOTE, "")
        .str.replace(r"^[-−–]\s*", "-")
        .str.replace(r"^\(\s*([\d.,].*?)\s*\)$|^([\d.,]+)\s*-$", "-${1}${2}")
    )
    closed = cell.str.replace_all(r"[\s'’]", "")
    spaced = cell.str.contains(_SPACED)
    return frame.select(pl.when(spaced).then(closed).otherwise(cell)).collect().to_series()


@dataclass(frozen=True)
class NumberStyle:
    """How a column writes its numbers. `unit` is a currency or percent sign, or a word."""

    decimal: str = "."
    thousands: bool = False
    unit: str = ""
    unit_first: bool = False

    @property
    def other_mark(self) -> str:
        return "," if self.decimal == "." else "."

    def parse(self, text: pl.Series) -> Floats:
        """The value of each cell; NaN where there is no finite number. May be read-only."""
        if len(text) <= _BLOCK:
            return self._parse_block(text)
        values = np.empty(len(text))
        for start in range(0, len(text), _BLOCK):
            checkpoint()
            values[start : start + _BLOCK] = self._parse_block(text.slice(start, _BLOCK))
        return values

    def _parse_block(self, text: pl.Series) -> Floats:
        plain = text.str.replace(self.unit, "", literal=True) if self.unit else text
        if self.decimal == ",":
            # "1.234" must not pass as a plain number here.
            plain = plain.str.replace(".", "?", literal=True).str.replace(",", ".", literal=True)
        cast = plain.cast(pl.Float64, strict=False)
        if cast.null_count() > text.null_count() + len(text) // 8:
            cast = plain.str.strip_chars().cast(pl.Float64, strict=False)
        if cast.null_count() > text.null_count():
            odd = (cast.is_null() & text.str.contains(r"\d")).arg_true()
            for start in range(0, len(odd), _DECORATED_BLOCK):
                checkpoint()
                rows = odd.slice(start, _DECORATED_BLOCK)
                cast = cast.scatter(rows, self._parse_decorated(text.gather(rows)))
        values = cast.to_numpy()
        infinite = np.isinf(values)
        return np.where(infinite, np.nan, values) if infinite.any() else values

    def _parse_decorated(self, text: pl.Series) -> pl.Series:
        digits = bare(text, self.unit)
        for mark in (self.other_mark, self.decimal):
            # Only "1,234" depends on the column's mark: "1,5" and "1,234,567" speak for themselves.
            has_groups = digits.str.contains(grouped(mark))
            if mark == self.decimal:
                has_groups &= digits.str.contains("[.,].*[.,]")
            if has_groups.any():
                digits = digits.str.replace_all(mark, "", literal=True).zip_with(has_groups, digits)
        return digits.str.replace(",", ".", literal=True).cast(pl.Float64, strict=False)

    def spell(self, values: Floats | Sequence[float]) -> pl.Series:
        """The shortest text that reads back as each value; NaN is an empty cell."""
        numbers = pl.Series(np.asarray(values, dtype=np.float64) + 0.0, nan_to_null=True)
        text = numbers.cast(pl.String).str.strip_suffix(".0")
        return text if self.decimal == "." else text.str.replace(".", ",", literal=True)

    def adopt(self, typed: pl.Series) -> pl.Series:
        """Give numbers typed with the other decimal mark this style's mark."""
        foreign = typed.str.contains(rf"^\s*[+-]?\d*[{self.other_mark}]\d+([eE][+-]?\d+)?\s*$")
        if self.thousands:
            foreign &= ~typed.str.strip_chars().str.contains(grouped(self.other_mark))
        swapped = typed.str.replace(self.other_mark, self.decimal, literal=True)
        return swapped.zip_with(foreign, typed)


PLAIN = NumberStyle()


def parse_typed(text: str) -> float:
    """One number typed with either decimal mark, or NaN."""
    return float(PLAIN.parse(PLAIN.adopt(pl.Series([text])))[0])
