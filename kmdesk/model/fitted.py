"""A run without its rows. It is small, outlives edits, and is all that placing new rows needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from kmdesk import engine
from kmdesk.arrays import Floats, Labels
from kmdesk.data.prepare.recipe import Recipe
from kmdesk.data.table.known import Known
from kmdesk.data.table.table import Column, Table
from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.core.spec import Algorithm
from kmdesk.model.preparing.replay import Replay
from kmdesk.model.settings import Settings
from kmdesk.text import tr


class Clusters:
    """What a run and its model have in common."""

    algorithm: Algorithm
    numbers: tuple[int, ...]
    names: dict[int, str]

    @property
    def k(self) -> int:
        raise NotImplementedError

    def cluster_title(self, cluster: int) -> str:
        return self.names.get(cluster) or tr("Cluster {n}", n=cluster + 1)

    def label_columns(self, labels: Labels, distances: Floats) -> dict[str, pl.Series]:
        """Cluster, its name if any has one, and distance; empty for label -1 and distance NaN."""
        clusters = pl.Series(labels)
        clusters = clusters.set(clusters < 0, None)
        columns = {"cluster": clusters + 1}
        if self.names:
            titles = pl.Series([self.cluster_title(cluster) for cluster in range(self.k)])
            columns["cluster_name"] = titles.gather(clusters)
        return columns | {"distance": pl.Series(distances)}

    def _shown(self, labels: Labels) -> Labels:
        return np.array(self.numbers, np.int32)[labels] if self.numbers else labels


@dataclass(frozen=True, eq=False)
class Model(Clusters):
    algorithm: Algorithm
    method: str
    settings: Settings
    sample: Table  # one row of the columns in use, with their options and how they were read
    recipe: Recipe
    raw_centers: Floats  # scaled, and as the engine numbered them, which decides ties
    numbers: tuple[int, ...]  # the number shown for each of those; empty if the same
    reach: Floats  # for each cluster as shown: how far from its centre a row may belong
    cost: float
    names: dict[int, str]
    replay: Replay = field(default_factory=Replay, kw_only=True)

    @property
    def k(self) -> int:
        return len(self.raw_centers)

    @property
    def metric(self) -> Metric:
        return self.settings.distance(self.algorithm, self.recipe)

    @property
    def title(self) -> str:
        return f"{self.algorithm.title}, {self.algorithm.methods[self.method].title()}"

    @property
    def centers(self) -> Floats:
        """Scaled, and numbered as shown."""
        return self.raw_centers[np.argsort(self.numbers)] if self.numbers else self.raw_centers

    @property
    def known(self) -> tuple[Known, ...]:
        """To read new rows with."""
        return self.replay.reading(self.recipe.known)

    def prepared(self, table: Table) -> Table:
        """A raw table, after the steps that its own rows went through."""
        return self.replay.apply(table, self.recipe.known)

    def nearest(self, matrix: Floats) -> tuple[Labels, Floats]:
        labels, distances = engine.nearest(matrix, self.raw_centers, self.metric)
        return self._shown(labels), distances

    def renamed(self, columns: Mapping[str, Column]) -> "Model":
        """`columns` maps old names to the columns as they are called now."""
        own = tuple(
            old.changed(name=new.name, header=new.header, first_name=new.first_name)
            if (new := columns.get(old.name))
            else old
            for old in self.sample.columns
        )
        if len({column.name for column in own}) < len(own):  # one took a deleted column's name
            return self
        sample = replace(self.sample, columns=own)
        return replace(self, sample=sample, recipe=self.recipe.renamed(columns))
