"""Numbers that name a row or a thing, and measure nothing. Being unique is never enough."""

import re

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.table.table import Column, Kind

# What a row may be about. A column that is called just this may hold its number.
_SUBJECT = (
    "animal|batch|branch|case|client|country|customer|district|employee|farm|firm|household|lot"
    "|obs|observation|participant|patient|person|player|plot|record|respondent|row|sample|shop"
    "|site|specimen|station|store|student|subj|subject"
)
_THING = (
    f"({_SUBJECT}|account|acct|applicant|bill|booking|card|claim|contract|cust|dept|emp|flight|hh"
    "|house|invoice|iso|item|line|loan|member|order|part|policy|product|receipt|ref|reference|resp"
    "|roll|school|seq|serial|ticket|transaction|user)"
)
# These names make any whole numbers an identifier.
_CODE = re.compile(
    r"(^| )(ids?|[gu]?uid|stt|mssv|msnv|sbd|cmnd|cccd|code|zip|(zip|post|postal|pin|bar)code"
    r"|fips|sku|isbn|ean|upc|ssn|rownames?|seqn|iso ?(n3|3166|numeric)|m49)( \d+)?$"
    r"|^(id|mã(?! lực)|code|số (thứ tự|báo danh|hóa đơn|hoá đơn|phiếu|tài khoản))( |$)"
    r"|^ma (?!\d|luc)|^ma(sv|hs|kh|nv|sp|hd|dh|gv|so|lop|hang|tinh)$"
    r"|(^| )(phone|telephone|điện thoại|sđt|code|id|line) ?(no|nr|num|number)$"
    r"|(^| )(phone|telephone|điện thoại|sđt)$"
    rf"|{_THING}(id|code|key)$"
)
# These do unless the values look counted: "order_num" may be how many orders.
_NUMBERED = re.compile(rf"{_THING} ?(no|nr|num|nbr|number|nummer)$")
# These do if no value repeats.
_KEY = re.compile(
    r"^(|index|idx|tt|ma|column 1|unnamed 0|index level 0)$|(^| )(no|nr|num|key)$"
    r"|(number|nummer|code)$|(?<![aeiou])(?<!ac|al|ol|br|gr|ip|um|ov)(?<!\bb)id$"
)
_FRACTION = re.compile(r"[.,](?!\d{3}\b)0*[1-9]")
_SAMPLE = 2000
_LONG_RUN = 20  # rows; a shorter pattern may be chance


def is_identifier(column: Column, name: str) -> bool:
    """By its name as written together with its values, or by zero padding."""
    words = words_of(name)
    coded, numbered, key = (bool(each.search(words)) for each in (_CODE, _NUMBERED, _KEY))
    is_number = column.kind is Kind.NUMBER
    if is_number and _FRACTION.search(" ".join(filter(None, column.text[:4].to_list()))):
        return False
    sample = column.text.gather_every(len(column.text) // _SAMPLE + 1).drop_nulls()
    if not is_number:
        named = bool(words) and (coded or numbered or key)
        return named and sample.n_unique() > max(0.9 * len(sample), 1)
    sample = sample.str.strip_chars()
    padded = sample.filter(sample.str.contains(r"^0\d+$"))
    if not (coded or numbered or key or len(padded)):
        return False
    values = _whole(column.parse(sample))
    if not len(values):
        return False
    unique = _is_unique(values)
    # Months and hours are padded too, to two digits.
    if coded or (len(padded) > len(values) / 200 and (unique or len(padded[0]) > 2)):
        return True
    return values.min() >= 0 and ((key and unique) or (numbered and not _looks_counted(values)))


def is_serial(column: Column, is_first: bool) -> bool:
    """Whether the values run as row or sample numbers do, under a name that does not say so."""
    head = column.numbers[:_SAMPLE]
    values = _whole(head)
    if len(values) < max(3, len(head) / 2) or values.min() < 0:
        return False
    steps, is_long = np.diff(values), len(values) >= _LONG_RUN
    from_start = values[0] in (0, 1)
    if (steps == 1).all():
        return bool(from_start or is_long)
    low, high, _ = column.extent
    distinct = len(np.unique(values))
    if re.fullmatch(_SUBJECT, words_of(column.name)):
        is_dense = distinct > max(4, 0.8 * (np.ptp(values) + 1))
        is_key = is_first and is_long and distinct == len(values)
        return is_key or bool(is_dense and low <= 1 and not _looks_counted(values))
    if not is_long:
        return False
    if distinct < len(values):
        # Several rows for each subject, one after the other.
        return bool(is_first and from_start and high >= _LONG_RUN and np.isin(steps, (0, 1)).all())
    is_thinned = (steps > 0).all() and np.median(steps) <= 2
    is_shuffled = high - low < len(column.numbers)
    same_length = low >= 1e8 and len(f"{low:.0f}") == len(f"{high:.0f}") and high < 3 * low
    return bool(is_first and (is_thinned or is_shuffled or (same_length and (values % 10).any())))


def _whole(values: Floats) -> Floats:
    """Without the gaps; none at all if any has a fraction."""
    values = values[~np.isnan(values)]
    return values[:0] if (values % 1).any() else values


def _is_unique(values: Floats) -> bool:
    return len(np.unique(values)) > max(0.98 * len(values), 1)


def _looks_counted(values: Floats) -> bool:
    """Counts begin near zero and thin out towards the top, where codes are evenly spread."""
    distinct, counts = np.unique(values, return_counts=True)
    third = len(distinct) // 3
    if distinct[0] > 5 or np.median(np.diff(distinct[: third + 2], prepend=distinct[0] - 1)) > 1:
        return False
    return len(distinct) < 3 or bool(2 * counts[-third:].sum() < counts[:-third].sum() / 2 + 1)
