"""The default k-means: Lloyd's passes, the relocations of a search, and Lloyd's passes again."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.kmeans.assigner import Packed
from kmdesk.engine.algorithms.kmeans.lloyd import assign, finish, passes
from kmdesk.engine.algorithms.kmeans.partition import Partition
from kmdesk.engine.algorithms.kmeans.search import MANY, SAMPLE_ROWS, search
from kmdesk.engine.core.matching import cheapest_matching
from kmdesk.engine.core.steps import Event, Step, Steps
from kmdesk.engine.distance.measure import distances
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_RELOCATIONS = 5  # more would be tedious to watch
_CRAWL = 0.005  # once a pass gains less than this share of the cost, the search takes over


def auto(X: Floats, centers: Floats, max_iter: int, seed: int, weights: Floats) -> Steps:
    yield Step(Event.START, 0, centers, centers)
    packed = Packed(X)
    partition = Partition(packed, len(centers), weights)
    yield (last := assign(partition, centers, 1))
    opening = 12 if len(X) <= SAMPLE_ROWS else 4
    for limit in range(2, min(opening, max_iter - 1) + 1):
        before_pass = last.cost
        last = yield from passes(partition, last, limit)
        if last.cost > before_pass * (1 - _CRAWL):
            break

    checkpoint(0.1, tr("Searching for better centres"))
    path = search(packed, partition, np.random.default_rng([seed, 1]))
    shown = np.unique(np.linspace(len(path) - 1, 0, min(len(path), _RELOCATIONS)).astype(int))
    resumed = min(last.iteration + 1, max_iter)  # a relocation opens a new pass
    for number in shown:
        before, cost = partition.centers, partition.cost
        centers = path[number]
        if len(centers) <= MANY:  # so that most centres are seen to stay where they were
            centers = centers[cheapest_matching(np.square(distances(before, centers)))]
        trial = Partition(packed, len(centers), weights)
        trial.assign(centers)
        # Only the best is shown for a small gain.
        if trial.cost < cost * (1 - (1e-12 if number == shown[-1] else 1e-3)):
            changed = int(np.count_nonzero(trial.labels != partition.labels))
            partition = trial
            yield (last := Step(Event.RELOCATE, resumed, before, centers, trial.cost, changed))
    return (yield from finish(partition, last, max_iter))
