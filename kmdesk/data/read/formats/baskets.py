"""Baskets as sheets print them, one a line: `T1: bread, milk`, `{A, B}` or `ABC`."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import polars as pl

from kmdesk.data.read.formats.decoding import Estimate
from kmdesk.data.read.formats.grid import RawGrid
from kmdesk.data.table.limits import check_table
from kmdesk.data.table.table import Dialect, Kind, as_text, bare
from kmdesk.memory import need
from kmdesk.progress import checkpoint
from kmdesk.text import tr

# For names without case and accents.
BASKET_WORDS = re.compile(
    r"\b(tid|trans|txn|basket|order|invoice|receipt|bill|cart|giao dich|hoa don|don hang|gio hang"
    r"|(ma|so) ?(gd|hd|dh))"
)
ITEM_WORDS = re.compile(
    r"\b(item|product|sku|stock ?code|article|goods|description|mat hang|san pham|hang hoa"
    r"|hang muc|mon hang|tap muc|ten hang|ma ?(sp|hang))"
)
_LABELLED = re.compile(
    r"([^\W\d_]*(?: [^\W\d_]+)? ?\d+)(?:\s*[:=]\s+|\s*[:=]?\s*(?=\{))(.*)"
    r"|([Tt](?:ID|id)?\d+)(?:\s*[:=.)|,;–-]\s*|\s+|$)(.*)"
)
_NEXT_BASKET = re.compile(r"(?<=\})[\s,;]*(?=\{)|[\s,;.]+(?=[Tt]\d+\s*[:={])")
_SAMPLE = 200  # lines


def split_items(cells: pl.Series) -> pl.Series:
    """Each cell as a list of items. The whole column decides what stands between them."""
    cells = cells.str.strip_chars(" \t\xa0{}[]()<>.∅").str.normalize()
    marks = {mark: cells.str.contains(mark, literal=True).sum() for mark in ";|,\t"}
    mark = max(marks, key=marks.__getitem__)
    if marks[mark]:
        pattern = f"[^{mark}]+"
    elif cells.str.contains(r"\s").any() or not _are_letters(cells):
        pattern = r"\S+"
    else:
        pattern = "."
    item = pl.element().str.strip_chars(" \t\xa0\"'")
    return cells.str.extract_all(pattern).list.eval(item.filter(item != ""))


def _are_letters(cells: pl.Series) -> bool:
    """Whether a letter is an item. Small ones must be in order, as those of words are not."""
    if cells.str.contains("^[A-Z]*$").all():
        return True
    words = cells.drop_nulls().head(_SAMPLE)
    return all(re.fullmatch("[a-z]*", word) and list(word) == sorted(word) for word in words)


def are_baskets(baskets: list[list[str]]) -> bool:
    """Whether these lists are sets of short names, some of which come again."""
    counts = Counter(item.casefold() for basket in baskets for item in set(basket))
    repeating = sum(len(set(basket)) < len(basket) for basket in baskets)
    return (
        sum(len(basket) > 1 for basket in baskets) >= max(2, len(baskets) / 5)
        and repeating <= max(len(baskets) / 5, len(baskets) > 3)
        and sum(count for count in counts.values() if count > 1) >= 0.3 * counts.total()
        and not any(len(item) > 80 or re.fullmatch(r"-\d+|-?\d*\.\d+", item) for item in counts)
    )


def is_list(head: bytes) -> bool:
    """Whether a text that begins so lists baskets, and is no table or set of points."""
    lines = _lines(head[: 1 << 15].decode(errors="ignore"))[1][:_SAMPLE]
    parts = [_parts(line) for line in lines]
    labels = [label for label, _ in parts if label]
    if len(lines) < 2 or len(set(labels)) not in (0, len(lines)):
        return False
    bodies = [body for _, body in parts]
    if any(re.search(r'[,;]\s*[,;]|\t|"|\}.*\{', body) for body in bodies):
        return False
    if not (labels or re.search(r"[^\d\s.,;+-]", lines[-1]) or len({*map(_width, lines)}) > 2):
        return False  # plain numbers, which need not wait for what follows
    baskets = split_items(as_text(bodies)).fill_null([]).to_list()
    if not are_baskets(baskets):
        return False
    sizes = [len(basket) for basket in baskets]
    uneven = max(Counter(sizes).values()) <= 0.8 * len(sizes)
    braced = all(body.startswith("{") for body in bodies)
    declared = braced or bool(labels and all(re.match(r"[^,;]*[:=]", line) for line in lines))
    numbers = sum(item.isdecimal() for basket in baskets for item in basket)
    if numbers:
        triangle = {b - a for a, b in pairwise(sizes[1:])} in ({1}, {-1})
        told = braced or all(label[0] in "Tt" for label in labels or "?")
        ascending = numbers == sum(sizes) and all(b == sorted(set(b), key=int) for b in baskets)
        return uneven and (told or (ascending and len(lines) >= 20 and not triangle))
    if declared or (labels and uneven):
        return True
    if all(len(item) == 1 for basket in baskets for item in basket):
        letters = {item for basket in baskets for item in basket}
        return uneven and max(sizes) > 2 and len(letters) <= min(12, sum(sizes) / 2)
    # A table keeps each value to its column, and does not repeat its header.
    places = Counter(item for item, _ in {(i, at) for b in baskets for at, i in enumerate(b)})
    wander = sum(count > 1 for count in places.values()) >= 0.2 * len(places)
    headed = not any(set(baskets[0]) & set(basket) for basket in baskets[1:])
    return uneven and wander and not headed and any("," in body or ";" in body for body in bodies)


def read_baskets(blocks: Iterable[bytes], estimate: Estimate) -> RawGrid:
    need(6 * estimate(len))
    header, lines = _lines(b"".join(blocks).decode())
    check_table(len(lines), 2)
    labels, bodies = [], []
    for number, line in enumerate(lines, 1):
        checkpoint(number / len(lines))
        label, body = _parts(line)
        labels.append(label or f"T{number}")
        bodies.append(body)
    return RawGrid(
        [as_text(labels), as_text(bodies)],
        Dialect(),
        [tr("Skipped the heading “{text}”.", text=header)] if header else [],
        names=["TID", "Items"],
        kinds={0: Kind.IDENTIFIER, 1: Kind.TEXT},
    )


def _lines(text: str) -> tuple[str, list[str]]:
    """Any heading, and the baskets, which may have been run together on one line."""
    lines = [line for line in map(str.strip, text.splitlines()) if line]
    if len(lines) == 1:
        line = lines[0].rstrip(".")
        letters = re.fullmatch(r"[A-Z]+([,;]?\s*\b[A-Z]+)+", line[:2000])
        return "", re.findall("[A-Z]+", line) if letters else _NEXT_BASKET.split(line)
    # Above cells, such a line names the columns of a table.
    if lines and not re.search(r"[,;|\t{]", lines[0]) and not _parts(lines[0])[0]:
        words = bare(lines[0][:200])
        if BASKET_WORDS.search(words) and (ITEM_WORDS.search(words) or words.endswith(("s", ":"))):
            return lines[0], lines[1:]
    return "", lines


def _width(line: str) -> int:
    return len(line.replace(",", " ").split())


def _parts(line: str) -> tuple[str, str]:
    found = _LABELLED.fullmatch(line)
    label, body = (found[1] or found[3], found[2] or found[4] or "") if found else ("", line)
    return label, body.rstrip(",; ")
