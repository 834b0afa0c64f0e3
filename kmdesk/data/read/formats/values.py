"""Cells that a library gives as Python values, as text."""

from collections.abc import Sequence
from datetime import datetime, time, timedelta
from typing import Any

import polars as pl

from kmdesk.data.table.table import as_text


def spell_cells(cells: Sequence[Any]) -> tuple[pl.Series, bool]:
    """The cells as text, and whether any is a number with decimals."""
    types = set(map(type, cells)) - {type(None)}
    if types <= {str}:
        return as_text(cells), False
    if types == {float}:
        numbers = pl.Series(cells, dtype=pl.Float64).fill_nan(None)
        text = numbers.cast(pl.String).str.strip_suffix(".0")
        return text, bool(text.str.contains(".", literal=True).any())
    fractions = any(type(cell) is float and not cell.is_integer() for cell in cells)
    return as_text([spell(cell) for cell in cells]), fractions


def spell(cell: Any) -> str | None:
    if cell is None or isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0") if cell == cell else None
    if isinstance(cell, datetime) and cell.time() == time():
        return str(cell.date())
    if isinstance(cell, timedelta):
        minutes, milliseconds = divmod(round(1000 * abs(cell.total_seconds())), 60_000)
        seconds = f"{milliseconds / 1000:06.3f}".rstrip("0").rstrip(".")
        return f"{'-' * (cell.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds}"
    # A workbook's error, such as #DIV/0!, has its text as its value.
    return str(getattr(cell, "value", cell))
