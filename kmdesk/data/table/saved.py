"""The members of a project's zip archive, which are read without trusting any of them."""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import is_dataclass
from typing import Any, TypeVar

import msgspec
import polars as pl

from kmdesk.data.table.limits import check_expansion
from kmdesk.errors import Refusal

_T = TypeVar("_T")
_DAMAGE = (
    *(LookupError, TypeError, ValueError, AttributeError, ArithmeticError, RuntimeError),
    *(EOFError, OSError, zipfile.BadZipFile, zlib.error, msgspec.MsgspecError),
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


def load_json(archive: zipfile.ZipFile, name: str) -> dict[str, Any]:
    """Its numbers are finite, and its texts hold no half of a surrogate pair."""
    return msgspec.json.decode(member(archive, name), type=dict[str, Any])


def save_json(archive: zipfile.ZipFile, name: str, value: object) -> None:
    """`value` may hold dataclasses and NumPy's scalars."""
    plain = msgspec.to_builtins(value, enc_hook=lambda scalar: scalar.item())
    # msgspec would write NaN as null, and the project would not open again.
    archive.writestr(name, json.dumps(plain, allow_nan=False))


def checked(saved: Any, kind: type[_T], keys: Mapping[type, str] | None = None) -> _T:
    """A value of that type, such as a dataclass, whose fields take their defaults if absent.

    `keys` names the fields that every release has written: to lack one of those is damage.
    """
    value = msgspec.convert(saved, kind)
    _require_keys(saved, value, keys or {})
    return value


def _require_keys(saved: Any, value: object, keys: Mapping[type, str]) -> None:
    if is_dataclass(value):
        require(saved.keys() >= set(keys.get(type(value), "").split()))
        for name in saved.keys() & value.__dataclass_fields__:
            _require_keys(saved[name], getattr(value, name), keys)
    elif isinstance(value, tuple) and value and is_dataclass(value[0]):
        for each, record in zip(saved, value, strict=True):
            _require_keys(each, record, keys)


def require(condition: object) -> None:
    if not condition:
        raise ValueError("inconsistent project")
