"""Guesses about a file whose columns a project knows. A few rows say little by themselves."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kmdesk.data.read.guess.header import Head, Header, joined_names
from kmdesk.data.read.guess.styles import Evidence
from kmdesk.data.table.known import Known, match
from kmdesk.data.table.numbers import NumberStyle
from kmdesk.data.table.table import Kind

_TOP = 30  # rows in which the names are looked for


def uncutting_separator(head: bytes, known: Sequence[Known]) -> str | None:
    """Under a known name that stands alone on its line, "1,125" is one cell."""
    if not known or b"," not in head or b'"' in head:
        return None
    first = head.splitlines()[0].decode()
    return ";" if match(known, [first]) and b";" not in head else None


def known_header(head: Head, guess: Header, known: Sequence[Known]) -> Header:
    """The row that holds most of the known names, unless the guess has found as many."""
    if all(re.fullmatch(r"column_\d+", each.first_name or each.heading) for each in known):
        first = head.cells[guess.rows[0]] if guess.rows else []
        if guess.rows and not match(known, list(first)):
            return Header((), guess.rows[0])
        return guess
    if len(guess.rows) == 1 and len(match(known, list(head.cells[guess.rows[0]]))) == len(known):
        return guess
    rows = [match(known, list(cells)) for cells in head.cells[:_TOP]]
    row = max(range(len(rows)), key=lambda row: len(rows[row]))
    if not rows[row] or guess.rows == (row,):
        return guess
    if len(guess.rows) > 1:
        headings, short = joined_names(head, guess.rows)
        found = match(known, known_names(headings, short, known))
        # Below the names may stand units, but not a row of values that is hard to read.
        takes_values = guess.rows[-1] > row and any(
            headings[at] != each.heading and re.match(r"\W*\d", head.cells[guess.rows[-1], at])
            for at, each in found.items()
        )
        if len(found) >= len(rows[row]) and not takes_values:
            return guess
    return Header((row,), row + 1)


def known_names(whole: list[str], short: list[str], known: Sequence[Known]) -> list[str]:
    """The whole headings, but a short name where only that is a known column's."""
    by_whole = match(known, whole)
    by_short = match([each for each in known if each not in by_whole.values()], short)
    return [short[at] if at in by_short else name for at, name in enumerate(whole)]


def other_decimal(columns: Sequence[tuple[Known, Evidence]]) -> str:
    """The mark that known columns now prove in place of their own: the file is written anew."""
    for known, evidence in columns:
        is_new = evidence.decimal not in ("", known.style.decimal) and not evidence.disputed
        if known.kind is Kind.NUMBER and is_new:
            return evidence.decimal
    return ""


def known_decimal(known: Known, evidence: Evidence, other: str) -> str:
    """A known column's decimal mark, or none if "1.234" is still open. See `other_decimal`."""
    own = known.style.decimal
    if evidence.decimal:
        return own if evidence.disputed else evidence.decimal
    if not evidence.example:
        return other or own
    was_seen = known.fractions if evidence.example[-4] == own else known.style.thousands
    if was_seen and other in ("", own):
        return own
    # The two readings differ a thousandfold.
    digits = evidence.example[:-4] + evidence.example[-3:]
    whole, fraction = known.is_near(int(digits)), known.is_near(int(digits) / 1000)
    if whole == fraction:
        return ""
    mark = evidence.example[-4]
    return mark if fraction else NumberStyle(mark).other_mark


def with_known_marks(style: NumberStyle, known: Known) -> NumberStyle:
    """What is typed into the new rows later may be spelled as the old ones were."""
    old = known.style
    return replace(
        style,
        thousands=style.thousands or (old.thousands and style.decimal == old.decimal),
        bounds=True,
        # A column that was clustered in M, as its unit, has no place for a K.
        multiples=old.multiples or (style.multiples and not old.unit.isalpha()),
        durations=old.durations,
        hours=old.hours,
    )
