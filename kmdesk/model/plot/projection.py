"""Where rows and centres lie on the canvas: two columns, or the first two principal components."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.prepare.recipe import Features
from kmdesk.data.table.table import Kind, Table
from kmdesk.errors import Refusal
from kmdesk.memory import need
from kmdesk.model.run import Run
from kmdesk.model.snapshot import Key, Snapshot
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_BLOCK_CELLS = 1 << 18


@dataclass(frozen=True)
class View:
    """Two column names; `y` may be empty. With both empty, the principal components."""

    x: str = ""
    y: str = ""


PCA = View()


def number_names(table: Table) -> list[str]:
    return [column.name for column in table.columns if column.kind is Kind.NUMBER]


def resolve(view: View | None, table: Table) -> View:
    """The view itself if the table has its columns, else one that shows all the features."""
    numbers = number_names(table)
    if view is not None and {view.x, view.y} <= {*numbers, ""} and (view.x or table.used):
        return view
    used = [table.columns[index].name for index in table.used] or numbers[:2]
    return View(*used) if len(used) <= 2 and set(used) <= set(numbers) else PCA


@dataclass(frozen=True, eq=False)
class Components:
    features: Features
    mean: Floats
    axes: Floats  # (2, d)
    explained: tuple[float, float]  # shares of the variance

    def place(self, matrix: Floats) -> Floats:
        return (matrix - self.mean) @ self.axes.T


@dataclass(frozen=True, eq=False)
class Projection:
    snapshot: Snapshot
    view: View
    x: Floats  # a table row each; NaN where it cannot be placed
    y: Floats
    components: Components | None = None

    def holds_for(self, snapshot: Snapshot) -> bool:
        """Whether the rows lie in the same places under another snapshot's settings."""
        return _key(self.snapshot) == _key(snapshot)

    @property
    def columns(self) -> list[int]:
        return [self.snapshot.table.index(name) for name in (self.view.x, self.view.y) if name]

    @property
    def shows_features(self) -> bool:
        """Whether the plotted columns are exactly those clustered on."""
        return self.view != PCA and sorted(self.columns) == self.snapshot.table.used

    @property
    def equal_axes(self) -> bool:
        if self.view == PCA:
            return True
        table = self.snapshot.table
        plain = all(table[c].used and not table[c].log for c in self.columns)
        return plain and bool(self.view.y) and _key(self.snapshot)[1].scale == "none"

    @property
    def meaning(self) -> tuple[object, ...]:
        """What the axes stand for. Adding, moving or deleting points leaves it as it is."""
        table = self.snapshot.table
        columns = [table[index] for index in (table.used if self.components else self.columns)]
        read = [(c.name, c.treatment) for c in columns]
        if self.components is None:
            return read, self.equal_axes
        recipe = self.components.features.recipe
        return read, recipe.names, [f.log for f in recipe.features], recipe.scale, recipe.gaps

    @property
    def titles(self) -> tuple[str, str]:
        if self.components is None:
            return self.view.x, self.view.y
        first, second = (
            tr("Component {n} ({share:.0%})", n=n + 1, share=share)
            for n, share in enumerate(self.components.explained)
        )
        return first, second

    def path(self, run: Run) -> Floats:
        """(steps, k, 2): the centres after each step; NaN where they have no place."""
        to_user = run.features.recipe.to_user
        if run.result.medoids is not None:
            rows = run.features.rows[np.array([step.medoids for step in run.steps])]
            own = np.stack([self.x[rows], self.y[rows]], axis=-1)
            if not np.isnan(own).any() or run.features.recipe.mixed:
                return own
        path = np.array([self.place(to_user(step.centers), run.features) for step in run.steps])
        if run.result.medoids is not None:
            return np.where(np.isnan(own), path, own)  # a gap is where it was filled, or nowhere
        for axis, values in enumerate((self.x, self.y)):
            if np.isnan(path[-1, :, axis]).all():
                # A column that was not clustered on has centres only once the clusters are known.
                path[-1, :, axis] = run.means(values)[0]
        return path

    def place(self, values: Floats, features: Features) -> Floats:
        """(n, 2) from rows of features in the user's units; NaN along an axis that is none."""
        if self.components is not None:
            if features.names != self.components.features.names:
                return np.full((len(values), 2), np.nan)
            return self.components.place(self.components.features.recipe.from_user(values))
        placed = np.zeros((len(values), 2))
        for axis, column in enumerate(self.columns):
            position = features.matrix_column(column)
            placed[:, axis] = np.nan if position is None else values[:, position]
        return placed

    def place_row(self, table: Table) -> tuple[float, float]:
        """Where the first row of another table would lie."""
        try:
            if self.components is not None:
                matrix = self.components.features.recipe.apply(table).matrix
                x, y = self.components.place(matrix)[0]
            else:
                x, y = (table.to_numpy([n])[0, 0] if n else 0.0 for n in (self.view.x, self.view.y))
        except (Refusal, IndexError):
            return np.nan, np.nan
        return float(x), float(y)

    def values_at(self, x: Floats, y: Floats) -> Floats:
        """Points of the plane as rows of features in the user's units. Needs `shows_features`."""
        return np.column_stack([(x, y)[axis] for axis in np.argsort(self.columns)])


def project(snapshot: Snapshot, view: View) -> Projection:
    """Immediate for columns; for components it reads the whole matrix."""
    table = snapshot.table
    if view != PCA:
        y = table.counted(view.y).numbers if view.y else np.zeros(table.n_rows)
        return Projection(snapshot, view, table.counted(view.x).numbers, y)
    features = snapshot.prepared(_key(snapshot)[1])
    components = _components(features)
    placed = np.full((2, table.n_rows), np.nan)
    for block in _blocks(features.matrix):
        placed[:, features.rows[block]] = components.place(features.matrix[block]).T
    return Projection(snapshot, view, placed[0], placed[1], components)


def _key(snapshot: Snapshot) -> Key:
    """Components need a number in every cell, whatever the metric can take."""
    revision, preparation = snapshot.key(snapshot.settings.algorithms[0])
    return revision, preparation._replace(mixed=False)


def _blocks(matrix: Floats) -> Iterator[slice]:
    size = max(256, _BLOCK_CELLS // matrix.shape[1])
    for start in range(0, len(matrix), size):
        checkpoint(start / len(matrix))
        yield slice(start, start + size)


def _components(features: Features) -> Components:
    matrix = features.matrix
    # LAPACK works in several copies of what it decomposes.
    need(5 * 8 * min(matrix.shape) * matrix.shape[1])
    mean = matrix.mean(axis=0)
    if len(matrix) < matrix.shape[1]:
        _, singular, directions = np.linalg.svd(matrix - mean, full_matrices=False)
        variances = singular**2
    else:
        scatter = np.zeros((matrix.shape[1],) * 2)
        for block in _blocks(matrix):
            centred = matrix[block] - mean
            scatter += centred.T @ centred / len(matrix)
        variances, vectors = np.linalg.eigh(scatter)
        variances, directions = variances[::-1].clip(0), vectors.T[::-1]
    axes, shares = np.zeros((2, matrix.shape[1])), [0.0, 0.0]
    for i, direction in enumerate(directions[:2]):
        # The sign is arbitrary: fix it, so that the picture does not flip after an edit.
        axes[i] = direction * np.sign(direction[np.abs(direction).round(6).argmax()])
        shares[i] = float(variances[i] / (variances.sum() or 1))
    return Components(features, mean, axes, (shares[0], shares[1]))
