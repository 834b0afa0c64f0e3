"""Gives each column of a table's body its kind, number style and missing codes."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache

import numpy as np
import polars as pl

from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.guess.codes import find_codes
from kmdesk.data.read.guess.familiar import known_decimal, other_decimal, with_known_marks
from kmdesk.data.read.guess.layout import Body
from kmdesk.data.read.guess.roles import choose_columns, is_identifier
from kmdesk.data.read.guess.styles import Evidence, examine, file_decimal, settle
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.table import dates
from kmdesk.data.table.known import Known, match
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.data.table.table import (
    NUMBER_GAP_WORDS,
    Column,
    Dialect,
    Kind,
    Table,
    derive_numbers,
    listing,
)
from kmdesk.progress import checkpoint
from kmdesk.text import tr, trn

_SAMPLE = 1000
_FEW_LEVELS = 12
_GAP_WORDS = pl.Series(sorted(NUMBER_GAP_WORDS)).implode()


def build_table(grid: RawGrid, body: Body, options: ReadOptions) -> Table:
    missing = options.missing or ()
    known, guesses = match(options.known, body.names), []
    for index, (source, text) in enumerate(zip(body.sources, body.columns, strict=True)):
        checkpoint()
        kind, evidence = grid.kinds.get(source), Evidence()
        if index in known:
            kind, evidence = known[index].kind, _examine_known(text, known[index], missing)
        elif kind is None:
            kind, evidence = guess_kind(text, missing)
        guesses.append((kind, Evidence() if source in grid.native else evidence))
    proven = file_decimal([evidence for kind, evidence in guesses if kind is Kind.NUMBER])
    decimal = options.decimal or proven
    other = other_decimal([(each, guesses[index][1]) for index, each in known.items()])
    columns, doubts = [], []
    for index, (source, (kind, evidence)) in enumerate(zip(body.sources, guesses, strict=True)):
        checkpoint(0.7 + 0.1 * index / len(guesses))
        if options.decimal:
            evidence = replace(evidence, decimal=options.decimal)
        elif index in known:
            evidence = replace(evidence, decimal=known_decimal(known[index], evidence, other))
        style, unsure = settle(evidence, "." if source in grid.native else decimal, grid.dialect)
        style = with_known_marks(style, known[index]) if index in known else style
        style = NumberStyle() if source in grid.native else style
        name, header = body.names[index], body.headers[index]
        levels = grid.levels.get(source, ())
        column = Column(
            name,
            body.columns[index],
            kind,
            levels=levels,
            missing=missing,
            style=style,
            header=header,
        )
        if declared := grid.declared.get(source):
            column = column.changed(**declared | {"missing": missing + declared.get("missing", ())})
        # Only a first column goes without a name because it is an index.
        written = header if header is not None and not index else name
        if body.header_row == 0:
            written = "unnamed"
        may_identify = not (source in grid.levels or kind is Kind.DATE or index in known)
        if may_identify and is_identifier(column, written):
            column = column.changed(kind=Kind.IDENTIFIER)
        elif unsure and known and index not in known:
            # Nothing is computed from it, so it is passed on as written.
            column = column.changed(kind=Kind.TEXT)
        elif unsure and kind is Kind.NUMBER:
            doubts.append(_decimal_doubt(name, evidence.example))
        columns.append(column)
    derive_numbers(columns)
    marks = [c.style.decimal for c, (_, e) in zip(columns, guesses, strict=True) if e.example]
    decimal = decimal or (marks or ["."])[0]
    notes = [*grid.notes, *body.notes, *_style_notes(columns, options)]
    if not (options.decimal or proven or known):
        assumed = [(c, e.example) for c, (_, e) in zip(columns, guesses, strict=True) if e.example]
        notes += _assumption_note(assumed, grid.dialect)
    if options.missing is None:
        notes += _apply_codes(columns, known)
    reasons: list[str] = []
    if not known:
        notes += _stray_notes(columns)
        columns, reasons = choose_columns(columns)
    dialect = replace(grid.dialect, decimal=decimal, header_row=body.header_row)
    if grid.native:
        dialect = replace(dialect, decimal=".")
    doubt = next(filter(None, [grid.doubt, body.doubt, *doubts]), "")
    return Table(tuple(columns), len(columns[0].text), (*notes, *reasons), dialect, doubt)


def guess_kind(text: pl.Series, missing: tuple[str, ...] = ()) -> tuple[Kind, Evidence]:
    """From cells spread over the column. A column without values counts as numbers."""
    present = text.drop_nulls() if text.null_count() > len(text) // 2 else text
    words = _words(present, missing)
    if len(words) < 20 and len(present) > _SAMPLE:
        words = _words(present.unique(maintain_order=True), missing)
    if not len(words):
        return Kind.NUMBER, Evidence()
    evidence = examine(words)
    if evidence.numbers == 1:
        return Kind.NUMBER, evidence
    if words.str.contains(dates.PATTERN).sum() >= 0.8 * len(words):
        return Kind.DATE, Evidence(0)
    distinct = words.n_unique()
    if evidence.numbers >= 0.5:
        others = words.filter(np.isnan(NumberStyle(unit=evidence.unit).parse(words)))
        # Words with digits in them, if common, are values too: "3+" among 1 and 2, or "A/5 2117".
        with_digits = int(others.str.contains(r"\d").sum())
        tolerated = max(1, len(words) // (50 if distinct <= _FEW_LEVELS else 10))
        if with_digits <= tolerated and (distinct > 3 or len(others) <= tolerated):
            return Kind.NUMBER, evidence
    repeats = distinct <= len(words) / 2 or (distinct <= _FEW_LEVELS and distinct < len(words))
    is_short = np.mean(words.str.len_chars().to_numpy()) <= 60
    return Kind.CATEGORY if repeats and is_short else Kind.TEXT, Evidence(0)


def _examine_known(text: pl.Series, known: Known, missing: tuple[str, ...]) -> Evidence:
    if known.kind is not Kind.NUMBER:
        return Evidence(0)
    words = _words(text.drop_nulls(), missing + known.missing + known.strays)
    if unit := known.style.unit:
        # However few cells have it, their marks count.
        plain = words.str.strip_suffix(unit).str.strip_prefix(unit).str.strip_chars()
        words = plain.zip_with(~plain.str.contains(r"\p{L}"), words)
    return examine(words) if len(words) else Evidence()


def _words(text: pl.Series, missing: tuple[str, ...]) -> pl.Series:
    if len(text) > _SAMPLE:
        text = text.gather(_spread(len(text)))
    words = text.drop_nulls()
    if not missing and np.isfinite(words.cast(pl.Float64, strict=False).to_numpy()).all():
        return words
    words = words.str.strip_chars()
    return words.filter(~words.str.to_lowercase().is_in(_GAP_WORDS) & ~words.is_in(missing))


@lru_cache(1)
def _spread(n: int) -> pl.Series:
    """Rows at an uneven stride, so that values which repeat in a cycle are all seen."""
    return pl.Series((np.arange(_SAMPLE) * 0.6180339887 % 1 * n).astype(np.uint32))


def _decimal_doubt(name: str, example: str) -> str:
    return tr(
        "In {name}, “{cell}” may be {whole} or have three decimals. "
        "Choose the decimal mark (--decimal).",
        name=name,
        cell=example,
        whole=example[:-4] + example[-3:],
    )


def _assumption_note(examples: list[tuple[Column, str]], dialect: Dialect) -> list[str]:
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


def _style_notes(columns: list[Column], options: ReadOptions) -> list[str]:
    numbers = [column for column in columns if column.kind is Kind.NUMBER]
    notes = []
    if not options.decimal and any(column.style.decimal == "," for column in numbers):
        notes.append(tr("Read the comma as the decimal mark."))
    if names := [column.name for column in numbers if column.style.thousands]:
        notes.append(tr("Read thousands marks in {names}.", names=listing(names)))
    if names := [f"{c.name} ({c.style.unit})" for c in numbers if c.style.unit]:
        notes.append(tr("Read the numbers without their units in {names}.", names=listing(names)))
    return notes


def _apply_codes(columns: list[Column], known: dict[int, Known]) -> list[str]:
    numeric = [index for index, column in enumerate(columns) if column.kind is Kind.NUMBER]
    found = find_codes([columns[index] for index in numeric])
    names, counts = defaultdict(list), defaultdict[str, int](int)
    for index, codes in zip(numeric, found, strict=True):
        codes = [code for code in codes if index not in known or known[index].may_be_code(code)]
        if codes:
            column = columns[index]
            spelled = tuple(column.spell(codes))
            for code, word in zip(codes, spelled, strict=True):
                names[word].append(column.name)
                counts[word] += int(np.count_nonzero(column.numbers == code))
            numbers = np.where(np.isin(column.numbers, codes), np.nan, column.numbers)
            columns[index] = column.changed(missing=spelled).with_cells(column.text, numbers)
    return [
        trn(
            "{code} lies far from the other values and counts as missing: {n} cell in {names}.",
            "{code} lies far from the other values and counts as missing: {n} cells in {names}.",
            counts[code],
            code=code,
            names=listing(names[code]),
        )
        for code in names
    ]


def _stray_notes(columns: list[Column]) -> list[str]:
    total, first = 0, None
    for column in columns:
        checkpoint()
        if column.kind is not Kind.NUMBER or not column.extent.n_gaps:
            continue
        rows = np.flatnonzero(column.strays())
        total += len(rows)
        if len(rows) and first is None:
            first = column, int(rows[0])
    if first is None:
        return []
    column, row = first
    return [
        trn(
            "“{cell}” in row {row} of {name} is not a number, and counts as a gap.",
            "{n} cells among numbers count as gaps, such as “{cell}” in row {row} of {name}.",
            total,
            cell=" ".join(column.text[row].split())[:30],
            row=row + 1,
            name=column.name,
        )
    ]
