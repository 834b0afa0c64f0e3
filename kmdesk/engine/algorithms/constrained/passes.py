"""Assign the rows within the limits and move the free centres, in turn."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.algorithms.constrained.flow import total
from kmdesk.engine.algorithms.constrained.transport import NoFit, Transport
from kmdesk.engine.algorithms.kmedoids.central import medoid_of, shortlist
from kmdesk.engine.algorithms.starts import reseed
from kmdesk.engine.core.members import members_of
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.core.steps import Event, Reason, Step
from kmdesk.engine.distance.measure import distances, own_distances
from kmdesk.engine.distance.space import TIE, Space
from kmdesk.progress import checkpoint

Places = Floats | Rows  # centres, or their rows where they are medoids

_EXACT_ROWS = 1000  # in a larger cluster, the medoid is the best of a shortlist
_SHORTLIST = 32


@dataclass(frozen=True, eq=False)
class Problem:
    """The first `fixed` centres stay where they start."""

    X: Floats
    spec: Spec
    fixed: int
    bounds: tuple[float, float] | None

    @cached_property
    def space(self) -> Space:
        return Space(self.X, self.spec.metric, self.spec.weights)

    @cached_property
    def weights(self) -> Floats:
        return np.ones(len(self.X)) if self.spec.weights is None else self.spec.weights

    @cached_property
    def loads(self) -> Floats:
        assert self.spec.limits is not None
        return self.spec.limits.loads(len(self.X), self.spec.weights)

    @property
    def at_rows(self) -> bool:
        return self.spec.algorithm.centre.is_row

    def at(self, rows: Rows) -> Places:
        return rows if self.at_rows else self.X[rows]

    def centers(self, places: Places) -> Floats:
        return self.X[np.asarray(places, np.int64)] if self.at_rows else np.asarray(places, float)

    def raised(self, found: Floats) -> Floats:
        """Distances as the cost counts them, in place."""
        return (
            np.square(found, out=found) if self.spec.algorithm.squares(self.spec.metric) else found
        )

    def costs(self, places: Places) -> Floats:
        return self.raised(distances(self.X, self.centers(places), self.spec.metric))

    def total(self, costs: Floats, labels: Labels) -> float:
        return total(costs, labels, self.weights)

    def terms(self, step: Step) -> Floats:
        """What each row adds to the cost."""
        assert step.labels is not None
        own = own_distances(self.X, step.centers, step.labels, self.spec.metric)
        return self.weights * self.raised(own)

    def moved(self, places: Places, labels: Labels, stirred: Rows) -> tuple[Places, Rows]:
        """The free centres of the `stirred` clusters moved, and which of them were empty."""
        spec, new, free = self.spec, places.copy(), stirred[stirred >= self.fixed]
        if self.at_rows:
            groups = members_of(labels, spec.k)
            for cluster in free:
                new[cluster] = self._medoid(groups[cluster], int(places[cluster]))
            return new, free[:0]
        assert spec.algorithm.centres_of is not None
        middles = spec.algorithm.centres_of(self.X, labels, spec)
        is_empty = np.isnan(middles[free]).any(axis=1)
        new[free[~is_empty]], empty = middles[free[~is_empty]], free[is_empty]
        return reseed(self.X, self.centers(new), empty, spec.metric) if len(empty) else new, empty

    def _medoid(self, members: Rows, current: int) -> int:
        members = members[self.weights[members] > 0]
        if not len(members):
            return current
        if len(members) <= _EXACT_ROWS:
            return medoid_of(self.space, members, current)[0]
        rows = np.append(current, shortlist(self.space, members, _SHORTLIST, 0))
        sums = self.space.sums(rows, members)
        return int(rows[np.argmax(sums <= sums.min() * (1 + TIE))])

    def step(self, event: Event, iteration: int, before: Places, places: Places) -> Step:
        step = Step(event, iteration, self.centers(before), self.centers(places))
        if not self.at_rows:
            return step
        rows = np.asarray([before, places], np.int64)
        return replace(step, medoids_before=rows[0], medoids=rows[1])


def places_of(step: Step) -> Places:
    return step.centers if step.medoids is None else step.medoids


def passes(problem: Problem, places: Places, prices: Floats, max_iter: int) -> Iterator[Step]:
    """Every step after the start has labels.

    `prices` are a guess at the clusters' prices, which only saves time. They are kept up to date.
    """
    k = problem.spec.k
    transport = problem.bounds and Transport(problem.loads, prices, *problem.bounds)
    yield problem.step(Event.START, 0, places, places)
    costs, labels = problem.costs(places), np.full(len(problem.X), -1, np.int32)
    held = np.inf
    for moves in range(max_iter + 1):
        checkpoint()
        old = labels
        try:
            labels, excess = _assign(problem, transport, costs, places)
        except NoFit:
            if not moves:
                raise
            labels, excess = old, held  # no bound is known but that a cost is never negative
        cost = problem.total(costs, labels)
        if transport and cost >= held * (1 - TIE):  # so the same clusters cannot come round again
            labels, cost, excess = old, held, max(0.0, excess and excess + held - cost)
        differing = np.flatnonzero(labels != old)
        iteration = min(moves + 1, max_iter)
        last = problem.step(Event.ASSIGN, iteration, places, places)
        yield (
            last := replace(last, cost=cost, changed=len(differing), labels=labels, excess=excess)
        )
        if not len(differing) or moves == max_iter:
            break
        touched = np.append(labels[differing], old[differing]) if moves else np.arange(k)
        stirred = np.flatnonzero(np.bincount(touched))
        before, (places, empty) = places, problem.moved(places, labels, stirred)
        del costs  # a million rows' worth is better not held twice
        costs = problem.costs(places)
        held = problem.total(costs, labels)
        moved = problem.step(Event.MOVE, iteration, before, places)
        yield replace(moved, cost=held, labels=labels, reseeded=tuple(empty.tolist()))
    reason = Reason.MAX_ITER if last.changed else Reason.UNCHANGED
    yield replace(last, event=Event.STOP, changed=0, reason=reason)


def _assign(
    problem: Problem, transport: Transport | None, costs: Floats, places: Places
) -> tuple[Labels, float]:
    if problem.at_rows:  # a medoid stays in its own cluster
        costs[np.asarray(places, np.int64)] = np.where(np.eye(len(places)), 0, np.inf)
    if transport is None:
        return costs.argmin(axis=1).astype(np.int32), 0.0
    by_rows = problem.spec.weights is not None and problem.loads is not problem.spec.weights
    # A row without weight costs next to nothing anywhere, and still prefers the nearest centre.
    pulls = np.maximum(problem.weights, TIE * problem.weights.max()) if by_rows else None
    return transport.assign(costs if pulls is None else costs * pulls[:, None])
