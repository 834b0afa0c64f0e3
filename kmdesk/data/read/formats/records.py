"""Splits delimited text into cells. Polars does that, once quotes and line ends are regular.

A cell is quoted only if its quotes open and close it. Any other quote is an ordinary character,
so an inch mark or an unclosed quote never swallows the lines after it.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kmdesk.arrays import Rows
from kmdesk.data.table.formula_guard import unescape
from kmdesk.data.table.limits import check_line, check_size, check_table, table_bytes
from kmdesk.data.table.table import stack
from kmdesk.data.table.threads import stream_map

SPACES = " "
_QUOTE, _LF, _CR, _TAB, _SPACE = b'"\n\r\t '
_LONGEST_QUOTED = 1 << 20
# A frame costs as much for each of its columns as for about this many bytes.
_BYTES_A_COLUMN = 1 << 14

_SMALL_PIECE = 4096

_Bytes = NDArray[np.uint8]


def read_records(blocks: Iterable[bytes], separator: str, expected: int = 0) -> list[pl.Series]:
    """One series for each column of the widest line. A blank line is a row of nulls.

    Memory can run short midway, and the refusal then counts all the `expected` cells.
    """
    mark = "\t" if separator == SPACES else separator
    frames: list[pl.DataFrame] = []
    width, rows, loaded = 0, 0, 0

    def batches() -> Iterator[tuple[bytes, int]]:
        nonlocal width
        waiting: list[bytes] = []
        for data in _regular_blocks(blocks, separator):
            width = width or _widest(data, mark)
            waiting.append(data)
            if sum(map(len, waiting)) >= width * _BYTES_A_COLUMN:
                yield b"".join(waiting), width
                waiting.clear()
        if waiting:
            yield b"".join(waiting), width

    for frame in stream_map(lambda batch: _parse(*batch, mark), batches()):
        frames.append(frame)
        width, rows = max(width, frame.width), rows + frame.height
        # Lines before a wider one are filled out only when the frames are stacked.
        loaded += frame.height * frame.width
        to_come = table_bytes(max(0, expected // width - rows), width)
        check_table(rows, width, to_come, loaded)
    return stack(frames) if frames else []


def split_lines(text: str, separator: str) -> list[list[str]]:
    """The cells of each line of a short text, keeping count of the empty ones at its end."""
    mark = "\t" if separator == SPACES else re.escape(separator)
    cell = re.compile(rf'(?:"((?:[^"]|"")*+)"|([^{mark}\r\n]*))({mark}|\r*\n)')
    lines: list[list[str]] = [[]]
    regular = b"".join(_regular_blocks([text.encode()], separator)).decode()
    for quoted, plain, end in cell.findall(regular):
        lines[-1].append(f'"{quoted}"' if quoted else plain)
        if end.endswith("\n"):
            lines.append([])
    return lines[:-1]


def _parse(data: bytes, width: int, separator: str) -> pl.DataFrame:
    # A blank line keeps polars from taking the first bytes for a signature or byte-order mark.
    guard = b"\n" if data[0] in b"\x1fx(\xef" else b""
    data = guard + data
    has_quotes = _QUOTE in data

    def attempt(width: int) -> pl.DataFrame:
        check_size(0, width)
        lines = int(np.count_nonzero(np.frombuffer(data, np.uint8) == _LF))
        if has_quotes and lines * width > len(data):
            lines = len(_unquoted(_places(data, _LF), _places(data, _QUOTE)))
        check_table(lines, width, extra=2 * len(data))
        return pl.read_csv(
            data,
            has_header=False,
            separator=separator,
            schema={str(index): pl.String for index in range(width)},
            missing_columns="insert",
            quote_char='"' if has_quotes else None,
            null_values="" if has_quotes else None,
        ).slice(len(guard))

    try:
        frame = attempt(width)
    except (pl.exceptions.ComputeError, pl.exceptions.SchemaError):
        # A line is wider than any before it.
        frame = attempt(_widest(data, separator))
    if b"'" in data and re.search(rb"'[=+\-@\t\r]", data):
        frame = pl.DataFrame([unescape(column).alias(column.name) for column in frame])
    return frame.rechunk() if frame.n_chunks() * _SMALL_PIECE > frame.height else frame


def _widest(data: bytes, separator: str) -> int:
    codes = np.frombuffer(data, np.uint8)
    quotes = np.flatnonzero(codes == _QUOTE)
    marks = _unquoted(np.flatnonzero(codes == ord(separator)), quotes)
    ends = _unquoted(np.flatnonzero(codes == _LF), quotes)
    return int(np.diff(np.searchsorted(marks, ends), prepend=0).max()) + 1


def _unquoted(places: Rows, quotes: Rows) -> Rows:
    return places[np.searchsorted(quotes, places) % 2 == 0] if len(quotes) else places


def _regular_blocks(blocks: Iterable[bytes], separator: str) -> Iterator[bytes]:
    """Blocks of whole records, properly quoted and each ending in a line feed."""
    marks = b" \t" if separator == SPACES else separator.encode()
    carried = b""
    for text in chain(filter(None, blocks), [b""]):
        data = carried + text
        if not text and data and not data.endswith(b"\n"):
            data += b"\n"
        quotes = _places(data, _QUOTE)
        if len(quotes) and not _is_well_quoted(data, quotes, marks, more=bool(text)):
            data = _requote(data, marks, more=bool(text))
            quotes = _places(data, _QUOTE)
        data = _end_lines(data, quotes)
        end = data.rfind(b"\n")
        while end >= 0 and (inside := int(np.searchsorted(quotes, end))) % 2:
            end = data.rfind(b"\n", 0, quotes[inside - 1])
        data, carried = data[: end + 1], data[end + 1 :]
        check_line(len(carried))
        if data:
            yield _spaces_to_tabs(data) if separator == SPACES else data


def _places(data: bytes, code: int) -> Rows:
    if code not in data:
        return np.empty(0, dtype=np.int64)
    return np.flatnonzero(np.frombuffer(data, np.uint8) == code)


def _is_well_quoted(data: bytes, quotes: Rows, marks: bytes, more: bool) -> bool:
    if len(quotes) % 2 and not (more and len(data) - quotes[-1] < _LONGEST_QUOTED):
        return False
    codes = np.frombuffer(b"\n" + data + b"\n", np.uint8)
    is_edge = np.zeros(256, dtype=np.bool_)
    is_edge[[_QUOTE, _LF, _CR, *marks]] = True
    return bool(is_edge[codes[quotes[::2]]].all() and is_edge[codes[quotes[1::2] + 2]].all())


def _requote(data: bytes, marks: bytes, more: bool) -> bytes:
    """Rewrite each cell that has a quote in it in the regular way."""
    edge = re.escape(marks) + rb"\r\n"
    padding = b"" if b" " in marks else b" *+"
    close = b'"' + padding + b"(?![^" + edge + b"])"
    forms = [
        padding + rb'"(?P<regular>(?:[^"]++|"")*+)' + close,
        padding + rb'"(?P<backslashed>(?:[^"\\\r\n]++|\\.)*+)' + close,
        rb'(?P<open>"(?:[^"]++|"")*+\Z)' if more else b"(?P<open>(?!))",
        b'(?P<literal>[^"' + edge + b']*+"[^' + edge + b"]*+)",
    ]

    def regular(match: re.Match[bytes]) -> bytes:
        if match["regular"] is not None:
            return b'"' + match["regular"] + b'"'
        if match["open"] is not None:
            too_long = len(match["open"]) >= _LONGEST_QUOTED
            return _requote(match["open"], marks, more=False) if too_long else match["open"]
        cell = match["literal"] or match["backslashed"].replace(b'\\"', b'"')
        return b'"' + cell.replace(b'"', b'""') + b'"'

    return re.sub(b"(?<![^" + edge + b"])(?:" + b"|".join(forms) + b")", regular, data)


def _end_lines(data: bytes, quotes: Rows) -> bytes:
    """Turn a carriage return that ends a line by itself into a line feed."""
    returns = _places(data, _CR)
    codes = np.frombuffer(data, np.uint8)
    lone = _unquoted(returns[codes[np.minimum(returns + 1, len(data) - 1)] != _LF], quotes)
    if not len(lone):
        return data
    codes = codes.copy()
    codes[lone] = _LF
    return codes.tobytes()


def _spaces_to_tabs(data: bytes) -> bytes:
    """One tab for each run of spaces between cells, and nothing for those at a line's ends."""
    codes: _Bytes = np.frombuffer(data, np.uint8)
    blank = (codes == _SPACE) | (codes == _TAB)
    if _QUOTE in data:
        blank &= ~np.logical_xor.accumulate(codes == _QUOTE)
    keep = np.append(~(blank[:-1] & (blank | (codes == _LF) | (codes == _CR))[1:]), True)
    codes, blank = codes[keep], blank[keep]
    codes[blank] = _TAB
    return bytes(codes[~(blank & np.append(True, codes[:-1] == _LF))].data)
