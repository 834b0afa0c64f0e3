"""Numbers in JSON, and arrays as bare little-endian bytes."""

import math
import zipfile
from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from kmdesk.data.table.limits import check_expansion
from kmdesk.data.table.saved import checked, entry, require
from kmdesk.memory import need
from kmdesk.progress import checkpoint

INTEGERS, FLOATS = "<i4", "<f8"
STEP_LABELS = "<u4"  # not compressed: nothing else in a project bounds their size
LARGEST_INTEGER = 2**31 - 1
_BLOCK = 1 << 20

Whole = Annotated[int, Meta(ge=0, le=LARGEST_INTEGER)]


def save_number(value: float) -> float | str:
    """JSON has no spelling for NaN or infinity."""
    return float(value) if math.isfinite(value) else str(float(value))


def load_number(saved: Any) -> float:
    require(type(saved) in (int, float) or saved in ("nan", "inf", "-inf"))
    return float(saved)


def load_whole(saved: Any, low: int = 0, high: int = LARGEST_INTEGER) -> int:
    require(low <= checked(saved, int) <= high)
    return int(saved)


def save_arrays(
    archive: zipfile.ZipFile, name: str, arrays: Sequence[NDArray[Any]], kind: str
) -> None:
    """End to end, in one member. Floats hardly shrink, so only `INTEGERS` are compressed."""
    target = name if kind == INTEGERS else zipfile.ZipInfo(name)
    large = sum(array.size for array in arrays) * np.dtype(kind).itemsize > 1 << 30
    with archive.open(target, "w", force_zip64=large) as stream:
        for array in arrays:
            flat = array.reshape(-1)
            for start in range(0, len(flat), _BLOCK):
                checkpoint()
                stream.write(flat[start : start + _BLOCK].astype(kind).tobytes())


def load_array(
    archive: zipfile.ZipFile, name: str, shape: tuple[int, ...], kind: str
) -> NDArray[Any]:
    info = entry(archive, name)
    require(info.file_size == math.prod(shape) * np.dtype(kind).itemsize)
    if kind != INTEGERS:
        # No array of `INTEGERS` is larger than the table or the centres, which are bounded.
        check_expansion(info.compress_size, info.file_size)
    need(info.file_size)
    flat = np.empty(math.prod(shape), kind)
    with archive.open(info) as stream:
        for start in range(0, len(flat), _BLOCK):
            checkpoint()
            part = flat[start : start + _BLOCK]
            block = stream.read(part.nbytes)
            require(len(block) == part.nbytes)
            part[:] = np.frombuffer(block, kind)
    return flat.reshape(shape)
