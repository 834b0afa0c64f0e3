"""Columns of yes and no, as one feature each that is 1 for yes."""

from dataclasses import replace

import numpy as np

from kmdesk.data.prepare.recipe import NUMBER, ORDINAL, Feature
from kmdesk.data.table.table import Column, bare
from kmdesk.errors import refused

_NO = {"0", "n", "no", "f", "false", "khong", "sai", "negative", "absent", "-"}
_YES = {"1", "y", "yes", "t", "true", "co", "dung", "p", "positive", "present", "+"}


def as_yes_no(feature: Feature, column: Column) -> Feature:
    if feature.role == NUMBER:
        values = column.numbers
        if (np.isnan(values) | (values == 0) | (values == 1)).all():
            return replace(feature, log="")
    elif feature.levels:
        no, yes = ([w for w in feature.levels if bare(w) in words] for words in (_NO, _YES))
        spellings = [{word.casefold() for word in each} for each in (no, yes)]
        if len(no) + len(yes) == len(feature.levels) and max(map(len, spellings)) == 1:
            return replace(feature, role=ORDINAL, levels=((*no, "no")[0], (*yes, "yes")[0]))
    raise refused(
        "Jaccard compares columns of yes and no, or of 1 and 0, and {name} holds something else. "
        "Untick it, or use the Gower distance.",
        name=column.name,
    )
