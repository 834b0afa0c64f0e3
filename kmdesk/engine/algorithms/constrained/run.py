"""A run with size limits or fixed centres, as a generator of steps."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.constrained.passes import Problem, passes, places_of
from kmdesk.engine.algorithms.constrained.search import Start, best_start, with_fixed
from kmdesk.engine.algorithms.starts import start_in
from kmdesk.engine.core.constrained import SEARCHED
from kmdesk.engine.core.spec import BEST, Spec
from kmdesk.engine.core.steps import Event, Result, Step, Steps
from kmdesk.engine.distance.measure import nearest
from kmdesk.memory import need

_LABELS_KEPT = 4_000_000  # over all passes; later ones are told as one step


def constrained_steps(X: Floats, spec: Spec, fit: Callable[[Floats, Spec], Result]) -> Steps:
    """`fit` gives the answer without constraints, to start from and to compare with."""
    limits, k = spec.limits, spec.k
    bounds = limits.bounds(len(X), spec.weights, k) if limits else None
    need(24 * len(X) * k)
    problem = Problem(X, spec, 0 if spec.fixed is None else len(spec.fixed), bounds)
    unlimited, rng = replace(problem, bounds=None), np.random.default_rng(spec.seed)
    if isinstance(spec.init, str):
        start = problem.at(start_in(problem.space, k, spec.init, rng))
    else:
        start = np.asarray(spec.init)
    fixed = start[:0] if spec.fixed is None else spec.fixed
    start = with_fixed(problem, fixed, start)
    chosen = Start.at(start)
    if spec.method != SEARCHED or problem.fixed == k:
        free_cost = _end(unlimited, chosen).cost if bounds else None
    else:
        plain = replace(spec, method=BEST, init=None, limits=None, fixed=None, restarts=1)
        best = fit(X, plain).steps[-1]
        hint = with_fixed(problem, fixed, places_of(best))
        if bounds and problem.fixed:
            best = _end(unlimited, best_start(unlimited, start, hint, rng))
            hint = places_of(best)
        chosen, free_cost = best_start(problem, start, hint, rng), best.cost
    told = max(2, _LABELS_KEPT // len(X)) if bounds else spec.max_iter
    for step in _abridged(passes(problem, *chosen, spec.max_iter), told):
        if bounds and free_cost is not None and step.event is Event.STOP:
            closest = problem.raised(nearest(X, step.centers, spec.metric)[1])
            free_cost = min(free_cost, float(problem.weights @ closest), step.cost)
            step = replace(step, free_cost=free_cost)
        yield step if bounds else replace(step, labels=None)
    assert step.labels is not None
    return step.labels


def _end(problem: Problem, start: Start) -> Step:
    return deque(passes(problem, *start, problem.spec.max_iter), maxlen=1)[0]


def _abridged(steps: Iterator[Step], told: int) -> Iterator[Step]:
    """The passes after the first `told` as one step."""
    shown, skipped = next(steps), False
    yield shown
    for step in steps:
        if step.iteration > told and step.event is not Event.STOP:
            skipped = True
            continue
        if skipped:
            yield replace(
                step,
                event=Event.RELOCATE,
                before=shown.centers,
                medoids_before=shown.medoids,
                changed=int(np.count_nonzero(step.labels != shown.labels)),
                reason=None,
            )
        yield (shown := step)
