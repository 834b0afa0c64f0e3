"""The three ways to choose swaps. Each yields what it does, and returns whether it converged."""

from collections.abc import Generator
from typing import NamedTuple

import numpy as np

from kmdesk.engine.algorithms.kmedoids.prefilter import WINDOW, Prefilter
from kmdesk.engine.algorithms.kmedoids.state import State, Taken
from kmdesk.engine.core.steps import Swap
from kmdesk.engine.distance.space import TIE
from kmdesk.progress import checkpoint


class Pass(NamedTuple):
    """A pass over the candidates begins."""

    number: int


class Rejected(NamedTuple):
    """Swaps that were tried and did not help: one that is named, or just a count."""

    swaps: int
    swap: Swap | None = None


Swaps = Generator[Pass | Taken | Rejected, None, bool]


def pam(state: State, max_iter: int) -> Swaps:
    """Each pass makes the best swap of all; of equals, that of the first row."""
    n = state.space.n
    prefilter = Prefilter(state, np.arange(n))
    for number in range(1, max_iter + 1):
        yield Pass(number)
        bounds, tie = prefilter.bounds(0, n), TIE * state.cost
        found, lowest = [], 0.0
        for row in np.argsort(bounds, kind="stable").tolist():
            if bounds[row] >= min(lowest + tie, 0):
                break
            deltas = state.deltas(row)
            found += [(row, j, deltas[j]) for j in state.allowed(row) if deltas[j] < 0]
            lowest = min((delta for _, _, delta in found), default=0.0)
            found = [swap for swap in found if swap[2] <= lowest + tie]
        yield Rejected(state.k * (n - state.k) - bool(found))
        if not found:
            return True
        row, cluster, _ = min(found)
        yield state.swap(cluster, row)
    return False


def fasterpam(prefilter: Prefilter, max_iter: int) -> Swaps:
    """Go round the candidates, making swaps as they turn up, until a whole round makes none.

    Candidates come in windows, which widen as swaps grow rare.
    """
    state, n = prefilter.state, len(prefilter.rows)
    width, quiet = WINDOW, 0
    for number in range(1, max_iter + 1):
        yield Pass(number)
        start = 0
        while start < n:
            stop = min(start + width, n)
            bounds = prefilter.bounds(start, stop)
            hopeful = np.flatnonzero(bounds < 0)
            taken = state.take(
                prefilter.rows[start + hopeful[bounds[hopeful].argsort(kind="stable")]]
            )
            yield from taken
            quiet = 0 if taken else quiet + stop - start
            if quiet >= n:
                return True
            if len(taken) <= state.k // 8 and width < n // 16:
                width *= 2
            start = stop
    return False


def random_swap(state: State, rng: np.random.Generator, max_iter: int, name_all: bool) -> Swaps:
    """The textbook loop: draw a row, try it against its own medoid and then the others, and make
    the first swap with S < 0. It ends when every row has been tried since the last swap.
    """
    n = state.space.n
    prefilter = Prefilter(state, rng.permutation(n))
    quiet, width = 0, 2 * WINDOW
    for number in range(1, max_iter + 1):
        yield Pass(number)
        bounds = None
        for at, row in enumerate(prefilter.rows.tolist()):
            if bounds is None or at % width == 0:
                checkpoint(at / n)
                first = at - at % prefilter.lanes
                bounds = prefilter.bounds(first, at - at % width + width)
            quiet += 1
            if name_all or bounds[at - first] < 0:
                deltas = state.deltas(row)
                for cluster in state.allowed(row):
                    if deltas[cluster] < 0:
                        yield state.swap(cluster, row)
                        bounds, quiet = None, 1
                        break
                    swap = Swap(cluster, row, float(deltas[cluster]))
                    yield Rejected(1, swap if name_all else None)
            elif state.dists[row] > 0:
                yield Rejected(state.k)
            if quiet >= n:
                return True
    return False


def finished(swaps: Swaps) -> int:
    """Run to the end unwatched. Returns the number of passes."""
    return sum(isinstance(event, Pass) for event in swaps)
