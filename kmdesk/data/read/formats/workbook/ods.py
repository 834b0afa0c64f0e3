"""The survey of ods sheets."""

import html
import re
from functools import lru_cache

from kmdesk.data.read.formats.grid import Merge
from kmdesk.data.read.formats.workbook.span import Span
from kmdesk.progress import checkpoint

_PART = re.compile(
    rb"<table:(table-row|(?:covered-)?table-cell|table-column|table)(?=[\s/>])([^>]*)"
    rb"|<text:s\s[^>]*text:c\s*=\s*.(\d+)"
)
_ATTRIBUTE = re.compile(rb""":([\w-]+)\s*=\s*("[^"]*"|'[^']*')""")
_VALUE = re.compile(rb"""value\s*=\s*("[^"]*"|'[^']*')""")
_NUMBER_STYLE = re.compile(rb"<number:\w+-style\b([^>]*)(?<!/)>(.*?)</number:\w+-style>", re.S)
_PIECE = re.compile(rb"<number:([\w-]+)([^>]*)>([^<]*)")
_CELL_STYLE = re.compile(rb"<style:style\b([^>]*data-style-name[^>]*)")
_CLOCK = {
    b"year": "yy",
    b"month": "m",
    b"day": "d",
    b"hours": "h",
    b"minutes": "m",
    b"seconds": "s",
}
_MOST_COLUMNS = 1 << 14


def ods_spans(content: bytes, styles: bytes) -> dict[str, Span]:
    codes = _codes(styles + content[: content.find(b"<office:body")])
    span, spans, merges, defaults = Span(), dict[str, Span](), list[Merge](), list[str]()
    row = rows = column = copies = start = 0
    for part in _PART.finditer(content):
        if copies > 1:
            span.repeated += (copies - 1) * (part.start() - start)
        start, (tag, written, spaces) = part.start(), part.groups()
        if spaces:
            span.repeated += max(1, copies) * int(spaces[:18])
            continue
        # Without their values, most cells are written alike.
        given = _attributes(_VALUE.sub(b"", written))
        columns = int(given.get("number-columns-repeated", 1))
        if tag.endswith(b"cell"):
            # Empty cells are repeated to the sheet's edge in ordinary files, and cost nothing.
            if copies := rows * columns if b"value" in written else 0:
                is_text = given.get("value-type") == "string"
                for at in range(column, column + min(columns, _MOST_COLUMNS)):
                    style = given.get("style-name") or "".join(defaults[at : at + 1])
                    span.add(row, at, "" if is_text else codes.get(style, ""), rows, rows)
                span.right = max(span.right, column + columns - 1)
            if b"spanned" in written:
                down, across = (
                    int(given.get(f"number-{w}-spanned", 1)) for w in ("rows", "columns")
                )
                merges.append(Merge(row, column, row + down - 1, column + across - 1))
            column += columns
        elif tag == b"table-row":
            checkpoint()
            row, rows, column, copies = row + rows, int(given.get("number-rows-repeated", 1)), 0, 0
            if given.get("visibility") in ("collapse", "filter"):
                span.hidden.append(range(row, row + rows))
        elif tag == b"table-column":
            room = _MOST_COLUMNS - len(defaults)
            defaults += [given.get("default-cell-style-name", "")] * min(columns, room)
        else:
            name, merges, defaults, row, rows, copies = given.get("name", ""), [], [], 0, 0, 0
            span = spans[f"{name}{start}" if name in spans else name] = Span(merges=merges)
    span.repeated += max(0, copies - 1) * min(len(content) - start, 1 << 15)
    return spans


@lru_cache(256)
def _attributes(written: bytes) -> dict[str, str]:
    return {key.decode(): _text(value[1:-1]) for key, value in _ATTRIBUTE.findall(written)}


def _text(written: bytes) -> str:
    return html.unescape(written.decode(errors="replace"))


def _codes(styles: bytes) -> dict[str, str]:
    """Excel's code for the number format of each cell style."""
    codes: dict[str | None, str] = {}
    for written, pieces in _NUMBER_STYLE.findall(styles):
        given = _attributes(written)
        code = "".join(_piece(*piece) for piece in _PIECE.findall(pieces))
        if given.get("truncate-on-overflow") == "false":
            code = re.sub("^(h+|m+|s+)", r"[\1]", code)
        # A style with a condition shows the negative numbers, and names one for the others.
        if other := re.search(rb"<style:map\b([^>]*)", pieces):
            code = codes.get(_attributes(other[1]).get("apply-style-name"), "")
        codes[given.get("name")] = "" if "General" in code else code
    cells = map(_attributes, _CELL_STYLE.findall(styles))
    return {cell.get("name", ""): codes.get(cell.get("data-style-name"), "") for cell in cells}


def _piece(tag: bytes, written: bytes, content: bytes) -> str:
    given, text = _attributes(written), _text(content).replace('"', "")
    if tag in (b"text", b"currency-symbol"):
        return text if re.fullmatch(r"[-/.,:%\s]*", text) else f'"{text}"'
    if tag in _CLOCK:
        length = 1 + (given.get("style") == "long") + 2 * (given.get("textual") == "true")
        return _CLOCK[tag] * length
    if tag != b"number" or "decimal-places" not in given:
        return "AM/PM" if tag == b"am-pm" else "General"
    whole, places = (
        min(30, int(given.get(k, 1))) for k in ("min-integer-digits", "decimal-places")
    )
    grouping = "#,##" * (given.get("grouping") == "true")
    return grouping + "0" * max(1, whole) + ("." + "0" * places) * bool(places)
