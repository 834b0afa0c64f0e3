"""CSV, TSV and space-aligned text: finds the separator, and reads the lines as a grid."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

import numpy as np
import polars as pl

from kmdesk.data.read.formats.decoding import Estimate
from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.read.formats.records import SPACES, read_records, split_lines
from kmdesk.data.table import dates
from kmdesk.data.table.limits import table_bytes
from kmdesk.data.table.table import NO_NUMBER_WORDS, Dialect, as_text
from kmdesk.errors import refused
from kmdesk.memory import need
from kmdesk.text import tr

# A tie goes to the earlier one: "1,5;2,5" is two numbers.
SEPARATORS = ("\t", ";", "|", ",", SPACES)
_NUMBER = re.compile(
    r'\s*"?[-+(]?\W?([\d.,]*\d|\d{1,3}(\s\d{3})+[.,]?\d*)([eE][-+]?\d+)?\s?[%)]?"?\s*'
)
_ONE_VALUE = re.compile(
    r"\s*([<>$€£] ?)?-?(\d[\d.]*(,\d+)?|\d{1,3}([ ,]\d{3})+([.,]\d+)?)"
    r"( ?(?P<unit>[^\d\s,]{1,12}))?\s*|[^\s,]*"
)
# A header that begins so has a name for its first column, and lacks another.
_FIRST_NAME = re.compile(
    r"(.*[ _])?((?P<number>id|no|code|item|product)|name|date|country|city|tên)", re.I
)
_ALIGNED = re.compile(r"\d  +[-\d]")
_MARKS = re.compile(r'[,;|\t"]')
_NOT_A_TABLE = re.compile(r"\s*(%PDF-|\{\\rtf)", re.I)
_SAMPLE = 1 << 15


def read_delimited(blocks: Iterator[bytes], separator: str | None, estimate: Estimate) -> RawGrid:
    head = next(blocks, b"").decode()
    _check_text(head[:_SAMPLE])
    if hint := re.match(r'"?sep=([^\r\n"\x80-\U0010ffff])"?(?=[\r\n])', head):
        separator, head = separator or hint[1], head[hint.end() :]
    sample = _sample(head)
    separator = separator or _guess_separator(sample)
    if separator == SPACES:
        # "# x y" names two columns.
        head = re.sub(r"(?mi)^(#|%[ \t])[ \t]*((fields|columns):[ \t]*)?", "#", head)
        sample = _sample(head)
    lines = _content(split_lines(sample, separator))
    if separator == "," and _is_sentence(lines) and _has_names_second(lines):
        title = ",".join(lines.pop(0))
        head = head.replace(title, f'"{title}"', 1)
    counts = Counter(map(len, lines))
    width = max(counts, key=lambda count: (counts[count], count), default=1)
    cells = _count_cells(estimate, separator, width)
    # A short text lies inside its cell.
    need(table_bytes(cells // width, width) + max(0, estimate(len) - 8 * cells))
    grid = RawGrid([], Dialect(separator=separator), width=width)
    if head.startswith("#") and separator != SPACES:
        head = _without_lone_hash(head, separator, width)
    if _lacks_corner(lines, width, separator):
        head = re.sub(r"(?m)^(?=[ \t]*[^#%\s])", lambda _: '""' + separator, head, count=1)
    elif separator == SPACES and len(counts) > 1:
        following = next(blocks, b"")
        blocks = chain([following], blocks)
        if not following and (columns := _fixed_width(head, counts[width] / len(lines))):
            grid.columns, grid.width = columns, len(columns)
            return grid
    grid.columns = read_records(chain([head.encode()], blocks), separator, cells)
    if separator == SPACES and width > 1:
        grid.doubt = _short_line(grid.columns[:width])
    return grid


def _count_cells(estimate: Estimate, separator: str, width: int) -> int:
    def count(data: bytes) -> int:
        if separator == SPACES:
            return len(data.split())
        return data.count(separator.encode()) + count_lines(data)

    def count_lines(data: bytes) -> int:
        return max(data.count(b"\n"), data.count(b"\r"))

    # Quoted text can hold separators or line ends, but seldom many of both.
    return min(estimate(count), estimate(count_lines) * width)


def _check_text(sample: str) -> None:
    controls = len(re.findall(r"[\x01-\x08\x0e-\x1a\x1c-\x1e]", sample))
    if controls > 4 + len(sample) // 100 or sample.count("\0") > len(sample) // 4:
        raise refused(
            "This is a binary file, not a table. Save it as CSV or xlsx, "
            "or if it is text, choose its encoding (--encoding)."
        )
    if _NOT_A_TABLE.match(sample):
        raise refused("This is a document. Save the table as CSV or xlsx.")


def _sample(head: str) -> str:
    """The first lines: at least a few, however long they are."""
    for count, end in enumerate(re.finditer(r"\r*\n|\r", head[: _SAMPLE << 3])):
        if count >= 200 or (count >= 4 and end.end() > _SAMPLE):
            return head[: end.end()]
    return head[: _SAMPLE << 3]


def _content(lines: list[list[str]]) -> list[list[str]]:
    filled = [line for line in lines if len(line) > 1 or line[0].strip()]
    return [line for line in filled if not line[0].startswith(("#", "%", "```"))] or filled


def _guess_separator(sample: str) -> str:
    readings = {
        separator: _content(split_lines(sample, separator))
        for separator in SEPARATORS
        if separator in sample or (separator == SPACES and "\t" in sample)
    }
    scores = {separator: _score(lines, separator) for separator, lines in readings.items()}
    for separator in "\t;|":
        # Where these fit every line, spaces are inside cells, as in "12 €".
        fits = scores.get(separator) and len({len(x) for x in readings[separator]} - {1}) == 1
        if fits and not any(_ALIGNED.search(cell) for cell in readings[separator][-1]):
            scores.pop(SPACES, None)
            # So are commas, if they cut fewer lines alike, as in "March 1, 2024" under "Week".
            if _agreeing(readings.get(",", [])) < _agreeing(readings[separator]):
                scores.pop(",", None)
    best = max(scores, key=scores.__getitem__, default=",")
    if scores.get(best):
        return best
    # A single column, which no separator must cut.
    uncut = (s for s in (",", ";", "\t", "|") if all(len(x) == 1 for x in split_lines(sample, s)))
    return next(uncut, ",")


def _agreeing(lines: list[list[str]]) -> int:
    """The most lines that are cut into the same number of cells."""
    return max(Counter(len(line) for line in lines if len(line) > 1).values(), default=0)


def _is_one_column(lines: list[list[str]], separator: str) -> bool:
    """Whether the separator cuts single values, such as "1,5", "1 200" or "1.5 kg"."""
    first, *whole = (separator.join(line) for line in lines)
    found = [_ONE_VALUE.fullmatch(line) for line in whole]
    if len(lines[0]) == 1:
        return all(found) or _are_dates(whole)
    if not all(found):
        return False
    units = {match["unit"] for match in found if match}
    has_one_unit = len(units) == 1 and None not in units
    # "net weight" is one name, but "id,weight" is two.
    names_one = separator == SPACES or bool(_ONE_VALUE.fullmatch(first))
    return has_one_unit and names_one and not (_is_counted(lines) or _are_dates(whole))


def _are_dates(lines: list[str]) -> bool:
    """Ask this last: the pattern is slow to compile."""
    return all(re.match(dates.PATTERN, line) for line in lines)


def _is_counted(lines: list[list[str]]) -> bool:
    """Whether the lines begin with their numbers: 1, 2, 3."""
    return len(lines) > 3 and all(line[0] == str(n) for n, line in enumerate(lines, 1))


def _score(lines: list[list[str]], separator: str) -> float:
    """High when most lines have as many cells, and the cells look like numbers or plain words."""
    split = [line for line in lines if len(line) > 1]
    if not split or (len(split) < len(lines) / 2 and len(lines[-1]) == 1 == len(lines[0])):
        return 0
    cells = [cell for line in split[-40:] for cell in line[:50] if cell.strip()] or [""]
    numbers = [bool(_NUMBER.fullmatch(cell[:60])) for cell in cells]
    clean = [
        number or cell[0] == '"' == cell[-1] or not _MARKS.search(cell)
        for cell, number in zip(cells, numbers, strict=True)
        if cell
    ]
    if separator in (",", SPACES) and len(split) > 1 and _is_one_column(lines, separator):
        return 0
    if separator == SPACES and np.mean(numbers) < 0.25:
        return 0
    steady = (_agreeing(lines) + len(split)) / (2 * len(lines))
    return float(steady * (1 + 2 * np.mean(clean or [True]) + np.mean(numbers)))


def _without_lone_hash(head: str, separator: str, width: int) -> str:
    """A comment's mark may have a cell to itself, which would push the names one to the right."""
    mark = re.escape(separator)
    names = re.compile(rf"(?m)^#{mark}(?=([^{mark}\n]+{mark}){{{width - 1}}}[^{mark}\n]+$)")
    return names.sub("#", head[:_SAMPLE], count=1) + head[_SAMPLE:]


