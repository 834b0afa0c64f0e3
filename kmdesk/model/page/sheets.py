"""A table of figures whose items are made on demand, for a panel or a page."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from kmdesk.arrays import Rows
from kmdesk.data.table.table import as_text
from kmdesk.data.write.clipboard import block_to_text
from kmdesk.data.write.decimal_marks import figures_with_mark
from kmdesk.model.page.page import HtmlCell, Page
from kmdesk.progress import checkpoint
from kmdesk.text import tr

CHANGED = "#ffd933"  # shown faintly, like a highlighter's stroke
_PAGE_WIDTH, _CELL_MARGIN = 100, 2  # characters
_MOST_PARTS = 2
_MINUS = re.compile(r"^−(?=[\d.e+-]+$)")  # of a number, which a spreadsheet would take for text


@dataclass(frozen=True)
class Cell:
    text: str = ""
    hint: str = ""
    strong: bool = False
    muted: bool = False
    marker: int | None = None  # this cluster's marker comes first
    shade: str = ""  # a colour to show faintly behind it


@dataclass(frozen=True)
class Field:
    head: Cell
    item: Callable[[int], Cell]  # by line
    left: bool = False


@dataclass(frozen=True, eq=False)
class Sheet:
    """The first field names the lines."""

    title: str = ""
    length: int = 0
    fields: Sequence[Field] = ()
    rows: Rows | None = None  # the table row of each line, where lines are rows
    changed: Callable[[int], bool] = lambda line: False


def listed(head: str | Cell, items: Sequence[str | Cell], *, left: bool = False) -> Field:
    """A field whose items are at hand."""
    return Field(_item(head), lambda line: _item(items[line]), left)


def _item(given: str | Cell) -> Cell:
    return Cell(given) if isinstance(given, str) else given


def as_text_block(sheet: Sheet, lines: int, decimal: str) -> str:
    """The first lines as spreadsheets take them from the clipboard."""
    rows = []
    for line in range(lines):
        checkpoint(line / lines)
        rows.append([_MINUS.sub("-", field.item(line).text) for field in sheet.fields])
    columns = [figures_with_mark(as_text(column), decimal) for column in zip(*rows, strict=True)]
    return block_to_text(columns, [field.head.text for field in sheet.fields])


def put_on_page(page: Page, sheet: Sheet, most_lines: int) -> None:
    """A wide sheet goes on in further tables. Says so if lines or fields are left off."""
    lines, (names, *rest) = range(min(sheet.length, most_lines)), sheet.fields

    def width(field: Field) -> int:
        """In characters. A table that is too wide would have its figures broken in two."""
        texts = [field.head.text, *(field.item(line).text for line in lines)]
        return max(map(len, texts)) + _CELL_MARGIN

    parts = [[names]]
    for field in rest:
        if len(parts[-1]) > 1 and sum(map(width, [*parts[-1], field])) > _PAGE_WIDTH:
            if len(parts) == _MOST_PARTS:
                break
            parts.append([names])
        parts[-1].append(field)
    for fields in parts:
        page.table(
            [field.head.text for field in fields],
            ([_cell(field.item(line), sheet.changed(line)) for field in fields] for line in lines),
            "".join("l" if field.left else "r" for field in fields),
        )
    shown = 1 + sum(len(fields) - 1 for fields in parts)
    cuts = []
    if len(lines) < sheet.length:
        cuts.append(tr("The first {n} of {all:,} lines.", n=len(lines), all=sheet.length))
    if shown < len(sheet.fields):
        cuts.append(tr("The first {n} of {all:,} columns.", n=shown, all=len(sheet.fields)))
    if cuts:
        page.paragraph(" ".join(cuts), muted=True)


def _cell(item: Cell, changed: bool) -> HtmlCell:
    shade = item.shade or (CHANGED if changed else "")
    return HtmlCell(item.text, item.strong, "#5d6577" if item.muted else "", shade and _pale(shade))


def _pale(colour: str) -> str:
    return "#" + bytes(255 - (255 - part) // 4 for part in bytes.fromhex(colour[1:])).hex()
