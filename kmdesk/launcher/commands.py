"""Add or remove the launcher of the system that this is. Each returns what to tell the user."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import ModuleType

from kmdesk.errors import refused
from kmdesk.launcher import linux, macos, windows
from kmdesk.text import tr


@contextmanager
def _system() -> Iterator[ModuleType]:
    try:
        yield {"win32": windows, "darwin": macos}.get(sys.platform, linux)
    except OSError as error:
        raise refused("The launcher could not be changed: {reason}", reason=error) from error


def add_launcher() -> str:
    with _system() as system:
        return tr("Added the launcher: {places}", places=", ".join(map(str, system.add())))


def remove_launcher() -> str:
    with _system() as system:
        system.remove()
    return tr("Removed the launcher.")
