"""One row per customer, or per any columns, with summaries of its lines."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl
from msgspec import structs

from kmdesk.arrays import Mask, Rows
from kmdesk.data.reshape.formula.check import Term, column_or_formula
from kmdesk.data.reshape.formula.compute import compute
from kmdesk.data.reshape.steps import GroupBy, Statistic, Summary
from kmdesk.data.reshape.values import Type, column_of, values_of
from kmdesk.data.table.limits import check_table
from kmdesk.data.table.table import Column, Kind, Table, fold
from kmdesk.data.table.threads import MANY_ROWS, stream_map
from kmdesk.data.table.unused import Unused
from kmdesk.errors import refused
from kmdesk.memory import need
from kmdesk.progress import checkpoint

MAX_SHARES = 200
_EXACT = 2.0**53  # longer codes differ in digits that a float does not hold

_VALUE = pl.col("value")
_AGGREGATES: dict[Statistic, pl.Expr] = {
    "sum": pl.when(_VALUE.count() > 0).then(_VALUE.sum()),
    "mean": _VALUE.mean(),
    "median": _VALUE.median(),
    "min": _VALUE.min(),
    "max": _VALUE.max(),
    "count": _VALUE.count(),
    "distinct": _VALUE.n_unique() - _VALUE.has_nulls().cast(pl.UInt32),
    "first": _VALUE.drop_nulls().first(),
    "last": _VALUE.drop_nulls().last(),
    "days_since": _VALUE.max().floor(),
}
_NEEDS: dict[Statistic, Type] = {"sum": Type.NUMBER, "days_since": Type.DATE, "share": Type.TEXT}


@dataclass(frozen=True, eq=False)
class Grouped:
    table: Table
    rows: Rows  # of each line; -1 where it is left out or has no key
    step: GroupBy  # with the categories that were found
    skipped: dict[str, int]  # gaps among the lines, by what was summarised


def group(table: Table, step: GroupBy, kept: Mask) -> Grouped:
    if not step.by or not step.summaries:
        raise refused("Choose the columns to group by, and at least one summary.")
    keys = list(dict.fromkeys(table[name] for name in step.by))
    terms = [summary_term(summary, table) for summary in step.summaries]
    need(table.n_rows * (64 + 16 * (len(keys) + len(terms))))
    jobs = [partial(_groups, keys, kept), *(partial(_lines, term, table.n_rows) for term in terms)]
    groups, *lines = stream_map(lambda job: job(), jobs, table.n_rows > MANY_ROWS)
    firsts = groups.to_frame("group").with_row_index().group_by("group").min().drop_nulls()
    firsts = firsts.sort("group")
    columns = [_key_column(key, firsts["index"], alone=len(keys) == 1) for key in keys]
    summaries, skipped = [], {}
    for summary, term, values in zip(step.summaries, terms, lines, strict=True):
        checkpoint()
        if values.has_nulls() and (gaps := int((values.is_null() & groups.is_not_null()).sum())):
            skipped[summary.of] = gaps
        frame = pl.DataFrame({"group": groups, "value": values})
        if summary.statistic == "share":
            summary = _with_levels(summary, frame)
            check_table(len(firsts), len(columns) + len(summary.levels))
            found = list(_shares(summary, frame, len(firsts)))
        else:
            found = [_summarised(summary, term.type if term else Type.NUMBER, frame, kept)]
        columns += [column_of(*each, table.dialect.decimal) for each in found]
        summaries.append(summary)
    _check_names(columns)
    result = Table(tuple(columns), len(firsts), table.notes, table.dialect)
    rows = groups.cast(pl.Int64).fill_null(-1).to_numpy()
    return Grouped(result, rows, structs.replace(step, summaries=tuple(summaries)), skipped)


def summary_term(summary: Summary, table: Table) -> Term | None:
    """What is summarised, in the type that the statistic needs. None for a count of rows."""
    if summary.statistic == "count" and not summary.of:
        return None
    term = column_or_formula(summary.of, table, _NEEDS.get(summary.statistic))
    if summary.statistic in ("mean", "median", "min", "max") and term.type is not Type.DATE:
        return column_or_formula(summary.of, table, Type.NUMBER)
    if summary.statistic in ("count", "distinct") and term.column and not _is_exact(term.column):
        return replace(term, type=Type.TEXT)
    return term


def _lines(term: Term | None, n_rows: int) -> pl.Series:
    return compute(term, n_rows) if term else pl.repeat(True, n_rows, eager=True)


def _is_exact(column: Column) -> bool:
    """Whether its numbers or dates tell its cells apart, so that 7 and 7.0 can be one."""
    if column.kind is not Kind.NUMBER:
        return column.kind is Kind.DATE
    low, high, _ = column.extent
    return max(high, -low) < _EXACT and not column.strays().any()


def _groups(keys: list[Column], kept: Mask) -> pl.Series:
    """Each line's group, numbered in the order of the keys. Null if all its keys are gaps."""
    ranks = pl.DataFrame({str(at): _ranks(key) for at, key in enumerate(keys)})
    known = pl.any_horizontal(pl.all().is_not_null()) & pl.Series(kept)
    if len(keys) > 1:
        known_ranks = pl.when(known).then(pl.struct(pl.all().fill_null(2**32 - 1)).rank("dense"))
    else:
        known_ranks = pl.when(known).then(pl.first())
    ranked = ranks.select(known_ranks).to_series()
    # Some ranks have lost all their lines.
    occurs = np.bincount(ranked.drop_nulls().to_numpy(), minlength=1) > 0
    return pl.Series(np.cumsum(occurs) - 1, dtype=pl.Int32).gather(ranked)


