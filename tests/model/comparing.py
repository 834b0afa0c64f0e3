from kmdesk.model.compare.comparison import compare
from kmdesk.model.document.lineage import Lineage
from kmdesk.model.document.record import Record


def compared(run, other):
    """Each stage of comparing a run with another of the same table, or with a column."""
    lineage = Lineage.of(run.table)
    other = other if isinstance(other, str) else Record.of(other, lineage, 2)
    return list(compare(Record.of(run, lineage, 1), other, run.snapshot, lineage, ()))
