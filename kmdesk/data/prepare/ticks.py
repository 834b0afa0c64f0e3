"""The ticks follow the distance, for as long as the user has left them as they were read."""

from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Table
from kmdesk.data.table.unused import Unused

# Passed over only because a plain distance cannot weigh numbers against categories.
_FOR_MIXING = (Unused.CATEGORY, Unused.FLAG, Unused.LONE_NUMBER)


def usual_ticks(table: Table, mixed: bool) -> list[int]:
    return [
        index
        for index, column in enumerate(table.columns)
        if not column.passed_over or (mixed and column.passed_over in _FOR_MIXING)
    ]


def ticks_on_turning(table: Table, mixed: bool) -> ChangeColumns | None:
    """The edit that goes with turning to a distance for mixed columns, or away from one."""
    wanted = set(usual_ticks(table, mixed))
    if table.used != usual_ticks(table, not mixed) or wanted == set(table.used):
        return None
    return ChangeColumns({index: {"used": mixed} for index in wanted ^ set(table.used)})
