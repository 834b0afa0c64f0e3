"""A good start for a constrained run: several are tried, and centres of the best are moved."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from kmdesk.arrays import Floats, Rows
from kmdesk.engine.algorithms.constrained.passes import Places, Problem, passes, places_of
from kmdesk.engine.algorithms.constrained.transport import NoFit
from kmdesk.engine.algorithms.starts import start_in
from kmdesk.engine.core.steps import Step
from kmdesk.engine.distance.measure import distances, nearest
from kmdesk.errors import Refusal
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_SAMPLE_ROWS, _ROWS_A_CLUSTER = 1000, 60
_GROWTH = 6  # from one sample to the next
_FRESH_STARTS, _FINALISTS = 3, 3
_FEWEST_TRIES, _MOST_TRIES, _WORK = 8, 60, 250_000  # rows x clusters, over all tries
_CRAWL, _PASSES = 3e-4, 40


@dataclass(frozen=True, eq=False)
class _Trial:
    start: Places
    end: Step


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


def best_start(problem: Problem, start: Places, hint: Places, rng: Generator) -> Places:
    """The search is on a sample, and its best few go on to larger ones."""
    size = max(_SAMPLE_ROWS, _ROWS_A_CLUSTER * problem.spec.k)
    if len(problem.X) <= 2 * size:
        found = _search(problem, [start, hint], rng)
        return found[0].start if found else start
    strata = nearest(problem.X, problem.centers(hint), problem.spec.metric)[0]
    order = np.lexsort((rng.random(len(strata)), strata))
    starts, searched = [start, hint], False
    while 2 * size < len(order):
        # Evenly through the groups, as the answer turns on how large each is.
        rows = order[np.linspace(0, len(order) - 1, size).astype(int)]
        rows = np.union1d(rows, np.concatenate(starts)) if problem.at_rows else np.sort(rows)
        part = _part(problem, rows)
        there = [rows.searchsorted(each) if problem.at_rows else each for each in starts]
        found = _ranked(part, there)[:1] if searched else _search(part, there, rng)[:_FINALISTS]
        ends = [places_of(each.end) for each in found]
        starts = [rows[np.asarray(e, int)] if problem.at_rows else e for e in ends] or starts
        size, searched = size * _GROWTH, True
    if len(starts) > 1 and (found := _ranked(problem, starts)):
        return places_of(found[0].end)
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


def _ranked(problem: Problem, starts: list[Places], known: tuple[_Trial, ...] = ()) -> list[_Trial]:
    """Cheapest first. Of those that end alike, only the first is kept."""
    trials = list(known)
    for start in starts:
        with suppress(NoFit):
            for step in passes(problem, start, _PASSES, _CRAWL):
                end = step
            if all(abs(end.cost - each.end.cost) > 1e-9 * end.cost for each in trials):
                trials.append(_Trial(start, end))
    return sorted(trials, key=lambda trial: trial.end.cost)


def _search(problem: Problem, starts: list[Places], rng: Generator) -> list[_Trial]:
    k, fixed = problem.spec.k, starts[0][: problem.fixed]
    with suppress(Refusal):  # a sample can have too few distinct rows
        for _ in range(_FRESH_STARTS):
            fresh = problem.at(start_in(problem.space, k, "k-means++", rng))
            starts = [*starts, with_fixed(problem, fixed, fresh)]
    trials = _ranked(problem, starts)
    tries = int(np.clip(_WORK // (len(problem.X) * k), _FEWEST_TRIES, min(_MOST_TRIES, 8 * k)))
    for number in range(tries):
        checkpoint(number / tries, tr("Searching for better centres"))
        if trials and (moved := _relocated(problem, trials[0].end, rng)) is not None:
            trials = _ranked(problem, [moved], tuple(trials[:_FINALISTS]))
    return trials


def _relocated(problem: Problem, end: Step, rng: Generator) -> Places | None:
    """With one free centre on a row that costs much."""
    terms: Floats = problem.terms(end)
    if not terms.any():
        return None
    places, row = places_of(end).copy(), rng.choice(len(terms), 1, p=terms / terms.sum())
    places[rng.integers(problem.fixed, len(places))] = problem.at(row)[0]
    return places
