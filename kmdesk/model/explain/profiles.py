"""Who is in each cluster: its members' own means and shares, and those in one line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.data.table.places import LONGITUDE
from kmdesk.engine import DISSOLVED, STABLE, Stability, stability
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.core.globe import east_of, west_edge
from kmdesk.engine.core.members import LONE_ROWS, members_of
from kmdesk.model.explain.attributes import Attribute, Category, Measure, attributes_of, percent
from kmdesk.model.explain.far_rows import far_rows, named
from kmdesk.model.explain.targets import describing_columns
from kmdesk.model.page.sheets import Cell, Field, Sheet
from kmdesk.model.run import Run
from kmdesk.progress import checkpoint
from kmdesk.text import figure, marked, tr, trn
from kmdesk.weighting import Copies, mean_and_deviation, part

EXAMPLE_ROWS = 10
# In standard deviations of the whole: worth a mention, and worth a "very".
NOTABLE, EXTREME = 0.4, 2.0
TRAITS = 3
_FEWEST_DRAWN = 10  # rows of a cluster in a resample


@dataclass(frozen=True, eq=False)
class ColumnProfile:
    """Arrays have an entry for each cluster, then one for all clustered rows.

    Every figure is of the values as written: no gap is filled and no logarithm taken.
    Means and shares go by the rows' weights.
    A category is represented, in each cluster, by the level that stands out most there.
    """

    attribute: Attribute
    used: bool
    values: Floats  # the mean; for a category, that level's share
    wholes: Floats  # the same figure for all clustered rows
    counts: Rows  # of the rows that have a value
    differences: Floats  # of the mean or share from the whole's, in standard deviations
    levels: Rows | None = None

    @property
    def label(self) -> str:
        return self.attribute.name if self.used else f"({self.attribute.name})"

    def text(self, cluster: int) -> str:
        attribute, value = self.attribute, float(self.values[cluster])
        if isinstance(attribute, Measure):
            return attribute.brief(value)
        assert self.levels is not None
        return (
            f"{percent(value, 0)} {attribute.levels[self.levels[cluster]]}" if value >= 0 else "–"
        )

    def comparison(self, run: Run, cluster: int) -> str:
        """What a figure is, and what it is compared with. Cluster k stands for all."""
        attribute, here = self.attribute, self.text(cluster)
        name, whole = attribute.name, self.wholes[cluster]
        if isinstance(attribute, Category):
            text = tr(
                "{name}: {here} here, {whole} of all rows",
                name=name,
                here=here,
                whole=percent(whole, 0),
            )
        elif cluster == run.k:
            text = tr("{name}: mean {whole} in all rows", name=name, whole=here)
        else:
            text = tr(
                "{name}: mean {here} here, {whole} in all rows ({difference} standard deviations)",
                name=name,
                here=here,
                whole=attribute.brief(whole),
                difference=marked(f"{self.differences[cluster]:+z.2f}"),
            )
        lines = [text] if self.counts[cluster] else []
        if gaps := int(np.append(run.sizes, run.sizes.sum())[cluster] - self.counts[cluster]):
            lines.append(
                trn(
                    "{n} row has a gap and is not counted.",
                    "{n} rows have gaps and are not counted.",
                    gaps,
                )
            )
        if run.medoid_rows is not None and cluster < run.k:
            lines.append(
                tr("The medoid has {value}.", value=attribute.cell(run.medoid_rows[cluster]))
            )
        return "\n".join(lines)

    def is_under_half(self, cluster: int) -> bool:
        """Whether the cluster's mean of an amount is under half that of all rows."""
        attribute = self.attribute
        amount = isinstance(attribute, Measure) and not attribute.is_date and attribute.ends[0] >= 0
        return amount and bool(self.values[cluster] < self.wholes[cluster] / 2)

    def trait(self, cluster: int) -> str:
        name, high = self.attribute.name, self.differences[cluster] > 0
        if isinstance(self.attribute, Category):
            assert self.levels is not None
            level = f"{name} = {self.attribute.levels[self.levels[cluster]]}"
            if self.values[cluster] > 0.995:
                return level
            if self.values[cluster] > 0.5:
                return tr("mostly {level}", level=level)
            return tr("often {level}", level=level)
        if self.attribute.is_date:
            return tr("late {name}", name=name) if high else tr("early {name}", name=name)
        if abs(self.differences[cluster]) >= EXTREME:
            return tr("very high {name}", name=name) if high else tr("very low {name}", name=name)
        return tr("high {name}", name=name) if high else tr("low {name}", name=name)


