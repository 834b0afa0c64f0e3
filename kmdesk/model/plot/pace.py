"""How long each step of a replay stays on show."""

from collections.abc import Sequence

from kmdesk.engine.core.spec import SMALL_ROWS
from kmdesk.engine.core.steps import Event
from kmdesk.model.run import Run

# Seconds, at normal speed.
STEP = 1.2
_WHOLE, _WHOLE_IF_LARGE = 20.0, 3.0
_REJECTIONS = 5.0  # all but the first few together
_READ_REJECTIONS = 3
_QUICK_STEP = 0.4


def pace(runs: Sequence[Run]) -> list[float]:
    """Seconds a step. Among thousands of rows there is no single one to follow."""
    length = max((len(run.steps) for run in runs), default=0)
    if any(len(run.features.matrix) > SMALL_ROWS for run in runs):
        return [min(_QUICK_STEP, _WHOLE_IF_LARGE / length)] * length
    rejections = [
        index
        for index in range(length)
        if all(run.steps[index].event is Event.SWAP_TRIED for run in runs if index < len(run.steps))
    ][_READ_REJECTIONS:]
    seconds = [min(STEP, _WHOLE / (length - len(rejections))) for _ in range(length)]
    for index in rejections:
        seconds[index] = min(seconds[index], _QUICK_STEP, _REJECTIONS / len(rejections))
    return seconds
