"""Columns whose names say that they are places, so that distances along them mean something."""

import re

_ON_MAP = re.compile(
    r"(^|[\W_])(lat|lon|lng|easting|northing|[vk](ĩ|inh)[ _]độ)([\W_]|$)"
    r"|latitude|longitude|^long$",
    re.IGNORECASE,
)


def is_on_map(name: str) -> bool:
    return bool(_ON_MAP.search(name))


def is_coordinate(name: str) -> bool:
    return name.casefold() in ("x", "y", "z") or is_on_map(name)