def _lacks_corner(lines: list[list[str]], width: int, separator: str) -> bool:
    """Whether the header has no cell above the row names, as R writes tables."""
    if len(lines) < 3 or len(lines[0]) != width - 1 or width < 3:
        return False
    header, *rows = lines
    names = [row[0] for row in rows]
    if (
        any(len(row) != width for row in rows[:-1])
        or not any(row[-1].strip() for row in rows)
        or any(map(_NUMBER.fullmatch, header))
        or len(set(names)) < len(names)
        or _is_sentence(lines)
        or _has_names_second(lines)
    ):
        return False
    if all(name.startswith('"') for name in names) and header[0].startswith('"'):
        return True
    # "1,5" under "price" is a number that slipped.
    slipped = separator == "," and all((row[-2] + row[-1]).isdecimal() for row in rows[:-1])
    if slipped:
        return False
    named = _FIRST_NAME.fullmatch(header[0].strip('" '))
    if _are_rising(names):
        # Row numbers are no names or dates, but may be the ID unless the next column looks it.
        return not (named and named["number"]) or _are_rising([row[1] for row in rows])
    return not named and not any(map(_NUMBER.fullmatch, names))


def _are_rising(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and cells == sorted(cells, key=lambda n: (len(n), n))


def _is_sentence(lines: list[list[str]]) -> bool:
    """Whether the first line has a space after each separator, as the second has not."""
    if len(lines) < 3 or min(map(len, lines[:2])) < 2 or '"' in "".join(lines[0]):
        return False
    return all(cell.startswith(" ") for cell in lines[0][1:]) and not lines[1][1].startswith(" ")


def _has_names_second(lines: list[list[str]]) -> bool:
    """Whether the second line has only words, where most later ones have numbers."""
    has_numbers = [any(map(_NUMBER.fullmatch, line)) for line in lines[1:]]
    has_gaps = any(cell.strip().lower() in NO_NUMBER_WORDS for cell in lines[1][1:])
    return not (has_numbers[0] or has_gaps) and 2 * sum(has_numbers) >= len(has_numbers)


def _fixed_width(text: str, steadiness: float) -> list[pl.Series] | None:
    """Columns cut by position, for aligned text whose cells may be blank or hold spaces."""
    lines = re.split(r"\r\n?|\n", text.expandtabs().rstrip())
    longest = max(map(len, lines))
    if '"' in text or longest * len(lines) > 1 << 22:
        return None
    # Titles and footers are not aligned, so only the longest paragraph counts.
    breaks = [-1, *(i for i, line in enumerate(lines) if not line.strip()), len(lines)]
    before, after = max(pairwise(breaks), key=lambda pair: pair[1] - pair[0])
    body = [line for line in lines[before + 1 : after] if not line.startswith(("#", "%"))]
    if len(body) < 3:
        return None
    inked = np.array([np.array(list(line.ljust(longest))) != " " for line in body])
    edges = np.flatnonzero(np.diff(inked.any(axis=0), prepend=False, append=False))
    cuts = [0]
    for (start, stop), (next_start, next_stop) in pairwise(edges.reshape(-1, 2)):
        # One space after a word is inside a cell, unless the header and the data go on past it.
        spans = inked[:, start:stop], inked[:, next_start:next_stop]
        if next_start - stop > 1 or all(span[0].any() and span[1:].any() for span in spans):
            cuts.append(int(next_start))
    columns = [[line[a:b].strip() for line in body] for a, b in pairwise([*cuts, longest])]
    runs_on = any(re.fullmatch(r"[-+\d.,]+\s+[-+\d.,\s]+", c) for cs in columns for c in cs[1:])
    if len(columns) < 2 or (runs_on and steadiness > 0.5):
        return None
    aligned = set(body)
    return [
        as_text([x[a:b].strip() if x in aligned else ("" if a else x.strip()) for x in lines])
        for a, b in pairwise([*cuts, longest])
    ]


def _short_line(columns: list[pl.Series]) -> str:
    """With spaces between cells, a line that lacks one does not show which."""
    full = columns[-1].is_not_null()
    whole = full.arg_true()
    if len(whole) < 2:
        return ""
    short = (~full & columns[0].str.contains(r"^[^#%]")).arg_true()
    short = short.filter((short > whole[1]) & (short < whole[-1]))
    if not len(short):
        return ""
    return tr(
        "Line {line} has fewer than {n} cells, and spaces do not show which is missing. "
        "Fill the gap with NA, or confirm the separator (--separator) to blank its last cells.",
        line=short[0] + 1,
        n=len(columns),
    )
