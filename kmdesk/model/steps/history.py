"""A run's steps as a list, and what there is to say of each."""

from kmdesk.engine.core.outline import SEARCH_LINE
from kmdesk.engine.core.spec import BEST
from kmdesk.engine.core.steps import Event, Reason
from kmdesk.model.page.sheets import Cell, Field, Sheet
from kmdesk.model.plot.captions import caption, is_last_call, why_stopped
from kmdesk.model.plot.frames import is_limited
from kmdesk.model.run import Run
from kmdesk.model.settings import SCALES
from kmdesk.model.steps.outline import outline
from kmdesk.model.steps.partition import u_remark
from kmdesk.model.steps.parts import phrase
from kmdesk.text import number, signed, tr, trn


def step_title(run: Run, index: int) -> str:
    step = run.steps[index]
    if step.swap is not None:
        assert step.medoids_before is not None
        old = step.medoids_before[step.swap.cluster]
        return tr("{new} for {old}", new=phrase(run, step.swap.candidate), old=phrase(run, old))
    match step.event:
        case Event.START:
            return tr("Start")
        case Event.ASSIGN if is_last_call(run, index):
            return tr("Last assignment")
        case Event.ASSIGN:
            return tr("Pass {n}: assign", n=step.iteration)
        case Event.MOVE:
            return run.algorithm.centre.move_title(n=step.iteration)
        case Event.RELOCATE if is_limited(run):
            return tr("Up to pass {n}", n=step.iteration)
        case Event.RELOCATE:
            return tr("Search: relocate")
    return tr("Stop")


def history(run: Run, seen: int | None = None) -> Sheet:
    """A line for each step, or for the first `seen`."""
    steps = run.steps[:seen]

    def outcome(index: int) -> Cell:
        step = steps[index]
        if step.event is Event.SWAP_TRIED and step.swap:
            return Cell(tr("S = {s}, rejected", s=signed(step.swap.delta)), muted=True)
        if step.swap:
            return Cell(tr("S = {s}, taken", s=signed(step.swap.delta)), strong=True)
        if step.event in (Event.ASSIGN, Event.RELOCATE) and (
            index > 1 or steps[0].labels is not None
        ):
            return Cell(tr("{n:,} changed", n=step.changed), tr("Rows that change cluster"))
        return Cell()

    def cost(index: int) -> Cell:
        step = steps[index]
        return Cell(number(step.cost) if index else "", muted=step.event is Event.SWAP_TRIED)

    fields = [
        Field(Cell(tr("Step")), lambda i: Cell(step_title(run, i), caption(run, i)), left=True),
        Field(Cell(tr("Outcome")), outcome, left=True),
        Field(Cell(tr("Cost"), run.cost_units), cost),
    ]
    return Sheet(tr("Steps"), len(steps), fields)


def remarks(run: Run, index: int) -> list[str]:
    """What the figures of a step do not say."""
    step, lines = run.steps[index], []
    if step.event is Event.STOP:
        lines.append(f"{why_stopped(run)} {_meaning_of_stop(run)}")
    elif step.event in (Event.START, Event.RELOCATE) or step.reseeded:
        lines.append(caption(run, index))
    if (
        step.event is Event.START
        and _is_best(run)
        and outline(run) == run.algorithm.methods[run.algorithm.textbook].outline
    ):
        lines.append(tr("From this start, the plain method reaches the answer that Best found."))
    if step.event is Event.RELOCATE and SEARCH_LINE in outline(run):
        lines.append(
            tr(
                "The plain method can come to rest at a local optimum. Best also tries centres "
                "elsewhere, and keeps them where the cost falls."
            )
        )
    lines += _on_classroom_metric(run, index)
    if step.rejected:
        lines.append(
            trn(
                "Since the step before, {n} other swap was tried and not taken.",
                "Since the step before, {n} other swaps were tried and not taken.",
                step.rejected,
            )
        )
    return [*lines, *filter(None, [u_remark(run, index)])]


def _on_classroom_metric(run: Run, index: int) -> list[str]:
    if not cost_may_rise(run):
        return []
    step, before = run.steps[index], run.steps[index - 1]
    if step.event is Event.MOVE and step.cost > before.cost * (1 + 1e-12):
        old, new = number(before.cost), number(step.cost)
        return [tr("The cost rose from {old} to {new}.", old=old, new=new), cost_may_rise(run)]
    return [cost_may_rise(run)] if step.event in (Event.START, Event.STOP) else []


def cost_may_rise(run: Run) -> str:
    """Empty unless the run moves to means under a distance that they are not the best for."""
    if run.squared == run.algorithm.squared:
        return ""
    return tr(
        "The mean is not the best centre for the {metric} distance, so the cost may rise. "
        "k-medians moves to the median, which never raises the Manhattan cost.",
        metric=run.metric.title,
    )


def _is_best(run: Run) -> bool:
    return run.settings.method(run.algorithm) == BEST and not run.settings.given


def _meaning_of_stop(run: Run) -> str:
    match run.steps[-1].reason:
        case Reason.UNCHANGED if _is_best(run):
            return tr("So the centres would not move again. Best found no lower cost.")
        case Reason.UNCHANGED:
            return tr("So the centres would not move again. Another start may end at a lower cost.")
        case Reason.NO_SWAP_HELPS:
            return tr("No row has an S below 0 against any medoid.")
        case Reason.CYCLE:
            return tr("The same passes would repeat for ever.")
        case Reason.MAX_ITER:
            return tr("Raise the pass limit, under More, to let it finish.")
    return tr("Choose Textbook to follow the plain method instead.")


def scaling_note(scaling: str) -> str:
    """Empty if the figures are the raw values."""
    if scaling == "none":
        return ""
    return tr(
        "Scaling is on ({scale}), so distances are not in raw units.", scale=SCALES[scaling]()
    )
