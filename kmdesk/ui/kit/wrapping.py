"""Text in a few lines, for what paints itself."""

import re

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

# After a space or a joining mark, and before a capital in camelCase.
_BREAKS = re.compile(r"(?<=[ _/])|(?<=[^\W\d][.-])|(?<=[a-z])(?=[A-Z])")


def wrapped(text: str, ruler: QFontMetrics, width: int, most: int) -> list[str]:
    """At most so many lines. What does not fit is left off at the end."""
    lines = [""]
    for piece in _BREAKS.split(" ".join(text[:1000].split())):
        full = lines[-1] and ruler.horizontalAdvance((lines[-1] + piece).rstrip()) > width
        if full and len(lines) < most:
            lines.append("")
        lines[-1] += piece
    return [_fitted(line.rstrip(), ruler, width) for line in lines]


def _fitted(line: str, ruler: QFontMetrics, width: int) -> str:
    """Qt's own test is stricter by a fraction of a pixel."""
    fits = ruler.horizontalAdvance(line) <= width
    return line if fits else ruler.elidedText(line, Qt.TextElideMode.ElideRight, width)


def least_width(text: str, ruler: QFontMetrics, most: int) -> int:
    """About the least at which the text fits so many lines."""
    text = " ".join(text[:200].split())
    width = max(ruler.horizontalAdvance(piece.rstrip()) for piece in _BREAKS.split(text))
    while len(wrapped(text, ruler, width, most + 1)) > most:
        width += 16
    return width
