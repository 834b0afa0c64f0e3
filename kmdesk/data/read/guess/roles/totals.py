"""Rows that sum up other rows. They are left out, as each would be a cluster of its own."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import polars as pl

from kmdesk.arrays import Floats, Mask, Rows
from kmdesk.data.read.guess.roles.names import TOTAL, words_of
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.table import Column, Kind, Table

# Labels of a total, if the values bear it out: Total is an oil company too.
_TOTAL = (
    r"(.{1,40} )?(sub-?)?totals?( .{1,40})?|(tổng|cộng|toàn|all) .{1,40}|tong|all|overall"
    rf"|both sexes|world|小计|{TOTAL}"
)
# Labels of a whole, also where its values are rates or means.
_WHOLE = (
    r"(grand |sub-?)total|t[ổo]ng (c[ộo]ng|s[ốo])|c[ảa] n[ưu][ớo]c|to[àa]n qu[ốo]c|whole country"
    r"|(national|overall|world) (average|total)|đồng bằng sông (hồng|cửu long)|tây nguyên"
    r"|trung du và miền núi phía bắc|bắc trung bộ và duyên hải miền trung|đông nam bộ"
)
# The World Bank lists these groups of countries among the countries.
_WORLD_BANK = (
    "AFE AFW ARB CEB CSS EAP EAR EAS ECA ECS EMU EUU FCS HIC HPC IBD IBT IDA IDB IDX INX LAC LCN "
    "LDC LIC LMC LMY LTE MEA MIC MNA NAC OED OSS PRE PSS PST SAS SSA SSF SST TEA TEC TLA TMN TSA "
    "TSS UMC WLD"
)
_MOST_COUNTRIES = 300  # airports have codes of three letters too
_MOST_ROWS = 50_000  # longer tables are records, not reports
_MOST_COLUMNS = 16
_DEPTH = 4
# How far a sum may be off by rounding, without a label and with one.
_CLOSE, _NEAR = 5e-4, 0.01


class _Sum(NamedTuple):
    row: int
    start: int  # of the rows that it adds up
    stop: int


def without_totals(table: Table) -> Table:
    numbers = [c for c in table.columns if c.kind is Kind.NUMBER and c.extent.low < c.extent.high]
    if not numbers or not 3 <= table.n_rows <= _MOST_ROWS:
        return table
    labels = [column for column in table.columns[:4] if _has_words(column)]
    if not labels:
        return table
    spread = numbers[:: len(numbers) // (_MOST_COLUMNS + 1) + 1]
    values = np.column_stack([column.numbers for column in spread])
    named, is_total = np.zeros((2, table.n_rows), np.bool_)
    for column in labels:
        named |= _labelled(column, _TOTAL)
        is_total |= _wholes(column)
    # Once the subtotals are gone, the rows of the next level are side by side.
    for _ in range(_DEPTH):
        rows = np.flatnonzero(~is_total)
        with np.errstate(all="ignore"):
            found = _subtotals(values[rows], named[rows]) or _grand(values[rows], named[rows])
        if not found:
            break
        is_total[rows[found]] = True
    if not 0 < is_total.sum() < table.n_rows - 1:
        return table
    return replace(table, left_out=table.left_out.changed(np.flatnonzero(is_total), Why.TOTAL))


def _has_words(column: Column) -> bool:
    if column.kind is Kind.NUMBER:
        return column.extent.n_gaps > column.text.null_count()
    return True


def _labelled(column: Column, labels: str) -> Mask:
    pattern = rf"(?i)^\W*({labels})\W*(\(.*\))?$"
    return column.text.str.normalize().str.contains(pattern).fill_null(False).to_numpy()


def _wholes(column: Column) -> Mask:
    """The rows that their labels alone give away, where most rows are something else."""
    text = column.text
    if (text == "WLD").any() and text.n_unique() < _MOST_COUNTRIES:
        found = text.is_in(pl.Series(_WORLD_BANK.split()).implode()).fill_null(False).to_numpy()
    elif column.kind is Kind.CATEGORY:  # such as each province's region
        return np.zeros(len(text), np.bool_)
    else:
        of_places = re.search("countr|entity|nation|location", words_of(column.name))
        found = _labelled(column, _WHOLE + "|world" * bool(of_places))
    return found if 2 * found.sum() < len(found) else _labelled(column, "cả nước|toàn quốc")


def _grand(values: Floats, named: Mask) -> list[int]:
    """The row that is the sum of all others, or is called a total and is the greatest by far."""
    if len(values) < 3:
        return []
    filled = np.nan_to_num(values)
    tops = np.bincount(filled.argmax(axis=0), minlength=len(values))
    for row in np.argsort(-tops, kind="stable")[:2].tolist():
        others = np.delete(values, row, axis=0)
        towers = filled[row] > 1.5 * np.nan_to_num(others).max(axis=0)
        towers &= filled[row] > 0.45 * np.nansum(others, axis=0)
        if named[row] and 2 * towers.sum() >= len(towers):
            return [row]
        if len(others) > 2 and _digits(values[row], others, _CLOSE) >= 3:
            return [row]
    return []


def _subtotals(values: Floats, named: Mask) -> list[int]:
    """Without a label, sums count only if they share out most of the table between them."""
    labelled: set[int] = set()
    best: list[int] = []
    for sums in (list(_sums(values, named, below)) for below in (True, False)):
        # A label that recurs has to add up as a rule, and not by repeating one row.
        if 3 * sum(named[s.row] and s.stop - s.start > 1 for s in sums) >= named.sum():
            labelled |= {each.row for each in sums if named[each.row]}
        covered = np.zeros(len(values), np.bool_)
        for each in sums:
            covered[each.start : each.stop] = covered[each.row] = True
        if len(sums) > max(1, len(best)) and covered.mean() > 0.75:
            best = [each.row for each in sums]
    return sorted(labelled.union(best))


def _sums(values: Floats, named: Mask, below: bool) -> Iterator[_Sum]:
    """Rows that add up the run of rows just below them, or just above."""
    if not below:
        n = len(values)
        for row, start, stop in _sums(values[::-1], named[::-1], True):
            yield _Sum(n - 1 - row, n - stop, n - start)
        return
    stops = _likely_stops(values, named)
    rows = np.flatnonzero(stops)
    if not named.any() and (stops[rows] - rows).sum() < len(values) / 2:
        return
    reached, failures = 0, 0
    for row in rows.tolist():
        if row < reached or (failures > 50 and not named[row]):
            continue
        terms = values[row + 1 : stops[row]]
        digits = _digits(values[row], terms, _NEAR if named[row] else _CLOSE)
        if digits > 0 if named[row] else digits >= 3 and len(terms) > 1:
            reached = int(stops[row])
            yield _Sum(row, row + 1, reached)
        else:
            failures += 1


def _likely_stops(values: Floats, named: Mask) -> Rows:
    """For each row, where the rows below reach its value in one of the largest columns; or 0."""
    sizes = np.nan_to_num(np.abs(values))
    places = np.arange(len(values))
    running = np.vstack([np.zeros(values.shape[1]), np.nan_to_num(values).cumsum(axis=0)])
    stops, most = np.zeros(len(values), np.int64), np.zeros(len(values))
    slack = np.where(named, _NEAR, _CLOSE)[:, None] * sizes
    # Amounts have a long tail, which years and rates lack.
    tails = sizes.std(axis=0) / (sizes.mean(axis=0) + 1e-300)
    for column in np.argsort(-tails * np.log1p(sizes.mean(axis=0)))[:3]:
        edges = np.maximum.accumulate(running[:, column])
        wanted = edges[1:] + sizes[:, column]
        stop = np.searchsorted(edges, wanted).clip(1, len(values))
        stop -= np.abs(edges[stop - 1] - wanted) < np.abs(edges[stop] - wanted)
        matches = (np.abs(running[stop] - running[1:] - values) < slack).sum(axis=1)
        better = (matches > most) & (stop > places + 2 - named)
        stops[better], most[better] = stop[better], matches[better]
    return np.where(3 * most >= values.shape[1], stops, 0)


def _digits(total: Floats, terms: Floats, slack: float) -> float:
    """In how many digits a row agrees with the sum of others; 0 if it is no total of them.

    Its other columns, such as rates, must lie among theirs.
    """
    adds_up = np.abs(np.nansum(terms, axis=0) - total) < slack * np.abs(total)
    adds_up &= (np.abs(terms) > 0).sum(axis=0) >= min(2, len(terms))
    outside = (total < np.fmin.reduce(terms)) | (total > np.fmax.reduce(terms))
    if 3 * (outside & ~adds_up).sum() > adds_up.sum():
        return 0
    sums = np.unique(np.abs(total[adds_up]))
    return float(np.where(sums % 1, 2, 0).clip(np.log10(sums + 1), None).clip(0, 3).sum())
