"""How far a workbook's sheets reach and how much text they repeat, found without loading them.

calamine lays out every cell between a sheet's corners and copies a shared text for each use, so a
few kilobytes could ask it for all the memory there is.
"""

import re
import struct
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import BinaryIO
from xml.etree import ElementTree

from kmdesk.memory import need
from kmdesk.progress import checkpoint

_BLOCK = 1 << 20
# A shared text no longer than this takes about the room that its use does.
_SHORT = 200


@dataclass
class Span:
    """Rows and columns count from 0, and only cells with a value count."""

    top: int = 1 << 62
    left: int = 1 << 62
    bottom: int = -1
    right: int = -1
    cells: int = 0
    repeated: int = 0  # bytes that shared texts and repeated cells add
    xml: int = 0  # bytes of the sheet as it is written

    def add(self, row: int, column: int, rows: int = 1, columns: int = 1) -> None:
        self.cells += rows * columns
        if row < self.top:
            self.top = row
        if column < self.left:
            self.left = column
        if row + rows > self.bottom:
            self.bottom = row + rows - 1
        if column + columns > self.right:
            self.right = column + columns - 1

    @property
    def width(self) -> int:
        return max(0, self.right - self.left + 1)

    @property
    def area(self) -> int:
        return max(0, self.bottom - self.top + 1) * self.width


class Survey:
    """A workbook's spans. xls and ods are loaded whole on opening, the others sheet by sheet."""

    def __init__(self, stream: BinaryIO) -> None:
        self.at_opening: list[Span] = []
        self.shared = 0  # bytes of texts, which are loaded on opening
        self._members: dict[str, zipfile.ZipInfo] = {}
        stream.seek(0)
        if stream.read(2) != b"PK":
            self.at_opening = list(_xls_spans(stream))
            return
        self._archive = zipfile.ZipFile(stream)
        self._members = {_plain(m.filename): m for m in self._archive.infolist()}
        self.shared = sum(m.file_size for n, m in self._members.items() if "sharedstrings" in n)
        if "content.xml" in self._members:
            self.at_opening = list(_ods_spans(self._read("content.xml")))

    def sheet(self, name: str) -> Span | None:
        """None if it was loaded on opening."""
        if (part := self._parts.get(name)) not in self._members:
            return None
        if part.endswith(".bin"):
            return _xlsb_span(self._read(part), self._long_texts)
        return _xlsx_span(self._archive, self._members[part], self._long_texts)

    def _read(self, name: str) -> bytes:
        if name not in self._members:
            return b""
        need(2 * self._members[name].file_size)
        return self._archive.read(self._members[name])

    @cached_property
    def _parts(self) -> dict[str, str]:
        """The member that holds each sheet."""
        if book := self._read("xl/workbook.xml"):
            links = self._read("xl/_rels/workbook.xml.rels")
            keys = {
                sheet.attrib["name"]: value
                for sheet in ElementTree.fromstring(book).iterfind("{*}sheets/{*}sheet")
                for key, value in sheet.attrib.items()
                if key.endswith("}id")
            }
        elif book := self._read("xl/workbook.bin"):
            links = self._read("xl/_rels/workbook.bin.rels")
            keys = dict(_xlsb_sheets(book))
        else:
            return {}
        targets = {
            link.get("Id"): "xl/" + _plain(link.get("Target", "")).lstrip("/").removeprefix("xl/")
            for link in ElementTree.fromstring(links)
        }
        return {name: targets.get(key, "") for name, key in keys.items()}

    @cached_property
    def _long_texts(self) -> dict[int, int]:
        """The length of each long shared text, by its number."""
        if xml := self._read("xl/sharedstrings.xml"):
            lengths = (len(text) for text in _SHARED_END.split(xml))
        else:
            records = _xlsb_records(self._read("xl/sharedstrings.bin"))
            lengths = (len(body) // 2 for kind, body in records if kind == _XLSB_TEXT)
        return {index: length for index, length in enumerate(lengths) if length > _SHORT}


def _plain(name: str) -> str:
    return name.lower().replace("\\", "/")


# xlsx

_SHARED_USE = re.compile(rb"""t=["']s["'][^<]*<(?:\w+:)?v>0*(\d{1,9})<""")
_SHARED_END = re.compile(rb"</(?:\w+:)?si>|<(?:\w+:)?si/>")
_ROW = re.compile(rb'<row r="(\d{1,9})"')
_COLUMN = re.compile(rb'<c r="([A-Z]{1,3})')
_PART = re.compile(rb"<(?:\w+:)?(row|c)(?=[\s/>])([^>]*)>(\s*</)?")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,6})(\d{1,10})""")


def _xlsx_span(archive: zipfile.ZipFile, member: zipfile.ZipInfo, long: dict[int, int]) -> Span:
    """A quick look serves a sheet that is well filled and written in the usual way."""
    span, letters, is_usual = Span(0, 0), set(), True
    for block in _blocks(archive, member):
        found, rows = _COLUMN.findall(block), _ROW.findall(block)
        is_usual &= len(found) == block.count(b"<c ") and len(rows) == block.count(b"<row")
        letters.update(found)
        span.cells += len(found)
        span.bottom = max([span.bottom, *(int(row) - 1 for row in rows)])
        if long:
            span.repeated += sum(long.get(int(use), 0) for use in _SHARED_USE.findall(block))
    span.right = max(map(_column_number, letters), default=-1)
    # Cells that have a format but no value take under 25 bytes, and are not loaded.
    if not (is_usual and 0 < span.area <= min(2 * span.cells, member.file_size // 25)):
        span = _xlsx_cells(_blocks(archive, member), Span(repeated=span.repeated))
    span.xml = member.file_size
    return span


def _xlsx_cells(blocks: Iterator[bytes], span: Span) -> Span:
    row = column = -1
    for block in blocks:
        for tag, attributes, is_closed in _PART.findall(block):
            address = _ADDRESS.search(attributes)
            if tag == b"row":
                row, column = int(address[2]) - 1 if address else row + 1, -1
                continue
            column = _column_number(address[1].upper()) if address else column + 1
            if not (is_closed or attributes.endswith(b"/")):
                span.add(int(address[2]) - 1 if address else row, column)
    return span


def _blocks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut after a row, where there is one."""
    rest = b""
    with archive.open(member) as content:
        while block := content.read(_BLOCK):
            checkpoint()
            whole, end, rest = (rest + block).rpartition(b"row>" if b"row>" in block else b">")
            yield whole + end
    yield rest


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters:
        number = 26 * number + letter - ord("@")
    return number - 1


