"""Between a table's columns and the typed values that steps work on, where a gap is null."""

from enum import StrEnum

import numpy as np
import polars as pl

from kmdesk.data.table import dates
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.data.table.table import Column, Kind, as_text
from kmdesk.data.table.unused import Unused

DAY = 86_400  # seconds
FIRST_DAY, LAST_DAY = -354_285, 2_932_896  # of the years 1000 and 9999
_FEW_LEVELS = 50


class Type(StrEnum):
    NUMBER = "number"
    DATE = "date"  # days since 1970, the time of day being the fraction
    TEXT = "text"
    TRUTH = "truth"


def type_of(column: Column) -> Type:
    """A time of day is a fraction of a day, as in a spreadsheet."""
    if column.kind is Kind.DATE:
        return Type.NUMBER if column.date_layout() == dates.TIMES else Type.DATE
    return Type.NUMBER if column.kind is Kind.NUMBER else Type.TEXT


def values_of(column: Column, wanted: Type) -> pl.Series:
    """The cells read as that type, whatever the column's kind."""
    if wanted is Type.NUMBER and column.kind is not Kind.DATE:
        numbers = column if column.kind is Kind.NUMBER else column.changed(kind=Kind.NUMBER)
        return pl.Series(numbers.numbers, nan_to_null=True)
    # Cells repeat, and reading one costs more than looking it up.
    written = column.text.unique().drop_nulls()
    distinct = column.with_cells(written, None)
    if wanted in (Type.NUMBER, Type.DATE):
        days = dates.days_however_spelled(written, column.date_layout())
        read = pl.Series(days, nan_to_null=True)
    else:
        is_gap = distinct.gaps() & ~distinct.strays()
        read = written.str.strip_chars().str.normalize().set(pl.Series(is_gap), None)
        if wanted is Type.TRUTH:
            truths = {"true": True, "false": False, "1": True, "0": False}
            read = read.str.to_lowercase().replace_strict(
                truths, default=None, return_dtype=pl.Boolean
            )
        elif read.equals(written):
            return column.text
    return column.text.replace_strict(written, read, default=None, return_dtype=read.dtype)


def tidy(number: pl.Expr) -> pl.Expr:
    """To a spreadsheet's 15 digits, so that 0.1 + 0.2 is 0.3."""
    is_usual = number.abs().is_between(1e-7, 1e14)
    return pl.when(is_usual).then(number.round_sig_figs(15)).otherwise(number)


def moment(days: pl.Expr) -> pl.Expr:
    return ((days * DAY).round() * 1000).cast(pl.Int64, strict=False).cast(pl.Datetime("ms"))


def column_of(name: str, values: pl.Series, type_: Type, decimal: str) -> Column:
    """A new column, ticked if it holds numbers. True and false are 1 and 0."""
    if type_ is Type.TEXT:
        few = values.n_unique() <= _FEW_LEVELS
        kind, why = (Kind.CATEGORY, Unused.CATEGORY) if few else (Kind.TEXT, Unused.TEXT)
        return Column(name, as_text(values), kind, used=False, passed_over=why)
    frame, value = values.cast(pl.Float64).to_frame("value"), pl.col("value")
    if type_ is Type.DATE:
        layout = "%Y-%m-%d %H:%M:%S" if (values % 1 != 0).any() else "%Y-%m-%d"
        text = as_text(frame.select(moment(value).dt.to_string(layout)).to_series())
        return Column(name, text, Kind.DATE, False, day_format="%Y %m %d", passed_over=Unused.DATE)
    numbers = np.asarray(frame.select(tidy(value)).to_series().to_numpy()) + 0.0
    style = NumberStyle(decimal)
    text = style.spell(numbers)
    return Column(name, text, style=style).with_cells(text, numbers)
