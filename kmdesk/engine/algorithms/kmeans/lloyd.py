"""Lloyd's algorithm, step by step."""

from collections.abc import Generator

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.kmeans.assigner import Packed
from kmdesk.engine.algorithms.kmeans.partition import Partition
from kmdesk.engine.algorithms.starts import reseed
from kmdesk.engine.core.steps import Event, Reason, Step, Steps


def lloyd(X: Floats, centers: Floats, max_iter: int, weights: Floats) -> Steps:
    yield Step(Event.START, 0, centers, centers)
    partition = Partition(Packed(X), len(centers), weights)
    yield (first := assign(partition, centers, 1))
    return (yield from finish(partition, first, max_iter))


def passes(partition: Partition, last: Step, limit: int) -> Generator[Step, None, Step]:
    """Move and assign until no row changes or pass `limit` is made. Returns the last assignment."""
    while not _at_rest(last) and last.iteration < limit:
        yield (moved := move(partition, last.iteration))
        yield (last := assign(partition, moved.centers, last.iteration + 1))
    return last


def finish(partition: Partition, last: Step, max_iter: int) -> Steps:
    last = yield from passes(partition, last, max_iter)
    if not _at_rest(last):
        # The last pass allowed moves its centres too, and leaves every row with its nearest.
        yield (moved := move(partition, max_iter))
        yield (last := assign(partition, moved.centers, max_iter))
    reason = Reason.UNCHANGED if _at_rest(last) else Reason.MAX_ITER
    yield Step(Event.STOP, last.iteration, last.centers, last.centers, last.cost, reason=reason)
    return partition.labels


def _at_rest(step: Step) -> bool:
    return step.event is Event.ASSIGN and not step.changed


def assign(partition: Partition, centers: Floats, iteration: int) -> Step:
    changed = partition.assign(centers)
    return Step(Event.ASSIGN, iteration, centers, centers, partition.cost, changed)


def move(partition: Partition, iteration: int) -> Step:
    centers, reseeded = partition.means, np.empty(0, np.int64)
    if partition.empty:
        reseeded = np.flatnonzero(partition.counts == 0)
        centers = reseed(partition.X, centers, reseeded)
    return Step(
        Event.MOVE,
        iteration,
        partition.centers,
        centers,
        partition.moved_cost,
        reseeded=tuple(reseeded.tolist()),
    )
