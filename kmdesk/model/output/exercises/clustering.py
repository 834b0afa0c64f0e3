"""Exercises on clustering."""

from kmdesk.model.output.exercises.kind import Kind

KINDS: dict[str, Kind] = {}
