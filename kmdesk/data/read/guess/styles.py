"""Works out whether cells are numbers, and how they are written."""

import re
from collections import Counter
from dataclasses import dataclass, replace

import polars as pl

from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.table.numbers import (
    BOUND,
    MULTIPLE,
    PLURAL,
    NumberStyle,
    bare,
    grouped,
    seconds,
    unbounded,
)
from kmdesk.data.table.table import Dialect

_CURRENCY = r"(?:[A-Z]{1,2}\$|\p{Sc}|USD|EUR|GBP|CHF|VN[DĐ]|INR|Rs\.?|Rp\.?|kr\.?)"
_BEFORE = rf"^[-+−(]?\s*({_CURRENCY})\s*[-+−(]?[\d.,]"
_AFTER = rf"^[-+−(]?[\d.,'’\s]*\d\s*({_CURRENCY}|[%‰°đ]|°?[\p{{L}}µ][\p{{L}}/²³.]{{0,11}})\)?$"
_SIGN = rf"^({_CURRENCY}|[%‰°đ])$"
_DIGITS = r"^[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?$"
_EITHER = r"^[+-]?[1-9]\d{0,2}[.,]\d{3}$"
# Amounts in these are written with this decimal mark, or have no decimals at all.
_CURRENCY_MARKS = {"$": ".", "£": ".", "₹": ".", "đ": ",", "₫": ",", "VND": ",", "VNĐ": ","}
_LENGTH_NAME = re.compile(
    r"duration|length|elapsed|pace|\blap|split|run ?time|finish|chip|gun|net time|\bmin(ute)?s?\b"
    r"|\b(mp|toi)\b|played|spent|wait|talk|handl|record|result|worked|thời lượng|thành tích|dauer"
)
_MOMENT_NAME = re.compile(
    r"start|\bend|begin|arriv|depart|open|clos|clock|of day|\b(at|in|out|hour)\b|bed|wake|sunrise"
    r"|sunset|stamp|giờ|uhr"
)
_HOURS_NAME = re.compile(r"\b(hours|hrs|h?h mm|worked|overtime|số giờ)\b")
_DISTANCE_NAME = re.compile(r"\b(distance|length|race|event|cự ly)\b")
_FEW_BOUNDS = 6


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
    bounds: bool = False
    multiples: bool = False
    durations: bool = False
    hours: bool = False


def examine(words: pl.Series, name: str = "", known: NumberStyle | None = None) -> Evidence:
    """`words` are stripped cells, with no gaps among them. New rows have a `known` style."""
    if not words.cast(pl.Float64, strict=False).has_nulls():
        # The usual case, kept quick for tables of thousands of columns.
        pointed = next((cell for cell in words.to_list() if "." in cell), "")
        if not re.match(_EITHER, pointed):
            return Evidence(decimal="." if pointed else "")
        return _examine_digits(words)
    if not words.str.contains(r"\d").any():
        return Evidence(0)
    name = words_of(name)
    bounds = known is not None or _has_bounds(words)
    if bounds:
        words = unbounded(words)
    if known.durations if known else _are_durations(words, name):
        read = seconds(words).is_not_null() | words.str.contains(_DIGITS)
        hours = bool(_HOURS_NAME.search(name))
        return Evidence(float(read.sum()) / len(words), bounds=bounds, durations=True, hours=hours)
    multiples = bool(known and known.multiples) or _has_multiples(words, name)
    if multiples:
        words = words.str.replace(MULTIPLE, "${1}${3}")
    return replace(_examine_digits(words), bounds=bounds, multiples=multiples)


def _has_bounds(words: pl.Series) -> bool:
    """Whether cells such as "<0.1" stand among values. "<=50K" and ">50K" alone are classes."""
    distinct = words.unique()
    is_bound = distinct.str.contains(BOUND)
    exact = ~is_bound & distinct.str.contains(r"^\D{0,3}\d[\d.,:\s]*\D*$")
    ranges = distinct.str.contains(r"\d\s*([-–]|to)\s*\D?\d")
    is_measured = exact.sum() > 1 or distinct.filter(exact).str.contains(r"\d[.,]\d").any()
    return is_bound.any() and (is_measured or is_bound.sum() > _FEW_BOUNDS) and not ranges.any()


def _has_multiples(words: pl.Series, name: str) -> bool:
    """Whether K and M multiply. One letter on every cell is a unit, as kelvins or metres are."""
    marked = words.filter(words.str.contains(MULTIPLE))
    if not len(marked):
        return False
    if marked.str.contains(_CURRENCY).any():
        return True
    if _DISTANCE_NAME.search(name) or _are_metres(marked):
        return False
    written = set(marked.str.extract(MULTIPLE, 2))
    letters = {word.lower() for word in written}
    if "k" in letters or (len(written) > 1 and written <= {"M", "B", "T"}):
        return len(letters) > 1 or words.str.contains(r"^[1-9][\d.,]*$").sum() > len(words) // 50
    is_spelled = letters - {"m", "mm", "b", "t", "tr", "tn", "mn"}
    return bool(is_spelled) and (len(letters) > 1 or len(marked) < len(words))


def _are_metres(marked: pl.Series) -> bool:
    """As in 800m and 5k, where the smaller unit has the greater figures."""
    small, large = (
        marked.str.extract(rf"(?i)^([\d.]+)\s?{unit}$").cast(pl.Float64, strict=False).drop_nulls()
        for unit in ("mm?", "k")
    )
    return bool(len(small) and len(large) and small.to_numpy().min() > large.to_numpy().max())


def _are_durations(words: pl.Series, name: str) -> bool:
    """Tells 3:05, the length of a song, from 3:05 in the morning."""
    timed = words.filter(seconds(words).is_not_null())
    clocks = timed.filter(timed.str.contains(":"))
    if not len(clocks):
        # "90 min" alone is a number with its unit.
        return len(timed) * 2 > len(words) and timed.str.contains(r"\d\D+\d").any()
    if len(timed) * 4 < len(words) or len(clocks) < 0.9 * int(words.str.contains(":").sum()):
        return False
    first = clocks.str.extract(r"(\d+):").cast(pl.Float64, strict=False)
    if (first > 24).any() or clocks.str.contains(r"^[-+]|day|^\d+:\d\d[.,]").any():
        return True
    if _MOMENT_NAME.search(name) or _LENGTH_NAME.search(name):
        return not _MOMENT_NAME.search(name)
    # Times of day are padded, or reach the afternoon, or keep to a timetable.
    is_padded, is_round = clocks.str.contains(r"^0\d").any(), clocks.str.contains("[05]$").all()
    return not (is_padded or is_round or (first >= 12).any() or (first >= 6).all())


def _examine_digits(words: pl.Series) -> Evidence:
    unit, unit_first, digits = "", False, words
    is_number = words.cast(pl.Float64, strict=False).is_not_null()
    if not is_number.all():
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
            counts = Counter(found)
            unit, count = counts.most_common(1)[0]
            word = unit.removesuffix("s")
            if len(word) > 1 and word in counts and word + "s" in counts:
                unit, count = word + PLURAL, counts[word] + counts[word + "s"]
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
    spellings = column.bounds, column.multiples, column.durations, column.hours
    return NumberStyle(decimal, thousands, column.unit, column.unit_first, *spellings), not sure
