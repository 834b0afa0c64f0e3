"""From a table to the matrix that is clustered: fits the recipe for gaps, scale and categories."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.data.prepare.components import Reduction
from kmdesk.data.prepare.coordinates import is_coordinate, is_on_map
from kmdesk.data.prepare.recipe import (
    DATE,
    NOMINAL,
    NUMBER,
    ORDINAL,
    TAMED,
    Feature,
    Features,
    Recipe,
    usable_rows,
)
from kmdesk.data.prepare.shape import UNEVEN, by_weight, sample, spread_within_groups, tail_knee
from kmdesk.data.prepare.yes_no import as_yes_no
from kmdesk.data.table.distances import matrix_columns
from kmdesk.data.table.matching import held_back
from kmdesk.data.table.places import LATITUDE, LONGITUDE, checked_place, find_place
from kmdesk.data.table.table import Column, Kind, Table, listing
from kmdesk.data.table.threads import MANY_ROWS, stream_map
from kmdesk.data.table.weights import row_weights, weight_note
from kmdesk.errors import Refusal, refused
from kmdesk.progress import checkpoint
from kmdesk.text import figure, tr, trn
from kmdesk.weighting import mean_and_deviation, median, part, quantiles

MAX_ONE_HOT = 500
_DOMINANT_SHARE = 0.9
_SAMPLE = 100_000


class Preparation(NamedTuple):
    """With the table, all that decides the feature matrix."""

    scale: str = "none"
    gaps: str = "median"
    mixed: bool = False  # categories stay codes, and gaps stay gaps
    variance: float = 1.0  # the share that the principal components clustered on must hold
    yes_no: bool = False  # each column must be so, and becomes 1 or 0
    is_matrix: bool = False  # the ticked columns hold the distances to the rows
    on_globe: bool = False  # the ticked columns are a place, and latitude comes first
    root: float = 2  # a column is stretched by this root of its weight; not at all if 0


def prepare(table: Table, preparation: Preparation) -> Features:
    """Encode the ticked columns."""
    scale, gaps, mixed, variance = preparation[:4]
    if table.n_rows == 0:
        raise refused("There are no rows to cluster. Add points or open a file.")
    if len(table.left_out) == table.n_rows:
        raise refused("Every row is left out. Take some back.")
    if not table.used:
        raise refused("No column is in use. Tick the columns to cluster on.")
    columns, features, values, known, notes = [], [], [], [], []
    ticked = list(checked_place(table)) if preparation.on_globe else table.used
    for index in matrix_columns(table) if preparation.is_matrix else ticked:
        checkpoint()
        column = table.counted(index)
        feature = describe(column)
        if preparation.yes_no:
            feature = as_yes_no(feature, column)
        elif preparation.is_matrix:
            feature = replace(feature, log="")
        elif preparation.on_globe:
            feature = replace(feature, log="", place=LATITUDE if index == ticked[0] else LONGITUDE)
        if not (preparation.is_matrix or preparation.on_globe):
            feature = replace(feature, weight=column.column_weight)
        if feature.role == NOMINAL and not mixed:
            _check_levels(feature)
        found = feature.values(column)
        if np.isnan(found[0]) and np.isnan(found).all():
            notes.append(tr("{name} has no values and is left out.", name=column.name))
            continue
        columns.append(index)
        features.append(feature)
        values.append(found)
        known.append(feature.knowledge(column, found))
    if len(columns) < 1 + preparation.on_globe:
        raise refused("The columns in use have no values. Fill them in or tick others.")
    keep = usable_rows([feature.name for feature in features], values, gaps)
    if not keep.any():
        raise refused("Every row has too many gaps. Untick the emptiest columns, or fill gaps.")
    held, on_held = held_back([table.counted(index) for index in columns], known)
    told = len(table.left_out) + int(np.count_nonzero(held))
    keep &= ~held
    if not keep.any():
        raise Refusal(on_held[0])
    weights, pulling = row_weights(table, keep), keep
    if weights is not None:
        pulling = weights > 0
        notes += _weight_notes(table, int(np.count_nonzero(keep & ~pulling)))
    fitted_to = slice(None) if pulling.all() else pulling
    pulls, weights = part(weights, fitted_to), part(weights, keep)
    fitted = stream_map(
        lambda i: _fit(features[i], values[i][fitted_to], scale, pulls),
        range(len(features)),
        table.n_rows > MANY_ROWS,
    )
    if preparation.yes_no:
        fitted = (replace(each, fill=float(each.fill > 0.5)) for each in fitted)
    if root := preparation.root:
        fitted = (replace(each, spread=each.spread / each.weight ** (1 / root)) for each in fitted)
    recipe = Recipe(tuple(fitted), scale, gaps, mixed, tuple(known))
    values = [f.logged(v) if f.knee else v for f, v in zip(recipe.features, values, strict=True)]
    result = replace(recipe.encode(columns, values, keep, told), weights=weights)
    if scale == "none" and not (
        preparation.yes_no or preparation.is_matrix or preparation.on_globe
    ):
        notes += _dominance(result)
    if weighted := [f"{f.name} ×{figure(f.weight)}" for f in recipe.features if f.weight != 1]:
        notes.append(tr("Column weights: {names}.", names=listing(weighted, 12)))
    if not preparation.on_globe and (place := find_place(table)) and set(place) <= set(columns):
        notes.append(
            tr(
                "{latitude} and {longitude} count as plain numbers. To cluster on them alone, in "
                "km, use Column settings or --place.",
                latitude=table[place.latitude].name,
                longitude=table[place.longitude].name,
            )
        )
    if tamed := taming_note(recipe):
        notes.append(tamed)
    if variance < 1 and len(recipe.names) > 1:
        reduction = Reduction.fit(result.matrix, variance, weights)
        reduction.flatten(result.matrix)
        result = replace(result, recipe=replace(recipe, reduction=reduction))
        notes.append(reduction.note)
    return replace(result, notes=(*on_held, *table.left_out.notes(), *result.notes, *notes))


def describe(column: Column) -> Feature:
    """A column's role. A ticked identifier is a number if it can be, and text is a category."""
    feature = Feature(column.name, missing=column.missing)
    if column.kind is Kind.DATE:
        return replace(feature, role=DATE, day_format=column.date_layout())
    if column.kind is Kind.IDENTIFIER:
        head = column.text.drop_nulls().head(1000)
        if np.isnan(column.parse(head)).sum() <= len(head) // 2:
            column = column.changed(kind=Kind.NUMBER)
    if column.kind is not Kind.NUMBER:
        role = ORDINAL if column.ordinal else NOMINAL
        return replace(feature, role=role, levels=column.categories.names)
    if column.log:
        return replace(feature, log="signed" if (column.numbers <= 0).any() else "ln")
    return feature


