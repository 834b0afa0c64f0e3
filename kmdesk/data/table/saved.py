"""Reading what a project's zip archive holds, without trusting any of it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import polars as pl

from kmdesk.data.table.limits import check_expansion
from kmdesk.errors import Refusal

_T = TypeVar("_T")
_DAMAGE = (
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError),
    *(EOFError, OSError, zipfile.BadZipFile, zlib.error),
    *(pl.exceptions.PolarsError, pl.exceptions.PanicException),
)


@contextmanager
def damage_refused(message: str) -> Iterator[None]:
    """Inside, a value of the wrong type or shape becomes this refusal."""
    try:
        yield
    except Refusal:
        raise
    except _DAMAGE as error:
        raise Refusal(message) from error


def entry(archive: zipfile.ZipFile, name: str) -> zipfile.ZipInfo:
    info = archive.getinfo(name)
    # zipfile unpacks other methods without any bound.
    require(info.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED))
    return info


def member(archive: zipfile.ZipFile, name: str) -> bytes:
    info = entry(archive, name)
    check_expansion(info.compress_size, info.file_size)
    with archive.open(info) as stream:
        # Given no size, zipfile would unpack more than the member admits to.
        return stream.read(info.file_size)


def checked(value: Any, kind: type[_T]) -> _T:
    if type(value) is not kind:
        raise TypeError(value)
    if isinstance(value, str):
        # JSON can hold half a surrogate pair, which is not text.
        value.encode()
    return value


def words(saved: Any) -> tuple[str, ...]:
    return tuple(checked(word, str) for word in checked(saved, list))


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent project")
