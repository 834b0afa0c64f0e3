"""A run's centres in the user's own terms: numbers, dates, ranks and categories."""

import math

import polars as pl

from kmdesk.arrays import Floats
from kmdesk.data.prepare.recipe import NUMBER, ORDINAL
from kmdesk.data.table.table import Kind, unique_names
from kmdesk.model.run import Run


def centers_table(run: Run, name_algorithm: bool = False) -> pl.DataFrame:
    """A row for each cluster. With `name_algorithm`, in a form that both algorithms share."""
    ours: dict[str, pl.Series] = {}
    if name_algorithm:
        ours["algorithm"] = pl.Series([run.algorithm.name] * run.k)
    ours["cluster"] = pl.Series(range(1, run.k + 1))
    if run.names:
        ours["cluster_name"] = pl.Series([run.cluster_title(c) for c in range(run.k)])
    ours["size"] = pl.Series(run.sizes)
    if run.weights is not None:
        ours["weighted_size"], ours["weighted_share"] = _tidy(run.masses), _tidy(run.shares)
    if run.medoid_rows is not None:
        ours["medoid_row"] = pl.Series(run.medoid_rows + 1)
    theirs: dict[str, pl.Series] = {}
    after: dict[str, pl.Series] = {}
    recipe = run.features.recipe
    for feature, span in zip(recipe.features, recipe.spans, strict=True):
        column, centers = run.table[feature.name], run.centers[:, span].T
        if feature.role != NUMBER and run.medoid_rows is not None and not name_algorithm:
            theirs[feature.name] = column.text.gather(run.medoid_rows)
        elif feature.role == NUMBER or recipe.is_one_hot(feature):
            theirs |= dict(zip(recipe.names[span], map(_tidy, centers), strict=True))
        else:
            words = [None if math.isnan(v) else recipe.in_words(feature, v) for v in centers[0]]
            theirs[feature.name] = pl.Series(words, dtype=pl.String)
        if run.medoid_rows is None and feature.role == ORDINAL:
            after[f"{feature.name}_rank"] = _tidy(centers[0] + 1)
        elif run.medoid_rows is None and feature.log:
            # The centre of logarithms is a geometric mean, and would be taken for this one.
            values = column.changed(kind=Kind.NUMBER).numbers
            after[f"{feature.name}_mean"] = _tidy(run.means(values)[0])
    if run.metric.traits.on_globe:
        after |= dict(zip(("mean_km", "greatest_km"), map(_tidy, run.ranges), strict=True))
    columns = dict(zip(unique_names(ours, theirs), ours.values(), strict=True)) | theirs
    columns |= dict(zip(unique_names(after, columns), after.values(), strict=True))
    return pl.DataFrame(columns)


def _tidy(values: Floats) -> pl.Series:
    """Without the noise that undoing the scale leaves in the last digits."""
    return pl.Series([float(f"{value:.14g}") for value in values]).fill_nan(None)
