"""The working of a run that nobody would do by hand: its steps, as far as a page can hold."""

from kmdesk.engine.core.steps import Event, Reason
from kmdesk.model.page.page import Blocks, Heading, Paragraph, excerpt
from kmdesk.model.page.sheets import Sheet
from kmdesk.model.plot.frames import is_limited
from kmdesk.model.run import Run
from kmdesk.model.steps.history import history
from kmdesk.model.steps.step import work_step
from kmdesk.model.steps.swap import all_swaps
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import tr

_WHOLE_ROWS, _FIRST_ROWS = 40, 12  # lines of a table: all up to the one, else the other
_FIRST_REJECTED = 3
_LINES = 600  # in all the steps' tables
_WORK = 3e10  # rows x clusters x columns, over all steps


def shown_steps(run: Run) -> list[int]:
    """All if they are few. Else later rejected swaps go, and then all but the first and last."""
    count, matrix = len(run.steps), run.features.matrix
    lines = len(matrix) if len(matrix) <= _WHOLE_ROWS else _FIRST_ROWS + min(run.k, _FIRST_ROWS)
    most = max(6, min(_LINES // max(lines, 6), int(_WORK / matrix.size / run.k)))
    rejected = [index for index in range(count) if run.steps[index].event is Event.SWAP_TRIED]
    room = max(_FIRST_REJECTED, most - (count - len(rejected)))
    shown = sorted(set(range(count)) - set(rejected[room:]))
    return shown if len(shown) <= most else shown[: most - 2] + shown[-2:]


def long_run(run: Run, squared: bool) -> Blocks:
    shown = shown_steps(run)
    yield from _introduce(run, len(shown))
    for count, index in enumerate(shown):
        checkpoint(count / len(shown))
        with quietly():
            blocks = list(_step(run, index, squared))
        yield from blocks


def _introduce(run: Run, shown: int) -> Blocks:
    yield Paragraph(
        tr("Each row's own centre is in bold. Rows that change cluster are yellow.")
        if is_limited(run)
        else tr(
            "Each row's nearest centre is in bold, and a tie goes to the lowest number. "
            "Rows that change cluster are yellow."
        ),
        muted=True,
    )
    if shown < len(run.steps):
        yield Paragraph(
            tr(
                "The run has {all:,} steps. This page works {n} of them, among them the first "
                "and the last; the Steps panel has them all.",
                all=len(run.steps),
                n=shown,
            )
        )
    yield from excerpt(history(run), 2 * _WHOLE_ROWS)


def _step(run: Run, index: int, squared: bool) -> Blocks:
    step, working = run.steps[index], work_step(run, index, squared)
    yield Heading(tr("Step {n}. {title}", n=index, title=working.heading), 3)
    # At the other steps the rows' table would repeat its neighbour's.
    repeats = step.event in (Event.START, Event.STOP)
    if not repeats and not (step.event is Event.MOVE and run.algorithm.centre.rule):
        yield from _titled(working.rows)
    yield from _titled(working.totals)
    yield from map(Paragraph, working.lines)
    proves = step.reason is Reason.NO_SWAP_HELPS
    if step.medoids is not None and (index == 1 or proves):
        few = len(run.features.matrix) <= _WHOLE_ROWS
        if few and (swaps := all_swaps(run, step.medoids)):
            yield from _titled(swaps[0])


def _titled(sheet: Sheet) -> Blocks:
    yield Paragraph(sheet.title, muted=True)
    yield from excerpt(sheet, sheet.length if sheet.length <= _WHOLE_ROWS else _FIRST_ROWS)
