"""Weka's ARFF, dense or sparse. Nominal attributes keep their declared order."""

import re
from collections.abc import Iterator
from itertools import chain

import polars as pl

from kmdesk.data.read.formats.decoding import Estimate
from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.formats.records import read_records
from kmdesk.data.table.limits import check_line, check_table
from kmdesk.data.table.table import Dialect, Kind, as_text, stack
from kmdesk.errors import refused
from kmdesk.progress import checkpoint

SIGNATURE = re.compile(rb"(?:\s*+%[^\r\n]*+)*+\s*+@(relation|attribute)\s", re.I)
_TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[{}]|[^\s,{}%]+|(?<=,)\s*(?=,)""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_LINE_END = re.compile(r"\r\n?|\n")
_KINDS = {"numeric": Kind.NUMBER, "real": Kind.NUMBER, "integer": Kind.NUMBER, "date": Kind.DATE}


def read_arff(blocks: Iterator[str], estimate: Estimate) -> RawGrid:
    head = ""
    while not (start := re.search(r"(?im)(?:^|\r)[ \t]*@data\b[^\r\n]*", head)):
        check_line(len(head))
        if not (block := next(blocks, "")):
            raise refused("The ARFF file has no @data line.")
        head += block
    grid = RawGrid([], Dialect(format="arff"))
    grid.names = []
    lines = _LINE_END.split(head[: start.start()])
    for number, line in enumerate(lines, 1):
        tokens = _tokens(line)
        if tokens and tokens[0].lower() == "@attribute":
            _declare(grid, grid.names, tokens, number)
    width = len(grid.names)
    if not width:
        raise refused("The ARFF file declares no attributes.")
    check_table(max(0, estimate(_count_rows) - 1), width)
    # What a sparse row leaves out is zero, or the first declared value.
    zeros = [(grid.levels.get(index) or ("0",))[0] for index in range(width)]
    frames = [pl.Schema({str(index): pl.String for index in range(width)}).to_frame()]
    first_line, rows = len(lines), 0
    for block in chain([head[start.end() :]], blocks):
        frames.append(_plain_rows(block, width) if _is_plain(block) else pl.DataFrame())
        if not frames[-1].width:
            frames[-1:] = _rows(block, zeros, first_line, rows)
        first_line += block.count("\n")
        rows = sum(frame.height for frame in frames)
        check_table(rows, width, loaded=rows * width)
    grid.columns = stack(frames)
    return grid


def _count_rows(data: bytes) -> int:
    return len(re.findall(rb"[\r\n][ \t]*[^\s%@]", data))


def _declare(grid: RawGrid, names: list[str], tokens: list[str], line: int) -> None:
    if len(tokens) < 3 or tokens[2].lower() == "relational":
        raise refused(
            "Line {line}: an attribute must be numeric, nominal, string or date.", line=line
        )
    index = len(names)
    names.append(_unquote(tokens[1]))
    if tokens[2] == "{":
        levels = (_unquote(token).strip() for token in tokens[3:] if token != "}")
        grid.kinds[index] = Kind.CATEGORY
        grid.levels[index] = tuple(dict.fromkeys(filter(None, levels)))
    elif kind := _KINDS.get(tokens[2].lower()):
        grid.kinds[index] = kind
        grid.native.add(index)


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _unquote(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token.strip()
    return re.sub(r"\\(.)", lambda match: _ESCAPES.get(match[1], match[1]), token[1:-1])


def _is_plain(block: str) -> bool:
    return not any(mark in block for mark in "'\"{% \t")


def _plain_rows(block: str, width: int) -> pl.DataFrame:
    """Rows that are ordinary CSV; an empty frame if one has too few or too many values."""
    columns = read_records([block.encode()], ",")
    if len(columns) != width or columns[0].null_count() != columns[-1].null_count():
        return pl.DataFrame()
    return pl.DataFrame(columns).filter(pl.any_horizontal(pl.all().is_not_null()))


def _rows(block: str, zeros: list[str], first_line: int, before: int) -> Iterator[pl.DataFrame]:
    lines = _LINE_END.split(block)
    added = sum(line.lstrip()[:1] not in "%" for line in lines)
    check_table(before + added, len(zeros), loaded=before * len(zeros))
    step = max(256, (1 << 17) // len(zeros))
    for start in range(0, len(lines), step):
        checkpoint()
        rows = [
            _values(tokens, zeros, number)
            for number, line in enumerate(lines[start : start + step], first_line + start)
            if (tokens := _tokens(line))
        ]
        columns = zip(*rows, strict=True)
        yield pl.DataFrame({str(index): as_text(cells) for index, cells in enumerate(columns)})


def _values(tokens: list[str], zeros: list[str], line: int) -> list[str]:
    # A row may end in a weight, "{2}".
    if len(tokens) > 3 and tokens[-3] == "{" and tokens[-1] == "}":
        tokens = tokens[:-3]
    if tokens[0] == "{" and tokens[-1] == "}" and len(tokens) % 2 == 0:
        values = list(zeros)
        for place, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            if not (place.isdecimal() and len(place) < 9 and int(place) < len(zeros)):
                raise refused("Line {line} gives a value to no attribute.", line=line)
            values[int(place)] = _unquote(value)
        return values
    if len(tokens) != len(zeros):
        raise refused(
            "Line {line} has {found} values, but there are {n} attributes.",
            line=line,
            found=len(tokens),
            n=len(zeros),
        )
    return [_unquote(token) for token in tokens]
