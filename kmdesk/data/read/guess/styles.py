"""Works out whether cells are numbers, and how they are written."""

import re
from collections import Counter
from dataclasses import dataclass

import polars as pl

from kmdesk.data.table.numbers import NumberStyle, bare, grouped
from kmdesk.data.table.table import Dialect

_CURRENCY = r"(?:[A-Z]{1,2}\$|\p{Sc}|USD|EUR|GBP|CHF|VN[DĐ]|INR|Rs\.?|Rp\.?|kr\.?)"
_BEFORE = rf"^[-+−(]?\s*({_CURRENCY})\s*[-+−(]?[\d.,]"
_AFTER = rf"^[-+−(]?[\d.,'’\s]*\d\s*({_CURRENCY}|[%‰°đ]|°?[\p{{L}}µ][\p{{L}}/²³.]{{0,11}})\)?$"
_SIGN = rf"^({_CURRENCY}|[%‰°đ])$"
_DIGITS = r"^[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$"
_EITHER = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
# Amounts in these are written with this decimal mark, or have no decimals at all.
_CURRENCY_MARKS = {"$": ".", "£": ".", "₹": ".", "đ": ",", "₫": ",", "VND": ",", "VNĐ": ","}


@dataclass(frozen=True)
class Evidence:
    """What a sample of one column says. A mark with exactly three digits after it says nothing."""

    numbers: float = 1.0  # the share of cells that are numbers
    unit: str = ""
    unit_first: bool = False
    decimal: str = ""  # the mark that other cells prove
    grouping: str = ""  # the marks that stand, or may stand, between thousands
    example: str = ""  # a cell such as "1.234"
    like_thousands: bool = False  # as in 850 and 1.200: whole numbers, and yet zeros kept
    disputed: bool = False  # some cells prove one mark, and some the other


def examine(words: pl.Series) -> Evidence:
    """`words` are stripped cells, with no gaps among them."""
    unit, unit_first, digits = "", False, words
    is_number = words.cast(pl.Float64, strict=False).is_not_null()
    if is_number.all():
        # The usual case, kept quick for tables of thousands of columns.
        pointed = next((cell for cell in words.to_list() if "." in cell), "")
        if not re.match(_EITHER, pointed):
            return Evidence(decimal="." if pointed else "")
    else:
        if not words.str.contains(r"\d").any():
            return Evidence(0)
        unit, unit_first = _unit(words)
        digits = bare(words, unit)
        is_number = digits.str.contains("|".join((_DIGITS, grouped(","), grouped("."))))
    share = float(is_number.sum()) / len(words)
    digits = digits.filter(is_number)
    either = digits.str.contains(_EITHER)
    marked = digits.filter(~either & digits.str.contains("[.,]"))
    votes = {".": 0, ",": 0}
    grouping = ""
    if len(marked):
        commas, points = (marked.str.contains(grouped(mark)) for mark in ",.")
        has_comma = marked.str.contains(",", literal=True)
        votes["."] = int((commas | ~points & ~has_comma).sum())
        votes[","] = len(marked) - votes["."]
        grouping = "," * bool(commas.any()) + "." * bool(points.any())
    decimal = max(votes, key=votes.__getitem__) if len(marked) else ""
    disputed = all(votes.values())
    if not either.any():
        return Evidence(share, unit, unit_first, decimal, grouping, disputed=disputed)
    open_cases = digits.filter(either)
    example = open_cases[0]
    whole = digits.filter(~digits.str.contains("[.,]"))
    like_thousands = bool(
        whole.str.contains("[1-9]").any()
        and open_cases.str.ends_with("0").any()
        and not whole.str.contains(r"\d{4}").any()
    )
    return Evidence(
        share, unit, unit_first, decimal, grouping + example[-4], example, like_thousands, disputed
    )


def _unit(words: pl.Series) -> tuple[str, bool]:
    """A sign on any number, or a word on most of them, and whether it comes first."""
    for pattern in (_BEFORE, _AFTER):
        found = words.str.extract(pattern).drop_nulls()
        if len(found):
            unit, count = Counter(found).most_common(1)[0]
            is_sign = pl.Series([unit]).str.contains(_SIGN)[0]
            if is_sign or (count > len(words) / 2 and unit not in ("st", "nd", "rd", "th")):
                return unit, pattern == _BEFORE
    return "", False


def file_decimal(columns: list[Evidence]) -> str:
    """The decimal mark that most columns prove, if any does."""
    marks = Counter(column.decimal for column in columns if column.decimal)
    return max(".,", key=marks.__getitem__) if marks else ""


def settle(column: Evidence, decimal: str, dialect: Dialect) -> tuple[NumberStyle, bool]:
    """A column's style, given the file's mark if known, and whether that is a mere guess."""
    decimal = column.decimal or decimal
    sure = True
    if not decimal and column.example:
        mark = column.example[-4]
        separator = dialect.separator if dialect.format == "text" else ""
        if column.unit in _CURRENCY_MARKS:
            is_whole = _CURRENCY_MARKS[column.unit] == ","
            decimal = ",."[mark == ","] if is_whole else "."
        elif mark == ",":
            sure = separator == "," or (separator == ";" and not column.like_thousands)
            decimal = "," if separator == ";" and sure else "."
        else:
            sure = separator != ";" and not column.like_thousands
            decimal = "." if sure else ","
    decimal = decimal or "."
    thousands = bool(column.grouping.replace(decimal, ""))
    return NumberStyle(decimal, thousands, column.unit, column.unit_first), not sure
