"""Whether the unit beside a new number is that of the old ones. Units are never converted."""

import re
import unicodedata

_CODES = {
    **{"$": "usd", "us$": "usd", "€": "eur", "£": "gbp", "₹": "inr"},
    **{"đ": "vnd", "₫": "vnd", "vnđ": "vnd"},
}
_WORDS = r"[^\W\d_]+|\S"


def _spelled(unit: str) -> str:
    unit = unicodedata.normalize("NFKC", unit).rstrip(".")
    # Letter case tells only milli from mega.
    folded = unit[0] + unit[1:].lower() if len(unit) > 1 and unit[0] == "M" else unit.lower()
    return _CODES.get(folded, folded)


def _is_currency(word: str) -> bool:
    return word in _CODES.values() or any(unicodedata.category(c) == "Sc" for c in word)


def agrees(unit: str, known: str, heading: str) -> bool:
    """`known` is the unit that the old cells had. If they had none, their heading may name it."""
    unit = _spelled(unit)
    if known:
        return unit == _spelled(known)
    parts = [*re.findall(_WORDS, heading), *re.split(r"[\s()\[\],_]+", heading)]
    named = set(map(_spelled, parts))
    # A workbook keeps its currency signs in the format, and shows them only when saved as text.
    return unit in named or (_is_currency(unit) and not any(map(_is_currency, named)))


def under(name: str, heading: str) -> str:
    """The unit in a heading of two rows, whose upper one gave the name."""
    if not heading.casefold().startswith(name.casefold() + " "):
        return ""
    return heading[len(name) :].strip().strip("()[]")