@dataclass(frozen=True, eq=False)
class Profiles:
    run: Run
    columns: tuple[ColumnProfile, ...]  # the used, then the others; the most telling first
    descriptions: tuple[str, ...]
    typical: tuple[Rows, ...]  # matrix rows of each cluster, the medoid or the nearest first
    outlying: tuple[Rows, ...]  # the farthest first


def profile(run: Run) -> Profiles:
    checkpoint(0, tr("Describing the clusters…"))
    attributes = attributes_of(run.table, describing_columns(run.table))
    columns = map_tasks(lambda attribute: _profile_column(run, attribute), attributes)
    columns = [c for c in columns if c.used or c.attribute.varies]
    columns.sort(key=lambda c: (not c.used, -float(run.masses @ c.differences[:-1] ** 2)))
    descriptions = [_describe([c for c in columns if c.used], each) for each in range(run.k)]
    if run.metric.traits.on_globe:
        descriptions = [
            tr(
                "{mean} km from the centre on average, {most} km at most",
                mean=figure(mean, 3),
                most=figure(most, 3),
            )
            for mean, most in zip(*run.ranges, strict=True)
        ]
    far = far_rows(run)
    for cluster in np.unique(run.labels[far]):
        names = named(run, far[run.labels[far] == cluster])
        descriptions[cluster] = tr("only {rows}, far from all others", rows=names)
    return Profiles(run, tuple(columns), tuple(descriptions), *_example_rows(run))


def _profile_column(run: Run, attribute: Attribute) -> ColumnProfile:
    used = any(feature.name == attribute.name for feature in run.features.recipe.features)
    if isinstance(attribute, Category):
        return _profile_category(attribute, used, run)
    circular = any(
        f.name == attribute.name and f.place == LONGITUDE for f in run.features.recipe.features
    )
    values = attribute.values
    if circular:  # or a cluster astride the date line would have its mean on the far side
        values = east_of(np.append(run.centers[:, 1], 0)[run.labels] - 180, values)
    means, counts = run.means(values)
    known = (run.labels >= 0) & np.isfinite(values)
    if circular:
        west = west_edge(values[known])
        means, values = east_of(west, means), east_of(west, values)
    values, weights = values[known], part(run.table_weights, known)
    pulling = values if weights is None else values[weights > 0]
    with np.errstate(all="ignore"):
        mean, spread = mean_and_deviation(values, weights) if len(pulling) else (np.nan, np.inf)
        means = np.append(means, mean)
        spread = spread if len(pulling) and np.ptp(pulling) else np.inf
        differences = np.nan_to_num((means - means[-1]) / spread, posinf=0, neginf=0)
    means = east_of(-180, means) if circular else means
    wholes = np.full_like(means, means[-1])
    return ColumnProfile(
        attribute, used, means, wholes, np.append(counts, len(values)), differences
    )


def counts_by_cluster(
    labels: Labels, k: int, codes: Labels, levels: int, weights: Floats | None = None
) -> Rows:
    """(k + 1, levels): the rows, or their weight, of each code in each cluster, then in all."""
    cells = np.bincount((labels + 1) * (levels + 1) + codes + 1, weights, (k + 1) * (levels + 1))
    counts = cells.reshape(k + 1, levels + 1)[1:, 1:]
    return np.vstack([counts, counts.sum(axis=0)])


