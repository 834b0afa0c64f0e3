"""What size limits and fixed centres did to a run, in words."""

from kmdesk.data.table.table import listing
from kmdesk.engine.core.limits import amount
from kmdesk.engine.core.steps import Event, Step
from kmdesk.model.plot.frames import Frame
from kmdesk.model.run import Run
from kmdesk.text import figure, tr, trn


def fixed_clusters(run: Run) -> list[int]:
    """By the numbers shown."""
    return sorted((run.numbers or range(run.k))[: run.settings.kept])


def constraint_notes(run: Run) -> list[str]:
    """Empty for a run without limits or fixed centres."""
    notes, last, limits = [], run.steps[-1], run.settings.limits
    if fixed := fixed_clusters(run):
        which = listing([str(cluster + 1) for cluster in fixed])
        notes.append(
            trn("Centre {which} is fixed.", "Centres {which} are fixed.", len(fixed), which=which)
        )
    if limits and last.free_cost is not None:
        low, high = map(amount, limits.bounds(len(run.features.matrix), run.weights, run.k))
        if run.weights is not None and limits.in_weight:
            notes.append(tr("Limits: a weight of {low} to {high}.", low=low, high=high))
        else:
            notes.append(tr("Limits: {low} to {high} rows.", low=low, high=high))
        notes += [_price(last.cost, last.free_cost), *_exactness(last)]
    return notes


def displaced_note(frame: Frame) -> list[str]:
    if frame.displaced is None or frame.run.steps[frame.index].event is Event.MOVE:
        return []
    return [
        trn(
            "{n} marked row is not with its nearest centre.",
            "{n} marked rows are not with their nearest centre.",
            int(frame.displaced.sum()),
        )
    ]


def step_notes(frame: Frame) -> list[str]:
    step, notes = frame.run.steps[frame.index], displaced_note(frame)
    if notes:
        notes = [notes[0] + " " + tr("In the table, * marks their distances.")]
    return notes + (constraint_notes(frame.run) if frame.is_last else _exactness(step))


def _price(cost: float, free: float) -> str:
    if cost <= free * (1 + 1e-9):
        return tr("They cost nothing.")
    if not free:
        return tr("Without them the cost is 0.")
    return tr(
        "They add {share}% to the cost, which is {free} without them.",
        share=figure(100 * (cost / free - 1), 3),
        free=figure(free),
    )


def _exactness(step: Step) -> list[str]:
    if not step.excess:
        return []
    return [
        tr(
            "As rows stay whole, the cost may be up to {excess} above the least for these centres.",
            excess=figure(step.excess, 3),
        )
    ]
