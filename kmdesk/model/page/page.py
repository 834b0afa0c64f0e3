"""A page as a list of plain blocks, for a writer to walk. No text in them is markup."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from kmdesk.model.page.colours import CHANGED
from kmdesk.model.page.sheets import Cell, Field, Sheet, listed
from kmdesk.text import tr

_PAGE_WIDTH, _CELL_MARGIN = 100, 2  # characters
_SCRIPT = re.compile(r"([_^])(?:\[(.*?)\]|(\w))")


@dataclass
class Heading:
    text: str
    level: int = 2
    marker: int | None = None  # this cluster's marker comes first


@dataclass
class Paragraph:
    text: str
    muted: bool = False


@dataclass
class Bullets:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Script:
    """A subscript or a superscript."""

    text: str
    raised: bool = False


class Formula:
    """A line of mathematics. `x_i`, `x_[ij]` and `x^p` in the notation are lowered and raised.

    Its `{named}` fields are filled with plain text, so a user's words belong in those.
    """

    def __init__(self, notation: str, /, **values: object) -> None:
        self.parts: list[str | Script] = []
        end = 0
        for found in _SCRIPT.finditer(notation):
            script = Script((found[2] or found[3]).format(**values), found[1] == "^")
            self.parts += [notation[end : found.start()].format(**values), script]
            end = found.end()
        self.parts.append(notation[end:].format(**values))

    @classmethod
    def plain(cls, text: str) -> "Formula":
        return cls("{text}", text=text)


@dataclass
class Code:
    text: str


@dataclass
class Picture:
    png: bytes
    description: str
    width: int  # the printed page's is 680


class Table:
    """Works out the sheet's cells at once, so that no writer holds up the window with them."""

    def __init__(self, sheet: Sheet, *, wide: bool = False, ruled: bool = False) -> None:
        lines = range(sheet.length)
        fields = [listed(f.head, [*map(f.item, lines)], left=f.left) for f in sheet.fields]
        self.sheet, self.wide = Sheet(sheet.title, sheet.length, fields), wide
        self.ruled = ruled  # with a line round every cell


Block = Heading | Paragraph | Bullets | Formula | Code | Picture | Table
Blocks = Iterator[Block]


class Page(list[Block]):
    def __init__(self, title: str) -> None:
        super().__init__([Heading(title, 1)])
        self.title = title


def excerpt(sheet: Sheet, most_lines: int, *, most_parts: int = 2, ruled: bool = False) -> Blocks:
    """A wide sheet goes on in further tables. Says so if lines or fields are left off."""
    lines, (names, *rest) = range(min(sheet.length, most_lines)), sheet.fields

    def width(field: Field) -> int:
        """In characters. A table that is too wide would have its figures broken in two."""
        texts = [field.head.text, *(field.item(line).text for line in lines)]
        return max(map(len, texts)) + _CELL_MARGIN

    def printed(field: Field) -> Field:
        def item(line: int) -> Cell:
            cell, stroke = field.item(line), CHANGED if sheet.changed(line) else ""
            return replace(cell, marker=None, shade=cell.shade or stroke)

        return Field(Cell(field.head.text), item, field.left)

    parts = [[names]]
    for field in rest:
        if len(parts[-1]) > 1 and sum(map(width, [*parts[-1], field])) > _PAGE_WIDTH:
            if len(parts) == most_parts:
                break
            parts.append([names])
        parts[-1].append(field)
    for fields in parts:
        yield Table(Sheet(sheet.title, len(lines), [*map(printed, fields)]), ruled=ruled)
    shown = 1 + sum(len(fields) - 1 for fields in parts)
    cuts = []
    if len(lines) < sheet.length:
        cuts.append(tr("The first {n} of {all:,} lines.", n=len(lines), all=sheet.length))
    if shown < len(sheet.fields):
        cuts.append(tr("The first {n} of {all:,} columns.", n=shown, all=len(sheet.fields)))
    if cuts:
        yield Paragraph(" ".join(cuts), muted=True)
