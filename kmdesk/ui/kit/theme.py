"""Light and dark colours, the style sheet and tinted icons."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Template

from PySide6.QtGui import QColor, QFont, QFontInfo, QIcon, QPalette
from PySide6.QtWidgets import QApplication

RESOURCES = Path(str(files("kmdesk.resources")))


@dataclass(frozen=True)
class Theme:
    window: str
    surface: str
    raised: str
    hover: str
    grid: str
    border: str
    outline: str
    text: str
    muted: str
    faint: str
    accent: str
    accent_hover: str
    on_accent: str
    tint: str
    danger: str
    danger_tint: str


LIGHT = Theme(
    window="#f6f7f9",
    surface="#ffffff",
    raised="#ffffff",
    hover="#e9ebf0",
    grid="#eef0f4",
    border="#e0e3e9",
    outline="#cdd2db",
    text="#1b2030",
    muted="#5d6577",
    faint="#9aa1b0",
    accent="#4655d6",
    accent_hover="#3846bf",
    on_accent="#ffffff",
    tint="#e4e8fd",
    danger="#b42323",
    danger_tint="#fde9e7",
)
DARK = Theme(
    window="#1c1f27",
    surface="#14161c",
    raised="#3a404f",
    hover="#2a2e3a",
    grid="#20232c",
    border="#2e323e",
    outline="#414757",
    text="#e7e9ef",
    muted="#a2a9b9",
    faint="#687082",
    accent="#8c98ff",
    accent_hover="#a3adff",
    on_accent="#12142a",
    tint="#2c3259",
    danger="#ff938a",
    danger_tint="#432527",
)

_current = LIGHT
_scale = 1.0


def current() -> Theme:
    """The colours in use. The window is rebuilt when they change, so widgets may read them once."""
    return _current


def scale() -> float:
    """How much larger than usual text and marks are. A change rebuilds the window too."""
    return _scale


def scaled(pixels: float) -> int:
    return round(pixels * _scale)


@contextmanager
def on_paper() -> Iterator[None]:
    """Light colours and the usual sizes, for a plot that is drawn unseen, for a page."""
    global _current, _scale
    shown, (_current, _scale) = (_current, _scale), (LIGHT, 1.0)
    try:
        yield
    finally:
        _current, _scale = shown


@cache
def _system_font() -> QFont:
    return QApplication.font()


def apply(app: QApplication, theme: Theme, scale: float = 1.0) -> None:
    global _current, _scale
    if scale != _scale:
        font = QFont(_system_font())
        font.setPointSizeF(QFontInfo(font).pointSizeF() * scale)
        app.setFont(font if scale != 1 else _system_font())
    _current, _scale = theme, scale
    app.setStyle("Fusion")
    app.setPalette(_palette(theme))
    images = {
        "down_muted": _tinted("down", theme.muted),
        "up_muted": _tinted("up", theme.muted),
        "check_text": _tinted("check", theme.text),
        "check_on_accent": _tinted("check", theme.on_accent),
    }
    sheet = Template((RESOURCES / "style.qss").read_text(encoding="utf-8"))
    sizes = {"line": f"{scaled(18)}px", "figure": f"{scaled(17)}px"}
    app.setStyleSheet(sheet.substitute(asdict(theme) | images | sizes))


def icon(name: str, colour: str | None = None) -> QIcon:
    """One of `resources/icons`, in the text colour unless another is given."""
    result = QIcon(_tinted(name, colour or _current.text))
    result.addFile(_tinted(name, _current.faint), mode=QIcon.Mode.Disabled)
    return result


def faded(colour: str | QColor, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def _palette(theme: Theme) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(QColor(theme.window))
    for roles, colour in (
        ((role.Window, role.AlternateBase), theme.window),
        ((role.Base, role.Button, role.ToolTipBase), theme.surface),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), theme.text),
        ((role.Highlight, role.Accent, role.Link), theme.accent),
        ((role.HighlightedText,), theme.on_accent),
        ((role.PlaceholderText,), theme.faint),
        ((role.Mid,), theme.border),
    ):
        for each in roles:
            palette.setColor(each, QColor(colour))
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, QColor(theme.faint))
    return palette


@cache
def _icon_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="kmdesk-icons-", ignore_cleanup_errors=True)


@cache
def _tinted(name: str, colour: str) -> str:
    # Style sheets and scalable icons take only file names.
    drawing = (RESOURCES / "icons" / f"{name}.svg").read_text(encoding="utf-8")
    path = Path(_icon_folder().name) / f"{name}-{colour[1:]}.svg"
    path.write_text(drawing.replace("currentColor", colour), encoding="utf-8")
    return path.as_posix()
