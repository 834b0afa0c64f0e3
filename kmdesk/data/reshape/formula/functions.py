"""The allow-list: all that a formula can do, each with its types, its help and its polars form."""

import math
import operator
from collections.abc import Callable
from dataclasses import dataclass

import polars as pl
from polars import Expr

from kmdesk.data.reshape.values import DAY, Type, moment, tidy
from kmdesk.text import Words, later

_TYPES = {"n": Type.NUMBER, "d": Type.DATE, "t": Type.TEXT, "b": Type.TRUTH, "x": None}


@dataclass(frozen=True)
class Function:
    """In `types`, n d t b are number, date, text and truth, and all the x are of one type.

    After them ? makes the last one optional and + repeats it. The result follows the colon.
    """

    usage: str  # such as "ROUND(number, [digits])"
    types: str
    build: Callable[..., Expr]
    help: Words = str
    size: Callable[..., Expr] | None = None  # of the text made, where that can outgrow its parts
    words: tuple[str, ...] = ()  # the last argument must be one of these, spelt out

    @property
    def name(self) -> str:
        return self.usage.partition("(")[0]

    @property
    def result(self) -> Type | None:
        return _TYPES[self.types[-1]]

    def parameters(self, count: int) -> list[Type | None] | None:
        """None if it does not take that many arguments."""
        spelt = self.types[:-2]
        types = [_TYPES[letter] for letter in spelt.rstrip("?+")]
        if spelt.endswith("+"):
            types += types[-1:] * (count - len(types))
        return types[:count] if 0 <= len(types) - count <= spelt.count("?") else None


_ZERO, _ONE, _EMPTY = pl.lit(0.0), pl.lit(1.0), pl.lit("")


def _whole(number: Expr) -> Expr:
    return tidy(number).clip(-1e9, 1e9).cast(pl.Int64)


def _count(number: Expr) -> Expr:
    return pl.when(number >= 0).then(_whole(number))


def _rounding(to_whole: Callable[[Expr], Expr]) -> Callable[..., Expr]:
    def rounded(number: Expr, digits: Expr = _ZERO) -> Expr:
        places = _whole(digits).clip(-300, 300)
        up, down = (pl.lit(10.0).pow(side.clip(0)) for side in (places, -places))
        return number.sign() * to_whole(tidy(number.abs() * up / down)) * down / up

    return rounded


def _unless_gaps(value: Expr, *parts: Expr) -> Expr:
    return pl.when(pl.all_horizontal(part.is_not_null() for part in parts)).then(value)


def _join(*texts: Expr) -> Expr:
    return pl.concat_str(texts, ignore_nulls=True)


def _joined_size(*texts: Expr) -> Expr:
    return pl.sum_horizontal(text.str.len_chars().cast(pl.Int64) for text in texts)


def _lower(text: Expr) -> Expr:
    return text.str.to_lowercase()


def _find(part: Expr, text: Expr) -> Expr:
    before = text.str.split(part).list.first().str.len_chars()
    return pl.when(text.str.contains(part, literal=True)).then(before + 1)


def _substitute(text: Expr, old: Expr, new: Expr) -> Expr:
    replaced = text.str.split(old).list.join(new.fill_null(""))
    return pl.when(old.fill_null("") == "").then(text).otherwise(replaced)


def _substituted_size(text: Expr, old: Expr, new: Expr) -> Expr:
    times = text.str.count_matches(old, literal=True).cast(pl.Int64)
    return _joined_size(text) + times * _joined_size(new)


