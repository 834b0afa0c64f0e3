"""Numbers that measure nothing: a year, or a code that stands for a category."""

import re
from collections.abc import Iterator

import numpy as np

from kmdesk.data.read.guess.roles.names import words_of
from kmdesk.data.table.table import Kind, Table
from kmdesk.model.review.finding import Finding, Mend, unticking
from kmdesk.text import tr

_YEAR = re.compile(r"\b(year|yr|năm|nam|jahr|année|año)\b")
_AGE = re.compile(r"birth|born|built|sinh")  # such a year measures an age
_CODE = re.compile(
    r"(^| )(type|class|group|category|region|channel|zone|district|state|country|province|branch"
    r"|department|dept|store|segment|origin|race|ethnicity|occupation|colou?r|species|marital"
    r"|marriage|status|label)$|^(loại|nhóm|vùng|tỉnh|khu vực|dân tộc)( |$)"
)
_COUNT = re.compile(r"\b(n|num|number|count|per|by|in|total|size|age|tuổi)\b")
_MOST_CODES = 100


def not_measurements(table: Table, index: int) -> Iterator[Finding]:
    column, untick = table[index], unticking(tr("Untick it"), [index])
    low, high, _ = column.extent
    if len(table.used) < 3 or not low < high or low % 1 or high % 1:
        return
    values, words = column.numbers[~np.isnan(column.numbers)], words_of(column.name)
    if (values != values.round()).any():
        return
    first, last = (1800, 2100) if _YEAR.search(words) else (1950, 2040)
    if first <= low and high <= last:
        if not _AGE.search(words):
            text = tr("{name} looks like a year, not a measurement.", name=column.name)
            yield Finding("year", text, (untick,), (index,))
        return
    named = _CODE.search(words) and not _COUNT.search(words)
    # A table that is sorted into a few numbered blocks is sorted by its classes.
    in_blocks = (
        low in (0, 1) and 2 <= high <= len(values) / 15 and np.isin(np.diff(values), (0, 1)).all()
    )
    if (named or in_blocks) and len(np.unique(values)) <= min(_MOST_CODES, len(values) / 3):
        text = tr("{name} looks like a code, yet its numbers count as amounts.", name=column.name)
        as_category = Mend(tr("Make it a category"), {index: {"kind": Kind.CATEGORY}})
        yield Finding("label", text, (untick, as_category), (index,))
