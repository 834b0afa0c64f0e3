"""Rule candidates out quickly, many at a time in float32, before any is evaluated exactly.

The prefilter gives a bound: a candidate's best S, less a margin for rounding. It only ever decides
which candidates are looked at, so every swap made rests on float64.
"""

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.algorithms.kmedoids.state import NEAREST, SECOND, WEIGHT, State, shares
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.parallel import chunk_size, map_chunks, map_tasks
from kmdesk.engine.compute.simd import (
    MOST_LANES,
    Tiles,
    aligned,
    filled,
    frozen,
    least,
    load,
    spread,
    store,
    tiled,
    times_plus,
)
from kmdesk.engine.core.metrics import MATRIX
from kmdesk.engine.distance.measure import Rule, finish, measure, raw, rule_for

WINDOW = 4 * MOST_LANES  # candidates screened together: whole tiles on every processor
BLOCK = 256  # rows added up at a time, so that rounding errors stay small
# Distances that cost more than this are measured once and kept, if they are few enough.
COSTLY = 30
KEPT_BYTES = 128_000_000


@kernel(_nrt=False)
def _bounds(
    rule: Rule,
    tiles: Tiles,
    points: Floats,
    ranks: Labels,
    dists: Floats,
    margin: float,
    losses: Tiles,
    out: Tiles,
) -> None:
    n, k = points.shape[0], losses.shape[1]
    zero = filled(tiles, 0)
    for tile in range(tiles.shape[0]):
        gains = zero
        for j in range(k):
            store(losses, (0, j), zero)
            store(losses, (1, j), zero)
        for start in range(0, n, BLOCK):
            block_gains = zero
            for i in range(start, start + BLOCK if start + BLOCK < n else n):
                distance = finish(rule, raw(rule, tiles, tile, points, i))
                gain, loss = shares(
                    distance, spread(dists, (NEAREST, i)), spread(dists, (SECOND, i))
                )
                weight, own = spread(dists, (WEIGHT, i)), (0, ranks[NEAREST, np.uint64(i)])
                block_gains = times_plus(gain, weight, block_gains)
                store(losses, own, times_plus(loss, weight, load(losses, own)))
            gains = gains + block_gains
            for j in range(k):
                store(losses, (1, j), load(losses, (1, j)) + load(losses, (0, j)))
                store(losses, (0, j), zero)
        smallest = load(losses, (1, 0))
        for j in range(k):
            smallest = least(load(losses, (1, j)), smallest)
        store(out, (tile,), gains * (1 + margin) + smallest * (1 - margin))


class Prefilter:
    """Bounds for the candidates `rows`, against the state as it is at each call."""

    def __init__(self, state: State, rows: Rows) -> None:
        self.state, self.rows = state, rows
        self._points, self._blur = _narrowed(state)
        self._tiles = tiled(self._points, rows)
        self.lanes = self._tiles.shape[2]
        space = state.space
        self._rule, self._work = space.rule, space.pair_work
        if self._work > COSTLY and len(rows) * space.n * self._points.itemsize <= KEPT_BYTES:
            self._keep_distances()
        # A pass screens every candidate and evaluates a few for each cluster, far more slowly.
        self.pass_work = space.n * (len(rows) * self._work + 16 * state.k * space.pair_work)

    def _keep_distances(self) -> None:
        every = np.arange(len(self._points))
        kept = aligned(len(self._tiles), len(every), dtype=self._points.dtype)
        map_tasks(
            lambda t: measure(self._rule, self._tiles[t : t + 1], self._points, every, kept[t]),
            range(len(kept)),
        )
        self._tiles, self._rule = kept, rule_for(MATRIX)
        self._work = MATRIX.pair_work(0)

    def bounds(self, start: int, stop: int) -> Floats:
        """For `rows[start:stop]`, where `start` is a multiple of `lanes`."""
        state, space, dtype = self.state, self.state.space, self._points.dtype
        tiles = self._tiles[start // self.lanes : -(-stop // self.lanes)]
        dists, out = state.arrays.dists.astype(dtype), np.empty((len(tiles), self.lanes), dtype)
        epsilon = float(np.finfo(dtype).eps)
        margin = epsilon * (BLOCK + space.n / BLOCK) / 2

        def fill(first: int, last: int) -> None:
            losses = aligned(2, state.k, dtype=dtype)
            ranks, part = state.arrays.ranks, slice(first, last)
            _bounds(self._rule, tiles[part], self._points, ranks, dists, margin, losses, out[part])

        map_chunks(fill, len(tiles), chunk_size(space.n * self._work))
        rows = self.rows[start:stop]
        slack = self._blur + 4 * epsilon * state.cost
        bounds: Floats = out.ravel()[: len(rows)].astype(np.float64) - slack
        bounds[self._repeats(rows)] = np.inf
        return bounds

    def _repeats(self, rows: Rows) -> Rows:
        """The places in `rows` of medoids and their copies, which can change nothing."""
        state, X = self.state, self.state.space.X
        at = np.flatnonzero(state.dists[rows] == 0)
        if not (state.space.metric.traits.mixed or state.space.is_matrix) or not len(at):
            return at
        # Under these two, rows at distance 0 may still differ.
        medoids = state.medoids[state.labels[rows[at]]]
        same = rows[at] == medoids
        if not same.all():
            ours, theirs = X[rows[at[~same]]], X[medoids[~same]]
            same[~same] = ((ours == theirs) | (np.isnan(ours) & np.isnan(theirs))).all(axis=1)
        return at.compress(same)


def _narrowed(state: State) -> tuple[Floats, float]:
    """The rows in float32 and how far that can shift an S, or as they are if that is too far."""
    space, weights = state.space, state.arrays.dists[WEIGHT]
    points, mixed = space.points, space.metric.traits.mixed
    middle = np.zeros(points.shape[1])
    if not (mixed or space.is_matrix or space.metric.traits.yes_no):
        some = np.sort(points[:: 1 + space.n // 64], axis=0)
        middle = some[len(some) // 2]
    narrow = np.empty(points.shape, np.float32)

    def convert(start: int, stop: int) -> tuple[float, float]:
        part = points[start:stop] - middle
        with np.errstate(over="ignore"):
            narrow[start:stop] = part
        errors = np.fmax(np.abs(part - narrow[start:stop]), 0)
        widest = np.fmax.reduce(np.abs(part), axis=None, initial=0)
        return widest, np.einsum("ij,i->", errors, weights[start:stop])

    widest, errors = np.array(map_chunks(convert, space.n, chunk_size(16 * len(middle)))).T
    # Both ends of a distance are rounded. A mixed one is a mean over the columns; a matrix's own
    # rounding is relative, and within the slack that every bound gets.
    blur = 0 if space.is_matrix else 2 * float(errors.sum()) / (len(middle) if mixed else 1)
    if not 1e-12 < widest.max() < 1e15 or blur > 0.01 * state.cost / state.k:
        return points, 0.0
    return frozen(narrow, np.float32), blur
