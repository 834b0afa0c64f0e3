"""The survey of xlsb and xls sheets."""

import struct
from collections.abc import Iterator
from typing import BinaryIO

from kmdesk.data.read.formats.workbook.span import SHORT, Span, style_codes
from kmdesk.progress import checkpoint

# xlsb: record numbers from [MS-XLSB]

_XLSB_ROW, _XLSB_SHARED_CELL, _XLSB_TEXT, _XLSB_SHEET = 0, 7, 19, 156
_XLSB_FORMAT, _XLSB_STYLE, _XLSB_CELL_STYLES = 44, 47, 617
_XLSB_CELLS, _XLSB_NUMBERS = range(2, 12), (2, 5, 9)


def xlsb_span(data: bytes, long: dict[int, int], codes: dict[int, str]) -> Span:
    span, row = Span(), 0
    for kind, body in _xlsb_records(data):
        if kind in _XLSB_CELLS:
            column, style = struct.unpack_from("<IH", body)
            span.add(row, column, codes.get(style, "") if kind in _XLSB_NUMBERS else "")
            if kind == _XLSB_SHARED_CELL:
                span.repeated += long.get(int.from_bytes(body[8:12], "little"), 0)
        elif kind == _XLSB_ROW:
            row = int.from_bytes(body[:4], "little")
            if body[11] & 16:
                span.hidden.append(range(row, row + 1))
    return span


def xlsb_codes(styles: bytes) -> dict[int, str]:
    own, numbers = dict[int, str](), list[int]()
    for kind, body in _xlsb_records(styles):
        if kind == _XLSB_FORMAT:
            own[int.from_bytes(body[:2], "little")] = body[6:].decode("utf-16-le", "replace")
        elif kind == _XLSB_CELL_STYLES:
            numbers = []
        elif kind == _XLSB_STYLE:
            numbers.append(int.from_bytes(body[2:4], "little"))
    return style_codes(numbers, own)


def xlsb_text_lengths(texts: bytes) -> Iterator[int]:
    return (len(body) // 2 for kind, body in _xlsb_records(texts) if kind == _XLSB_TEXT)


def xlsb_sheets(book: bytes) -> Iterator[tuple[str, str]]:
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

_XLS_RUN, _XLS_SHARED_CELL, _XLS_TEXTS, _XLS_LOCK = 0xBD, 0xFD, 0xFC, 0x2F
_XLS_CELLS = {0x06, 0xD6, 0x203, 0x204, 0x205, 0x27E, _XLS_RUN, _XLS_SHARED_CELL}
_XLS_NUMBERS = {0x06, 0x203, 0x27E}
_XLS_MORE, _XLS_ROW, _XLS_FORMAT, _XLS_STYLE, _XLS_SHEET = 0x3C, 0x208, 0x41E, 0xE0, 0x85


def xls_spans(stream: BinaryIO) -> dict[str, Span]:
    import olefile

    with olefile.OleFileIO(stream) as container:
        name = next(filter(container.exists, ("Workbook", "Book")), None)
        data = container.openstream(name).read() if name else b""
    at, texts, long = 0, list[bytes](), dict[int, int]()
    own, numbers, codes = dict[int, str](), list[int](), dict[int, str]()
    span, spans, names = Span(), dict[str, Span](), dict[int, str]()
    while at + 4 <= len(data):
        if at in names:
            checkpoint()
            span = spans[names[at]] = Span()
            codes = style_codes(numbers, own)
        kind, size = struct.unpack_from("<HH", data, at)
        body, at = data[at + 4 : at + 4 + size], at + 4 + size
        if kind == _XLS_TEXTS or (texts and kind == _XLS_MORE):
            texts.append(body)
        elif texts:
            long, texts = _xls_long_texts(texts), []
        if kind == _XLS_RUN:
            row, first = struct.unpack_from("<HH", body)
            for column, (style,) in enumerate(struct.iter_unpack("<H4x", body[4:-2]), first):
                span.add(row, column, codes.get(style, ""))
        elif kind in _XLS_CELLS:
            row, column, style = struct.unpack_from("<HHH", body)
            span.add(row, column, codes.get(style, "") if kind in _XLS_NUMBERS else "")
            if long and kind == _XLS_SHARED_CELL:
                span.repeated += long.get(int.from_bytes(body[-4:], "little"), 0)
        elif kind == _XLS_ROW and body[12] & 32:
            row = int.from_bytes(body[:2], "little")
            span.hidden.append(range(row, row + 1))
        elif kind == _XLS_STYLE:
            numbers.append(int.from_bytes(body[2:4], "little"))
        elif kind == _XLS_FORMAT:
            own[int.from_bytes(body[:2], "little")] = _xls_text(body[4:])
        elif kind == _XLS_SHEET:
            names[int.from_bytes(body[:4], "little")] = _xls_text(body[7:]) or str(at)
        elif kind == _XLS_LOCK:
            break
    return spans


def _xls_text(flagged: bytes) -> str:
    """Empty for the texts of Excel 95, which have no flag for their letters' width."""
    encoding = {b"\0": "latin-1", b"\1": "utf-16-le"}.get(flagged[:1])
    return flagged[1:].decode(encoding, "replace") if encoding else ""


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
        if letters > SHORT:
            long[number] = letters
        while letters > (here := (len(body) - at) >> (flags & 1)):
            if not (body := next(later, b"")):
                return long
            letters, flags, at = letters - here, body[0], 1
        at += (letters << (flags & 1)) + extras
        number += 1
