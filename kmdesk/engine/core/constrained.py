"""The methods of any algorithm that takes size limits and fixed centres."""

from kmdesk.engine.core.outline import PLACE, UNTIL_UNCHANGED, Line
from kmdesk.engine.core.spec import Method
from kmdesk.engine.core.steps import Event
from kmdesk.text import later

PLAIN = "constrained"
SEARCHED = "constrained+search"

_OUTLINE = (
    PLACE,
    Line(
        later("Put the points with centres at the least cost that is allowed."),
        (Event.ASSIGN, Event.RELOCATE),
    ),
    Line(later("Move each free centre to the middle of its points."), (Event.MOVE,)),
    UNTIL_UNCHANGED,
)
METHODS = {
    PLAIN: Method(later("Constrained"), "O(i·k·n)", "k-means++", False, outline=_OUTLINE),
    SEARCHED: Method(later("Best, constrained"), "O(i·k·n)", offered=False, outline=_OUTLINE),
}
