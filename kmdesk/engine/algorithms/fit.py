"""Run either algorithm: step by step, or to the end."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.inputs import checked_rows, checked_spec
from kmdesk.engine.algorithms.kmeans import run as kmeans
from kmdesk.engine.algorithms.kmedoids import run as kmedoids
from kmdesk.engine.core.spec import KMEANS, Spec
from kmdesk.engine.core.steps import Reason, Result, Step, Steps
from kmdesk.memory import need
from kmdesk.progress import checkpoint
from kmdesk.text import tr

Watcher = Callable[[Step], None]


def steps(X: Any, spec: Spec) -> Steps:
    """The run's steps as they happen; with restarts, the winner's once all have run."""
    X = checked_rows(X, spec.metric)
    spec = checked_spec(X, spec)
    return _one(X, spec) if spec.restarts == 1 else _replay(X, spec)


def fit(X: Any, spec: Spec, watch: Watcher | None = None) -> Result:
    """Run to the end. `watch` sees each step of each start as it happens."""
    X = checked_rows(X, spec.metric)
    return _best(X, checked_spec(X, spec), watch)


def _one(X: Floats, spec: Spec) -> Steps:
    # Either search keeps about one more copy of the rows, and several for their directions.
    copies = {"precomputed": 0, "cosine": 6}.get(spec.metric.name, 1)
    need(copies * X.nbytes + 48 * len(X))
    return kmeans.steps(X, spec) if spec.algorithm == KMEANS else kmedoids.steps(X, spec)


def _replay(X: Floats, spec: Spec) -> Steps:
    result = _best(X, spec, None)
    yield from result.steps
    return result.labels


def _best(X: Floats, spec: Spec, watch: Watcher | None) -> Result:
    best = _finished(X, spec, watch)
    for number in range(1, spec.restarts):
        checkpoint(number / spec.restarts)
        # Not seed + number, or neighbouring seeds would share nearly all their starts.
        seed = int(np.random.SeedSequence([spec.seed, number]).generate_state(1)[0])
        result = _finished(X, replace(spec, seed=seed), watch)
        if result.cost < best.cost * (1 - 1e-12):
            best = result
    return best


def _finished(X: Floats, spec: Spec, watch: Watcher | None) -> Result:
    run = _one(X, spec)
    seen: list[Step] = []
    while True:
        try:
            step = next(run)
        except StopIteration as end:
            labels = end.value
            break
        if seen and step.iteration != seen[-1].iteration:
            checkpoint(text=tr("Pass {number}", number=step.iteration))
        seen.append(step)
        if watch:
            watch(step)
    last = seen[-1]
    return Result(
        labels=labels,
        centers=last.centers,
        medoids=last.medoids,
        cost=last.cost,
        n_iter=last.iteration,
        converged=last.reason is not Reason.MAX_ITER,
        method=spec.method if spec.algorithm == KMEANS else kmedoids.method_name(X, spec),
        steps=tuple(seen),
    )
