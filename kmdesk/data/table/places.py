"""Which two columns of a table give each row's place on the globe."""

import re
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Kind, Table, bare
from kmdesk.errors import refused

LATITUDE, LONGITUDE = "latitude", "longitude"
# Some data counts longitude eastwards all the way round.
RANGES = {LATITUDE: (-90, 90), LONGITUDE: (-180, 360)}
_NAMES = {
    LATITUDE: re.compile(r"\b(lat|vi ?do)\b|latitude"),
    LONGITUDE: re.compile(r"\b(lon|lng|long|kinh ?do)\b|longitude"),
}
_WORD_BREAKS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z\d])")


class Place(NamedTuple):
    """Positions of columns."""

    latitude: int
    longitude: int


def find_place(table: Table) -> Place | None:
    """Declared columns come first, then ticked ones. Recognised ones must be named alike."""
    latitudes, longitudes = (_candidates(table, part) for part in RANGES)
    pairs = (
        Place(one, other)
        for one, stem in latitudes.items()
        for other, its_stem in longitudes.items()
        if one != other and (stem == its_stem or table[one].place or table[other].place)
    )
    return next(pairs, None)


def _candidates(table: Table, part: str) -> dict[int, str]:
    """The columns that may be this part of a place, each with the rest of its name."""
    (low, high), found = RANGES[part], {}
    for at, column in enumerate(table.columns):
        if column.kind is not Kind.NUMBER or column.place not in ("", part):
            continue
        stem, named = _without(part, column.name)
        if column.place or (
            named and low <= (extent := table.counted(at).extent).low and extent.high <= high
        ):
            found[at] = stem.strip()
    order = sorted(found, key=lambda at: (not table[at].used, not table[at].place))
    return {at: found[at] for at in order}


@lru_cache(maxsize=50_000)  # the window asks of every column after each change
def _without(part: str, name: str) -> tuple[str, int]:
    return _NAMES[part].subn("", bare(_WORD_BREAKS.sub(" ", name)))


def lone_place(table: Table) -> Place | None:
    """The place, if nothing else is clustered on."""
    place = find_place(table) if len(table.used) == 2 else None
    return place if place and sorted(place) == table.used else None


def ticks_for_place(table: Table) -> ChangeColumns | None:
    """What leaves the place alone ticked, if there is one and it is not yet."""
    place = find_place(table)
    if not place or sorted(place) == table.used:
        return None
    return ChangeColumns({at: {"used": at in place} for at in {*table.used, *place}})


def checked_place(table: Table) -> Place:
    place = lone_place(table)
    if place is None:
        raise refused(
            "Distance on the globe needs a latitude and a longitude, and no other column. "
            "Declare them in Column settings or with --place, or choose another distance."
        )
    for at, (low, high) in zip(place, RANGES.values(), strict=True):
        values = table.counted(at).numbers
        if len(rows := np.flatnonzero((values < low) | (values > high))):
            raise refused(
                "Row {row} of {name} is not between {low} and {high} degrees. Correct it, or "
                "see whether latitude and longitude are swapped.",
                row=rows[0] + 1,
                name=table[at].name,
                low=low,
                high=high,
            )
    return place
