"""Which columns are worth clustering on. Each of the others is given its reason."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from kmdesk.data.read.guess.roles.identifiers import is_serial
from kmdesk.data.read.guess.roles.surveys import FEW_QUESTIONS, is_rating, unanswered
from kmdesk.data.table.table import Column, Kind, Table
from kmdesk.data.table.unused import Unused
from kmdesk.progress import checkpoint

_RESULT = re.compile(
    r"(cluster|cluster_name|distance|is_medoid|votes|is_far)(_kmeans|_kmedoids)?(_\d+)?"
)
_BY_KIND = {Kind.IDENTIFIER: Unused.IDENTIFIER, Kind.DATE: Unused.DATE, Kind.TEXT: Unused.TEXT}
_MOST_LEVELS = 50
_GLANCE = 20_000  # rows that tell how many categories there are


def choose_features(table: Table) -> Table:
    if not table.n_rows:
        return replace(table, columns=tuple(_given(c, _BY_KIND.get(c.kind)) for c in table.columns))
    counted = [table.counted(index) for index in range(len(table.columns))]
    reasons = {index: why for index, c in enumerate(counted) if (why := _fault(c))}
    reasons |= unanswered(counted) | dict.fromkeys(earlier_results(counted), Unused.RESULT)
    serials = _serials(table, reasons)
    reasons |= dict.fromkeys(serials, Unused.IDENTIFIER)
    reasons |= _outnumbered({i: c for i, c in enumerate(counted) if i not in reasons})
    if len(reasons) == len(counted):
        for index in _last_resort(counted, reasons):
            del reasons[index]
    columns = tuple(
        _given(column.changed(kind=Kind.IDENTIFIER) if i in serials else column, reasons.get(i))
        for i, column in enumerate(table.columns)
    )
    # Of a survey's several weights, the fullest; of those, the first.
    weights = sorted(index for index, why in reasons.items() if why is Unused.WEIGHT)
    chosen = min(weights, key=lambda index: counted[index].extent.n_gaps, default=None)
    columns = tuple(c.changed(weighs_rows=i == chosen) for i, c in enumerate(columns))
    return replace(table, columns=columns)


def earlier_results(columns: Sequence[Column]) -> set[int]:
    """The columns that an export added. "distance" is one only if it follows the clusters."""
    results: set[int] = set()
    for index, column in enumerate(columns):
        match = _RESULT.fullmatch(column.name.lower())
        if match and (match[1] not in ("distance", "votes") or index - 1 in results):
            results.add(index)
    return results


def _given(column: Column, why: Unused | None) -> Column:
    return column.changed(used=False, passed_over=why) if why else column


def _fault(column: Column) -> Unused | None:
    """What rules a column out, whatever the others are."""
    checkpoint()
    if column.kind in _BY_KIND:
        return _BY_KIND[column.kind]
    if column.kind is Kind.NUMBER:
        low, high, n_gaps = column.extent
        if 2 * n_gaps > len(column.text):
            return Unused.EMPTY
        return Unused.CONSTANT if low == high else None
    if len(column.text) > _GLANCE:
        column = column.with_cells(column.text.sample(_GLANCE, seed=0), None)
    codes = column.categories.codes
    if 2 * np.count_nonzero(codes < 0) > len(codes):
        return Unused.EMPTY
    levels = np.count_nonzero(np.bincount(codes[codes >= 0]))
    return Unused.CONSTANT if levels < 2 else Unused.MANY_LEVELS if levels > _MOST_LEVELS else None


def _serials(table: Table, reasons: dict[int, Unused]) -> list[int]:
    """Beside a single other feature, 1, 2, 3… is a coordinate."""
    fit = [index for index in range(len(table.columns)) if index not in reasons]
    numbers = [index for index in fit if table[index].kind is Kind.NUMBER]
    serials = [index for index in numbers if is_serial(table.counted(index), index == 0)]
    return serials if max(len(numbers) - len(serials), len(fit) - len(numbers)) >= 2 else []


def _outnumbered(fit: dict[int, Column]) -> dict[int, Unused]:
    """A table is clustered on what it mostly holds: questions, categories or measurements."""
    ranks = [index for index, column in fit.items() if column.ordinal]
    flags = [index for index, column in fit.items() if _is_flag(column)]
    numbers = [i for i, column in fit.items() if column.kind is Kind.NUMBER and i not in flags]
    categories = [i for i, c in fit.items() if c.kind is Kind.CATEGORY and not c.ordinal]
    facts = [index for index in numbers if not is_rating(fit[index])]
    nominal = dict.fromkeys(categories, Unused.CATEGORY) | dict.fromkeys(flags, Unused.FLAG)
    if len(ranks) >= FEW_QUESTIONS and len(ranks) > len(facts) and 2 * len(ranks) >= len(nominal):
        return nominal | dict.fromkeys(facts, Unused.BACKGROUND)
    if not numbers or len(nominal) + len(ranks) > 2 * len(numbers):
        lone = dict.fromkeys(numbers, Unused.LONE_NUMBER) if len(numbers) == 1 else {}
        # Among many flags, as among many measurements, a category is usually their label.
        labels = categories if len(categories) == 1 and flags else []
        return lone | dict.fromkeys(labels, Unused.CATEGORY)
    # One ranked column among measurements is usually a verdict on them.
    return nominal | (dict.fromkeys(ranks, Unused.CATEGORY) if len(ranks) == 1 else {})


def _is_flag(column: Column) -> bool:
    if column.kind is not Kind.NUMBER or column.extent[:2] != (0, 1):
        return False
    return not ((column.numbers > 0) & (column.numbers < 1)).any()


def _last_resort(columns: list[Column], reasons: dict[int, Unused]) -> list[int]:
    """Too few rows to vary, or numbers that are all sparse: better these than nothing."""
    numbers = [i for i, c in enumerate(columns) if c.kind is Kind.NUMBER and not c.gaps().all()]
    constant = [index for index in numbers if reasons[index] is Unused.CONSTANT]
    return constant or [index for index in numbers if reasons[index] is Unused.EMPTY]
