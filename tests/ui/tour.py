"""Visit every screen of the real window, for checks that must hold on all of them."""

import numpy as np
from PySide6.QtWidgets import QApplication, QDialog, QTabWidget

from kmdesk.ui.files.import_dialog import ImportDialog
from kmdesk.ui.kit.widgets import Segments


def table_text():
    """Three groups, with a category, a gap and a stray word. No word has two Latin letters."""
    rng = np.random.default_rng(0)
    lines = ["x,y,z,c"]
    for row in range(45):
        x, y, z = rng.normal(6 * (row % 3), 1, 3).round(1)
        lines.append(f"{x},{'' if row == 4 else y},{'w' if row == 7 else z},{'abc'[row % 3]}")
    return "\n".join(lines)


def screens(user):
    """Yields a name and the top-level widget on show."""
    window = user.window
    yield "empty", window
    for key in window.strip.tabs:
        user.panel(key)
        yield f"empty {key}", window
    window.strip.open("")
    user.open_text(table_text(), "t.csv")
    user.export()
    yield "refusal", window
    user.click(window.controls.more_button)
    user.click(window.controls.algorithm.buttons["both"])
    user.click(window.controls.mode.buttons["textbook"])
    user.run()
    yield "both", window
    user.click(window.controls.more_button)
    yield from _pages(user, "compare", user.panel("compare"), set())
    user.click(window.controls.algorithm.buttons["kmedoids"])
    user.run()
    user.press_player("back")
    for key in window.strip.tabs:
        if key != "compare":
            yield from _pages(user, key, user.panel(key), set())
    window.strip.open("")
    user.keys("Ctrl+F")
    yield "find", window
    yield from _dialogs(user)


def _pages(user, name, panel, seen):
    """The panel with each option of each of its switches, and of those that these reveal."""
    if name == "new_rows":
        user.click(panel.type)
        user.settle()
    yield name, user.window
    for switch in panel.findChildren(Segments):
        if switch.isVisible() and switch not in seen:
            seen.add(switch)
            for key, button in switch.buttons.items():
                if button.isEnabled() and not button.isChecked():
                    user.click(button)
                    user.settle()
                    yield from _pages(user, f"{name} {key}", panel, seen)


def _dialogs(user):
    window = user.window
    user.menu("columns")
    yield "columns", window.controls.columns.popup
    window.controls.columns.popup.close()
    for name, show in (
        ("generate", lambda: user.menu("generate")),
        ("help", lambda: user.menu("guide")),
        ("log", lambda: user.menu("log")),
        ("column settings", window.table.open_columns),
        ("import", lambda: ImportDialog(window, user.session, user.folder / "t.csv").open()),
    ):
        show()
        user.settle()
        (dialog,) = (each for each in window.findChildren(QDialog) if each.isVisible())
        yield name, dialog
        for tabs in dialog.findChildren(QTabWidget):
            for index in range(1, tabs.count()):
                tabs.setCurrentIndex(index)
                yield f"{name} {index}", dialog
        dialog.reject()
        QApplication.processEvents()
