"""The survey of an xlsx sheet."""

import re
import zipfile
from collections.abc import Iterator
from functools import lru_cache
from xml.etree import ElementTree

import polars as pl

from kmdesk.data.read.formats.grid import Merge
from kmdesk.data.read.formats.workbook.span import Span, style_codes
from kmdesk.progress import checkpoint

_FIRST_BLOCK, _BLOCK = 1 << 16, 1 << 20
_SHARED_USE = re.compile(rb"""t=["']s["'][^<]*<(?:\w+:)?v>0*(\d{1,9})<""")
_ROW = re.compile(rb'<row r="(\d{1,9})"')
_CELL = r'<c r="[A-Z]{1,3}[0-9]+"[^>]*>(?:</)?'
_PART = re.compile(rb"<(?:\w+:)?(row|c)(?=[\s/>])([^>]*>(?:\s*</)?)")
_ADDRESS = re.compile(rb"""\sr\s*=\s*["']([A-Za-z]{0,6})(\d{1,10})""")
_STYLE = re.compile(rb"""\ss\s*=\s*["'](\d{1,9})""")
_TEXT = re.compile(rb"""\st\s*=\s*["'][sibe]""")
_HIDDEN = re.compile(rb"""\shidden\s*=\s*["'][1t]""")
_HIDDEN_ROW = re.compile(_ROW.pattern + rb"[^>]*" + _HIDDEN.pattern)
_MERGE = re.compile(rb"""mergeCell\s+ref=["']([A-Z]{1,3})(\d{1,9}):([A-Z]{1,3})(\d{1,9})""")
_EMPTY = (b"/>", b"</")


def xlsx_codes(styles: bytes) -> dict[int, str]:
    root = ElementTree.fromstring(styles or b"<none/>")
    own = {
        int(each.get("numFmtId", 0)): each.get("formatCode", "")
        for each in root.iterfind("{*}numFmts/{*}numFmt")
    }
    return style_codes(
        [int(xf.get("numFmtId", 0)) for xf in root.iterfind("{*}cellXfs/{*}xf")], own
    )


def xlsx_span(
    archive: zipfile.ZipFile, member: zipfile.ZipInfo, long: dict[int, int], codes: dict[int, str]
) -> Span:
    merges: list[Merge] = []
    span, place = Span(xml=member.file_size, merges=merges), (-1, -1)
    for number, block in enumerate(_blocks(archive, member)):
        # The head is looked at closely, as titles and other tables have formats of their own.
        if number and (last := _count_cells(block, span, codes)) is not None:
            place = last, -1
        else:
            place = _visit_cells(block, span, codes, *place)
        if long:
            span.repeated += sum(long.get(int(use), 0) for use in _SHARED_USE.findall(block))
        merges += [
            Merge(int(top) - 1, _column(left), int(bottom) - 1, _column(right))
            for left, top, right, bottom in _MERGE.findall(block)
        ]
    return span


def _count_cells(block: bytes, span: Span, codes: dict[int, str]) -> int | None:
    """The quick way, for rows that follow each other and are written as usual. Gives the last."""
    tags = pl.Series([block.decode(errors="replace")]).str.extract_all(_CELL).item()
    if not len(tags) or len(tags) != sum(map(block.count, (b"<c ", b"<c>", b"<c/"))):
        return None
    rows = _ROW.findall(block)
    if not rows or (height := int(rows[-1]) - int(rows[0]) + 1) != block.count(b"<row"):
        return None
    # Without their row numbers, most of a column's cells are written alike.
    for tag, cells in (
        tags.str.replace('[0-9]+"', '"').alias("tag").value_counts().sort("tag").rows()
    ):
        _, letters, rest = tag.encode().split(b'"', 2)
        if not rest.endswith(_EMPTY):
            span.add(int(rows[0]) - 1, _column(letters), _code(rest, codes), height, cells)
    if b"hidden" in block:
        span.hidden += [range(int(row) - 1, int(row)) for row in _HIDDEN_ROW.findall(block)]
    return int(rows[-1]) - 1


def _visit_cells(
    block: bytes, span: Span, codes: dict[int, str], row: int, column: int
) -> tuple[int, int]:
    for tag, rest in _PART.findall(block):
        address = _ADDRESS.search(rest)
        if tag == b"row":
            row, column = int(address[2]) - 1 if address else row + 1, -1
            if _HIDDEN.search(rest):
                span.hidden.append(range(row, row + 1))
            continue
        column = _column(address[1]) if address else column + 1
        if not rest.endswith(_EMPTY):
            span.add(int(address[2]) - 1 if address else row, column, _code(rest, codes))
    return row, column


def _code(attributes: bytes, codes: dict[int, str]) -> str:
    style = codes and not _TEXT.search(attributes) and _STYLE.search(attributes)
    return codes.get(int(style[1]), "") if style else ""


def _blocks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut after a row, where there is one."""
    rest, size = b"", _FIRST_BLOCK
    with archive.open(member) as content:
        while block := content.read(size):
            checkpoint()
            size = _BLOCK
            whole, end, rest = (rest + block).rpartition(b"row>" if b"row>" in block else b">")
            yield whole + end
    yield rest


@lru_cache(1 << 14)
def _column(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("@")
    return number - 1
