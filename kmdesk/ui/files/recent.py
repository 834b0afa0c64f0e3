"""The files opened or saved most recently."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QMenu, QWidget

from kmdesk.text import tr
from kmdesk.ui.kit import widgets

_KEPT = 10


def recent_files() -> list[Path]:
    names = QSettings().value("recent", [], list)
    return [Path(str(name)) for name in names] if isinstance(names, list) else []


def remember(path: Path) -> None:
    paths = dict.fromkeys([path.absolute(), *recent_files()])
    QSettings().setValue("recent", [str(each) for each in paths][:_KEPT])


class RecentMenu(QMenu):
    def __init__(self, parent: QWidget, open_file: Callable[[Path], None]) -> None:
        super().__init__(tr("Open recent"), parent, toolTipsVisible=True)
        self._open_file = open_file
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        self.clear()
        paths = recent_files()
        names = [path.name for path in paths]
        for path in paths:
            text = path.name if names.count(path.name) == 1 else f"{path.name}  ({path.parent})"
            action = self.addAction(widgets.literal(text), partial(self._open_file, path))
            action.setToolTip(widgets.tip(str(path)))
        self.addSeparator()
        clear = self.addAction(tr("Clear the list"), lambda: QSettings().remove("recent"))
        clear.setEnabled(bool(paths))
