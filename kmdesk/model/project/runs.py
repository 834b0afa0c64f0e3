"""Runs in a project file. Nothing is fitted or clustered again on the way back."""

import math
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from kmdesk.arrays import Mask
from kmdesk.data.prepare.recipe import DATE, Features, Recipe
from kmdesk.data.table import dates
from kmdesk.data.table.known import Known
from kmdesk.data.table.saved import checked, require, words
from kmdesk.data.table.table import Kind, Table
from kmdesk.engine.core.spec import KMEANS, KMEDOIDS
from kmdesk.engine.core.steps import Result
from kmdesk.model.project.settings import load_settings, save_settings
from kmdesk.model.project.steps import load_steps, save_steps
from kmdesk.model.project.values import (
    INTEGERS,
    load_array,
    load_number,
    load_whole,
    save_arrays,
    save_number,
)
from kmdesk.model.run import Run
from kmdesk.model.snapshot import Snapshot


def save_runs(runs: Sequence[Run], archive: zipfile.ZipFile) -> list[dict[str, Any]]:
    return [_save(run, archive, f"runs/{position}") for position, run in enumerate(runs)]


def _save(run: Run, archive: zipfile.ZipFile, folder: str) -> dict[str, Any]:
    raw = run.raw
    save_arrays(archive, f"{folder}/labels", [run.for_table(raw.labels)], INTEGERS)
    return {
        "algorithm": run.algorithm,
        "method": raw.method,
        "cost": save_number(raw.cost),
        "iterations": int(raw.n_iter),
        "converged": bool(raw.converged),
        "seconds": run.seconds,
        "numbers": [int(number) for number in run.numbers],
        "names": [run.names.get(cluster, "") for cluster in range(run.k)],
        "settings": save_settings(run.settings),
        "recipe": run.features.recipe.to_json(),
        "notes": run.features.notes,
        **save_steps(raw.steps, archive, folder),
    }


def load_runs(saved: Any, archive: zipfile.ZipFile, snapshot: Snapshot) -> tuple[Run, ...]:
    require(len(checked(saved, list)) <= 2)
    runs: list[Run] = []
    for position, each in enumerate(saved):
        runs.append(_load(each, archive, f"runs/{position}", snapshot, runs))
    return tuple(runs)


def _load(
    saved: dict[str, Any],
    archive: zipfile.ZipFile,
    folder: str,
    snapshot: Snapshot,
    earlier: Sequence[Run],
) -> Run:
    table, algorithm = snapshot.table, saved["algorithm"]
    require(algorithm in (KMEANS, KMEDOIDS))
    settings = load_settings(saved["settings"], table.n_rows)
    recipe = Recipe.from_json(saved["recipe"])
    recipe = recipe if recipe.known else _with_knowledge(recipe, table)
    require(recipe.gower == (settings.distance(algorithm).name == "gower"))
    require(settings.distance(algorithm).p >= 1)
    labels = load_array(archive, f"{folder}/labels", (table.n_rows,), INTEGERS)
    clustered = labels >= 0
    features = _shared(recipe, clustered, earlier) or replace(
        _encoded(recipe, table, clustered), notes=words(saved["notes"])
    )
    steps = load_steps(saved, archive, folder, features, has_medoids=algorithm == KMEDOIDS)
    k = len(steps[-1].centers)
    numbers = tuple(map(load_whole, checked(saved["numbers"], list)))
    names = words(saved["names"])
    require(labels.max() < k == len(names) and sorted(numbers) in ([], list(range(k))))
    result = Result(
        labels=labels[clustered],
        centers=steps[-1].centers,
        medoids=steps[-1].medoids,
        cost=load_number(saved["cost"]),
        n_iter=load_whole(saved["iterations"]),
        converged=checked(saved["converged"], bool),
        method=checked(saved["method"], str),
        steps=steps,
    )
    seconds = load_number(saved["seconds"])
    require(math.isfinite(result.cost) and math.isfinite(seconds))
    named = {cluster: name for cluster, name in enumerate(names) if name}
    made_from = replace(snapshot, settings=settings)
    return Run(made_from, algorithm, features, result, seconds, numbers, named)


def _with_knowledge(recipe: Recipe, table: Table) -> Recipe:
    """Release 0.1.0 saved none, but the table that it is drawn from is in the file."""
    features, known = [], []
    for feature in recipe.features:
        column = table[table.names.index(feature.name)]
        if feature.role == DATE:
            # It read one spelling of dates, and clustered the others as gaps.
            days = dates.days(column.text, feature.day_format)
            known.append(Known.of(column, Kind.DATE, days, feature.day_format))
            features.append(replace(feature, missing=known[-1].strays))
        else:
            known.append(feature.knowledge(column, feature.values(column)))
            features.append(feature)
    return replace(recipe, features=tuple(features), known=tuple(known))


def _shared(recipe: Recipe, clustered: Mask, earlier: Sequence[Run]) -> Features | None:
    """Both algorithms usually ran on one matrix, which is worth holding only once."""
    for run in earlier:
        same_rows = np.array_equal(run.features.rows, np.flatnonzero(clustered))
        if run.features.recipe == recipe and same_rows:
            return run.features
    return None


def _encoded(recipe: Recipe, table: Table, clustered: Mask) -> Features:
    """The rows that were clustered then, whichever today's rule for gaps would keep."""
    columns = [table.names.index(feature.name) for feature in recipe.features]
    values = [each.values(table[at]) for each, at in zip(recipe.features, columns, strict=True)]
    with np.errstate(over="raise"):
        return recipe.encode(columns, values, clustered)
