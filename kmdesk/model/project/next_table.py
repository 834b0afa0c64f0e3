"""Point a project at another file, such as next month's."""

from dataclasses import replace

from kmdesk.data.reshape.steps import for_other_files
from kmdesk.data.table.known import locate
from kmdesk.data.table.left_out import Why
from kmdesk.data.table.table import Table
from kmdesk.model.preparing.replay import named_as
from kmdesk.model.preparing.stepped import places_in, source_of, steps_of
from kmdesk.model.preparing.swap import Swap
from kmdesk.model.project.saved_settings import knowledge_of, prepared_like
from kmdesk.text import tr


def replacement(old: Table, raw: Table) -> Swap:
    """The edit that gives the raw table the old one's steps, ticks and options. Slow."""
    new = prepared_like(old, raw, raw=True)
    columns, known = list(new.columns), [knowledge_of(old[at]) for at in old.inputs]
    for each, at in zip(known, locate(known, new.names), strict=True):
        if at is not None and each.name not in new.names:
            columns[at] = named_as(columns[at], each.name)
    new = replace(new, columns=tuple(columns))
    return Swap(new, places_in(old, new))


def not_carried(old: Table) -> str:
    """What a replacement cannot repeat; empty if nothing."""
    reasons = source_of(old).left_out.counts().keys() - {Why.TOTAL}
    if reasons or for_other_files(steps_of(old)) != steps_of(old):
        return tr("Rows that were left out by hand are not left out of the new data.")
    return ""
