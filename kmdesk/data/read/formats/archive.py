"""Tables packed with zip, gzip, bzip2 or xz, unpacked within the limits."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import IO, BinaryIO

from kmdesk.data.read.formats.grid import choose_sheet
from kmdesk.data.table.limits import check_bytes, check_expansion
from kmdesk.errors import Refusal, refused
from kmdesk.memory import need
from kmdesk.progress import checkpoint

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
COMPRESSED = (b"\x1f\x8b", b"\xfd7zXZ\0", *(b"BZh%d1AY&SY" % level for level in range(1, 10)))
_WORKBOOK_PARTS = {"xl/workbook.xml", "xl/workbook.bin", "content.xml"}
_TABLES = {".csv", ".tsv", ".tab", ".txt", ".dat", ".data", ".arff", ".parquet"}
_TABLES |= {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".sav", ".zsav", ".dta"}
# Beside other tables these are mostly descriptions.
_LESSER = {".json", ".jsonl", ".ndjson", ".html", ".htm"}
_BLOCK = 1 << 20


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except (
        *(zipfile.BadZipFile, zlib.error, lzma.LZMAError),
        *(OSError, EOFError, RuntimeError, ValueError),
    ) as error:
        raise refused(
            "The file is damaged, cut short or locked with a password. Get a fresh copy."
        ) from error


def is_workbook(stream: BinaryIO) -> bool:
    """Whether a zip file is a workbook. If so it is checked, as calamine unpacks anything."""
    size = stream.seek(0, io.SEEK_END)
    with _refusing_damage(), zipfile.ZipFile(stream) as archive:
        if not _WORKBOOK_PARTS & {name.lower().replace("\\", "/") for name in archive.namelist()}:
            return False
        check_expansion(size, sum(member.file_size for member in archive.infolist()))
        for member in archive.infolist():
            # A member that holds more than it declares fails its checksum here; a sheet, when
            # it is surveyed.
            if member.filename.startswith("xl/worksheets/"):
                continue
            with archive.open(member) as content:
                while content.read(_BLOCK):
                    checkpoint()
    return True


def unzip(stream: BinaryIO, wanted: str | None) -> tuple[BinaryIO, str, tuple[str, ...]]:
    """The wanted or else the largest table in a zip file, its name, and the names of all."""
    size = stream.seek(0, io.SEEK_END)
    with _refusing_damage(), zipfile.ZipFile(stream) as archive:
        sizes = {
            member.filename: member.file_size
            for member in archive.infolist()
            if (path := PurePosixPath(member.filename)).suffix.lower() in _TABLES | _LESSER
            and not path.name.startswith(".")
        }
        sizes = {n: s for n, s in sizes.items() if not n.lower().endswith(tuple(_LESSER))} or sizes
        if not sizes:
            raise refused("The archive holds no table. Open a CSV or xlsx file.")
        names = tuple(sizes)
        name = max(names, key=sizes.__getitem__)
        if wanted is not None and len(names) > 1:
            name = choose_sheet(names, wanted)
        check_expansion(size, sizes[name])
        need(sizes[name])
        with archive.open(name) as content:
            return drain(content, size), name, names


def decompress(stream: BinaryIO) -> BinaryIO:
    first = stream.read(1)
    size = stream.seek(0, io.SEEK_END)
    stream.seek(0)
    with _refusing_damage():
        if first == b"\x1f":
            return drain(gzip.GzipFile(fileobj=stream), size)
        return drain(bz2.BZ2File(stream) if first == b"B" else lzma.LZMAFile(stream), size)


def drain(source: IO[bytes] | io.BufferedIOBase, packed: int | None = None) -> BinaryIO:
    """All of a stream, in memory."""
    content = io.BytesIO()
    while block := source.read(_BLOCK):
        checkpoint()
        # The buffer grows by an eighth at a time.
        need(1.125 * content.tell() + len(block), held=content.tell())
        content.write(block)
        check_bytes(content.tell())
        if packed is not None:
            check_expansion(packed, content.tell())
    content.seek(0)
    return content