def _date(year: Expr, month: Expr, day: Expr) -> Expr:
    """Months and days run over, so that day 0 is the last of the month before."""
    months = _whole(year) * 12 + _whole(month) - 1
    year = pl.when((months // 12).is_between(1000, 9999)).then(months // 12)
    return pl.date(year, months % 12 + 1, 1).cast(pl.Float64) + _whole(day) - 1


def _month_start(date: Expr, months: Expr) -> Expr:
    return _date(moment(date).dt.year(), moment(date).dt.month() + _whole(months), _ONE)


def _month_end(date: Expr, months: Expr) -> Expr:
    return _month_start(date, _whole(months) + 1) - 1


def _months_later(date: Expr, months: Expr) -> Expr:
    same_day = _month_start(date, months) + moment(date).dt.day() - 1
    return pl.min_horizontal(same_day, _month_end(date, months))


def _between(start: Expr, end: Expr, unit: Expr) -> Expr:
    first, last = moment(start).dt, moment(end).dt
    months = (last.year() - first.year()) * 12 + last.month() - first.month()
    months -= (last.day() < first.day()).cast(pl.Int32)
    days = end.floor() - start.floor()
    whole = pl.when(unit == "d").then(days).when(unit == "m").then(months).otherwise(months // 12)
    return pl.when(days >= 0).then(whole)


def _weekday(date: Expr, kind: Expr = _ONE) -> Expr:
    day = moment(date).dt.weekday()
    return pl.when(kind == 1).then(day % 7 + 1).when(kind.is_in([2.0, 3.0])).then(day + 2 - kind)


def _if(condition: Expr, then: Expr, otherwise: Expr | None = None) -> Expr:
    return pl.when(condition).then(then).when(~condition).then(otherwise)


def _value(text: Expr) -> Expr:
    return text.str.strip_chars().cast(pl.Float64, strict=False)


def _spell(number: Expr) -> Expr:
    return (tidy(number) + 0.0).cast(pl.String).str.strip_suffix(".0")


def _spell_date(date: Expr) -> Expr:
    return moment(date).dt.to_string("%Y-%m-%d %H:%M:%S").str.strip_suffix(" 00:00:00")


# fmt: off
_F = Function
_LISTED = (
    _F("IF(condition, then, [otherwise])", "bxx?:x", _if,
       later("One value if the condition holds, and else the other")),
    _F("AND(condition, …)", "b+:b", pl.all_horizontal, later("Whether all hold")),
    _F("OR(condition, …)", "b+:b", pl.any_horizontal, later("Whether any holds")),
    _F("NOT(condition)", "b:b", operator.invert, later("Whether it does not hold")),
    _F("ONEOF(value, choice, …)", "xx+:b", lambda x, *all_: pl.any_horizontal(x == c for c in all_),
       later("Whether the value is one of the choices")),
    _F("ISBLANK(value)", "x:b", Expr.is_null, later("Whether it is a gap")),
    _F("IFERROR(value, otherwise, …)", "xx+:x", pl.coalesce,
       later("The first value that is not a gap")),
    _F("ABS(number)", "n:n", Expr.abs, later("Without its sign")),
    _F("SIGN(number)", "n:n", Expr.sign, later("1, 0 or −1, by its sign")),
    _F("ROUND(number, [digits])", "nn?:n", _rounding(lambda x: x.round(0, "half_away_from_zero")),
       later("Rounded, with halves away from zero")),
    _F("ROUNDUP(number, [digits])", "nn?:n", _rounding(Expr.ceil), later("Rounded away from zero")),
    _F("ROUNDDOWN(number, [digits])", "nn?:n", _rounding(Expr.floor),
       later("Rounded towards zero")),
    _F("INT(number)", "n:n", lambda x: tidy(x).floor(), later("Rounded down to a whole number")),
    _F("FLOOR(number, [step])", "nn?:n", lambda x, step=_ONE: tidy(x / step).floor() * step,
       later("Rounded down to a multiple of the step")),
    _F("CEILING(number, [step])", "nn?:n", lambda x, step=_ONE: tidy(x / step).ceil() * step,
       later("Rounded up to a multiple of the step")),
    _F("MOD(number, divisor)", "nn:n", operator.mod, later("The remainder of a division")),
    _F("POWER(number, exponent)", "nn:n", Expr.pow, later("Raised to a power")),
    _F("SQRT(number)", "n:n", Expr.sqrt, later("The square root")),
    _F("EXP(number)", "n:n", Expr.exp, later("e raised to that power")),
    _F("LN(number)", "n:n", Expr.log, later("The natural logarithm")),
    _F("LOG(number, [base])", "nn?:n",
       lambda x, base=None: x.log10() if base is None else _if(base > 0, x.log() / base.log()),
       later("The logarithm, to base 10 unless another is given")),
    _F("SIN(radians)", "n:n", Expr.sin, later("The sine")),
    _F("COS(radians)", "n:n", Expr.cos, later("The cosine")),
    _F("PI()", ":n", lambda: pl.lit(math.pi), later("The number π")),
    _F("MIN(value, value, …)", "xx+:x", lambda *x: _unless_gaps(pl.min_horizontal(x), *x),
       later("The least of these, in each row")),
    _F("MAX(value, value, …)", "xx+:x", lambda *x: _unless_gaps(pl.max_horizontal(x), *x),
       later("The greatest of these, in each row")),
    _F("SUM(number, number, …)", "nn+:n",
       lambda *x: _unless_gaps(pl.sum_horizontal(x), pl.coalesce(x)),
       later("The sum of these in each row, skipping gaps")),
    _F("AVERAGE(number, number, …)", "nn+:n", pl.mean_horizontal,
       later("The mean of these in each row, skipping gaps")),
    _F("CONCAT(text, …)", "t+:t", _join, later("Joined together, as by &"), _joined_size),
    _F("LEN(text)", "t:n", lambda t: t.str.len_chars(), later("The number of characters")),
    _F("LEFT(text, [count])", "tn?:t", lambda t, n=_ONE: t.str.head(_count(n)),
       later("The first characters")),
    _F("RIGHT(text, [count])", "tn?:t", lambda t, n=_ONE: t.str.tail(_count(n)),
       later("The last characters")),
    _F("MID(text, start, count)", "tnn:t",
       lambda t, start, n: t.str.slice(_count(start - 1)).str.head(_count(n)),
       later("The characters from a place, counted from 1")),
    _F("UPPER(text)", "t:t", lambda t: t.str.to_uppercase(), later("In capital letters")),
    _F("LOWER(text)", "t:t", _lower, later("In small letters")),
    _F("PROPER(text)", "t:t", lambda t: t.str.to_titlecase(), later("With a capital to each word")),
    _F("TRIM(text)", "t:t", lambda t: t.str.strip_chars().str.replace_all(r"\s+", " "),
       later("Without spare spaces")),
    _F("SUBSTITUTE(text, old, new)", "ttt:t", _substitute,
       later("With each old part replaced by the new"), _substituted_size),
    _F("CONTAINS(text, part)", "tt:b",
       lambda t, part: _lower(t.fill_null("")).str.contains(_lower(part), literal=True),
       later("Whether the text has that part, in any letter case")),
    _F("FIND(part, text)", "tt:n", _find, later("Where the part begins, or a gap")),
    _F("SEARCH(part, text)", "tt:n", lambda part, t: _find(_lower(part), _lower(t)),
       later("As FIND, in any letter case")),
    _F("EXACT(text, text)", "tt:b", lambda a, b: a.fill_null("") == b.fill_null(""),
       later("Whether they are equal, in letter case too")),
    _F("VALUE(text)", "t:n", _value, later("The number that the text spells")),
    _F("ISNUMBER(number)", "n:b", Expr.is_not_null, later("Whether it is a number")),
    _F("DATE(year, month, day)", "nnn:d", _date, later("That date")),
    _F("DATEVALUE(date)", "d:d", Expr.floor, later("The date without its time of day")),
    _F("YEAR(date)", "d:n", lambda d: moment(d).dt.year(), later("The year")),
    _F("QUARTER(date)", "d:n", lambda d: moment(d).dt.quarter(), later("The quarter, 1 to 4")),
    _F("MONTH(date)", "d:n", lambda d: moment(d).dt.month(), later("The month, 1 to 12")),
    _F("ISOWEEKNUM(date)", "d:n", lambda d: moment(d).dt.week(), later("The week, 1 to 53")),
    _F("DAY(date)", "d:n", lambda d: moment(d).dt.day(), later("The day of the month")),
    _F("WEEKDAY(date, [kind])", "dn?:n", _weekday,
       later("1 to 7 from Sunday, or from Monday if the kind is 2")),
    _F("HOUR(time)", "d:n", lambda d: moment(d).dt.hour(), later("The hour, 0 to 23")),
    _F("MINUTE(time)", "d:n", lambda d: moment(d).dt.minute(), later("The minute, 0 to 59")),
    _F("DAYS(end, start)", "dd:n", lambda end, start: end.floor() - start.floor(),
       later("The calendar days from start to end")),
    _F('DATEDIF(start, end, "Y")', "ddt:n", lambda a, b, unit: _between(a, b, _lower(unit)),
       later("The whole years (Y), months (M) or days (D) between"), words=("Y", "M", "D")),
    _F("EDATE(date, months)", "dn:d", _months_later, later("The same day, some months later")),
    _F("EOMONTH(date, months)", "dn:d", _month_end,
       later("The last day of the month, some months later")),
)
_COMPARE = {
    "=": operator.eq, "<>": operator.ne, "<": operator.lt, "<=": operator.le,
    ">": operator.gt, ">=": operator.ge,
}
# The forms of operators, those of functions for other types, and conversions.
_UNLISTED = (
    _F("+", "nn:n", operator.add), _F("+", "dn:d", operator.add), _F("+", "nd:d", operator.add),
    _F("-", "nn:n", operator.sub), _F("-", "dn:d", operator.sub),
    _F("-", "dd:n", lambda a, b: ((a - b) * DAY).round() / DAY),
    _F("*", "nn:n", operator.mul), _F("/", "nn:n", operator.truediv), _F("^", "nn:n", Expr.pow),
    _F("&", "tt:t", _join, size=_joined_size),
    *(_F(sign, "xx:b", compare) for sign, compare in _COMPARE.items()),
    _F("TRUE()", ":b", lambda: pl.lit(True)), _F("FALSE()", ":b", lambda: pl.lit(False)),
    _F("INT", "d:d", Expr.floor),
    _F("HOUR", "n:n", lambda d: moment(d).dt.hour()),
    _F("MINUTE", "n:n", lambda d: moment(d).dt.minute()),
)
CONVERSIONS = {
    (Type.TRUTH, Type.NUMBER): _F("truth as number", "b:n", lambda b: b),
    (Type.NUMBER, Type.TRUTH): _F("number as truth", "n:b", lambda x: x != 0),
    (Type.NUMBER, Type.TEXT): _F("number as text", "n:t", _spell),
    (Type.DATE, Type.TEXT): _F("date as text", "d:t", _spell_date),
    (Type.TRUTH, Type.TEXT): _F("truth as text", "b:t", lambda b: b.cast(str).str.to_uppercase()),
}
PER_CENT = _F("per cent as fraction", "n:n", lambda x: x / 100)
# The forms for a table that is written with decimal commas.
WITH_COMMAS = {
    "VALUE": _F("VALUE with comma", "t:n",
                lambda t: _value(t.str.replace_many({",": ".", ".": "?"}))),
    "number as text": _F("number as text with comma", "n:t",
                         lambda x: _spell(x).str.replace(".", ",", literal=True)),
}
# What values go through before they are compared. A gap in text is the empty text.
COMPARABLE = {
    Type.NUMBER: _F("comparable number", "n:n", tidy),
    Type.DATE: _F("comparable date", "d:d", lambda d: (d * DAY).round() / DAY),
    Type.TEXT: _F("comparable text", "t:t", lambda t: _lower(t.fill_null(_EMPTY))),
}
# fmt: on
COMPARISONS = frozenset({*_COMPARE, "ONEOF"})
FUNCTIONS = {function.name: function for function in _LISTED}  # for completion and help
ALIASES = {
    **{"CONCATENATE": "CONCAT", "COALESCE": "IFERROR", "IFNA": "IFERROR", "LOG10": "LOG"},
    **{"TRUNC": "ROUNDDOWN", "ISERROR": "ISBLANK", "MEAN": "AVERAGE"},
}


def forms(name: str) -> list[Function]:
    """Empty if there is no such function."""
    name = ALIASES.get(name, name)
    return [function for function in (*_LISTED, *_UNLISTED) if function.name == name]
