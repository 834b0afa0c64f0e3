"""Small settings that last from one launch to the next."""

from typing import TypeVar

from PySide6.QtCore import QSettings

T = TypeVar("T", bool, int, float)


def keep(key: str, value: float) -> None:
    QSettings().setValue(key, value)


def recall(key: str, default: T) -> T:
    """The default also stands in for a value that has been spoilt."""
    text = str(QSettings().value(key, default)).lower()
    if isinstance(default, bool):
        return {"true": True, "false": False}.get(text, default)
    try:
        value = type(default)(text)
    except ValueError:
        return default
    return value if 0 < value < 1e6 else default