def _ranks(key: Column) -> pl.Series:
    written = key.text.unique().drop_nulls()
    distinct = key.with_cells(written, None)
    text = values_of(distinct, Type.TEXT)
    if key.kind is Kind.DATE:
        distinct = distinct.changed(day_format=key.date_layout())
    numbers = values_of(distinct, Type.NUMBER)
    if _is_exact(distinct) and numbers.null_count() == text.null_count():
        ranks = numbers.rank("dense")
    else:
        order = pl.DataFrame({"number": numbers.fill_null(np.inf), "text": text})
        ranks = order.select(pl.struct(pl.all()).rank("dense")).to_series()
    ranks = ranks.set(text.is_null(), None)
    return key.text.replace_strict(written, ranks, default=None, return_dtype=pl.UInt32)


def _key_column(key: Column, firsts: pl.Series, alone: bool) -> Column:
    settings: dict[str, object] = {"look": replace(key.look, merges=(), headings=())}
    if key.kind is Kind.DATE:
        settings["day_format"] = key.date_layout()
    elif alone:
        settings |= {"kind": Kind.IDENTIFIER, "ordinal": False, "log": False}
    column = key.with_cells(key.text.gather(firsts).str.strip_chars(), None)
    return column.changed(used=False, passed_over=Unused.IDENTIFIER, **settings)


def _summarised(
    summary: Summary, type_: Type, frame: pl.DataFrame, kept: Mask
) -> tuple[str, pl.Series, Type]:
    found = frame.group_by("group").agg(value=_AGGREGATES[summary.statistic])
    values = found.drop_nulls("group").sort("group")["value"]
    if summary.statistic == "days_since":
        latest = frame.select(_VALUE.filter(pl.Series(kept)).max().floor()).item()
        values = values if latest is None else latest - values
    if summary.statistic in ("count", "distinct", "days_since"):
        type_ = Type.NUMBER
    if values.dtype.is_float():
        values = values.set(~values.is_finite(), None)
    return summary.name, values, type_


def _with_levels(summary: Summary, frame: pl.DataFrame) -> Summary:
    found = frame.drop_nulls()["value"].unique()
    if len(found) + len(set(summary.levels).difference(found.head(MAX_SHARES))) > MAX_SHARES:
        raise refused(
            "{name} has more than {n} categories, too many for a column each. Group them first.",
            name=summary.of,
            n=MAX_SHARES,
        )
    # Letter case does not tell columns apart, so "Toys" and "toys" are one category.
    levels: dict[str, str] = {}
    for level in (*summary.levels, *found.sort()):
        levels.setdefault(fold(level), level)
    return structs.replace(summary, levels=tuple(levels.values()))


def _shares(
    summary: Summary, frame: pl.DataFrame, n_groups: int
) -> Iterator[tuple[str, pl.Series, Type]]:
    """Of each group's lines that have a category."""
    counts = frame.drop_nulls().group_by("group", "value").len()
    folded = {value: fold(value) for value in counts["value"].unique()}
    counts = counts.with_columns(_VALUE.replace(folded))

    def tally(some: pl.DataFrame) -> pl.Series:
        return pl.Series(np.bincount(some["group"].to_numpy(), some["len"].to_numpy(), n_groups))

    totals = tally(counts)
    for level in summary.levels:
        checkpoint()
        share = tally(counts.filter(_VALUE.eq(fold(level)))).cast(pl.Float64) / totals
        yield f"{summary.name}_{level}", share.fill_nan(None), Type.NUMBER


def _check_names(columns: list[Column]) -> None:
    seen: set[str] = set()
    for column in columns:
        check_name(column.name, seen)
        seen.add(fold(column.name))


def check_name(name: str, taken: set[str]) -> None:
    """`taken` are folded."""
    if not name.strip():
        raise refused("Give the new column a name.")
    if fold(name) in taken:
        raise refused("There is already a column “{name}”. Choose another name.", name=name)
