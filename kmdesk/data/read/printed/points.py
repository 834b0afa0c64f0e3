"""Points in brackets, a set of numbers, and a table on its side."""

import re

from kmdesk.data.read.printed.cells import NUMBER, Lines, is_number, table_of
from kmdesk.data.table.table import Table
from kmdesk.errors import refused
from kmdesk.text import tr

_POINT = re.compile(r"(?:([^\W\d_]\w{0,11}'?)( *[=:] *| *))?\(([-+.,;\d\seE]*\d[\s.]*)\)")
_SET = re.compile(r"\{([-+.,;\d\seE]+)\}")
_SHORT_NAME = re.compile(r"[A-Z]'?|[^\W\d]{1,3}\d+'?")
_SERIES = re.compile(r"([^\W\d]*) ?(\d+)")
_DIGITS = str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789")
_CELLS = re.compile(r"\d[\t,;|]|[\t,;|] ?\d")
_WORDS = re.compile(r"=|\w+ \w+ \w+")
_MOST_WORDY = 12  # lines
_FEWEST = 3  # points
_MOST_SIDEWAYS = 3  # columns


def from_points(text: str) -> Table | None:
    text = re.sub(rf"(?m)^({_SHORT_NAME.pattern})\t\(", r"\1(", text.translate(_DIGITS))
    if _has_other_rows(text):
        return None
    found = list(_POINT.finditer(text))
    if len(found) < _FEWEST:
        return _from_set(text)
    if _is_table(text):
        return None
    points: list[tuple[str, list[str]]] = []
    for match in found:
        name, joint, inside = match.groups("")
        # In a sentence, the word before a bracket need not be its name.
        name = name if joint.strip() or not joint or _SHORT_NAME.fullmatch(name) else ""
        point = name, _numbers(inside)
        # "Start from A1(2,10)" names a point again.
        if not (name and point in points):
            points.append(point)
    widths = [len(values) for _, values in points]
    width = max(widths, key=widths.count)
    if width > 1:  # then a lone number in brackets is a question's, or its marks
        points = [(name, values) for name, values in points if name or len(values) > 1]
    elif not all(_SHORT_NAME.fullmatch(name) for name, _ in points):
        return None
    for name, values in points:
        if len(values) != width or not all(map(is_number, values)):
            raise refused(
                "The point {point} does not have {n} numbers, as the others do. "
                "With decimal commas, put ; between the numbers.",
                point=f"{name}({'; '.join(values)})"[:60],
                n=width,
            )
    names = [name for name, _ in points]
    return _table(names if any(names) else [], [values for _, values in points])


def _has_other_rows(text: str) -> bool:
    """Whether the lines without brackets are more than the words of a question."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    others = [line for line in lines if not (_POINT.search(line) or _SET.search(line))]
    rows = [
        line
        for line in others
        if is_number(line) or (_CELLS.search(line) and not _WORDS.search(line))
    ]
    return len(others) > _MOST_WORDY or len(rows) > 1


def _is_table(text: str) -> bool:
    """Whether the brackets are only one column of several, as "(12.5)" is in accounts."""
    lines = [_POINT.sub("", line) for line in text.splitlines() if _POINT.search(line)]
    rests = [re.sub(r"^\s*\d+[.)]\s", "", line) for line in lines]
    return len(lines) >= _FEWEST and all(re.search(r"\w.*[\t,;|]|[\t,;|].*\w", r) for r in rests)


def _from_set(text: str) -> Table | None:
    """One list of numbers: in braces within any words, or alone on a line."""
    sets = _SET.findall(text)
    if sets and not _is_several(text):
        values = max(map(_numbers, sets), key=len)
    elif re.fullmatch(rf"\s*{NUMBER}(?:(?:, | *; *| +){NUMBER})+\.?\s*", text):
        values = _numbers(text.strip().rstrip("."))
    else:
        return None
    if len(values) < _FEWEST or not all(map(is_number, values)):
        return None
    return _table([], [[value] for value in values])


def _is_several(text: str) -> bool:
    """Sets on line after line are baskets, or a table's cells."""
    return sum(bool(_SET.search(line)) for line in text.splitlines()) > 1


def _numbers(inside: str) -> list[str]:
    """A comma is a decimal mark where something else parts the numbers."""
    inside = inside.strip()
    if ";" in inside:
        parts = inside.split(";")
    elif re.search(r"\d\s+[-+.\d]", inside):
        parts = re.split(r",?\s+", inside)
    elif re.fullmatch(r"-?\d+(,\d+)?,\s+-?\d+(,\d+)?", inside):
        parts = re.split(r",\s+", inside)
    else:
        parts = inside.split(",")
    return [part.strip() for part in parts if part.strip()]


def _table(names: list[str], rows: Lines) -> Table:
    width = len(rows[0])
    heads = list("xyz"[:width]) if width <= 3 else [f"x{at + 1}" for at in range(width)]
    return table_of(names, heads, rows, tr("Read as a list of {n} points.", n=len(rows)))


def from_side(lines: Lines) -> Table | None:
    """A few long lines that each begin with a column's name, perhaps under the points' names."""
    if not lines:
        return None
    count = len(lines[-1]) - 1
    names = lines[0][-count:] if len(lines) > 1 and _is_series(lines[0][-count:]) else []
    # Under no other names, 1 2 3 4 may as well be the values of x.
    if names and is_number(names[0]) and len(lines) == 2 and len(lines[0]) > count:
        names = []
    body = lines[1:] if names else lines
    if len(body) > _MOST_SIDEWAYS or count < max(4, 2 * len(body)):
        return None
    if any(len(line) != count + 1 or is_number(line[0]) for line in body):
        return None
    if not all(is_number(cell) for line in body for cell in line[1:]):
        return None
    heads, rows = [line[0] for line in body], list(map(list, zip(*body, strict=True)))[1:]
    if len(body) == 1 and names and all("," in row[0] for row in rows):
        heads, rows = ["x", "y"], [row[0].split(",") for row in rows]
    note = tr("The table lay on its side, so each of its columns is read as a point.")
    return table_of([] if not names or is_number(names[0]) else names, heads, rows, note)


def _is_series(cells: list[str]) -> bool:
    """Such as X1, X2, X3 or A, B, C."""
    if first := _SERIES.fullmatch(cells[0]):
        stem = cells[0][: first.start(2)]
        return cells == [f"{stem}{at + 1}" for at in range(len(cells))]
    return "".join(cells) == "".join(chr(ord("A") + at) for at in range(len(cells)))
