"""A finished clustering of a snapshot. Every view and export reads its figures from here."""

from __future__ import annotations

import time
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.data.prepare.recipe import Features
from kmdesk.data.table.table import Table
from kmdesk.data.table.weights import row_weights
from kmdesk.engine.core.members import members_of
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.core.spec import Algorithm, Method
from kmdesk.engine.core.steps import Result, Step
from kmdesk.model.fitted import Clusters, Model
from kmdesk.model.preparing.replay import Replay
from kmdesk.model.settings import SCALES, Settings
from kmdesk.model.snapshot import Snapshot
from kmdesk.progress import checkpoint
from kmdesk.text import tr
from kmdesk.weighting import median, part, quantiles

# A cluster reaches this many times as far as the distance that holds this share of its own rows.
REACH, REACH_SHARE = 1.5, 0.95


@dataclass(eq=False)
class Run(Clusters):
    """Arrays "a matrix row" follow `features.matrix`; `features.rows` maps them to the table."""

    snapshot: Snapshot
    algorithm: Algorithm
    features: Features
    raw: Result  # as the engine numbered the clusters; views want `result`
    seconds: float
    numbers: tuple[int, ...] = ()  # the number shown for each of the engine's; empty if the same
    names: dict[int, str] = field(default_factory=dict)  # set through the document
    # Worked out when first asked for. They hold however the clusters are numbered.
    estimate: engine.Estimate | None = None
    _distances: Floats | None = None
    _reach: Floats | None = None  # by the numbers shown

    @property
    def table(self) -> Table:
        return self.snapshot.table

    @property
    def settings(self) -> Settings:
        return self.snapshot.settings

    @property
    def metric(self) -> Metric:
        return self.settings.distance(self.algorithm, self.features.recipe)

    @property
    def squared(self) -> bool:
        """Whether the cost squares the distances."""
        return self.algorithm.squares(self.metric)

    @property
    def k(self) -> int:
        return len(self.raw.centers)

    @cached_property
    def result(self) -> Result:
        """Labels (a matrix row), centres, medoids and steps, numbered as they are shown."""
        if not self.numbers:
            return self.raw
        steps = tuple(_renumbered(step, self.numbers) for step in self.raw.steps)
        return replace(
            self.raw,
            labels=self._shown(self.raw.labels),
            centers=steps[-1].centers,
            medoids=steps[-1].medoids,
            steps=steps,
        )

    @property
    def steps(self) -> tuple[Step, ...]:
        return self.result.steps

    @cached_property
    def labels(self) -> Labels:
        """Each table row's cluster; -1 for a row that was left out."""
        return self.for_table(self.result.labels)

    @cached_property
    def sizes(self) -> Rows:
        return np.bincount(self.result.labels, minlength=self.k)

    @property
    def weights(self) -> Floats | None:
        """How many rows each matrix row counts for; None if the rows are not weighted."""
        return self.features.weights

    @cached_property
    def table_weights(self) -> Floats | None:
        """Likewise for each table row; 0 for one without a cluster."""
        return row_weights(self.table, self.labels >= 0)

    @cached_property
    def masses(self) -> Floats:
        """Each cluster's total weight: its size, if the rows are not weighted."""
        return np.bincount(self.result.labels, self.weights, self.k).astype(np.float64)

    @property
    def shares(self) -> Floats:
        return self.masses / float(self.masses.sum())

    @cached_property
    def centers(self) -> Floats:
        """In the user's units, a column for each of `features.names`.

        These are places, not statistics: filled gaps and logarithms have had their say in them.
        """
        recipe, scaled = self.features.recipe, self.result.centers
        if recipe.reduction and (rows := self.medoid_rows) is not None:
            # A medoid is a row, with its own values rather than its place on the components.
            chosen = np.isin(np.arange(self.table.n_rows), rows)
            own = replace(recipe, reduction=None).encode_again(self.table, chosen)
            scaled = own.matrix[np.searchsorted(own.rows, rows)]
        centers = recipe.to_user(scaled)
        # Undoing the scale would turn a 0 into 1e-17.
        with np.errstate(all="ignore"):
            zero = recipe.from_user(np.zeros(len(recipe.names)))
        return np.where(np.isclose(scaled, zero, rtol=1e-12, atol=0), 0.0, centers)

    def means(self, values: Floats) -> tuple[Floats, Rows]:
        """Each cluster's weighted mean of a value a table row, and how many rows had one."""
        known = (self.labels >= 0) & np.isfinite(values)
        labels = self.labels[known]
        counts = np.bincount(labels, minlength=self.k)
        values, weights = values[known], part(self.table_weights, known)
        sums = np.bincount(labels, values if weights is None else values * weights, self.k)
        masses = counts if weights is None else np.bincount(labels, weights, self.k)
        return sums / np.where(masses, masses, np.nan), counts

    @property
    def medoid_rows(self) -> Rows | None:
        """Rows of the table."""
        medoids = self.result.medoids
        return None if medoids is None else self.features.rows[medoids]

    @property
    def distances(self) -> Floats:
        """A matrix row's unsquared distance to its centre, in the space clustered."""
        if self._distances is None:
            raw, matrix = self.raw, self.features.matrix
            if raw.steps[-1].labels is None:
                self._distances = self.assign(matrix)[1]
            else:
                self._distances = engine.own_distances(matrix, raw.centers, raw.labels, self.metric)
        return self._distances

    @cached_property
    def ranges(self) -> tuple[Floats, Floats]:
        """Each cluster's mean distance to its centre, and its greatest."""
        distances = np.full(self.table.n_rows, np.nan)
        distances[self.features.rows] = self.distances
        greatest = np.full(self.k, np.nan)
        np.fmax.at(greatest, self.result.labels, self.distances)
        return self.means(distances)[0], greatest

    @property
    def silhouette(self) -> engine.Estimate:
        """Slow while there is no `estimate`: the window then asks on a worker."""
        if self.estimate is None:
            matrix, seed = self.features.matrix, self.settings.seed
            self.estimate = engine.estimate(
                matrix, self.raw.labels, self.metric, seed, self.weights
            )
        return self.estimate

    def assign(self, matrix: Floats, step: int = -1) -> tuple[Labels, Floats]:
        """For any rows, the nearest centre at a step and its distance. Not for the start."""
        centers = self.raw.steps[step].assigned_against
        assert centers is not None
        labels, distances = engine.nearest(matrix, centers, self.metric)
        return self._shown(labels), distances

    def labels_at(self, step: int, rows: Rows | slice = slice(None)) -> Labels:
        """The clusters of matrix rows after a step. Not for a start without any."""
        own, centers = self.raw.steps[step].labels, self.raw.steps[step].assigned_against
        if own is not None:
            return self._shown(own[rows])
        assert centers is not None
        return self._shown(self.nearest(rows, centers)[0])

    def nearest(self, rows: Rows | slice, centers: Floats) -> tuple[Labels, Floats]:
        """For some matrix rows, the nearest of any centres and its distance."""
        return engine.nearest(*self._against(rows, centers), self.metric)

    def distances_to(self, rows: Rows | slice, centers: Floats) -> Floats:
        return engine.distances(*self._against(rows, centers), self.metric)

    def _against(self, rows: Rows | slice, centers: Floats) -> tuple[Floats, Floats]:
        """A distance matrix has a column for each row, so some rows are those columns too."""
        targets = centers[:, rows] if self.metric.traits.is_matrix else centers
        return self.features.matrix[rows], targets

    def for_table(self, labels: Labels) -> Labels:
        """From a label a matrix row to a label a table row."""
        if len(labels) == self.table.n_rows:
            return labels
        spread = np.full(self.table.n_rows, -1, np.int32)
        spread[self.features.rows] = labels
        return spread

    @property
    def model(self) -> Model:
        """Slow the first time: the window asks on a worker."""
        if self._reach is None:
            # A cluster of a few rows says little of its spread, so none is tighter than the median.
            members = members_of(self.result.labels, self.k)
            own = [
                quantiles(self.distances[m], part(self.weights, m), [REACH_SHARE])[0] if mass else 0
                for m, mass in zip(members, self.masses, strict=True)
            ]
            self._reach = REACH * np.maximum(own, median(self.distances, self.weights))
        table, raw = self.table, self.raw
        sample = table.one_row([table[at] for at in table.inputs], int(self.features.rows[0]))
        return Model(
            *(self.algorithm, raw.method, self.settings, sample, self.features.recipe),
            *(raw.centers, self.numbers, self._reach, raw.cost, self.names),
            replay=self._replay,
        )

    @cached_property
    def _replay(self) -> Replay:
        return Replay.of(self.table)

    @property
    def title(self) -> str:
        """Such as "k-medoids, PAM"."""
        return f"{self.algorithm.title}, {self.method.title()}"

    @property
    def method(self) -> Method:
        return self.algorithm.methods[self.raw.method]

    @property
    def cost_units(self) -> str:
        """What the cost adds up, and in which units."""
        recipe = self.features.recipe
        if own := self.metric.traits.cost_units:
            return own() if self.weights is None else times_weight(own())
        if self.metric.traits.on_globe:
            units = "km²" if self.squared else "km"
        elif recipe.scale != "none":
            units = tr("{scale} units", scale=SCALES[recipe.scale]())
        elif any(feature.log for feature in recipe.features):
            units = tr("log units")
        elif set(recipe.column_weights) != {1}:
            units = tr("weighted units")
        else:
            units = tr("the data's units")
        if self.weights is not None:
            units = times_weight(units)
        if self.squared:
            return tr("sum of squared distances, in {units}", units=units)
        return tr("sum of distances, in {units}", units=units)

    def retold(self) -> Run:
        """The same result; if it is Best's on small data, reached by a plain textbook run."""
        spec = self.snapshot.spec(self.algorithm, self.features)
        return replace(self, raw=engine.retold(self.features.matrix, spec, self.raw))

    def matched_to(self, other: Run) -> Run:
        """This run, numbered so that its clusters share number and colour with the other's."""
        numbers = matched_numbers(other.labels, self.for_table(self.raw.labels), self.k)
        now = self.numbers or range(self.k)
        names = {numbers[now.index(old)]: name for old, name in self.names.items()}
        return replace(self, numbers=numbers, names=names, _reach=None)


