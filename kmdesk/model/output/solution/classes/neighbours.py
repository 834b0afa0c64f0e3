"""k-NN for one point, written out, and how k-means differs on the same rows."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Counts, Floats, Labels, Rows
from kmdesk.data.table.table import Table as Data
from kmdesk.errors import refused
from kmdesk.model.explain.known_classes import KnownClasses
from kmdesk.model.output.solution.classes.parts import (
    MOST_LINES,
    distance,
    first_lines,
    names_field,
    spell,
)
from kmdesk.model.page.page import Blocks, Paragraph, Table, excerpt
from kmdesk.model.page.sheets import Cell, Field, Sheet, listed, tabulated
from kmdesk.model.plot.row_names import row_name, row_phrase
from kmdesk.text import counted, number, series, tr, trn

_FEW_COLUMNS = 5


@dataclass(frozen=True, eq=False)
class NeighbourWorking:
    """Arrays follow the rows of `known.matrix`."""

    known: KnownClasses
    point: Data  # one row
    place: Floats  # scaled
    distances: Floats
    ranked: Labels  # the nearest, as many as a table lists or more
    k: int

    @property
    def voters(self) -> Rows:
        """Rows of the table."""
        return self.known.rows[self.ranked[: self.k]]

    @cached_property
    def winner(self) -> int:
        return int(self.known.classes.vote(self.voters[None])[0][0])

    @property
    def say(self) -> Counts:
        return engine.say_of(self.known.classes.weights, self.voters)

    @property
    def votes(self) -> Counts:
        votes = np.bincount(self.known.classes.codes[self.voters], self.say)
        return votes.round(2).astype(self.say.dtype)

    @property
    def point_text(self) -> str:
        return f"({series(self.point.cell(0, at) for at in range(len(self.point.columns)))})"

    def _class(self, level: int) -> Cell:
        return Cell(self.known.classes.title(level), marker=level)

    def _fields(self, places: Labels | Rows) -> list[Field]:
        known, rows = self.known, self.known.rows[places]
        return [
            names_field(tr("Point"), known.table, rows),
            listed(tr("Distance"), [*map(number, self.distances[places])]),
            listed(known.classes.name, [*map(self._class, known.classes.codes[rows])], left=True),
        ]

    def distance_sums(self, count: int) -> Blocks:
        known, new = self.known, (tr("new point"), self.place)
        for at, row in enumerate(known.rows[:count].tolist()):
            other = row_phrase(known.table, row), known.matrix[at]
            yield distance(known, new, other, self.distances[at])

    def measuring(self) -> Blocks:
        known = self.known
        yield from self.distance_sums(1)
        first = np.arange(min(len(known.rows), MOST_LINES))
        fields, names = self._fields(first), known.features.names
        if len(names) <= _FEW_COLUMNS:
            fields[1:1] = [
                listed(n, [spell(known, v) for v in known.matrix[first, j]])
                for j, n in enumerate(names)
            ]
        yield from first_lines(len(known.rows), fields)

    def ranking(self) -> Blocks:
        n = len(self.ranked)
        ranks = listed(tr("Rank"), [Cell(str(at + 1), strong=at < self.k) for at in range(n)])
        cast = ["✓" if say == 1 else number(say) if say else "" for say in self.say]
        votes = listed(tr("Votes"), cast + [""] * (n - len(cast)), left=True)
        fields = [ranks, *self._fields(self.ranked), votes]
        yield from excerpt(Sheet("", len(self.distances), fields), n, ruled=True)
        if self.cut_is_tied:
            yield Paragraph(tr("The next row is just as near. Of equals, the earlier is taken."))

    @property
    def cut_is_tied(self) -> bool:
        edge = self.distances[self.ranked[self.k - 1 : self.k + 1]]
        return len(edge) == 2 and bool(edge[0] == edge[1])

    @property
    def vote_is_tied(self) -> bool:
        return bool(np.count_nonzero(self.votes == self.votes.max()) > 1)

    def voting(self) -> Blocks:
        known, votes, codes = self.known, self.votes, self.known.classes.codes[self.voters]
        casting = self.say > 0

        def line(level: int) -> list[Cell | str]:
            names = ", ".join(
                row_name(known.table, row) for row in self.voters[(codes == level) & casting]
            )
            return [self._class(level), names, Cell(str(votes[level]), strong=level == self.winner)]

        levels = [int(level) for level in np.argsort(-votes, kind="stable") if votes[level]]
        heads = known.classes.name, tr("Neighbour"), tr("Votes")
        yield Table(tabulated(heads, map(line, levels), left=2), ruled=True)
        if self.vote_is_tied:
            yield Paragraph(tr("The vote is tied, so the class with the nearer neighbour wins."))

    def conclusion(self) -> str:
        return tr(
            "The new point {point} is of class {name}, by {votes} of {k} votes.",
            point=self.point_text,
            name=self.known.classes.title(self.winner),
            votes=self.votes[self.winner],
            k=self.k,
        )

    @property
    def cluster(self) -> int:
        """Where k-means puts the point."""
        run = self.known.kmeans
        return int(run.assign(run.features.recipe.apply(self.point).matrix)[0][0])

    def contrast(self) -> Blocks:
        known, run, cluster = self.known, self.known.kmeans, self.cluster
        labels, codes = run.labels[known.rows], known.classes.codes[known.rows]
        counts = np.bincount(codes[labels == cluster], minlength=1)
        mix = [
            f"{counted(counts[c])} {known.classes.title(c)}"
            for c in np.argsort(-counts)[:6]
            if counts[c]
        ]
        yield Paragraph(
            tr(
                "k-NN reads the classes, and says {name}. k-means ignores them: it finds {k} "
                "clusters of its own, and puts the point in cluster {cluster}, whose centre is "
                "nearest. That cluster holds {mix}.",
                name=known.classes.title(self.winner),
                k=run.k,
                cluster=cluster + 1,
                mix=", ".join(mix) or "0",
            )
        )
        centres = trn("{n} centre", "{n} centres", run.k)
        lines = [
            (tr("Task"), tr("classification, supervised"), tr("clustering, unsupervised")),
            (tr("Needs"), tr("known classes: {name}", name=known.classes.name), tr("no classes")),
            (
                tr("k counts"),
                tr("neighbours: {k}", k=self.k),
                tr("clusters: {k}", k=run.k),
            ),
            (
                tr("Learning"),
                tr("none: it keeps the rows"),
                tr("moves the centres until they rest"),
            ),
            (tr("Measures to"), trn("{n} row", "{n} rows", len(known.rows)), centres),
            (tr("Answer"), known.classes.title(self.winner), run.cluster_title(cluster)),
        ]
        yield Table(tabulated(("", "k-NN", "k-means"), lines, left=3))


def classify(known: KnownClasses, point: Data, k: int) -> NeighbourWorking:
    """`point` is one row with the columns of `known.sample`."""
    for at, name in enumerate(point.names):
        if not (point.cell(0, at).strip() or known.metric.traits.is_matrix):
            raise refused("Type the new point's {name}.", name=name)
    encoded = known.encode(point, k)
    found = engine.find_neighbours(
        known.matrix, encoded.matrix, max(k + 1, MOST_LINES), known.metric
    )
    distances = engine.distances(known.matrix, encoded.matrix, known.metric)[:, 0]
    return NeighbourWorking(known, point, encoded.matrix[0], distances, found.rows[0], k)