# xlsb: record numbers from [MS-XLSB]

_XLSB_ROW, _XLSB_SHARED_CELL, _XLSB_TEXT, _XLSB_SIZE, _XLSB_SHEET = 0, 7, 19, 148, 156
_XLSB_CELLS = range(2, 12)


def _xlsb_span(data: bytes, long: dict[int, int]) -> Span:
    span, row = Span(), 0
    for kind, body in _xlsb_records(data):
        if kind in _XLSB_CELLS:
            span.add(row, int.from_bytes(body[:4], "little"))
            if kind == _XLSB_SHARED_CELL:
                span.repeated += long.get(int.from_bytes(body[8:12], "little"), 0)
        elif kind == _XLSB_ROW:
            row = int.from_bytes(body[:4], "little")
        elif kind == _XLSB_SIZE and not long:
            top, bottom, left, right = struct.unpack_from("<4I", body)
            declared = Span(top, left, bottom, right)
            # A cell with a value takes 14 bytes or more, so this sheet is well filled.
            if len(data) // 30 <= declared.area <= len(data) // 14 and len(data) > _BLOCK:
                declared.cells = declared.area
                return declared
    return span


def _xlsb_sheets(book: bytes) -> Iterator[tuple[str, str]]:
    """Each sheet's name, and the key of its link."""
    for kind, body in _xlsb_records(book):
        if kind == _XLSB_SHEET:
            end = 12 + 2 * int.from_bytes(body[8:12], "little")
            name, key = body[end + 4 :], body[12:end]
            yield name.decode("utf-16-le", "replace"), key.decode("utf-16-le", "replace")


def _xlsb_records(data: bytes) -> Iterator[tuple[int, bytes]]:
    at = 0
    while at + 1 < len(data):
        kind, at = _seven_bits(data, at)
        size, at = _seven_bits(data, at)
        if kind == _XLSB_ROW:
            checkpoint()
        yield kind, data[at : at + size]
        at += size