def times_weight(units: str) -> str:
    return tr("{units}, each times its row's weight", units=units)


def compute(snapshot: Snapshot, *, retold: bool = True) -> tuple[Run, ...]:
    """Run the algorithm, or both with their clusters matched."""

    runs: list[Run] = []
    for algorithm in snapshot.settings.algorithms:
        checkpoint()
        features = snapshot.features(algorithm)
        spec = snapshot.spec(algorithm, features)
        began = time.perf_counter()
        result = engine.fit(features.matrix, spec)
        run = Run(snapshot, algorithm, features, result, time.perf_counter() - began)
        run = run.retold() if retold else run
        runs.append(run.matched_to(runs[0]) if runs else run)
    return tuple(runs)


def disagreement(one: Run, other: Run) -> Mask:
    """The table rows that two runs put in different clusters, once those are matched."""
    partners = np.append(_partners(one.labels, other.labels, other.k), -1)
    differing: Mask = partners[other.labels] != one.labels
    return differing


def matched_numbers(reference: Labels, labels: Labels, k: int) -> tuple[int, ...]:
    """New numbers for the k clusters of `labels`, in the order of their matches in `reference`."""
    return tuple(np.argsort(np.argsort(_partners(reference, labels, k))).tolist())


def _partners(reference: Labels, labels: Labels, k: int) -> Rows:
    """For each cluster of `labels`, its match in `reference`, or a number beyond those."""

    partners = engine.match_clusters(reference, labels)
    unused = np.setdiff1d(np.arange(k + len(partners)), partners)  # for last clusters left empty
    return np.append(partners, unused)[:k]


def _renumbered(step: Step, numbers: tuple[int, ...]) -> Step:
    order = np.argsort(numbers)
    return replace(
        step,
        before=step.before[order],
        centers=step.centers[order],
        medoids_before=None if step.medoids_before is None else step.medoids_before[order],
        medoids=None if step.medoids is None else step.medoids[order],
        swap=step.swap and replace(step.swap, cluster=numbers[step.swap.cluster]),
        reseeded=tuple(sorted(numbers[cluster] for cluster in step.reseeded)),
    )
