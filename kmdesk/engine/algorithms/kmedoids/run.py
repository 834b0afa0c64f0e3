"""Run any k-medoids method as a generator of steps."""

import numpy as np
from numpy.random import Generator

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.algorithms.kmedoids import SAMPLE, SEARCH
from kmdesk.engine.algorithms.kmedoids.central import medoid_of
from kmdesk.engine.algorithms.kmedoids.prefilter import Prefilter
from kmdesk.engine.algorithms.kmedoids.sampling import clara, sample_and_refine
from kmdesk.engine.algorithms.kmedoids.search import search
from kmdesk.engine.algorithms.kmedoids.state import State
from kmdesk.engine.algorithms.kmedoids.swaps import fasterpam, pam, random_swap
from kmdesk.engine.algorithms.kmedoids.trail import Trail, in_place_of
from kmdesk.engine.algorithms.starts import distinct, start_in
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.core.members import members_of
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.core.steps import Event, Reason, Steps
from kmdesk.engine.distance.space import HOURS_OF_WORK, SECOND_OF_WORK, Space
from kmdesk.errors import refused
from kmdesk.text import counted

NAMED_SWAPS = 200  # up to this many possible swaps, each that is rejected gets a step


def best_kmedoids(X: Floats, spec: Spec) -> str:
    n = len(X)
    small = (
        n <= 5000 + 60 * spec.k or n * n * spec.metric.pair_work(X.shape[1]) <= SECOND_OF_WORK / 4
    )
    return SEARCH if small else SAMPLE


def kmedoids_steps(X: Floats, spec: Spec) -> Steps:
    space, method = Space(X, spec.metric, spec.weights), spec.method
    _refuse_if_slow(space, spec.k, method)
    rng = np.random.default_rng(spec.seed)
    if isinstance(spec.init, str):
        start = start_in(space, spec.k, spec.init, rng)
    else:
        start = np.array(spec.init, np.int64)
    trail = Trail(space, start)
    yield trail.step(Event.START)
    whole = {"alternate": _alternate, "clara": clara, SAMPLE: sample_and_refine}.get(method)
    if whole:
        return (yield from whole(trail, rng, spec.max_iter))

    state = State(space, start)
    yield trail.assigned(state.cost)
    if method == "pam":
        reason = yield from trail.follow(state, pam(state, spec.max_iter))
    elif method == "random-swap":
        name_all = spec.k * (space.n - spec.k) <= NAMED_SWAPS
        reason = yield from trail.follow(state, random_swap(state, rng, spec.max_iter, name_all))
    else:
        prefilter = Prefilter(state, rng.permutation(space.n))
        reason = yield from trail.follow(state, fasterpam(prefilter, spec.max_iter))
        if method == SEARCH and reason is Reason.NO_SWAP_HELPS:
            reason, shown = Reason.SEARCH_DONE, State(space, state.medoids)
            for medoids in search(prefilter, rng, SECOND_OF_WORK):
                shown.move_to(in_place_of(space, shown.medoids, medoids))
                yield from trail.caught_up(shown)
            state = shown
    yield trail.stopped(reason)
    return state.labels.copy()


def medoids_of(X: Floats, labels: Labels, spec: Spec) -> Rows:
    space = Space(X, spec.metric, spec.weights)
    groups = members_of(labels, spec.k)
    rows = np.array([medoid_of(space, members, members[0])[0] for members in groups], np.int64)
    if len(distinct(space, rows)) < spec.k:
        raise refused("Two clusters of the start have the same medoid. Give them other rows.")
    return rows


def _refuse_if_slow(space: Space, k: int, method: str) -> None:
    # How many times a typical run measures every pair of rows.
    passes = {"pam": 2 + k, "fasterpam": 3, "random-swap": 5, "alternate": 10 / k}.get(method, 0)
    if passes * space.n**2 * space.pair_work > HOURS_OF_WORK:
        raise refused(
            "The method {method} could take hours on {rows} rows. "
            "Use the method auto (Best), which is made for data of this size.",
            method=method,
            rows=counted(space.n),
        )


def _alternate(trail: Trail, rng: Generator, max_iter: int) -> Steps:
    """Like k-means: assign the rows, then move each medoid to the middle of its cluster."""
    space, k = trail.space, len(trail.medoids)
    labels, dists = space.nearest(trail.medoids)
    yield trail.assigned(space.total(dists))
    reason = Reason.MAX_ITER
    while reason is Reason.MAX_ITER and trail.iteration < max_iter:
        clusters = list(zip(members_of(labels, k), trail.medoids, strict=True))
        found = map_tasks(lambda cluster: medoid_of(space, *cluster), clusters)
        medoids: Rows = np.array([row for row, _ in found])
        if len(distinct(space, medoids)) < k:  # possible only with gaps, or a matrix
            yield trail.step(Event.MOVE)
        else:
            yield trail.step(Event.MOVE, medoids, cost=sum(cost for _, cost in found))
        trail.iteration += 1
        old, (labels, dists) = labels, space.nearest(trail.medoids)
        changed = int(np.count_nonzero(old != labels))
        yield trail.step(Event.ASSIGN, cost=space.total(dists), changed=changed)
        if not changed:
            reason = Reason.UNCHANGED
    yield trail.stopped(reason)
    return labels