def _profile_category(attribute: Category, used: bool, run: Run) -> ColumnProfile:
    k, cells = run.k, (run.labels, run.k, attribute.codes, max(len(attribute.levels), 1))
    counts = counts_by_cluster(*cells)
    masses = counts if run.weights is None else counts_by_cluster(*cells, run.table_weights)
    totals = masses.sum(axis=1)
    shares = masses / np.where(totals, totals, 1)[:, None]
    # Of equally outstanding levels, as all are in the whole, the commonest is shown.
    levels = (shares - shares[-1] + 1e-9 * shares).argmax(axis=1)
    here, whole = shares[np.arange(k + 1), levels], shares[-1, levels]
    differences = (here - whole) / np.sqrt(np.maximum(whole * (1 - whole), 1e-12)) * (totals > 0)
    values = np.where(totals, here, np.nan)
    return ColumnProfile(attribute, used, values, whole, counts.sum(axis=1), differences, levels)


def _describe(columns: list[ColumnProfile], cluster: int) -> str:
    ranked = sorted(columns, key=lambda column: -abs(column.differences[cluster]))
    traits = [c.trait(cluster) for c in ranked[:TRAITS] if abs(c.differences[cluster]) >= NOTABLE]
    # A long tail widens the deviation so much that even the lowest cluster is within a fraction.
    traits = traits or [c.trait(cluster) for c in ranked if c.is_under_half(cluster)][:TRAITS]
    return ", ".join(traits) or tr("close to the average")


def _example_rows(run: Run) -> tuple[tuple[Rows, ...], tuple[Rows, ...]]:
    typical, outlying = [], []
    for cluster, members in enumerate(members_of(run.result.labels, run.k)):
        checkpoint()
        distances = run.distances[members]
        if run.result.medoids is not None:
            distances[members == run.result.medoids[cluster]] = -1
        ranked = members[np.argsort(distances, kind="stable")]
        typical.append(ranked[:EXAMPLE_ROWS].copy())
        outlying.append(ranked[::-1][:EXAMPLE_ROWS].copy())
    return tuple(typical), tuple(outlying)


def heat_sheet(run: Run, columns: Sequence[ColumnProfile]) -> Sheet:
    """A line for each column: its name, its figure in each cluster, and that in all rows."""

    def name(line: int) -> Cell:
        shown = columns[line]
        unused = tr("{name} was not clustered on.", name=shown.attribute.name)
        return Cell(shown.label, shown.label if shown.used else unused)

    def figures(head: Cell, cluster: int) -> Field:
        def item(line: int) -> Cell:
            shown = columns[line]
            text, hint = shown.text(cluster), shown.comparison(run, cluster)
            return Cell(text, hint, muted=cluster == run.k, heat=float(shown.differences[cluster]))

        return Field(head, item)

    whole = Cell(tr("All"), tr("All clustered rows: the mean, or the commonest category"))
    heads = [*(Cell(str(cluster + 1), marker=cluster) for cluster in range(run.k)), whole]
    fields = [Field(Cell(), name, left=True), *map(figures, heads, range(run.k + 1))]
    return Sheet("", len(columns), fields)


def measure_stability(run: Run) -> Stability:
    checkpoint(0, tr("Resampling the clusters…"))
    spec = run.snapshot.spec(run.algorithm, run.features)
    found = stability(run.features.matrix, run.result.labels, spec)
    # A sample of a large table loses a small cluster however real it is, which proves nothing.
    drawable = Copies.observed(run.weights, len(run.features.matrix)).n
    share, sizes = found.sample / drawable, np.round(run.shares * drawable, 6)
    untested = (share < 1) & (sizes * share < _FEWEST_DRAWN) & (found.jaccard < STABLE)
    untested |= sizes <= LONE_ROWS
    return replace(found, jaccard=np.where(untested, np.nan, found.jaccard))


def stability_text(jaccard: float) -> str:
    if np.isnan(jaccard):
        return tr("too small to test")
    score = round(jaccard, 2)
    if score >= STABLE:
        return tr("{score:.2f} stable", score=score)
    if score >= DISSOLVED:
        return tr("{score:.2f} doubtful", score=score)
    return tr("{score:.2f} unstable", score=score)


def stability_note(found: Stability) -> str:
    return tr(
        "Stability is how much of a cluster comes back (Jaccard similarity, 0 to 1) when "
        "{sample:,} rows are drawn at random and clustered again, {rounds} times. From {stable} "
        "up it is stable; below {dissolved} it is an arbitrary cut.",
        sample=found.sample,
        rounds=found.rounds,
        stable=STABLE,
        dissolved=DISSOLVED,
    )
