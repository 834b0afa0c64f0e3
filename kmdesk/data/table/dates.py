"""Dates and times of day, in the usual spellings."""

import numpy as np
import polars as pl

from kmdesk.arrays import Floats
from kmdesk.progress import checkpoint

_TIME = r"\d{1,2}[:.]\d{2}[:.]\d{2}([.,]\d+)?|\d{1,2}:\d{2}"
_ZONE = r"(\s*[ap]m)?(\s*(z|utc|gmt|[+-]\d{2}(:?\d{2})?))?"
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"({'|'.join(_MONTHS)})[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d{1,2}[-/.]\d{1,2}|\d{1,2}[-/.]\d{1,2}[-/.](\d{4}|\d{2})"
    r"|[12]\d{3}[-/m](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])/[12]\d{3}"
    rf"|(\d{{1,2}}[-/ ])?{_MONTH}[-/ ,]+(\d{{4}}|\d{{2}})|{_MONTH} \d{{1,2}},? \d{{4}}"
)
PATTERN = rf"(?i)^\s*(({_DAY})([t ,]+({_TIME}){_ZONE})?|({_TIME}){_ZONE})\s*$"

_CLOCK = r"(?:^|[t ,]+)(?<h>\d{1,2})[:.](?<m>\d{2})(?:[:.](?<s>\d{2}))?\S*\s*(?<half>[ap]m)?.*$"
TIMES = "%H"  # for a column of times of day
DAY_FORMATS = (
    *("%d %m %y", "%m %d %y", "%d %m %Y", "%m %d %Y", "%Y %m %d"),
    *("%d %B %y", "%d %B %Y", "%B %d %Y", "%Y %m", "%m %Y", "%B %y", "%B %Y"),
    TIMES,
)
_DAY_FIRST, _MONTH_FIRST = ("%d %m %y", "%d %m %Y"), ("%m %d %y", "%m %d %Y")
_PLAIN_DAYS = ("%Y %m %d", "%d %B %y", "%d %B %Y", "%B %d %Y")
_PLAIN_MONTHS = ("%Y %m", "%m %Y", "%B %y", "%B %Y")
_BLOCK = 1 << 16


def day_format(text: pl.Series) -> str:
    """The order of day, month and year that reads most of the cells; day first if in doubt."""
    sample = text.gather_every(len(text) // 2000 + 1)
    dated, timed = _split(sample, dotted_days=True), _split(sample, dotted_days=False)
    best = max(DAY_FORMATS[:-1], key=lambda layout: _dates(dated["day"], layout).count())
    if best in _DAY_FIRST and _is_monthly(_dates(dated["day"], best)):
        best = _MONTH_FIRST[_DAY_FIRST.index(best)]
    times = timed.filter(pl.col("day") == "", pl.col("time") < 1).height
    return TIMES if times > _dates(dated["day"], best).count() else best


def _is_monthly(by_day: pl.Series) -> bool:
    """Whether dates read day first fall on 1 to 12 January of several years, as 2/1/2024 would."""
    found = by_day.drop_nulls().dt
    in_january = (found.month() == 1).all() and (found.day() <= 12).all()
    return in_january and found.day().n_unique() > 2 and found.year().n_unique() > 1


def days(text: pl.Series, layout: str) -> Floats:
    """Days since 1970, the time of day being the fraction; NaN where there is no date or time."""
    result = np.empty(len(text))
    for start in range(0, len(text), _BLOCK):
        checkpoint()
        parts = _split(text.slice(start, _BLOCK), dotted_days=layout != TIMES)
        if layout == TIMES:
            result[start : start + _BLOCK] = parts["time"].to_numpy()
            continue
        whole = _dates(parts["day"], layout).cast(pl.Float64)
        result[start : start + _BLOCK] = (whole + parts["time"].fill_null(0)).to_numpy()
    return result


def days_however_spelled(text: pl.Series, layout: str) -> Floats:
    """As `days`, and also the dates in any other spelling that leaves no doubt.

    03/04/2024 has the order that the other cells prove, or else that of `layout`, if it has one.
    """
    result = days(text, layout)
    rows = np.flatnonzero(np.isnan(result) & text.is_not_null().to_numpy())
    if layout == TIMES or not len(rows):
        return result
    odd = text.gather(rows).str.replace(r"^\s*(\d{4})(\d\d)(\d\d)\s*$", "${1}-${2}-${3}")
    result[rows] = _first_of(odd, _PLAIN_DAYS + (() if "%d" in layout else _PLAIN_MONTHS))
    if np.isnan(_first_of(odd, _DAY_FIRST + _MONTH_FIRST)).all():
        return result
    by_day, by_month = _first_of(text, _DAY_FIRST), _first_of(text, _MONTH_FIRST)
    only_day = ~np.isnan(by_day) & np.isnan(by_month)
    only_month = np.isnan(by_day) & ~np.isnan(by_month)
    if only_day.any() != only_month.any():
        either = by_day if only_day.any() else by_month
    elif layout in _DAY_FIRST + _MONTH_FIRST:
        either = by_day if layout in _DAY_FIRST else by_month
    else:
        either = np.where(by_day == by_month, by_day, np.nan)
    ordered = np.where(only_day, by_day, np.where(only_month, by_month, either))
    return np.where(np.isnan(ordered), result, ordered)


def _first_of(text: pl.Series, layouts: tuple[str, ...]) -> Floats:
    result = np.empty(len(text))
    for start in range(0, len(text), _BLOCK):
        checkpoint()
        parts = _split(text.slice(start, _BLOCK), dotted_days=True)
        whole = pl.coalesce([_dates(parts["day"], layout) for layout in layouts]).cast(pl.Float64)
        found = parts.select(whole + pl.col("time").fill_null(0)).to_series()
        result[start : start + _BLOCK] = found.to_numpy()
    return result


def _dates(day: pl.Series, layout: str) -> pl.Series:
    # A layout without a day means the first of the month.
    if "%d" not in layout:
        day, layout = day + " 1", layout + " %d"
    dates = day.str.to_date(layout, strict=False)
    return dates.set(dates.dt.year().fill_null(0) < 1000, None)


def _split(text: pl.Series, dotted_days: bool) -> pl.DataFrame:
    """Each cell's date with single spaces between its parts, and its time in days.

    "10.03.04" is a date if `dotted_days`, and else a time.
    """
    text = text.str.strip_chars().str.to_lowercase()
    if dotted_days:
        text = text.str.replace(r"^(\d{1,2})\.(\d{1,2})\.(\d{2})", "${1}/${2}/${3}")
    clock = text.str.extract_groups(_CLOCK).struct.unnest()
    hour = pl.col("h").cast(pl.Float64, strict=False)
    half = pl.col("half")
    hour = pl.when(half.is_null()).then(hour).otherwise(hour % 12 + 12 * (half == "pm"))
    minute, second = (pl.col(name).cast(pl.Float64, strict=False).fill_null(0) for name in "ms")
    day = text.str.replace(_CLOCK, "").str.replace(r"^(\d{4})m", "${1} ")
    return clock.select(
        day=day.str.replace_all(r"[-/., ]+", " "), time=(hour + minute / 60 + second / 3600) / 24
    )
