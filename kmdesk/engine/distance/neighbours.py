"""The exact k nearest neighbours under any metric, and their vote.

The known rows are grouped in cells around pivots, and the triangle inequality rules out most
cells without measuring their rows.
"""

import math
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Counts, Floats, Labels, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.parallel import map_chunks
from kmdesk.engine.compute.simd import LANES, Tiles, frozen, tiled
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.distance.measure import Rule, measure, nearest, prepared, rule_for
from kmdesk.errors import refused
from kmdesk.progress import checkpoint
from kmdesk.weighting import are_counts

MAX_NEIGHBOURS = 99
# In columns compared: roughly a quarter of an hour on two cores.
MAX_WORK = 10**13
_BATCH = 64  # known rows measured at a time


@dataclass(frozen=True, eq=False)
class Neighbours:
    """(new rows, k), nearest first. Of equally near rows the earlier comes first."""

    rows: Labels
    distances: Floats


def find_neighbours(known: Floats, new: Floats, k: int, metric: Metric) -> Neighbours:
    """With fewer than k known rows, all of them are neighbours."""
    k = min(k, len(known))
    # A distance breaks the triangle inequality once it skips gaps.
    gaps = metric.traits.mixed and (np.isnan(known).any() or np.isnan(new).any())
    n_cells = 1 if gaps else max(1, min(math.isqrt(len(known)), len(new) // 8))
    pivots = np.random.default_rng(0).choice(len(known), n_cells, replace=False)
    cell, reach = nearest(known, known[pivots], metric)
    radii = np.zeros(n_cells)
    np.maximum.at(radii, cell, reach)
    members = np.argsort(cell, kind="stable")
    bounds = np.searchsorted(cell[members], np.arange(n_cells + 1))
    # New rows go through in groups of near ones, which need the same cells.
    order = np.argsort(nearest(new, known[pivots], metric)[0], kind="stable")

    rule, points, queries = rule_for(metric), prepared(known, metric), prepared(new, metric)
    centers, by_cell = frozen(points[pivots]), frozen(points[members])
    found = Neighbours(np.empty((len(new), k), np.int32), np.empty((len(new), k)))
    searched = [0]

    def search(start: int, stop: int) -> int:
        rows = order[start:stop]
        tiles = tiled(queries, rows)
        best = np.full((len(tiles) * LANES, k), np.inf)
        who = np.full(best.shape, len(known), np.int32)
        cells = centers, radii, bounds
        work = _search(rule, tiles, by_cell, members, *cells, not metric.traits.triangle, best, who)
        found.rows[rows], found.distances[rows] = who[: len(rows)], best[: len(rows)]
        searched[0] += len(rows)
        checkpoint(min(searched[0] / len(new), 1.0))
        return int(work * metric.pair_work(known.shape[1]))

    probes = range(0, len(new), max(LANES, len(new) // 4))
    work = float(np.mean([search(start, start + LANES) for start in probes] or [0]))
    if work * len(new) > MAX_WORK:
        raise refused(
            "Finding the neighbours of this many rows would take too long. "
            "Assign by nearest centre, or split the new rows into smaller files."
        )
    map_chunks(search, len(new), LANES * max(1, int(1e6 // max(work, 1))))
    return found


@kernel()
def _search(
    rule: Rule,
    tiles: Tiles,
    points: Floats,
    names: Rows,
    centers: Floats,
    radii: Floats,
    bounds: Rows,
    squared: bool,
    best: Floats,
    who: Labels,
) -> int:
    """Fill `best` and `who`; return the number of points measured against a tile, on average.

    With `squared`, it is the root of the distance that keeps the triangle inequality.
    """
    cells, last, measured = np.arange(len(centers)), best.shape[1] - 1, 0
    to_center, out = np.empty((len(centers), LANES), np.float64), np.empty((_BATCH, LANES))
    own, worst = np.empty(LANES, np.float64), np.empty(LANES, np.float64)
    for t in range(len(tiles)):
        tile, home = tiles[t : t + 1], 0
        measure(rule, tile, centers, cells, to_center)
        for lane in range(LANES):
            own[lane] = worst[lane] = np.inf
        for cell in range(len(centers)):
            home = cell if to_center[cell, 0] < to_center[home, 0] else home
            for lane in range(LANES):
                own[lane] = min(own[lane], to_center[cell, lane])
        for step in range(len(centers)):
            cell, needed = (home + step) % len(centers), len(centers) == 1
            for lane in range(LANES):
                d, radius, near, limit = to_center[cell, lane], radii[cell], own[lane], worst[lane]
                if squared:
                    d, radius, near, limit = d**0.5, radius**0.5, near**0.5, limit**0.5
                needed |= max(d - radius, (d - near) / 2) <= limit + 1e-9 * d
            for start in range(bounds[cell], bounds[cell + 1] if needed else 0, _BATCH):
                batch = np.arange(start, min(start + _BATCH, bounds[cell + 1]))
                measure(rule, tile, points, batch, out)
                measured += len(batch)
                for i in range(len(batch)):
                    closer = False
                    for lane in range(LANES):
                        closer |= out[i, lane] <= worst[lane]
                    for lane in range(LANES if closer else 0):
                        if out[i, lane] <= worst[lane]:
                            row = t * LANES + lane
                            _insert(best, who, row, out[i, lane], names[start + i])
                            worst[lane] = best[row, last]
    return measured // len(tiles)


@kernel(_nrt=False)
def _insert(best: Floats, who: Labels, row: int, distance: float, name: int) -> None:
    for place in range(best.shape[1] - 1, -1, -1):
        if best[row, place] < distance or (best[row, place] == distance and who[row, place] < name):
            return
        if place + 1 < best.shape[1]:
            best[row, place + 1], who[row, place + 1] = best[row, place], who[row, place]
        best[row, place], who[row, place] = distance, name


def say_of(weights: Floats | None, voters: Labels | Rows) -> Counts:
    """How many of the k votes each of k neighbours casts. They come nearest first.

    Whole weights are so many rows, and the nearest use the votes up. Others share the votes out.
    """
    if weights is None:
        return np.ones(voters.shape, np.int32)
    own, k = weights[voters], voters.shape[-1]
    if are_counts(weights):
        return np.asarray(np.clip(k - (own.cumsum(axis=-1) - own), 0, own), np.int32)
    return np.asarray(own * (k / own.sum(axis=-1, keepdims=True)))


def vote(classes: Labels, say: Counts | None = None) -> tuple[Labels, Counts]:
    """The commonest class in each row, and its votes. A tie goes to the one that comes first."""
    cast = np.ones(classes.shape, np.int32) if say is None else say
    winners, votes = np.empty(len(classes), np.int32), np.empty(len(classes), cast.dtype)

    def count(start: int, stop: int) -> None:
        part = classes[start:stop]
        agreeing = np.einsum("nij,nj->ni", part[:, :, None] == part[:, None, :], cast[start:stop])
        winners[start:stop] = part[np.arange(len(part)), agreeing.argmax(axis=1)]
        votes[start:stop] = agreeing.max(axis=1).round(2)

    map_chunks(count, len(classes), 1 + 2_000_000 // classes.shape[1] ** 2)
    return winners, votes
