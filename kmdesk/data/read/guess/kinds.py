"""Gives each column of a table's body its kind, number style and missing codes."""

from collections import defaultdict
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl

from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.guess import notes
from kmdesk.data.read.guess.codes import assumed_codes
from kmdesk.data.read.guess.familiar import known_decimal, other_decimal, with_known_marks
from kmdesk.data.read.guess.layout import Body
from kmdesk.data.read.guess.roles import (
    choose_features,
    is_identifier,
    on_ranks,
    with_ranks,
    without_totals,
)
from kmdesk.data.read.guess.styles import Evidence, examine, file_decimal, settle
from kmdesk.data.read.options import ReadOptions
from kmdesk.data.table import dates
from kmdesk.data.table.known import Known, match
from kmdesk.data.table.numbers import BOUND, NumberStyle
from kmdesk.data.table.table import NO_NUMBER_WORDS, Column, Dialect, Kind, Table, derive_numbers
from kmdesk.progress import checkpoint

_SAMPLE = 1000
_FEW_LEVELS = 12
_LONG = 60  # characters
_REGION = (
    r"^(EU[A-Z]{0,2}|EMEA|APAC|APJC?|AP|LATAM|LAC|MEA|MENA|ANZ|ASIA|SEA|ROW|AF|AS|AN|OCE?|SA|JP|KR|CN"
    r"|(?i:europe|asia|africa|oceania))$"
)
_GAP_WORDS = pl.Series(sorted(NO_NUMBER_WORDS)).implode()


def build_table(grid: RawGrid, body: Body, options: ReadOptions) -> Table:
    known = match(options.known, body.names)
    guesses = [_guess(grid, body, at, known.get(at), options) for at in range(len(body.names))]
    proven = file_decimal([evidence for kind, evidence in guesses if kind is Kind.NUMBER])
    decimal = options.decimal or proven
    columns, doubts = _columns(grid, body, guesses, decimal, known, options)
    derive_numbers(columns)
    columns = [_na_as_value(_with_fewer_strays(column)) for column in columns]
    assumed = [(c, e.example) for c, (_, e) in zip(columns, guesses, strict=True) if e.example]
    on_values = notes.on_styles(columns, bool(options.decimal))
    if not (decimal or known):
        on_values += notes.on_assumed_point(assumed, grid.dialect)
    on_codes = _apply_codes(columns, known) if options.missing is None else []
    if not known:
        columns = with_ranks(columns)
        on_codes += notes.on_strays(columns) + notes.on_kept_codes(columns)
        on_values += on_ranks(columns)
    # What may be wrong comes first, as the window shows only the first few.
    said = (*grid.notes, *on_codes, *body.notes, *on_values, *body.on_blanks)
    decimal = decimal or next((column.style.decimal for column, _ in assumed), ".")
    dialect = replace(
        grid.dialect, decimal="." if grid.native else decimal, header_row=body.header_row
    )
    doubt = next(filter(None, [grid.doubt, body.doubt, *doubts]), "")
    table = Table(tuple(columns), len(columns[0].text), said, dialect, doubt)
    table = table if options.keep_totals else without_totals(table)
    return table if known else choose_features(table)


def _columns(
    grid: RawGrid,
    body: Body,
    guesses: list[tuple[Kind, Evidence]],
    decimal: str,
    known: dict[int, Known],
    options: ReadOptions,
) -> tuple[list[Column], list[str]]:
    """Each with its number style, given the file's decimal mark; and the doubts that remain."""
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
        style = replace(style, decimal=".", thousands=False) if source in grid.native else style
        column = _column(grid, body, index, kind, style, options)
        may_identify = not (source in grid.levels or kind is Kind.DATE or index in known)
        if may_identify and is_identifier(column, _own_name(column, index, body)):
            column = column.changed(kind=Kind.IDENTIFIER)
        elif unsure and known and index not in known:
            # Nothing is computed from it, so it is passed on as written.
            column = column.changed(kind=Kind.TEXT)
        elif unsure and kind is Kind.NUMBER:
            doubts.append(notes.decimal_doubt(column.name, evidence.example))
        columns.append(column)
    return columns, doubts


def _column(
    grid: RawGrid, body: Body, index: int, kind: Kind, style: NumberStyle, options: ReadOptions
) -> Column:
    """What the format declares overrules the guesses, but cannot tell of cells stored as text."""
    source = body.sources[index]
    settings: dict[str, Any] = {"style": style, "levels": grid.levels.get(source, ())}
    settings |= grid.declared.get(source, {})
    settings["style"] = replace(settings["style"], multiples=style.multiples)
    settings["missing"] = (*(options.missing or ()), *settings.get("missing", ()))
    settings["totals"] = tuple(cell or "" for cell in body.totals.get(index, ()))
    names = {"header": body.headers[index], "first_name": body.short_names.get(index, "")}
    return Column(body.names[index], body.columns[index], kind).changed(**names | settings)


def _own_name(column: Column, index: int, body: Body) -> str:
    """Only a first column goes without a name because it is an index."""
    if not body.header_row:
        return "unnamed"
    return column.first_name or (column.name if index else column.heading)


def _guess(
    grid: RawGrid, body: Body, index: int, known: Known | None, options: ReadOptions
) -> tuple[Kind, Evidence]:
    """A column's kind is that of a project, else what its format declares, else a guess."""
    checkpoint()
    source, text, missing = body.sources[index], body.columns[index], options.missing or ()
    if known:
        kind, evidence = known.kind, _examine_known(text, known, missing)
    elif source in grid.kinds:
        has_format = "style" in grid.declared.get(source, {})
        kind, evidence = grid.kinds[source], guess_kind(text)[1] if has_format else Evidence()
    else:
        kind, evidence = guess_kind(text, missing, body.names[index])
    if source in grid.native:
        # Stored numbers have a plain point, but cells such as "€2M" may stand among them as text.
        is_mixed = evidence.multiples or evidence.durations
        evidence = (
            replace(evidence, decimal="", grouping="", example="") if is_mixed else Evidence()
        )
    return kind, evidence


