"""Row weights that would stop a run."""

from collections.abc import Iterator

import numpy as np

from kmdesk.arrays import Mask
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.table import Table
from kmdesk.data.table.weights import are_usable
from kmdesk.model.review.finding import Finding, Mend, leaving_rows_out
from kmdesk.text import tr


def bad_weights(table: Table, kept: Mask) -> Iterator[Finding]:
    if (at := table.weight_column) is None:
        return
    if len(rows := np.flatnonzero(kept & ~are_usable(table[at].numbers))):
        text = tr("{name} has weights that are missing or negative.", name=table[at].name)
        unweighted = Mend(tr("Do not weight the rows"), {at: {"weighs_rows": False}})
        yield Finding("weight", text, (leaving_rows_out(Why.USER, ()), unweighted), (at,), rows)
