"""Cells of a number column that deserve a look: words, codes, impossible and far values."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats, Mask
from kmdesk.data.read.guess.codes import far_codes
from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.reshape.steps import KeepRows
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.table import Table
from kmdesk.model.preparing.conditions import short_of
from kmdesk.model.review.finding import Finding, Mend, leaving_rows_out
from kmdesk.model.review.sketch import clustered
from kmdesk.text import figure, tr

_MOST_CODES = 50
_MOST_FAR = 50
_TINY = 1e-300


class _Bounds(NamedTuple):
    names: str
    low: float
    high: float = np.inf
    share: float = 0.05  # if more values break the bounds, the name means something else


_BOUNDS = (
    _Bounds("age|tuổi|tuoi", 0, 122, share=0.02),
    _Bounds("lat|latitude|vĩ độ", -90, 90),
    _Bounds("lon|lng|longitude|kinh độ", -180, 360),
    _Bounds("humidity|độ ẩm", 0, 100),
    _Bounds(
        "height|bmi|glucose|blood ?pressure|bp|cholesterol|chol|pulse|heart rate|body mass"
        "|chiều cao|cân nặng|huyết áp",
        _TINY,
        share=0.25,
    ),
    _Bounds(
        "price|quantity|qty|count|weight|mass|length|width|distance|duration|area|population"
        "|salary|income|visits|orders|giá|số lượng|diện tích|dân số|lương|thu nhập",
        0,
    ),
)
_DERIVED = re.compile(
    r"\b(change|diff|difference|delta|growth|net|log|z|error|gain|days|weeks|months|trị|đánh)\b"
)


def odd_cells(table: Table, index: int, kept: Mask) -> Iterator[Finding]:
    """Among the `kept` rows. A cell is in one finding at most."""
    column = table[index]
    if (words := column.strays() & kept).any():
        text = tr(
            "{name} has words among its numbers, whose rows get no cluster: {cells}.",
            **_fields(table, index, words),
        )
        yield _finding("words", text, table, index, words)
    numbers = column.numbers
    sound = kept & ~np.isnan(numbers)
    coded = np.zeros_like(kept)
    for offer in far_codes(index, column):
        coded[offer.rows] = kept[offer.rows]
    if coded.any():
        text = tr("In {name}, {cells} may stand for “missing”.", **_fields(table, index, coded))
        yield _finding("code", text, table, index, coded)
        sound &= ~coded
    if (wrong := _impossible(column.name, numbers, sound)).any():
        text = tr("{name} can hardly be {cells}.", **_fields(table, index, wrong))
        yield _finding("impossible", text, table, index, wrong)
        sound &= ~wrong
    values = clustered(column)
    low, high = _bulk(values[sound])
    if (far := sound & ((values < low) | (values > high))).any():
        rest = numbers[sound & ~far]
        text = tr(
            "In {name}, far from the rest ({low} to {high}): {cells}.",
            low=figure(rest.min(), 5),
            high=figure(rest.max(), 5),
            **_fields(table, index, far),
        )
        yield _finding("far", text, table, index, far)


def _cells(table: Table, index: int, rows: Mask) -> list[str]:
    """The distinct cells, as written: one more than can be made codes, at most."""
    cells = table[index].text.gather(np.flatnonzero(rows)).str.strip_chars()
    return cells.unique(maintain_order=True).head(_MOST_CODES + 1).to_list()


def _fields(table: Table, index: int, rows: Mask) -> dict[str, str]:
    cells = [" ".join(cell.split()) for cell in _cells(table, index, rows)]
    shown = [cell if len(cell) <= 30 else cell[:29] + "…" for cell in cells[:4]]
    return {"name": table[index].name, "cells": ", ".join(shown + ["…"] * (len(cells) > 4))}


def _finding(topic: str, text: str, table: Table, index: int, rows: Mask) -> Finding:
    condition, cells = short_of(table.counted(index), rows), _cells(table, index, rows)
    rule = (KeepRows(condition),) if condition else ()
    mends = [leaving_rows_out(Why.FAR if topic == "far" else Why.USER, rule)]
    if len(cells) <= _MOST_CODES:
        as_gaps = Mend(tr("Treat as gaps"), {index: {"missing": (*table[index].missing, *cells)}})
        # A far value may well be true, and then it is the row that does not belong.
        mends.insert(topic == "far", as_gaps)
    return Finding(topic, text, tuple(mends), (index,), np.flatnonzero(rows))


def _impossible(name: str, numbers: Floats, sound: Mask) -> Mask:
    words = words_of(name)
    bounds = next((each for each in _BOUNDS if re.search(rf"\b({each.names})\b", words)), None)
    if bounds and not _DERIVED.search(words):
        wrong = sound & ((numbers < bounds.low) | (numbers > bounds.high))
        rest = numbers[sound & ~wrong]
        few = np.count_nonzero(wrong) <= max(bounds.share * np.count_nonzero(sound), 1)
        # A level of 0, 1 or 2 has its zeros by right.
        if few and len(rest) >= 4 and (bounds.low != _TINY or len(np.unique(rest[:1000])) > 4):
            return wrong
    return np.zeros(len(numbers), np.bool_)


def _bulk(values: Floats) -> tuple[float, float]:
    """The ends of the values, without the few that an empty stretch parts from the others.

    The stretch must be long beside both the range of the others and their tail on that side, so
    that a long tail alone, as of incomes, is not far.
    """
    n = len(values)
    if n < 8:
        return -np.inf, np.inf
    most = min(max(n // 100, 1 + (n >= 20)), _MOST_FAR)
    ordered = np.sort(values) / 8  # so that no difference overflows

    def end(rising: Floats) -> float:
        edges = np.arange(n - most - 1, n - 1)
        edge, stretch = rising[edges], rising[edges + 1] - rising[edges]
        tail, span = edge - rising[edges * 9 // 10], edge - rising[most]
        apart = (stretch > 3 * tail) & (stretch > span * max(0.6, 40 / n))
        if rising[most] >= 0 and (middle := rising[n // 2]) > 0:
            # Amounts spread by ratios, so the leap must be a long one by ratio too.
            with np.errstate(over="ignore"):
                apart &= rising[edges + 1] / edge > edge / middle
        # Where nearly all values are one or two, any other would seem far.
        apart &= np.count_nonzero(np.diff(rising[: n - most])) >= 3
        return float(edge[apart.argmax()]) * 8 if apart.any() else np.inf

    return -end(-ordered[::-1]), end(ordered)
