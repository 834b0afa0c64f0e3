"""Which columns are identifiers, and which are worth clustering on."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kmdesk.data.table.table import Column, Kind, listing
from kmdesk.data.table.unused import Unused
from kmdesk.text import tr

# Names that make whole numbers an identifier, and names that do so if no value repeats.
_ID_NAME = re.compile(
    r"(^| )(ids?|[gu]?uid|stt|mssv|sbd|code|zip|zipcode|postcode|fips|sku|isbn|ssn|rownames?)"
    r"( \d+)?$|^(id|mã(?! lực)|code|số thứ tự|số báo danh)( |$)|^ma (?!\d)"
    r"|(^| )(phone|telephone|điện thoại|sđt)( no| number)?$"
    r"|(^| )(invoice|order|account|customer|serial|code|id|card|ticket|roll) (no|nr|num|number)$"
)
_UNIQUE_ID_NAME = re.compile(
    r"^(|index|idx|row|obs|tt|ma|ma\w\w|column 1|unnamed 0|index level 0)$"
    r"|(^| )(no|nr|num|number|key)$|(nummer|code|clientnum)$"
    r"|(?<!pa)(?<!ac)(?<!l)(?<!gr)(?<!u)(?<!br)(?<!lip)(?<!hum)(?<!cov)(?<!\bb)(?<!\ba)id$"
)
_RESULT = re.compile(
    r"(cluster|cluster_name|distance|is_medoid|votes|is_far)(_kmeans|_kmedoids)?(_\d+)?"
)
_FRACTION = re.compile(r"[.,](?!\d{3}\b)0*[1-9]")
_MOST_LEVELS = 50


def _words(name: str) -> str:
    """ "CustomerID" and "customer_id" are both "customer id"."""
    name = re.sub(r"(?<=[a-zà-ỹ])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", name.lower()))


def is_identifier(column: Column, name: str) -> bool:
    """By its name as written, or by zero padding. Being unique is never enough."""
    words = _words(name)
    named = bool(_ID_NAME.search(words))
    if column.kind is Kind.NUMBER and _FRACTION.search(
        " ".join(filter(None, column.text[:4].to_list()))
    ):
        return False
    sample = column.text.gather_every(len(column.text) // 2000 + 1).drop_nulls()
    if column.kind is not Kind.NUMBER:
        may_be = named or (_UNIQUE_ID_NAME.search(words) and words)
        return bool(may_be) and sample.n_unique() > max(0.9 * len(sample), 1)
    sample = sample.str.strip_chars()
    padded = sample.filter(sample.str.contains(r"^0\d+$"))
    if not (named or len(padded) or _UNIQUE_ID_NAME.search(words)):
        return False
    values = column.parse(sample)
    values = values[~np.isnan(values)]
    if not len(values) or (values % 1).any():
        return False
    unique = len(np.unique(values)) > max(0.98 * len(values), 1)
    # Months and hours are padded too, to two digits.
    if named or (len(padded) > len(values) / 200 and (unique or len(padded[0]) > 2)):
        return True
    return unique and values.min() >= 0 and bool(_UNIQUE_ID_NAME.search(words))


def _is_counter(column: Column) -> bool:
    values = column.numbers
    if len(values) < 3 or values[1] - values[0] != 1 or values[0] % 1:
        return False
    return (values[0] in (0, 1) or len(values) >= 20) and bool((np.diff(values) == 1).all())


def choose_columns(columns: list[Column]) -> tuple[list[Column], list[str]]:
    """Tick the columns that should be clustered on, and say why numbers were passed over."""
    passed: dict[str, list[int]] = defaultdict(list)
    results = earlier_results(columns)
    numbers: list[int] = []
    flags: list[int] = []
    categories = []
    for index, column in enumerate(columns):
        if index in results:
            passed["result"].append(index)
        elif column.kind is Kind.IDENTIFIER:
            passed["identifier"].append(index)
        elif column.kind is Kind.CATEGORY:
            categories.append(index)
        elif column.kind is Kind.NUMBER:
            verdict = _judge(column)
            {"": numbers, "flag": flags}.get(verdict, passed[verdict]).append(index)
    counters = [index for index in numbers if _is_counter(columns[index])]
    if len(numbers) + len(flags) - len(counters) >= 2 or len(categories) >= 2:
        for index in counters:
            columns[index] = columns[index].changed(kind=Kind.IDENTIFIER)
            numbers.remove(index)
            passed["identifier"].append(index)
    if numbers:
        passed["flag"] = flags
    used = numbers or flags or [i for i in categories if _is_informative(columns[i])]
    if not used:
        # Too few rows to vary, or numbers that are all sparse: better these than nothing.
        used = passed.pop("constant", []) or [
            index for index in passed["empty"] if not columns[index].gaps().all()
        ]
        passed["empty"] = [index for index in passed["empty"] if index not in used]
    if columns and not len(columns[0].text):
        return [column.changed(used=column.kind is Kind.NUMBER) for column in columns], []
    chosen = set(used)
    notes = [
        _reason(reason, listing([columns[index].name for index in sorted(indices)]))
        for reason, indices in passed.items()
        if indices
    ]
    reasons = {index: Unused(reason) for reason, indices in passed.items() for index in indices}
    for index in set(range(len(columns))) - chosen:
        why = reasons.get(index) or Unused(columns[index].kind.replace("number", "empty"))
        columns[index] = columns[index].changed(used=False, passed_over=why)
    return columns, notes


def earlier_results(columns: Sequence[Column]) -> set[int]:
    """The columns that an export added. "distance" is one only if it follows the clusters."""
    results: set[int] = set()
    for index, column in enumerate(columns):
        match = _RESULT.fullmatch(column.name.lower())
        if match and (match[1] not in ("distance", "votes") or index - 1 in results):
            results.add(index)
    return results


def _judge(column: Column) -> str:
    values = column.numbers
    low, high, n_gaps = column.extent
    if n_gaps * 2 > len(values) or not len(values):
        return "empty"
    if low == high:
        return "constant"
    is_flag = low == 0 and high == 1 and not ((values > 0) & (values < 1)).any()
    return "flag" if is_flag else ""


def _is_informative(column: Column) -> bool:
    codes, _ = column.categories
    present = codes[codes >= 0]
    return len(present) * 2 >= len(codes) and 1 < (np.bincount(present) > 0).sum() <= _MOST_LEVELS


def _reason(reason: str, names: str) -> str:
    return {
        "identifier": tr("Identifiers, not used: {names}.", names=names),
        "constant": tr("Always the same, not used: {names}.", names=names),
        "empty": tr("Mostly empty, not used: {names}.", names=names),
        "flag": tr("0/1 flags, not used: {names}.", names=names),
        "result": tr("Results of an earlier run, not used: {names}.", names=names),
    }[reason]
