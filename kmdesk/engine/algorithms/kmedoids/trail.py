"""Turn what a method does into steps."""

from collections.abc import Generator, Iterator
from typing import Any

import numpy as np

from kmdesk.arrays import Labels, Rows
from kmdesk.engine.algorithms.kmedoids.state import State, Taken
from kmdesk.engine.algorithms.kmedoids.swaps import Pass, Rejected, Swaps
from kmdesk.engine.core.matching import cheapest_matching
from kmdesk.engine.core.steps import Event, Reason, Step, Swap
from kmdesk.engine.distance.space import Space
from kmdesk.progress import checkpoint

# Once the steps hold this much, further swaps are shown together, as one relocation.
HISTORY_BYTES = 64_000_000


class Trail:
    """Remembers the medoids last shown, so that each step starts where the one before ended."""

    def __init__(self, space: Space, medoids: Rows) -> None:
        self.space = space
        self.medoids = medoids.copy()
        self.centers = space.X[medoids]
        self.cost = float("nan")
        self.iteration = 0
        self._rejected = 0
        self._bytes = 0

    def step(self, event: Event, medoids: Rows | None = None, **fields: Any) -> Step:
        medoids_before, before = self.medoids, self.centers
        if medoids is not None:
            self.medoids, self.centers = medoids.copy(), self.space.X[medoids]
            self._bytes += self.centers.nbytes
        self.cost = fields.pop("cost", self.cost)
        rejected, self._rejected = self._rejected, 0
        return Step(
            event,
            self.iteration,
            before,
            self.centers,
            self.cost,
            medoids_before=medoids_before,
            medoids=self.medoids,
            rejected=rejected,
            **fields,
        )

    def assigned(self, cost: float) -> Step:
        """The first assignment."""
        self.iteration = 1
        return self.step(Event.ASSIGN, cost=cost, changed=self.space.n)

    def relocated(self, medoids: Rows, cost: float, old: Labels, new: Labels) -> Step:
        changed = int(np.count_nonzero(old != new))
        return self.step(Event.RELOCATE, medoids, cost=cost, changed=changed)

    def caught_up(self, state: State) -> Iterator[Step]:
        """A relocation to the state's medoids, unless those are the ones last shown."""
        if not np.array_equal(self.medoids, state.medoids):
            old = self.space.nearest(self.medoids)[0]
            yield self.relocated(state.medoids, state.cost, old, state.labels)

    def follow(self, state: State, swaps: Swaps) -> Generator[Step, None, Reason]:
        """Run a swap method, and return why it stopped."""
        while True:
            try:
                event = next(swaps)
            except StopIteration as end:
                yield from self.caught_up(state)
                return Reason.NO_SWAP_HELPS if end.value else Reason.MAX_ITER
            if isinstance(event, Pass):
                self.iteration = event.number
                checkpoint()
            elif isinstance(event, Rejected):
                if event.swap is None:
                    self._rejected += event.swaps
                else:
                    yield self.step(Event.SWAP_TRIED, swap=event.swap)
            elif self._bytes < HISTORY_BYTES:
                yield self._swapped(event)

    def _swapped(self, taken: Taken) -> Step:
        medoids = self.medoids.copy()
        medoids[taken.cluster] = taken.candidate
        swap = Swap(taken.cluster, taken.candidate, taken.delta)
        return self.step(
            Event.SWAP_TAKEN, medoids, cost=taken.cost, changed=taken.changed, swap=swap
        )

    def stopped(self, reason: Reason) -> Step:
        return self.step(Event.STOP, reason=reason)


def in_place_of(space: Space, old: Rows, new: Rows) -> Rows:
    """`new`, ordered so that each medoid takes the number of an old one close to it."""
    moved, arrived = np.flatnonzero(~np.isin(old, new)), new[~np.isin(new, old)]
    ordered, m = old.copy(), len(moved)
    if m:
        dists = space.subset(np.append(old[moved], arrived)).distances_from(np.arange(m))[:, m:]
        ordered[moved] = arrived[cheapest_matching(dists)]
    return ordered
