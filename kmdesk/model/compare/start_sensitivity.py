"""How much each textbook algorithm's cost depends on its random start."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.fit import fit
from kmdesk.engine.core.spec import KMEANS, KMEDOIDS, TEXTBOOK, Spec
from kmdesk.engine.distance.space import SECOND_OF_WORK, Space
from kmdesk.model.page.sheets import Sheet, listed
from kmdesk.model.settings import algorithm_names
from kmdesk.model.snapshot import Snapshot
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import figure, tr

_MOST_STARTS, _FEWEST_STARTS = 50, 10
_WORK = 2 * SECOND_OF_WORK
_ROWS_A_CLUSTER = 5  # at the least, in a sample
_SAME = 1e-9


@dataclass(frozen=True, eq=False)
class Spread:
    costs: dict[str, Floats]  # by algorithm, a cost for each start so far
    k: int
    sample: int  # 0 if all rows are used

    def excess(self, algorithm: str) -> Floats:
        """Per cent above the algorithm's lowest cost: a scale that the two can share."""
        costs = self.costs[algorithm]
        above: Floats = 100 * (costs - costs.min()) / (costs.min() or costs.max() or 1)
        return np.where(above > 100 * _SAME, above, 0)

    def sheet(self) -> Sheet:
        names, every = algorithm_names(), self.costs.values()
        reached = [
            tr("{n} of {all}", n=np.count_nonzero(self.excess(name) == 0), all=len(costs))
            for name, costs in self.costs.items()
        ]
        fields = [
            listed(tr("Cost"), [names[name] for name in self.costs], left=True),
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
        return text


def spread(snapshot: Snapshot) -> Iterator[Spread]:
    """Grows by a start at a time. Large data is sampled, so that the work stays bounded."""
    settings, k = snapshot.settings, snapshot.settings.k
    matrices = {name: snapshot.features(name).matrix for name in (KMEANS, KMEDOIDS)}
    count = len(matrices[KMEANS])
    sweeps = 8 + k / 2  # how often the textbook k-medoids measures every pair, roughly
    pair = sweeps * Space(matrices[KMEDOIDS], settings.distance(KMEDOIDS)).pair_work
    size = min(count, max(int((_WORK / pair / (3 * _FEWEST_STARTS)) ** 0.5), _ROWS_A_CLUSTER * k))
    starts = int(np.clip(_WORK / pair / size**2, _FEWEST_STARTS, _MOST_STARTS))
    rng = np.random.default_rng(settings.seed)
    if size < count:
        rows = np.sort(rng.choice(count, size, replace=False))
        matrices = {name: matrix[rows] for name, matrix in matrices.items()}
    costs: dict[str, list[float]] = {name: [] for name in matrices}
    for start, seed in enumerate(rng.integers(2**31, size=starts).tolist()):
        checkpoint(start / starts)
        for name, matrix in matrices.items():
            spec = Spec(name, k, TEXTBOOK[name], settings.distance(name), "random", seed=seed)
            with quietly():
                costs[name].append(fit(matrix, spec).cost)
        yield Spread(
            {name: np.array(found) for name, found in costs.items()}, k, size * (size < count)
        )
