"""Tells a project file from others, without loading what reads one."""

import os
from pathlib import Path
from typing import BinaryIO

SUFFIX = ".kmdesk"
MEDIA_TYPE = "application/x-kmdesk"

# As in OpenDocument: the first member, uncompressed, so that it is found at a fixed place.
_MARK, _MARK_AT = b"mimetype" + MEDIA_TYPE.encode(), 30


def is_project(path: str | os.PathLike[str]) -> bool:
    """By its name, or by how it begins."""
    path = Path(path).expanduser()
    if path.suffix.lower() == SUFFIX:
        return True
    try:
        if not path.is_file():  # a look into a pipe would use it up
            return False
        with path.open("rb") as stream:
            return is_marked(stream)
    except OSError:
        return False


def is_marked(stream: BinaryIO) -> bool:
    return stream.read(_MARK_AT + len(_MARK))[_MARK_AT:] == _MARK
