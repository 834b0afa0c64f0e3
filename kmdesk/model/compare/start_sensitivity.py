"""How much each textbook algorithm's cost depends on its random start."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.registry import BOTH
from kmdesk.engine.core.spec import Algorithm, Spec
from kmdesk.errors import refused
from kmdesk.model.page.sheets import Sheet, listed
from kmdesk.model.snapshot import Snapshot
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import figure, tr
from kmdesk.weighting import sample

_MOST_STARTS, _FEWEST_STARTS = 50, 10
_SECONDS = 2  # of work, roughly
_ROWS_A_CLUSTER = 5  # at the least, in a sample
_SAME = 1e-9


@dataclass(frozen=True, eq=False)
class Spread:
    costs: dict[Algorithm, Floats]  # by algorithm, a cost for each start so far
    k: int
    sample: int  # 0 if all rows are used
    constrained: bool  # the settings are, though these runs are not

    def excess(self, algorithm: Algorithm) -> Floats:
        """Per cent above the algorithm's lowest cost: a scale that the two can share."""
        costs = self.costs[algorithm]
        above: Floats = 100 * (costs - costs.min()) / (costs.min() or costs.max() or 1)
        return np.where(above > 100 * _SAME, above, 0)

    def sheet(self) -> Sheet:
        every = self.costs.values()
        reached = [
            tr("{n} of {all}", n=np.count_nonzero(self.excess(each) == 0), all=len(costs))
            for each, costs in self.costs.items()
        ]
        fields = [
            listed(tr("Cost"), [each.title for each in self.costs], left=True),
            listed(tr("Lowest"), [figure(costs.min(), 5) for costs in every]),
            listed(tr("Median"), [figure(float(np.median(costs)), 5) for costs in every]),
            listed(tr("Highest"), [figure(costs.max(), 5) for costs in every]),
            listed(tr("At the lowest"), reached),
        ]
        return Sheet(tr("Random starts"), len(self.costs), fields)

    def note(self) -> str:
        text = tr("Each dot is a textbook run with k = {k}; both get the same starts.", k=self.k)
        if self.sample:
            text += " " + tr("The costs are those of a sample of {n:,} rows.", n=self.sample)
        if self.constrained:
            text += " " + tr("These runs ignore the size limits and fixed centres.")
        return text


def spread(snapshot: Snapshot) -> Iterator[Spread]:
    """Grows by a start at a time. Large data is sampled, so that the work stays bounded."""
    settings, k = snapshot.settings, snapshot.settings.k
    if settings.on_matrix:
        raise refused("This compares k-means with k-medoids, and k-means needs coordinates.")
    features = {each: snapshot.features(each) for each in BOTH}
    matrices = {each: features[each].matrix for each in BOTH}
    metrics = {each: settings.distance(each, features[each].recipe) for each in BOTH}
    count = len(matrices[BOTH[0]])
    sweeps = 8 + k / 2  # how often the textbook k-medoids measures every pair, roughly
    pair = sweeps * max(metrics[a].pair_work(m.shape[1]) for a, m in matrices.items())
    pairs = _SECONDS * engine.SECOND_OF_WORK / pair
    size = min(count, max(int((pairs / (3 * _FEWEST_STARTS)) ** 0.5), _ROWS_A_CLUSTER * k))
    starts = int(np.clip(pairs / size**2, _FEWEST_STARTS, _MOST_STARTS))
    rng = np.random.default_rng(settings.seed)
    weights = features[BOTH[0]].weights
    if size < count:
        rows, weights = sample(weights, count, size, rng)
        matrices = {each: matrix[rows] for each, matrix in matrices.items()}
    costs: dict[Algorithm, list[float]] = {each: [] for each in matrices}
    for start, seed in enumerate(rng.integers(2**31, size=starts).tolist()):
        checkpoint(start / starts)
        for each, matrix in matrices.items():
            spec = Spec(each, k, each.textbook, metrics[each], "random", seed=seed, weights=weights)
            with quietly():
                costs[each].append(engine.fit(matrix, spec).cost)
        so_far = {each: np.array(found) for each, found in costs.items()}
        yield Spread(so_far, k, size * (size < count), bool(settings.limits or settings.kept))