def guess_kind(
    text: pl.Series, missing: tuple[str, ...] = (), name: str = ""
) -> tuple[Kind, Evidence]:
    """From cells spread over the column. A column without values counts as numbers."""
    present = text.drop_nulls() if text.null_count() > len(text) // 2 else text
    words = _words(present, missing)
    if len(words) < 20 and len(present) > _SAMPLE:
        words = _words(present.unique(maintain_order=True), missing)
    if not len(words):
        return Kind.NUMBER, Evidence()
    evidence = examine(words, name)
    if evidence.numbers == 1:
        return Kind.NUMBER, evidence
    if evidence.numbers >= 0.5 and _others_are_strays(words, evidence):
        return Kind.NUMBER, evidence
    if words.str.contains(dates.PATTERN).sum() >= 0.8 * len(words):
        return Kind.DATE, Evidence(0)
    distinct = words.n_unique()
    if np.mean(words.str.len_chars().to_numpy()) > _LONG:
        # Free text repeats too, as a product's description does, but not as a few answers do.
        repeats = distinct <= min(2 * _FEW_LEVELS, len(words) / 2)
    else:
        repeats = distinct <= len(words) / 2 or (distinct <= _FEW_LEVELS and distinct < len(words))
    return Kind.CATEGORY if repeats else Kind.TEXT, Evidence(0)


def _others_are_strays(words: pl.Series, evidence: Evidence) -> bool:
    """Whether the cells that are no numbers are slips, and not values such as "A/5 2117"."""
    style, _ = settle(evidence, ".", Dialect())
    others, distinct = words.filter(np.isnan(style.parse(words))), words.n_unique()
    # A spreadsheet turns a typed 8.5 into the 8th of May.
    is_date = others.str.contains(dates.PATTERN)
    if is_date.sum() <= 0.4 * len(words):
        others = others.filter(~is_date)
    tolerated = max(1, len(words) // (50 if distinct <= _FEW_LEVELS else 10))
    with_digits = others.str.contains(r"\d").sum()
    return with_digits <= tolerated and (distinct > 3 or len(others) <= tolerated)


def _examine_known(text: pl.Series, known: Known, missing: tuple[str, ...]) -> Evidence:
    if known.kind is not Kind.NUMBER:
        return Evidence(0)
    words = _words(text.drop_nulls(), missing + known.missing + known.strays)
    if unit := known.style.unit:
        # However few cells have it, their marks count.
        plain = words.str.strip_suffix(unit).str.strip_prefix(unit).str.strip_chars()
        words = plain.zip_with(~plain.str.contains(r"\p{L}"), words)
    return examine(words, known=known.style) if len(words) else Evidence()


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


def _na_as_value(column: Column) -> Column:
    """Among codes such as EU and APAC, NA is North America or Namibia."""
    if column.kind not in (Kind.CATEGORY, Kind.TEXT) or not (column.text == "NA").any():
        return column
    others = _words(column.text, column.missing).unique()
    if not len(others):
        return column
    are_codes = others.str.contains("^[A-Z]{2,5}$").all()
    regions = others.str.contains(_REGION).sum()
    among_regions = regions * 2 >= len(others) or (are_codes and "EU" in others)
    # Each country's code comes about as often as the next, which gaps need not do.
    counts = column.text.drop_nulls().value_counts(name="n")["n"]
    among_countries = (
        len(others) > _FEW_LEVELS
        and others.str.contains("^[A-Z]{2}$").all()
        and others.is_in(["DE", "FR", "GB", "NG", "NO", "NZ", "ZA", "ZM"]).sum() > 1
        and (counts >= (column.text == "NA").sum()).sum() > 1
    )
    # A column that leaves its gaps blank does not spell them too.
    is_value = among_regions or among_countries or (are_codes and column.text.has_nulls())
    return column.changed(levels=("NA",)) if is_value and not column.levels else column


def _with_fewer_strays(column: Column) -> Column:
    """A rare "<0.1" may have escaped the sample. And None is how Python writes a gap."""
    if column.kind is not Kind.NUMBER or not column.extent.n_gaps:
        return column
    strays = column.text.filter(column.strays())
    if not column.style.bounds and strays.str.contains(BOUND).any():
        column = column.changed(style=replace(column.style, bounds=True))
    # Among counts such as 1, 2 and 3 it would sooner mean zero.
    low, high, _ = column.extent
    if (strays == "None").any() and not (low == 1 and high <= _FEW_LEVELS):
        column = column.changed(missing=(*column.missing, "None"))
    return column


def _apply_codes(columns: list[Column], known: dict[int, Known]) -> list[str]:
    names, counts = defaultdict(list), defaultdict[str, int](int)
    for index, codes in enumerate(assumed_codes(columns)):
        codes = [code for code in codes if index not in known or known[index].may_be_code(code)]
        if codes:
            column = columns[index]
            spelled = tuple(column.spell(codes))
            for code, word in zip(codes, spelled, strict=True):
                names[word].append(column.name)
                counts[word] += int(np.count_nonzero(column.numbers == code))
            numbers = np.where(np.isin(column.numbers, codes), np.nan, column.numbers)
            columns[index] = column.changed(missing=column.missing + spelled).with_cells(
                column.text, numbers
            )
    return [notes.on_assumed_code(code, counts[code], names[code]) for code in names]
