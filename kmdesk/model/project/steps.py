"""A run's steps in a project file. Steps share their sets of centres, so each is stored once."""

import zipfile
from collections.abc import Sequence
from typing import Any

import numpy as np

from kmdesk.arrays import Floats, Rows
from kmdesk.data.prepare.recipe import LARGEST, Features
from kmdesk.data.table.saved import checked, require
from kmdesk.engine.core.steps import Event, Reason, Step, Swap
from kmdesk.model.project.values import (
    FLOATS,
    INTEGERS,
    load_array,
    load_number,
    load_whole,
    save_arrays,
    save_number,
)
from kmdesk.progress import checkpoint

Position = tuple[Floats, Rows | None]  # centres, and their rows if they are medoids


def save_steps(steps: Sequence[Step], archive: zipfile.ZipFile, folder: str) -> dict[str, Any]:
    positions: list[Position] = []

    def place(centers: Floats, medoids: Rows | None) -> int:
        if not (positions and _same(positions[-1], (centers, medoids))):
            checkpoint()
            positions.append((centers, medoids))
        return len(positions) - 1

    described = [
        {
            "event": step.event.value,
            "iteration": int(step.iteration),
            "before": place(step.before, step.medoids_before),
            "after": place(step.centers, step.medoids),
            "cost": save_number(step.cost),
            "changed": int(step.changed),
            "swap": step.swap and _save_swap(step.swap),
            "rejected": int(step.rejected),
            "reseeded": [int(cluster) for cluster in step.reseeded],
            "reason": step.reason and step.reason.value,
            "sample": int(step.sample),
        }
        for step in steps
    ]
    save_arrays(archive, f"{folder}/centers", [centers for centers, _ in positions], FLOATS)
    if medoids := [rows for _, rows in positions if rows is not None]:
        save_arrays(archive, f"{folder}/medoids", medoids, INTEGERS)
    return {"k": len(steps[-1].centers), "positions": len(positions), "steps": described}


def _same(one: Position, other: Position) -> bool:
    return all(
        a is b or (a is not None and b is not None and np.array_equal(a, b, equal_nan=True))
        for a, b in zip(one, other, strict=True)
    )


def _save_swap(swap: Swap) -> dict[str, Any]:
    return {
        "cluster": int(swap.cluster),
        "candidate": int(swap.candidate),
        "delta": save_number(swap.delta),
    }


def load_steps(
    saved: dict[str, Any],
    archive: zipfile.ZipFile,
    folder: str,
    features: Features,
    has_medoids: bool,
) -> tuple[Step, ...]:
    n, width = features.matrix.shape
    count, k = load_whole(saved["positions"], 1), load_whole(saved["k"], 1, n)
    centers = load_array(archive, f"{folder}/centers", (count, k, width), FLOATS)
    require(not (np.abs(centers) > LARGEST).any())
    require(features.recipe.gower or not np.isnan(centers).any())
    medoids = None
    if has_medoids:
        medoids = load_array(archive, f"{folder}/medoids", (count, k), INTEGERS).astype(np.int64)
        require(medoids.min() >= 0 and medoids.max() < n)

    def step(each: dict[str, Any]) -> Step:
        checkpoint()
        before, after = (load_whole(each[key], 0, count - 1) for key in ("before", "after"))
        event, swap, reason = Event(each["event"]), each["swap"], each["reason"]
        require(swap is not None or event not in (Event.SWAP_TRIED, Event.SWAP_TAKEN))
        require(swap is None or has_medoids)
        require(reason is not None or event is not Event.STOP)
        return Step(
            event=event,
            iteration=load_whole(each["iteration"]),
            before=centers[before],
            centers=centers[after],
            cost=load_number(each["cost"]),
            changed=load_whole(each["changed"]),
            medoids_before=None if medoids is None else medoids[before],
            medoids=None if medoids is None else medoids[after],
            swap=None if swap is None else _load_swap(swap, k, n),
            rejected=load_whole(each["rejected"], 0, 2**63),
            reseeded=tuple(load_whole(c, 0, k - 1) for c in checked(each["reseeded"], list)),
            reason=None if reason is None else Reason(reason),
            sample=load_whole(each["sample"]),
        )

    steps = tuple(map(step, checked(saved["steps"], list)))
    ends = [each.event for each in steps if each.event in (Event.START, Event.STOP)]
    require(ends == [steps[0].event, steps[-1].event] == [Event.START, Event.STOP])
    return steps


def _load_swap(saved: dict[str, Any], k: int, n: int) -> Swap:
    cluster = load_whole(saved["cluster"], 0, k - 1)
    return Swap(cluster, load_whole(saved["candidate"], 0, n - 1), load_number(saved["delta"]))
