"""A column at a glance: its gaps, its range or commonest values, and a small histogram."""

from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.prepare.features import describe
from kmdesk.data.table.table import Column, Kind, Table, listing
from kmdesk.model.explain.attributes import count_gaps
from kmdesk.text import figure

BARS = 24


class Sketch(NamedTuple):
    rows: int  # those that are not left out
    gaps: int
    values: str = ""
    bars: tuple[int, ...] = ()  # the rows in each equal stretch of values, or in each category


def sketch(table: Table, index: int) -> Sketch:
    column, rows = table.counted(index), table.n_rows - len(table.left_out)
    gaps = count_gaps(column) - len(table.left_out)
    if gaps == rows:
        return Sketch(rows, gaps)
    if column.kind is Kind.NUMBER:
        low, high, _ = column.extent
        return Sketch(rows, gaps, f"{figure(low, 5)} … {figure(high, 5)}", _bars(clustered(column)))
    if column.kind is Kind.DATE:
        days = column.days()
        ends = np.floor([np.nanmin(days), np.nanmax(days)]).astype("datetime64[D]")
        return Sketch(rows, gaps, f"{ends[0]} … {ends[1]}", _bars(days))
    if column.kind is not Kind.CATEGORY:
        return Sketch(rows, gaps, _some(column.text.drop_nulls().head(BARS).to_list()))
    codes, names = column.categories
    counts = np.bincount(codes[codes >= 0], minlength=len(names))
    order = (np.arange(len(names)) if column.ordinal else np.argsort(-counts, kind="stable"))[:BARS]
    return Sketch(rows, gaps, _some([names[code] for code in order]), tuple(counts[order].tolist()))


def clustered(column: Column) -> Floats:
    """A number column's values, after its logarithm if it has one."""
    return describe(column).values(column) if column.log else column.numbers


def _some(names: list[str]) -> str:
    return " ".join(listing([name[:80] for name in names], BARS).split())


def _bars(values: Floats) -> tuple[int, ...]:
    values = values[~np.isnan(values)] / 2  # halved, so that no difference overflows
    low, span = values.min(), np.ptp(values)
    # Whole numbers get bars of a whole width, or the bars would rise and fall for no reason.
    if span < 10 * BARS and not (values % 0.5).any():
        places = (values - low) * 2 // (span * 2 // BARS + 1)
    else:
        places = np.minimum((values - low) / (span or 1) * BARS, BARS - 1)
    return tuple(np.bincount(places.astype(np.intp)).tolist())
