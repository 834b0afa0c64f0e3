"""Spots numbers that stand for "missing", such as -200 or 9999."""

import re

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.table.table import Column
from kmdesk.progress import checkpoint

_NINES = re.compile(r"-?9+[789](\.9+|\.25)?|-9(\.9+)?|-?(777+|888+)|-3276[78]|65535")
_ROUND = re.compile(r"-[1-9]00+")
_VARIETY = 5


def find_codes(columns: list[Column]) -> list[list[float]]:
    """For each column, the codes among its values. One column's code needs less proof in others."""
    ends = [
        {end for end in column.extent[:2] if _is_nines(end) or (end < 0 and end.is_integer())}
        for column in columns
    ]
    found = [
        [code for end in pair for code in _codes(column.numbers, end, known=False)]
        for column, pair in zip(columns, ends, strict=True)
    ]
    known = {code for codes in found for code in codes}
    for column, pair, codes in zip(columns, ends, found, strict=True):
        for end in (pair & known) - set(codes):
            codes += _codes(column.numbers, end, known=True)
    return found


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(f"{value:.12g}"))


def _codes(values: Floats, end: float, known: bool) -> list[float]:
    """`end` is the least or greatest value. Surveys use neighbouring codes too: 97, 98, 99."""
    checkpoint()
    if not known and np.count_nonzero(values == end) < (2 if _is_nines(end) else 3):
        return []
    family = [end]
    if _is_nines(end):
        family += [end + step for step in (-2, -1, 1, 2) if _is_nines(end + step)]
    rest = values[~np.isin(values, family) & ~np.isnan(values)]
    if not len(rest):
        return [end] if known else []
    low, high = float(rest.min()), float(rest.max())
    gap, spread = max(low - end, end - high), high - low
    variety = np.unique(rest[:: len(rest) // 2000 + 1])
    lone_negative = end < 0 <= low
    if known:
        is_code = gap > spread / 10 or (lone_negative and end <= -9)
    elif len(variety) < _VARIETY:
        is_code = _is_nines(end) and gap > 10 * spread > 0
    elif _is_nines(end) or _ROUND.fullmatch(f"{end:.0f}"):
        # Among prices such as 199 and 299, 999 is one more price.
        prices = end > 0 and np.mean(variety % 10 == 9) > 0.5
        is_code = not prices and (gap > spread or (lone_negative and end <= -99))
    else:
        is_code = lone_negative and gap > spread / (4 if end == -1 else 1) and gap > 2
    return [code for code in family if (values == code).any()] if is_code else []
