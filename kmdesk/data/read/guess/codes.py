"""Values that may stand for "missing": assumed on strong evidence, and otherwise offered."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats, Rows
from kmdesk.data.table.table import Column, Kind
from kmdesk.progress import checkpoint

_NINES = re.compile(r"-?9+[789](\.9+|\.25)?|-9(\.9+)?|-?(777+|888+)|-3276[78]|65535")
_ROUND = re.compile(r"-[1-9]00+")
_NEVER_MEASURED = re.compile(r"-(9\.?){3,}(25)?|-3276[78]")
_VARIETY = 5


class Offer(NamedTuple):
    """Cells that count as gaps once `code` is among their column's `missing`."""

    position: int
    code: str
    rows: Rows


class _Suspect(NamedTuple):
    end: float  # the column's least or greatest value
    codes: list[float]  # with its neighbours, as surveys use 97, 98 and 99
    is_far: bool  # repeated, and too far out to pass without remark
    is_impossible: bool  # of the wrong sign, or many times the others' range away
    is_apart: bool  # enough for a code that other columns have proven


def assumed_codes(columns: Sequence[Column]) -> list[list[float]]:
    """For each column: -999 and its like, and a value that is impossible in several columns."""
    suspects = [_suspects(column) for column in columns]
    impossible = Counter(s.end for found in suspects for s in found if s.is_far and s.is_impossible)
    proven = {end for end, count in impossible.items() if count > 1} | {
        each.end
        for found in suspects
        for each in found
        if (each.is_far or each.is_impossible) and _NEVER_MEASURED.fullmatch(f"{each.end:.12g}")
    }
    return [
        [code for each in found if each.end in proven and each.is_apart for code in each.codes]
        for found in suspects
    ]


def far_codes(position: int, column: Column) -> list[Offer]:
    """The far, repeated numbers that the column still holds as values."""
    codes = [code for each in _suspects(column) if each.is_far for code in each.codes]
    return [
        Offer(position, column.spell([code])[0], np.flatnonzero(column.numbers == code))
        for code in codes
    ]


def _suspects(column: Column) -> list[_Suspect]:
    if column.kind is not Kind.NUMBER:
        return []
    ends = {end for end in column.extent[:2] if _may_be_code(column.numbers, end)}
    return [_weigh(column.numbers, end) for end in sorted(ends)]


def _may_be_code(values: Floats, end: float) -> bool:
    if _is_nines(end):
        return True
    if not (end < 0 and end.is_integer()):
        return False
    # Any other number stands out only as the column's one negative value.
    return bool(_ROUND.fullmatch(f"{end:.0f}") or not ((values < 0) & (values > end)).any())


def _is_nines(value: float) -> bool:
    return bool(_NINES.fullmatch(f"{value:.12g}"))


def _weigh(values: Floats, end: float) -> _Suspect:
    checkpoint()
    nines, count = _is_nines(end), np.count_nonzero(values == end)
    near = [end + step for step in (-2, -1, 1, 2) if nines and _is_nines(end + step)]
    rest = values[values != end]
    codes = [end, *(code for code in near if (rest == code).any())]
    if len(codes) > 1:
        rest = rest[~np.isin(rest, codes)]
    low, high = (float(side.reduce(rest, initial=np.nan)) for side in (np.fmin, np.fmax))
    if np.isnan(low):
        return _Suspect(end, [end], is_far=False, is_impossible=False, is_apart=True)
    gap, spread = max(low - end, end - high), high - low
    variety = np.unique(rest[:: len(rest) // 2000 + 1])
    variety = variety[~np.isnan(variety)]
    lone_negative = end < 0 <= low
    if len(variety) < _VARIETY:
        is_far = nines and gap > 10 * spread > 0
    elif nines or _ROUND.fullmatch(f"{end:.0f}"):
        # Among prices such as 199 and 299, 999 is one more price.
        prices = end > 0 and np.mean(variety % 10 == 9) > 0.5
        is_far = not prices and (gap > spread or (lone_negative and end <= -99))
    else:
        is_far = lone_negative and gap > spread / (4 if end == -1 else 1) and gap > 2
    return _Suspect(
        end,
        codes,
        is_far=bool(is_far and count >= (2 if nines else 3)),
        is_impossible=lone_negative or gap > 4 * spread > 0,
        is_apart=gap > spread / 10 or (lone_negative and end <= -9),
    )
