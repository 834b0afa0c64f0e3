"""Places on a round Earth, as latitude and longitude in degrees or as vectors from its centre."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.errors import refused

RADIUS = 6371.0088  # km: the mean radius of the WGS 84 ellipsoid


def to_vectors(places: Floats) -> Floats:
    """(n, 3), in km. A place has one vector, however its longitude is written."""
    latitude, longitude = np.radians(places[:, 0]), np.radians(east_of(-180, places[:, 1]))
    across = np.where(np.abs(places[:, 0]) == 90, 0, np.cos(latitude))
    parts = across * np.cos(longitude), across * np.sin(longitude), np.sin(latitude)
    return np.asarray(RADIUS * np.column_stack(parts))


def to_places(vectors: Floats) -> Floats:
    """(n, 2): where vectors of any length point."""
    x, y, z = vectors.T
    return np.column_stack(
        [np.degrees(np.arctan2(*sides)) for sides in ((z, np.hypot(x, y)), (y, x))]
    )


def east_of(west: float, longitudes: Floats) -> Floats:
    """The same longitudes, written within the turn that begins at `west`."""
    return np.asarray(longitudes - 360 * np.floor((longitudes - west) / 360))


def west_edge(longitudes: Floats) -> float:
    """Where a map begins: at the date line, unless the rows lie much closer together otherwise."""
    degrees = np.flatnonzero(np.bincount(np.floor(east_of(-180, longitudes) + 180).astype(int)))
    gaps = np.diff(degrees, append=degrees[0] + 360)
    widest = int(gaps.argmax())
    if gaps[widest] < max(gaps[-1] + 1, 60):
        return -180
    return float(degrees[widest] + (gaps[widest] + 1) / 2 - 180)


def check_places(X: Floats) -> None:
    if X.shape[1] != 2 or (np.abs(X[:, 0]) > 90).any() or (np.abs(X[:, 1]) > 360).any():
        raise refused(
            "This distance takes two columns, in degrees: latitude (-90 to 90), then longitude."
        )
