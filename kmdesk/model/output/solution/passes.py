"""The working of a method that assigns the points and moves the centres in turn."""

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Labels, Rows
from kmdesk.engine.core.steps import Event, Reason
from kmdesk.model.output.solution.distances import Place, substituted
from kmdesk.model.output.solution.wording import Lines, Wording, change, picked, point, table
from kmdesk.model.page.page import Blocks, Formula, Heading, Paragraph
from kmdesk.model.plot.captions import caption, is_last_call, why_stopped
from kmdesk.model.run import Run
from kmdesk.progress import checkpoint
from kmdesk.text import number, series, tr, trn


def first_partition(run: Run) -> Labels | None:
    """U0, if the run starts from one."""
    return None if run.raw.steps[0].labels is None else run.labels_at(0)


def passes(words: Wording) -> Blocks:
    run = words.run
    labels = first_partition(run)
    partitioned, count = labels is not None, 0
    for index, step in enumerate(run.steps):
        checkpoint(index / len(run.steps))
        if step.event is not Event.ASSIGN:
            if step.event is Event.MOVE and not partitioned:
                assert labels is not None
                yield Paragraph(tr("The new centres:"))
                yield from _moved(words, index, labels)
            continue
        count += 1
        last_call = is_last_call(run, index)
        yield Heading(tr("Last assignment") if last_call else tr("Pass {n}", n=count), 3)
        if partitioned:
            assert labels is not None
            yield Paragraph(tr("The centres of the clusters of U{n}:", n=count - 1))
            yield from _moved(words, index - 1, labels)
        before, labels = labels, run.labels_at(index)
        yield from assignment(words, index, before, count == 1)
        if partitioned:
            yield from partition(words, labels, count)
        else:
            yield from words.clusters(labels)
        yield from cost(words, index, count == 1)
        if before is not None and len(moved := np.flatnonzero(before != labels)):
            names = series(words.names[row] for row in moved)
            yield Paragraph(
                trn(
                    "{n} point changes cluster: {names}.",
                    "{n} points change cluster: {names}.",
                    len(moved),
                    names=names,
                )
            )
    if run.steps[-1].reason is not Reason.UNCHANGED:
        yield Paragraph(why_stopped(run))
    elif partitioned:
        stop = tr("U{n} = U{m}: U did not change, so the algorithm stops.", n=count, m=count - 1)
        yield Paragraph(stop)
    else:
        yield Paragraph(tr("No point changes cluster, so the algorithm stops."))


def partition(words: Wording, labels: Labels, count: int) -> Blocks:
    lines: Lines = (
        [
            tr("Cluster {n}", n=cluster + 1),
            *(picked(str(int(own)), own) for own in labels == cluster),
        ]
        for cluster in range(words.run.k)
    )
    return table([f"U{count}", *words.names], lines)


def assignment(words: Wording, index: int, before: Labels | None, first: bool) -> Blocks:
    """The table of distances, after one or all of them written out."""
    run, step = words.run, words.run.steps[index]
    found = engine.distances(words.matrix, step.centers, run.metric)
    labels, centers = run.labels_at(index), words.centers(step.medoids)
    if (first or words.full) and not run.metric.traits.is_matrix:
        # A point that is a centre itself would make a poor example.
        rows = range(len(found)) if words.full else [int(found.all(axis=1).argmax())]
        exact = step.medoids is not None or (first and before is None)
        yield Paragraph(tr("For each point:") if words.full else tr("For example:"))
        for row in rows:
            one = Place(words.names[row], words.matrix[row], words.spell)
            for name, center, distance in zip(centers, step.centers, found[row], strict=True):
                other = Place(name, center, words.spell if exact else number)
                yield substituted(run.metric, one, other, distance, words.squared)
    yield Paragraph(
        tr("Each point joins its nearest centre (in bold):")
        if step.medoids is None
        else tr("Each point joins its nearest medoid (in bold):")
    )
    power = 2 if words.squared else 1
    lines: Lines = (
        [
            words.label(row),
            *(picked(number(d**power), at == label) for at, d in enumerate(found[row])),
            change(None if before is None else before[row], label),
        ]
        for row, label in enumerate(labels.tolist())
    )
    heads = [f"d{'²' * words.squared}({series(['x', name])})" for name in centers]
    yield from table([tr("Point"), *heads, tr("Cluster")], lines)


def cost(words: Wording, index: int, first: bool) -> Blocks:
    run, step = words.run, words.run.steps[index]
    sides = ["E", number(step.cost)]
    if first or words.full or index == len(run.steps) - 2:
        found = run.nearest(slice(None), step.centers)[1]
        sides.insert(1, " + ".join(map(number, found ** (2 if run.squared else 1))))
    yield Formula.plain(" = ".join(sides))


def _moved(words: Wording, index: int, labels: Labels) -> Blocks:
    run, step = words.run, words.run.steps[index]
    for cluster, name in enumerate(words.centers()):
        members, place = words.matrix[labels == cluster], point(map(number, step.centers[cluster]))
        if step.medoids is not None:
            yield from _most_central(
                words, np.flatnonzero(labels == cluster), step.medoids[cluster]
            )
        elif len(members) > 1:
            sums = point(run.algorithm.centre.in_full(column, None) for column in members.T)
            yield Formula.plain(f"{name} = {sums} = {place}")
        else:
            yield Formula.plain(f"{name} = {place}")
    if step.reseeded:
        yield Paragraph(caption(run, index))


def _most_central(words: Wording, rows: Rows, medoid: int) -> Blocks:
    matrix = words.matrix
    sums = engine.distances(matrix, matrix[rows], words.run.metric)[rows].sum(axis=0)
    cells = [picked(number(total), row == medoid) for row, total in zip(rows, sums, strict=True)]
    heads = [tr("Point"), *(words.names[row] for row in rows)]
    return table(heads, [[tr("Sum of distances in its cluster"), *cells]])
