"""Writes a table as GeoJSON (RFC 7946): a point a row, with its cells as properties."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
import polars as pl

from kmdesk.arrays import Floats
from kmdesk.data.table.places import Place, find_place
from kmdesk.data.table.table import Column, Kind, Table, unique_names
from kmdesk.data.write.atomic import atomic_write
from kmdesk.errors import refused
from kmdesk.progress import checkpoint

SUFFIX = ".geojson"
_CELLS_AT_ONCE = 1 << 18


def is_geojson(target: object) -> bool:
    return isinstance(target, Path) and target.suffix.lower() == SUFFIX


def place_to_write(table: Table) -> Place:
    if place := find_place(table):
        return place
    raise refused(
        "GeoJSON needs a latitude and a longitude. Declare them in Column settings or with --place."
    )


def write_places(table: Table, path: Path, extra: Mapping[str, pl.Series]) -> None:
    latitudes, longitudes = (table[at].numbers for at in place_to_write(table))
    added = dict(zip(unique_names(extra, taken=table.names), extra.values(), strict=True))
    own = {column.name: _values(column) for column in table.columns}
    write_points(path, latitudes, longitudes, pl.DataFrame(own | added))


def _values(column: Column) -> pl.Series:
    """Numbers as numbers, unless that would lose a word among them or a long one's digits."""
    if column.kind is not Kind.NUMBER or column.strays().any():
        return column.text
    numbers = pl.Series(column.numbers).fill_nan(None)
    if (numbers.abs() > 2**53).any():
        return column.text
    return numbers.cast(pl.Int64) if (numbers == numbers.round()).all() else numbers


def write_points(path: Path, latitudes: Floats, longitudes: Floats, cells: pl.DataFrame) -> None:
    """A row without a place on the globe has a null geometry. Longitude comes first."""
    longitudes = np.where(longitudes > 180, longitudes - 360, longitudes)
    frame = pl.DataFrame({"x": longitudes, "y": latitudes, "properties": cells.to_struct()})
    placed = pl.col("x").is_between(-180, 180) & pl.col("y").is_between(-90, 90)
    point = pl.struct(type=pl.lit("Point"), coordinates=pl.concat_list("x", "y"))
    feature = pl.struct(
        type=pl.lit("Feature"), geometry=pl.when(placed).then(point), properties="properties"
    )
    step = max(1, _CELLS_AT_ONCE // cells.width)
    with atomic_write(path) as stream:
        stream.write(b'{"type":"FeatureCollection","features":[\n')
        for start in range(0, frame.height, step):
            checkpoint(start / frame.height)
            lines = frame.slice(start, step).select(feature.struct.json_encode().str.join(",\n"))
            stream.write((",\n" * bool(start) + lines.item()).encode())
        stream.write(b"\n]}\n")
