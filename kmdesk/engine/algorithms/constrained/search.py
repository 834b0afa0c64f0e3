"""A good start for a constrained run: several are tried, and centres of the best are moved."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kmdesk.arrays import Floats, Rows
from kmdesk.engine.algorithms.constrained.passes import Places, Problem, passes, places_of
from kmdesk.engine.algorithms.constrained.transport import NoFit
from kmdesk.engine.algorithms.starts import start_in
from kmdesk.engine.core.members import members_of
from kmdesk.engine.core.steps import Event, Step
from kmdesk.engine.distance.measure import distances, nearest
from kmdesk.errors import Refusal
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_SAMPLE_ROWS, _ROWS_A_CLUSTER = 500, 40
_WHOLE = 3  # data of up to this many times the size of a sample is taken whole
_GROWTH = 8  # from one sample to the next
_FRESH_STARTS, _FINALISTS = 3, 3
_MOST_TRIES = 36
_CRAWL, _PASSES = 1e-3, 40
_HOPE = 3  # a trial may yet gain this many times what its last pass did


class Start(NamedTuple):
    places: Places
    prices: Floats

    @staticmethod
    def at(places: Places) -> "Start":
        return Start(places, np.zeros(len(places)))


@dataclass(frozen=True, eq=False)
class _Trial:
    start: Places
    end: Step
    prices: Floats

    def ended(self, rows: Rows) -> Start:
        """For the data of which it had these rows."""
        medoids = self.end.medoids
        return Start(self.end.centers if medoids is None else rows[medoids], self.prices)


def with_fixed(problem: Problem, fixed: Places, others: Places) -> Places:
    """Of k centres, each fixed one takes the place of its nearest, and they come first."""
    if not len(fixed):
        return others
    spec = problem.spec
    if spec.metric.traits.is_matrix:
        apart = problem.X[np.ix_(np.asarray(fixed, int), np.asarray(others, int))]
    else:
        apart = distances(problem.centers(fixed), problem.centers(others), spec.metric)
    free = np.ones(len(others), bool)
    for each in np.argsort(apart.min(axis=1), kind="stable"):
        free[np.where(free, apart[each], np.inf).argmin()] = False
    return np.asarray([*fixed, *others[free]])


def best_start(problem: Problem, start: Places, hint: Places, rng: Generator) -> Start:
    """The search is on a sample, and its best few go on to larger ones."""
    size = max(_SAMPLE_ROWS, _ROWS_A_CLUSTER * problem.spec.k)
    starts, searched = [Start.at(start), Start.at(hint)], False
    if len(problem.X) <= _WHOLE * size:
        found = _search(problem, starts, 8, rng)
        return Start.at(found[0].start) if found else starts[0]
    strata = nearest(problem.X, problem.centers(hint), problem.spec.metric)[0]
    order = np.concatenate([rng.permutation(each) for each in members_of(strata, len(hint))])
    while _WHOLE * size < len(order):
        # Evenly through the groups, as the answer turns on how large each is.
        rows = np.sort(order[np.linspace(0, len(order) - 1, size).astype(int)])
        there = starts
        if problem.at_rows:
            rows = np.union1d(rows, np.array([each.places for each in starts], np.int64))
            there = [Start(rows.searchsorted(places), prices) for places, prices in starts]
        part = _part(problem, rows)
        found = _ranked(part, there)[:1] if searched else _search(part, there, 2, rng)[:_FINALISTS]
        starts = [each.ended(rows) for each in found] or starts
        size, searched = size * _GROWTH, True
    if len(starts) > 1 and (found := _ranked(problem, starts)):
        return Start(places_of(found[0].end), found[0].prices)
    return starts[0]


def _part(problem: Problem, rows: Rows) -> Problem:
    """Some rows, with limits in proportion."""
    spec, bounds = problem.spec, problem.bounds
    spec = replace(spec, weights=None if spec.weights is None else spec.weights[rows])
    if bounds:
        loads = problem.loads[rows]
        share, even, row = loads.sum() / problem.loads.sum(), loads.sum() / spec.k, loads.max()
        low, high = min(bounds[0] * share, even - row), max(bounds[1] * share, even + row)
        bounds = (np.rint(low), np.rint(high)) if (loads == 1).all() else (low, high)
    return Problem(problem.space.subset(rows).X, spec, problem.fixed, bounds)


def _ranked(problem: Problem, starts: list[Start], known: tuple[_Trial, ...] = ()) -> list[_Trial]:
    """Cheapest first. Of those that end alike, only the first is kept."""
    trials = list(known)
    for start, guess in starts:
        prices = guess.copy()
        with suppress(NoFit):
            least = min((each.end.cost for each in trials), default=np.inf)
            end = _settled(passes(problem, start, prices, _PASSES), least)
            if all(abs(end.cost - each.end.cost) > 1e-9 * end.cost for each in trials):
                trials.append(_Trial(start, end, prices))
    return sorted(trials, key=lambda trial: trial.end.cost)


def _settled(steps: Iterator[Step], least: float) -> Step:
    """The assignment at which the cost crawls, or falls too slowly to get below `least`."""
    earlier = np.inf
    for step in steps:
        if step.event is Event.ASSIGN:
            gain, earlier = earlier - step.cost, step.cost
            if gain <= _CRAWL * step.cost or step.cost - _HOPE * gain > least:
                break
    return step


def _search(problem: Problem, starts: list[Start], rounds: int, rng: Generator) -> list[_Trial]:
    """`rounds`: how many relocations are tried for each cluster."""
    k, fixed = problem.spec.k, starts[0].places[: problem.fixed]
    with suppress(Refusal):  # a sample can have too few distinct rows
        for _ in range(_FRESH_STARTS):
            fresh = problem.at(
                start_in(problem.space, k, "random" if problem.bounds else "k-means++", rng)
            )
            starts = [*starts, Start.at(with_fixed(problem, fixed, fresh))]
    trials = _ranked(problem, starts)
    tries = min(_MOST_TRIES, rounds * k)
    for number in range(tries):
        checkpoint(number / tries, tr("Searching for better centres"))
        if trials and (moved := _relocated(problem, trials[0], rng)) is not None:
            trials = _ranked(problem, [Start.at(moved)], tuple(trials[:_FINALISTS]))
    return trials


def _relocated(problem: Problem, trial: _Trial, rng: Generator) -> Places | None:
    """With a free centre, most likely one that is short of rows, on a row that costs much."""
    end, fixed = trial.end, problem.fixed
    terms = problem.terms(end)
    if not terms.any():
        return None
    places, row = places_of(end).copy(), rng.choice(len(terms), 1, p=terms / terms.sum())
    by_price = np.lexsort((rng.random(len(places) - fixed), trial.prices[fixed:]))
    places[fixed + by_price[int(len(by_price) * rng.random() ** 2)]] = problem.at(row)[0]
    return places