def _seven_bits(data: bytes, at: int) -> tuple[int, int]:
    number = shift = 0
    while data[at] > 127 and shift < 21:
        number, shift, at = number | (data[at] & 127) << shift, shift + 7, at + 1
    return number | data[at] << shift, at + 1


# xls: record numbers from [MS-XLS]

_XLS_END, _XLS_RUN, _XLS_SHARED_CELL, _XLS_TEXTS, _XLS_LOCK = 0x0A, 0xBD, 0xFD, 0xFC, 0x2F
_XLS_CELLS = {0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, _XLS_RUN, _XLS_SHARED_CELL}
_XLS_MORE = 0x3C


def _xls_spans(stream: BinaryIO) -> Iterator[Span]:
    import olefile

    with olefile.OleFileIO(stream) as container:
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        data = container.openstream(name).read() if name else b""
    span, at, texts, long = Span(), 0, list[bytes](), dict[int, int]()
    while at + 4 <= len(data):
        kind, size = struct.unpack_from("<HH", data, at)
        at += 4 + size
        if kind == _XLS_TEXTS or (texts and kind == _XLS_MORE):
            texts.append(data[at - size : at])
        elif texts:
            long, texts = _xls_long_texts(texts), []
        if kind in _XLS_CELLS:
            row, column = struct.unpack_from("<HH", data, at - size)
            span.add(row, column, 1, size // 6 - 1 if kind == _XLS_RUN else 1)
            if long and kind == _XLS_SHARED_CELL:
                span.repeated += long.get(int.from_bytes(data[at - 4 : at], "little"), 0)
        elif kind == _XLS_END:
            checkpoint()
            yield span
            span = Span()
        elif kind == _XLS_LOCK:
            return


def _xls_long_texts(records: list[bytes]) -> dict[int, int]:
    """A text can run on into the next record, which then says anew how wide its letters are."""
    long, number, later = dict[int, int](), 0, iter(records)
    body, at = next(later), 8
    while True:
        while at >= len(body):
            at -= len(body)
            if not (body := next(later, b"")):
                return long
        letters, flags = struct.unpack("<HB", body[at : at + 3].ljust(3, b"\0"))
        at, extras = at + 3, 0
        for flag, size, unit in ((8, 2, 4), (4, 4, 1)):  # formats, and phonetic hints
            if flags & flag:
                extras += unit * int.from_bytes(body[at : at + size], "little")
                at += size
        if letters > _SHORT:
            long[number] = letters
        while letters > (here := (len(body) - at) >> (flags & 1)):
            if not (body := next(later, b"")):
                return long
            letters, flags, at = letters - here, body[0], 1
        at += (letters << (flags & 1)) + extras
        number += 1


# ods

_ODS_PART = re.compile(
    rb"<table:(?:table-row\b(?P<row>[^>]*)|(?:covered-)?table-cell\b(?P<cell>[^>]*)|table[\s>])"
    rb"|<text:s\s[^>]*text:c\s*=\s*.(?P<spaces>\d+)"
)
_REPEAT = re.compile(rb"number-(?:rows|columns)-repeated\s*=\s*.\+?(\d+)")


def _ods_spans(content: bytes) -> Iterator[Span]:
    span, row, rows, column, copies, start = Span(), 0, 0, 0, 0, 0
    for part in _ODS_PART.finditer(content):
        if copies > 1:
            span.repeated += (copies - 1) * (part.start() - start)
        start = part.start()
        if (cell := part["cell"]) is not None:
            columns = _repeats(cell)
            # Empty cells are repeated to the sheet's edge in ordinary files, and cost nothing.
            if copies := rows * columns if b"value" in cell else 0:
                span.add(row, column, rows, columns)
            column += columns
        elif part["row"] is not None:
            checkpoint()
            row, rows, column, copies = row + rows, _repeats(part["row"]), 0, 0
        elif part["spaces"]:
            span.repeated += max(1, copies) * int(part["spaces"][:18])
        else:
            yield span
            span, row, rows, copies = Span(), 0, 0, 0
    span.repeated += max(0, copies - 1) * min(len(content) - start, 1 << 15)
    yield span


def _repeats(attributes: bytes) -> int:
    found = _REPEAT.search(attributes) if b"repeated" in attributes else None
    return int(found[1][:18]) if found else 1
