"""Where the commands stand in the menu bar and on the toolbar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QMainWindow, QToolBar

from kmdesk.text import later, tr
from kmdesk.ui.kit import theme
from kmdesk.ui.kit.registry import Registry
from kmdesk.ui.session.session import Tool

MENUS = (
    (later("&File"), ("open", "save", "export", "documents", "quit")),
    (later("&Edit"), ("history", "clipboard", "cells", "find", "selection", "tools")),
    (later("&Data"), ("columns", "prepare", "source", "rows", "column", "order", "notes")),
    (later("&Cluster"), ("run", "playback")),
    (later("&View"), ("views", "zoom", "overlays", "panes", "look")),
    (later("E&xamples"), ("examples", "shapes", "teaching")),
    (later("&Help"), ("guide", "computer", "about")),
)
_TOOLBAR = (("open", "export", "report"), tuple(Tool), ("undo", "redo"), ("table", "present"))


class _ToolBar(QToolBar):
    """Drops its words where they do not fit, and so keeps every button in view."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        styles = Qt.ToolButtonStyle
        if self.toolButtonStyle() is styles.ToolButtonTextBesideIcon:
            self._needed = self.sizeHint().width()
        fits = self._needed <= self.width()
        self.setToolButtonStyle(
            styles.ToolButtonTextBesideIcon if fits else styles.ToolButtonIconOnly
        )


def add_bars(window: QMainWindow, commands: Registry) -> None:
    for title, sections in MENUS:
        commands.fill(window.menuBar().addMenu(title()), *sections)
    bar = _ToolBar(tr("Tools"), movable=False, iconSize=QSize(18, 18) * theme.scale())
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
    for group in _TOOLBAR:
        if bar.actions():
            bar.addSeparator()
        bar.addActions([commands.actions[name] for name in group])
    window.addToolBar(bar)
