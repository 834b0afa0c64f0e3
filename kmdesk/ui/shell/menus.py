"""Where the commands stand in the menu bar and on the toolbar."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow, QToolBar

from kmdesk.text import later, tr
from kmdesk.ui.kit.registry import Registry
from kmdesk.ui.session.session import Tool

MENUS = (
    (later("&File"), ("open", "save", "export", "documents", "quit")),
    (later("&Edit"), ("history", "clipboard", "cells", "find", "selection", "tools")),
    (later("&Data"), ("columns", "rows", "column", "order", "notes")),
    (later("&Cluster"), ("run", "playback")),
    (later("&View"), ("zoom", "overlays", "panes", "look")),
    (later("E&xamples"), ("examples", "shapes")),
    (later("&Help"), ("guide", "computer", "about")),
)
_TOOLBAR = (("open", "export", "report"), tuple(Tool), ("undo", "redo"), ("table",))


def add_bars(window: QMainWindow, commands: Registry) -> None:
    for title, sections in MENUS:
        commands.fill(window.menuBar().addMenu(title()), *sections)
    bar = QToolBar(tr("Tools"), movable=False, iconSize=QSize(18, 18))
    bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
    for group in _TOOLBAR:
        if bar.actions():
            bar.addSeparator()
        bar.addActions([commands.actions[name] for name in group])
    window.addToolBar(bar)
