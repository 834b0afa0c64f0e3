"""Translatable text for every layer. The window plugs Qt's translator in; the default is English.

Pass literals, at the moment the text is needed: the catalogue is collected from the source, and
the language can change while the program runs.
"""

import math
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

Words = Callable[..., str]  # gives text when called with its fields: `later(…)` or `"PAM".format`
TERMS = 20  # a sum is written out up to this many terms

_translate: Callable[[str], str] = str


def set_translator(translate: Callable[[str], str]) -> None:
    global _translate
    _translate = translate


def translated(text: str) -> str:
    """For a message that the catalogue has collected from elsewhere."""
    return _translate(text)


def tr(text: str, /, **values: object) -> str:
    """Translate `text` and fill in its `{named}` fields."""
    return _translate(text).format(**values)


def later(text: str, /) -> Words:
    """Like `tr`, for tables that are declared before the language is known."""
    return partial(tr, text)


def trn(one: str, many: str, n: int, /, **values: object) -> str:
    """Like `tr`, choosing the singular or plural by `n`, which fills the field `{n}`."""
    return _translate(one if n == 1 else many).format(n=f"{n:,}", **values)


def figure(value: float, digits: int = 7) -> str:
    """A number for reading: `digits` significant digits, and every digit before the point."""
    if 10**digits <= abs(value) + 0.5 < 1e15:
        return f"{value:.0f}"
    return f"{value + 0.0:.{digits}g}"


def signed(value: float) -> str:
    """A change of cost, such as +2 or −0.5."""
    return ("+" if value > 0 else "−" if value < 0 else "") + figure(abs(value))


def number(value: float) -> str:
    return "–" if math.isnan(value) else signed(value).removeprefix("+")


def addition(terms: Iterable[float], count: int) -> str:
    """Such as "3 + 0 − 4". `terms` are the first of `count`, and at least `TERMS` if they can."""
    shown = list(islice(terms, TERMS if count <= TERMS else TERMS // 2))
    rest = "".join(f" {'−' if term < 0 else '+'} {figure(abs(term))}" for term in shown[1:])
    more = tr(" + … ({n:,} terms)", n=count) if count > len(shown) else ""
    return number(shown[0]) + rest + more
