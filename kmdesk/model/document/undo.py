"""The steps of undo, and what an edit does to the settings."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from kmdesk.data.prepare.features import suggest_scale
from kmdesk.data.table.edits import Edit
from kmdesk.data.table.table import Table
from kmdesk.model.editing.arrangement import Arrangement
from kmdesk.model.settings import Settings


@dataclass
class Entry:
    """The way to a neighbouring state: edits to apply in order, and what they restore."""

    label: str
    edits: list[Edit]
    revision: int
    settings: dict[str, Any]  # only those that the edit changed
    gesture: object = None
    arrangement: Arrangement | None = None  # if that is all there is to restore


def ticks(table: Table) -> list[object]:
    return [(c.name, c.treatment) for c in table.columns if c.used]


def settings_after(
    settings: Settings, edit: Edit, old: Table, new: Table, pasted: bool
) -> Settings:
    ticked = ticks(new) != ticks(old)
    if pasted or ticked:
        settings = replace(settings, auto_scale=suggest_scale(new))
    if ticked:
        settings = replace(settings, start_centers=())
    if settings.start_rows and edit.moves_rows:
        rows = edit.follow(np.array(settings.start_rows)).tolist()
        settings = replace(settings, start_rows=tuple(rows) if len(rows) == settings.given else ())
    return settings


def differences(old: Settings, new: Settings) -> dict[str, Any]:
    """The old values of the settings that differ."""
    return {name: value for name, value in vars(old).items() if value != getattr(new, name)}
