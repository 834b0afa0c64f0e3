"""What a Parquet file's footer says of its size. Polars does not pass this on."""

import io
from typing import Any, BinaryIO, NamedTuple

# Types of Thrift's compact encoding, and field numbers from parquet.thrift.
_TRUE, _FALSE, _BYTE, _I16, _I32, _I64, _DOUBLE, _BINARY, _LIST, _SET, _MAP, _STRUCT = range(1, 13)
_ROW_GROUPS, _COLUMNS, _DESCRIPTION, _VALUES, _UNPACKED = 4, 1, 3, 5, 6
_ENCODINGS, _DELTA_BYTE_ARRAY = 2, 7


class Declared(NamedTuple):
    values: int  # those inside lists included
    unpacked: int  # bytes of the pages
    has_deltas: bool  # texts stored as differences, which grow by an unknown amount as they load


def declared_size(stream: BinaryIO) -> Declared:
    end = stream.seek(-8, io.SEEK_END)
    stream.seek(end - int.from_bytes(stream.read(4), "little"))
    try:
        chunks = [
            column[_DESCRIPTION]
            for group in _read(stream, _STRUCT)[_ROW_GROUPS]
            for column in group[_COLUMNS]
        ]
        return Declared(
            sum(chunk[_VALUES] for chunk in chunks),
            sum(chunk[_UNPACKED] for chunk in chunks),
            any(_DELTA_BYTE_ARRAY in chunk[_ENCODINGS] for chunk in chunks),
        )
    except (LookupError, TypeError, RecursionError, OverflowError) as error:
        raise ValueError("not a Parquet footer") from error
    finally:
        stream.seek(0)


def _read(stream: BinaryIO, kind: int) -> Any:
    """Structures as dictionaries, lists and integers. Anything else is skipped."""
    if kind in (_I16, _I32, _I64):
        number = _unsigned(stream)
        return (number >> 1) ^ -(number & 1)
    if kind == _STRUCT:
        fields, field = {}, 0
        while head := stream.read(1)[0]:
            field = field + (head >> 4) if head >> 4 else _read(stream, _I16)
            if head & 15 not in (_TRUE, _FALSE):
                fields[field] = _read(stream, head & 15)
        return fields
    if kind in (_LIST, _SET):
        head = stream.read(1)[0]
        length = head >> 4 if head >> 4 < 15 else _unsigned(stream)
        return [_read(stream, head & 15) for _ in range(length)]
    if kind == _BINARY:
        return stream.seek(_unsigned(stream), io.SEEK_CUR)
    return stream.read({_TRUE: 1, _FALSE: 1, _BYTE: 1, _DOUBLE: 8}[kind])[0]


def _unsigned(stream: BinaryIO) -> int:
    number = 0
    for shift in range(0, 70, 7):
        byte = stream.read(1)[0]
        number |= (byte & 127) << shift
        if byte < 128:
            break
    return number
