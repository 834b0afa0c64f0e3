"""The tables of a web page. Only the file itself is read: nothing that it links to is fetched."""

import re
from typing import Any

from kmdesk.data.read.formats.decoding import Decoder
from kmdesk.data.read.formats.grid import Merge, RawGrid, choose_sheet
from kmdesk.data.table.limits import check_table
from kmdesk.data.table.table import Dialect, as_text, unique_names
from kmdesk.errors import refused
from kmdesk.memory import need
from kmdesk.progress import checkpoint
from kmdesk.text import tr

SIGNATURE = re.compile(
    rb"\s*<(!doctype|!--|\?xml|(html|head|body|meta|link|style|script|table|div|h\d|p)[\s>])", re.I
)
# What lxml takes for each tag, with its text and our copy of that.
_TAG_BYTES = 250
_MOST_SPANNED = 1000  # columns, as in browsers
_UNSEEN = re.compile(r"display\s*:\s*none", re.I)


def read_html(decoder: Decoder, wanted: str | None, most_rows: int | None) -> RawGrid:
    need(_TAG_BYTES * decoder.estimate(lambda data: data.count(b"<")) + 3 * decoder.estimate(len))
    # A table that holds others lays the page out, unless it has more cells than they.
    tables = [
        (table, cells)
        for table in _parse(decoder.whole())
        if (cells := int(table.xpath("count(tr/td | tr/th | */tr/td | */tr/th)")))
        and 2 * cells > table.xpath("count(.//td | .//th)")
    ]
    if not tables:
        raise refused("This is a web page or document without a table. Open a CSV or xlsx file.")
    names = unique_names(
        " ".join(table.xpath("string(caption)").split())[:60] or tr("Table {n}", n=number)
        for number, (table, _) in enumerate(tables, 1)
    )
    place = max(range(len(tables)), key=lambda index: tables[index][1])
    if wanted is not None:
        place = names.index(choose_sheet(names, wanted))
    grid = RawGrid([], Dialect(format="html", sheet=names[place], sheets=tuple(names)))
    # The foot may be written before the body.
    parts = ("thead/tr", "tr | *[not(self::thead or self::tfoot)]/tr", "tfoot/tr")
    _fill(grid, [row for part in parts for row in tables[place][0].xpath(part)][:most_rows])
    return grid


def _parse(content: bytes) -> list[Any]:
    """The page's tables, with only the text that a browser shows."""
    from lxml import etree

    parser = etree.HTMLParser(
        encoding="utf-8", no_network=True, remove_comments=True, huge_tree=True
    )
    if (page := etree.fromstring(content, parser)) is None:
        return []
    for part in page.xpath("//td//*[@style] | //th//*[@style]"):
        # Such as the keys that sortable tables hide in their cells.
        if _UNSEEN.search(part.get("style")):
            part.tag = "script"
    for mark in page.xpath("//sup[starts-with(normalize-space(), '[')]"):
        mark.tag = "script"
    etree.strip_elements(page, "script", "style", with_tail=False)
    for part in page.iter("br", "p", "div", "li"):
        part.tail = " " + (part.tail or "")
    return list(page.iter("table"))


def _fill(grid: RawGrid, rows: list[Any]) -> None:
    columns: list[list[str | None]] = []
    taken: dict[int, int] = {}  # the last row that a cell above covers, by column
    for row, line in enumerate(rows):
        checkpoint()
        column = 0
        for cell in line.iterchildren("td", "th"):
            while taken.get(column, -1) >= row:
                column += 1
            right = column
            if cell.attrib:
                right += min(_span(cell, "colspan") or 1, _MOST_SPANNED) - 1
                bottom = min(row + (_span(cell, "rowspan") or len(rows)), len(rows)) - 1
                if (bottom, right) != (row, column):
                    grid.merges.append(Merge(row, column, bottom, right))
                    taken |= dict.fromkeys(range(column, right + 1), bottom)
            if text := " ".join(
                ("".join(cell.itertext()) if len(cell) else cell.text or "").split()
            ):
                if column >= len(columns):
                    check_table(len(rows), column + 1, 8 * len(rows) * (column + 1))
                    columns += [[None] * len(rows) for _ in range(column + 1 - len(columns))]
                columns[column][row] = text
            column = right + 1
    grid.columns = list(map(as_text, columns))


def _span(cell: Any, name: str) -> int:
    found = re.match(r"\s*([0-9]{1,9})", cell.get(name, ""))
    return int(found[1]) if found else 1