def knee_of(feature: Feature, values: Floats) -> float:
    """Where taming would bend a column; 0 if it leaves the column as it is."""
    if feature.role != NUMBER or feature.log or is_coordinate(feature.name):
        return 0.0
    return tail_knee(sample(values))


def taming_note(recipe: Recipe) -> str:
    names = [feature.name for feature in recipe.features if feature.knee]
    if not names:
        return ""
    return tr(
        "Long tails are tamed with a log-like scale, so that a few large values do not decide "
        "the clusters: {names}.",
        names=listing(names),
    )


def _weight_notes(table: Table, weightless: int) -> list[str]:
    idle = trn(
        "{n} row has the weight 0: it gets a cluster, but has no pull.",
        "{n} rows have the weight 0: they get clusters, but have no pull.",
        weightless,
    )
    return [weight_note(table), *[idle] * bool(weightless)]


def _check_levels(feature: Feature) -> None:
    if len(feature.levels) > MAX_ONE_HOT:
        raise refused(
            "{name} has {n:,} different values, and a category may have {limit}. "
            "Untick it, or use k-medoids with the Gower distance.",
            name=feature.name,
            n=len(feature.levels),
            limit=MAX_ONE_HOT,
        )


def _present(values: Floats, weights: Floats | None) -> tuple[Floats, Floats | None]:
    gaps = np.isnan(values)
    return (values[~gaps], part(weights, ~gaps)) if gaps.any() else (values, weights)


def _fit(feature: Feature, values: Floats, scale: str, weights: Floats | None) -> Feature:
    present, own = _present(values, weights)
    if not len(present):
        return feature
    if feature.role == NOMINAL:
        return replace(feature, fill=float(np.bincount(present.astype(np.int64), own).argmax()))
    if scale == TAMED and (knee := knee_of(feature, values[by_weight(weights)])):
        feature = replace(feature, log="asinh", knee=knee)
        return _fit(feature, feature.logged(values), "zscore", weights)
    middle = median(present, own)
    if scale == "none":
        return replace(feature, fill=middle)
    low, high = float(present.min()), float(present.max())
    if low == high:
        return replace(feature, fill=middle, offset=low)
    filled = values if present is values else np.where(np.isnan(values), middle, values)
    if scale == "minmax":
        offset, spread = low, high - low
    elif scale in ("zscore", TAMED):
        offset, spread = mean_and_deviation(filled, weights)
    else:
        lower, upper = quantiles(filled, weights, [0.25, 0.75])
        offset, spread = middle, float(upper - lower) or mean_and_deviation(filled, weights)[1]
    return replace(feature, fill=middle, offset=offset, spread=spread or high - low)


def _dominance(features: Features) -> list[str]:
    matrix = features.matrix
    if len(features.columns) < 2 or len(matrix) < 3:
        return []
    matrix = matrix[by_weight(features.weights)]
    variances = matrix[:: matrix.size // _SAMPLE + 1 if len(matrix) > 2000 else 1].var(axis=0)
    shares = [variances[span].sum() for span in features.recipe.spans]
    top = int(np.argmax(shares))
    if shares[top] <= _DOMINANT_SHARE * sum(shares) or all(map(is_on_map, features.names)):
        return []
    # A column that is wide only because it holds the clusters ought to decide.
    within = spread_within_groups(sample(matrix[:, features.recipe.spans[top].start]))
    if within <= UNEVEN * np.sqrt(variances[variances > 0].min()):
        return []
    return [
        tr(
            "Unscaled, {name} decides nearly everything ({share:.0%} of the variance). "
            "Scale the columns to give each a say.",
            name=features.recipe.features[top].name,
            share=shares[top] / sum(shares),
        )
    ]
