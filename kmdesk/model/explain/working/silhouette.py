"""A row's silhouette from its a and b, for a run's clusters or a column's."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.errors import refused
from kmdesk.model.explain.known_classes import KnownClasses
from kmdesk.model.explain.working.parts import MOST_LINES, distance_sum, joined, rounded, space_note
from kmdesk.model.page.page import Blocks, Paragraph, excerpt
from kmdesk.model.page.sheets import Cell, Sheet, listed
from kmdesk.model.plot.row_names import row_name, row_phrase
from kmdesk.text import tr

_MOST_CLUSTERS = 8  # with their sums


@dataclass(frozen=True, eq=False)
class SilhouetteWorking:
    """A place is a row of `known.matrix`."""

    known: KnownClasses

    @cached_property
    def labels(self) -> Labels:
        labels = self.known.classes.codes[self.known.rows].astype(np.int32)
        if labels.min() == labels.max():
            raise refused("A silhouette needs at least two clusters.")
        return labels

    @cached_property
    def matrix(self) -> Floats:
        known = self.known
        return known.matrix[:, known.places] if known.metric.traits.is_matrix else known.matrix

    @cached_property
    def overall(self) -> engine.Estimate:
        return engine.estimate(
            self.matrix, self.labels, self.known.metric, self.known.snapshot.settings.seed
        )

    def parts(self, places: Rows) -> tuple[Floats, Floats, Floats, Floats]:
        """The mean distance to each cluster; and a, b and s."""
        means, values = engine.cluster_means(self.matrix, self.labels, places, self.known.metric)
        own = np.arange(means.shape[1]) == self.labels[places, None]
        return means, means[own], np.nanmin(np.where(own, np.nan, means), axis=1), values

    def place_of(self, row: int) -> int:
        rows = self.known.rows
        place = min(int(rows.searchsorted(row)), len(rows) - 1)
        if rows[place] != row:
            raise refused("Row {row} is in no cluster, so it has no silhouette.", row=row + 1)
        return place

    def measured_to(self, place: int) -> Rows:
        """The table rows behind a and b, unless there are too many to draw lines to."""
        means, own = self.parts(np.array([place]))[0][0], self.labels[place]
        means[own] = np.nan
        rows = self.known.rows[np.isin(self.labels, [own, np.nanargmin(means)])]
        return rows if len(rows) <= MOST_LINES else rows[:0]

    def _cluster(self, level: int) -> str:
        classes = self.known.classes
        return (
            classes.title(level)
            if classes.of_clusters
            else f"{classes.name} = {classes.levels[level]}"
        )

    def _name(self, place: int) -> str:
        return row_phrase(self.known.table, int(self.known.rows[place]))

    def of_row(self, place: int) -> Blocks:
        known, labels, name = self.known, self.labels, self._name(place)
        (means,), (a,), (b,), (s,) = self.parts(np.array([place]))
        own = int(labels[place])
        distances = engine.distances(self.matrix, self.matrix[[place]], known.metric)[:, 0]

        def mean(level: int) -> str:
            others = np.flatnonzero((labels == level) & (np.arange(len(labels)) != place))
            first, n = others[:MOST_LINES], len(others)
            steps = [
                f"({joined([*map(rounded, distances[first])], n)}) / {n:,}",
                rounded(means[level]),
            ]
            if n <= 4:
                steps.insert(
                    0, f"({' + '.join(f'd({name}, {self._name(o)})' for o in first)}) / {n}"
                )
            return " = ".join(steps)

        yield Paragraph(space_note(known.features, known.metric), muted=True)
        other = int(place == 0)
        if steps := distance_sum(self.matrix[place], self.matrix[other], known.metric):
            yield Paragraph(f"d({name}, {self._name(other)}) = {steps}{rounded(distances[other])}")
        if np.isnan(a):
            yield Paragraph(tr("It is alone in its cluster, so it has no a, and s is taken as 0."))
            return
        yield Paragraph(
            tr(
                "a is the mean distance to the rest of its cluster, {name}:",
                name=self._cluster(own),
            )
        )
        yield Paragraph(f"a({name}) = {mean(own)}")
        yield Paragraph(tr("b is the least mean distance to another cluster:"))
        rest = [int(c) for c in np.argsort(means) if c != own and not np.isnan(means[c])]
        if len(rest) == 1:
            yield Paragraph(f"b({name}) = {mean(rest[0])}")
        else:
            for level in rest[:_MOST_CLUSTERS]:
                yield Paragraph(f"{self._cluster(level)}: {mean(level)}")
            listing = "; ".join(map(rounded, means[rest[:_MOST_CLUSTERS]]))
            yield Paragraph(
                f"b({name}) = min({listing}{'; …' * (len(rest) > _MOST_CLUSTERS)}) = {rounded(b)}"
            )
        ratio = f"({rounded(b)} − {rounded(a)}) / {rounded(max(a, b))}"
        yield Paragraph(f"s({name}) = (b − a) / max(a, b) = {ratio} = {rounded(s)}")
        if s < 0:
            yield Paragraph(
                tr("s is below 0: the row is nearer to {name}.", name=self._cluster(rest[0]))
            )

    def of_all(self, current: int = -1) -> Blocks:
        known = self.known
        places = np.arange(min(len(known.rows), MOST_LINES))
        fields = [
            listed(
                tr("Row"), [row_name(known.table, row) for row in known.rows[places]], left=True
            ),
            listed(
                tr("Cluster"), [known.classes.levels[c] for c in self.labels[places]], left=True
            ),
        ]
        for head, values in zip("abs", self.parts(places)[1:], strict=True):
            cells = [Cell(rounded(v), strong=at == current) for at, v in enumerate(values)]
            fields.append(listed(head, cells))
        yield from excerpt(Sheet("", len(known.rows), fields), MOST_LINES)
        yield Paragraph(self.mean())

    def mean(self) -> str:
        found, n = self.overall, len(self.overall.values)
        if found.sampled:
            return tr(
                "Mean silhouette of {n:,} sampled rows: {mean}", n=n, mean=rounded(found.mean)
            )
        terms = joined([*map(rounded, found.values[:MOST_LINES])], n).replace("+ −", "− ")
        return f"{tr('Mean silhouette')} = ({terms}) / {n:,} = {rounded(found.mean)}"
