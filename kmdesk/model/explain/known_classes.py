"""Rows whose classes are given, ready to be measured. No clustering is needed."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kmdesk.arrays import Floats, Rows
from kmdesk.data.prepare.recipe import Features
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Table
from kmdesk.engine.core.metrics import Metric
from kmdesk.errors import refused
from kmdesk.model.explain.attributes import Category
from kmdesk.model.explain.targets import target_of
from kmdesk.model.run import Run, compute
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import Snapshot, snapshot_of


@dataclass(frozen=True, eq=False)
class KnownClasses:
    snapshot: Snapshot
    classes: Category
    features: Features
    metric: Metric
    places: Rows  # the rows of the feature matrix that have a class

    @property
    def table(self) -> Table:
        return self.snapshot.table

    @cached_property
    def rows(self) -> Rows:
        return self.features.rows[self.places]

    @cached_property
    def matrix(self) -> Floats:
        matrix = self.features.matrix
        return matrix if len(self.places) == len(matrix) else matrix[self.places]

    @property
    def sample(self) -> Table:
        """The first row, in the columns measured."""
        columns = [self.table[at] for at in self.features.columns]
        return self.table.one_row(columns, int(self.rows[0]))

    @cached_property
    def kmeans(self) -> Run:
        """With as many clusters as there are classes."""
        own, k = self.snapshot.settings, len(np.unique(self.classes.codes[self.rows]))
        settings = Settings(k=k, scale=own.scale, auto_scale=own.auto_scale, gaps=own.gaps)
        return compute(replace(self.snapshot, settings=settings), retold=False)[0]


def known_classes(
    snapshot: Snapshot, column: str, metric: str, run: Run | None = None
) -> KnownClasses:
    """The classes of a column, which is not measured even if ticked; with no column, the run's."""
    table = snapshot.table
    classes = target_of(table, run, column)
    if column and table[column].used:
        table = ChangeColumns({table.index(column): {"used": False}}).apply(table)[0]
        snapshot = snapshot_of(table, snapshot.settings)
    snapshot = snapshot.changed(algorithm="kmedoids", metric=metric)  # which takes any distance
    (algorithm,) = snapshot.settings.algorithms
    features = snapshot.features(algorithm)
    places = np.flatnonzero(classes.codes[features.rows] >= 0)
    if not len(places):
        raise refused("No clustered row has a value of {name}.", name=classes.name)
    return KnownClasses(snapshot, classes, features, snapshot.settings.distance(algorithm), places)
