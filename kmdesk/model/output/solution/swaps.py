"""The working of a method that swaps medoids."""

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Rows
from kmdesk.engine.core.steps import Event, Reason, Step
from kmdesk.model.output.solution.passes import assignment, cost
from kmdesk.model.output.solution.wording import Lines, Wording, change, picked, table
from kmdesk.model.page.page import Blocks, Formula, Heading, Paragraph
from kmdesk.model.plot.captions import why_stopped
from kmdesk.model.run import Run
from kmdesk.model.steps.swap import TriedSwap
from kmdesk.progress import checkpoint
from kmdesk.text import number, series, signed, tr, trn

_MOST_REJECTED = 40  # that the full working gives a table each
_ACROSS = 12  # candidates side by side


def _takes_the_best(run: Run) -> bool:
    return not any(Event.SWAP_TRIED in line.events for line in run.method.outline)


def swaps(words: Wording) -> Blocks:
    run = words.run
    yield Heading(tr("The first clusters"), 3)
    yield from assignment(words, 1, None, True)
    yield from words.clusters(run.labels_at(1))
    yield from cost(words, 1, True)
    tried = [index for index, step in enumerate(run.steps) if step.swap]
    taken = [index for index in tried if run.steps[index].event is Event.SWAP_TAKEN]
    rejected = [index for index in tried if index not in taken]
    worked = {*tried[:1], *taken, *(rejected[:_MOST_REJECTED] if words.full else ())}
    waiting: list[Step] = []  # rejected, and not worked
    for count, index in enumerate(tried, 1):
        checkpoint(count / len(tried))
        step = run.steps[index]
        if index not in worked:
            waiting.append(step)
            continue
        yield from _also_rejected(words, waiting)
        waiting = []
        yield from _swap(words, index, count)
        if count == 1 and taken and index not in taken:
            yield Paragraph(
                tr(
                    "Course notes often stop at this first rejected swap. But the algorithm ends "
                    "only when no swap helps, and here one does: {new} for {old}, below.",
                    **_names(words, run.steps[taken[0]]),
                )
            )
    yield from _ending(words, len(taken) + 1)


def _names(words: Wording, step: Step) -> dict[str, str]:
    assert step.swap and step.medoids_before is not None
    old = step.medoids_before[step.swap.cluster]
    return {"new": words.names[step.swap.candidate], "old": words.names[old]}


def _swap(words: Wording, index: int, count: int) -> Blocks:
    run, step = words.run, words.run.steps[index]
    assert step.swap and step.medoids_before is not None
    names = _names(words, step)
    if _takes_the_best(run):
        yield Heading(tr("Pass {n}", n=count), 3)
        yield from _every_swap(words, step.medoids_before)
        yield Paragraph(tr("The lowest S is that of {new} for {old}:", **names))
    else:
        yield Heading(tr("Swap {n}: try {new} for {old}", n=count, **names), 3)
    trial = TriedSwap(run, step.medoids_before, step.swap.cluster, step.swap.candidate)
    found = trial.worked()
    yield from _shares(words, trial, found)
    if count == 1:
        legend = tr(
            "The cases: (1) the point was with the medoid that leaves, and goes to another; "
            "(2) it was with that medoid, and goes to the new one; (3) it was with another "
            "medoid, and stays; (4) it was with another medoid, and goes to the new one."
        )
        yield Paragraph(legend, muted=True)
    before, after = number(found.before.sum()), number(found.after.sum())
    yield Formula.plain(f"E′ = {' + '.join(map(number, found.after))} = {after}")
    yield Formula.plain(f"S = E′ − E = {after} − {before} = {signed(step.swap.delta)}")
    if step.event is Event.SWAP_TRIED:
        yield Paragraph(tr("S ≥ 0, so the swap is rejected and E stays {cost}.", cost=before))
        return
    medoids = series(words.centers(step.medoids))
    yield Paragraph(
        tr(
            "S < 0, so the swap is taken. The medoids are now {medoids}, and E = {cost}.",
            medoids=medoids,
            cost=after,
        )
    )
    yield from words.clusters(run.labels_at(index))


def _shares(words: Wording, trial: TriedSwap, found: engine.SwapShares) -> Blocks:
    distances = engine.distances(words.matrix, words.matrix[trial.swapped], words.run.metric)
    lines: Lines = (
        [
            words.label(row),
            *(picked(number(d), at == label) for at, d in enumerate(distances[row])),
            change(found.labels_before[row], label),
            f"({found.cases[row]})",
            f"{number(found.after[row])} − {number(found.before[row])}"
            f" = {signed(found.shares[row])}",
        ]
        for row, label in enumerate(found.labels_after.tolist())
    )
    heads = [f"d({series(['x', name])})" for name in words.centers(trial.swapped)]
    return table([tr("Point"), *heads, tr("Cluster"), tr("Case"), tr("Share of S")], lines)


def _also_rejected(words: Wording, steps: list[Step]) -> Blocks:
    if not steps:
        return
    yield Paragraph(
        trn(
            "The next swap is worked in the same way, and rejected:",
            "The next {n} swaps are worked in the same way, and rejected:",
            len(steps),
        )
    )
    lines: Lines = (
        [
            *_names(words, step).values(),
            number(step.cost + step.swap.delta),
            signed(step.swap.delta),
        ]
        for step in steps
        if step.swap
    )
    yield from table([tr("Candidate"), tr("In place of"), "E′", "S"], lines, left=2)


def _every_swap(words: Wording, medoids: Rows) -> Blocks:
    candidates = np.setdiff1d(np.arange(len(words.matrix)), medoids)
    if not len(candidates):
        return
    deltas = engine.swap_table(words.matrix, medoids, words.run.metric)[:, candidates]
    news = [words.names[row] for row in candidates]
    olds = [tr("S, for {old}", old=words.names[medoid]) for medoid in medoids]
    cells = [[picked("–" if np.isnan(s) else signed(s), s < 0) for s in line] for line in deltas]
    yield Paragraph(tr("S for each point in place of each medoid:"))
    if len(candidates) <= _ACROSS:
        lines: Lines = ([old, *line] for old, line in zip(olds, cells, strict=True))
        yield from table([tr("Candidate"), *news], lines)
    else:
        yield from table([tr("Candidate"), *olds], zip(news, *cells, strict=True))


def _ending(words: Wording, count: int) -> Blocks:
    run, last = words.run, words.run.steps[-1]
    assert last.medoids is not None
    yield Heading(tr("Pass {n}", n=count) if _takes_the_best(run) else tr("The last check"), 3)
    yield from _every_swap(words, last.medoids)
    if last.reason is Reason.NO_SWAP_HELPS:
        yield Paragraph(tr("No S is below 0: no swap lowers the cost, so the algorithm stops."))
    else:
        yield Paragraph(why_stopped(run))
