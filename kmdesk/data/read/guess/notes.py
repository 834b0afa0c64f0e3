"""What the reader says of the way it took a table's numbers."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from kmdesk.arrays import Mask
from kmdesk.data.read.guess.codes import far_codes
from kmdesk.data.table.matching import place_of
from kmdesk.data.table.numbers import BOUND
from kmdesk.data.table.table import Column, Dialect, Kind, listing
from kmdesk.progress import checkpoint
from kmdesk.text import tr, trn


def decimal_doubt(name: str, example: str) -> str:
    return tr(
        "In {name}, “{cell}” may be {whole} or have three decimals. "
        "Choose the decimal mark (--decimal).",
        name=name,
        cell=example,
        whole=example[:-4] + example[-3:],
    )


def on_assumed_point(examples: list[tuple[Column, str]], dialect: Dialect) -> list[str]:
    """Where commas separate the cells, a point is the decimal mark without saying."""
    for column, example in examples:
        is_plain = column.style.decimal == example[-4] == "."
        if is_plain and column.kind is Kind.NUMBER and dialect.separator != ",":
            return [
                tr(
                    "Read the point in numbers such as “{cell}” in {name} as the decimal mark.",
                    cell=example,
                    name=column.name,
                )
            ]
    return []


def on_styles(columns: Sequence[Column], mark_given: bool) -> list[str]:
    numbers = [column for column in columns if column.kind is Kind.NUMBER]
    notes = []
    if not mark_given and any(column.style.decimal == "," for column in numbers):
        notes.append(tr("Read the comma as the decimal mark."))
    if names := [column.name for column in numbers if column.style.thousands]:
        notes.append(tr("Read thousands marks in {names}.", names=listing(names)))
    if names := [f"{c.name} ({c.style.unit})" for c in numbers if c.style.unit]:
        notes.append(tr("Read the numbers without their units in {names}.", names=listing(names)))
    if names := [column.name for column in numbers if column.style.multiples]:
        notes.append(tr("Read K as thousands and M as millions in {names}.", names=listing(names)))
    if names := [column.name for column in numbers if column.style.hours]:
        notes.append(tr("Read hours and minutes as seconds in {names}.", names=listing(names)))
    if names := [c.name for c in numbers if c.style.durations and not c.style.hours]:
        notes.append(tr("Read durations as seconds in {names}: 3:05 is 185.", names=listing(names)))
    return notes + _on_bounds([column for column in numbers if column.style.bounds])


def _on_bounds(columns: Sequence[Column]) -> list[str]:
    marked = (c.text.str.contains(BOUND).fill_null(False).to_numpy() for c in columns)
    found = _first_and_count(
        [(c, mask & ~np.isnan(c.numbers)) for c, mask in zip(columns, marked, strict=True)]
    )
    if found is None:
        return []
    column, row, count = found
    return [
        trn(
            "{place} counts as its bound, {value}.",
            "{n} cells count as their bounds: {place} is {value}.",
            count,
            place=place_of(column, row),
            value=column.spell([column.numbers[row]])[0],
        )
    ]


def on_strays(columns: Sequence[Column]) -> list[str]:
    gappy = [c for c in columns if c.kind is Kind.NUMBER and c.extent.n_gaps]
    found = _first_and_count((column, column.strays()) for column in gappy)
    if found is None:
        return []
    column, row, count = found
    return [
        trn(
            "{place} is not a number.",
            "{n} cells among numbers are not numbers, such as {place}.",
            count,
            place=place_of(column, row),
        )
    ]


def _first_and_count(marked: Iterable[tuple[Column, Mask]]) -> tuple[Column, int, int] | None:
    first, count = None, 0
    for column, mask in marked:
        checkpoint()
        if mask.any():
            first = first or (column, int(mask.argmax()))
            count += int(np.count_nonzero(mask))
    return first and (*first, count)


def on_assumed_code(code: str, count: int, names: Sequence[str]) -> str:
    return trn(
        "{code} lies far from the other values and counts as missing: {n} cell in {names}.",
        "{code} lies far from the other values and counts as missing: {n} cells in {names}.",
        count,
        code=code,
        names=listing(names),
    )


def on_kept_codes(columns: Sequence[Column]) -> list[str]:
    names = defaultdict(list)
    for position, column in enumerate(columns):
        for offer in far_codes(position, column):
            names[offer.code].append(column.name)
    return [
        tr(
            "{code} lies far from the other values of {names}, and is kept. "
            "If it means “missing”, make it a missing code (--missing).",
            code=code,
            names=listing(names[code]),
        )
        for code in names
    ]
