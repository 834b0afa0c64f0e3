"""Every command, in the menus and on the toolbar."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QObject, QSize, Qt
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QToolBar

from kmdesk.model.examples.exercises import examples
from kmdesk.model.examples.shapes import shape_names
from kmdesk.text import tr
from kmdesk.ui.export import tables
from kmdesk.ui.files.generate_dialog import GenerateDialog, generate_points
from kmdesk.ui.files.recent import RecentMenu
from kmdesk.ui.kit import pictures, preferences, theme, user_settings, widgets
from kmdesk.ui.panels.strip import panel_titles
from kmdesk.ui.session.session import Tool
from kmdesk.ui.shell.faults import LogDialog
from kmdesk.ui.shell.help import HelpDialog

if TYPE_CHECKING:
    from kmdesk.ui.shell.window import MainWindow


def _tool_texts() -> dict[Tool, tuple[str, str, str]]:
    return {
        Tool.ADD: (tr("Add"), "A", tr("Click to add a point; drag one to move it")),
        Tool.BRUSH: (tr("Brush"), "B", tr("Drag to spray a cloud of points")),
        Tool.SELECT: (
            tr("Select"),
            "S",
            tr("Click or drag a box to select; drag a point to move it"),
        ),
        Tool.LASSO: (tr("Lasso"), "L", tr("Draw around points to select them")),
        Tool.ERASE: (tr("Erase"), "E", tr("Drag over points to delete their rows")),
        Tool.PAN: (tr("Pan"), "P", tr("Drag to move the view; the wheel zooms")),
        Tool.START: (tr("Start"), "C", tr("Place and drag the starting centres")),
    }


class Menus(QObject):
    """`actions` holds each command by name."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._session = window, window.session
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()
        self._file_menu(bar.addMenu(tr("&File")))
        self._edit_menu(bar.addMenu(tr("&Edit")))
        self._data_menu(bar.addMenu(tr("&Data")))
        self._cluster_menu(bar.addMenu(tr("&Cluster")))
        self._view_menu(bar.addMenu(tr("&View")))
        self._examples_menu(bar.addMenu(tr("E&xamples")))
        self._help_menu(bar.addMenu(tr("&Help")))
        window.addToolBar(self._toolbar())
        self._session.changed.connect(self._refresh)
        self._session.mode_changed.connect(self._refresh)
        self._session.scenes.redrawn.connect(self._refresh)
        self._refresh()

    def add(
        self,
        menu: QMenu,
        name: str,
        text: str,
        command: Callable[[], object],
        keys: str = "",
        *,
        on_canvas: bool = False,
    ) -> QAction:
        """`keys` are separated by spaces. `on_canvas`: only with the canvas or player in focus."""
        action = self.actions[name] = menu.addAction(text)
        action.triggered.connect(lambda: self._perform(name, command))
        action.setShortcuts([QKeySequence(key) for key in keys.split()])
        if on_canvas:
            action.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
            for widget in (*self._window.area.canvases, self._window.area.player):
                widget.addAction(action)
        return action

    def _perform(self, name: str, command: Callable[[], object]) -> None:
        # A cell that is still being typed in belongs to the data that is run or exported.
        if name not in ("cancel", "undo", "redo"):
            widgets.finish_typing(self._window)
        command()

    def _file_menu(self, menu: QMenu) -> None:
        window, session, files = self._window, self._session, self._window.files
        self.add(menu, "new", tr("New"), files.new, "Ctrl+N")
        self.add(menu, "open", tr("Open…"), files.ask_and_open, "Ctrl+O")
        menu.addMenu(RecentMenu(menu, files.open))
        self.add(menu, "import", tr("Import with settings…"), files.ask_and_import, "Ctrl+Shift+O")
        self.add(
            menu,
            "clipboard",
            tr("New from the clipboard"),
            lambda: files.open_text(QApplication.clipboard().text()),
            "Ctrl+Shift+V",
        )
        menu.addSeparator()
        self.add(menu, "save", tr("Save"), files.save, "Ctrl+S")
        self.add(menu, "save as", tr("Save as…"), files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self.add(
            menu,
            "export",
            tr("Export the clustered table…"),
            partial(tables.clustered, window, session),
            "Ctrl+E",
        )
        self.add(
            menu, "centers", tr("Export the centres…"), partial(tables.centers, window, session)
        )
        self.add(
            menu,
            "selected",
            tr("Export the selected rows…"),
            partial(tables.selected, window, session),
        )
        self._preference_menu(menu.addMenu(tr("Decimal mark for export and copy")), "decimal")
        menu.addSeparator()
        self.add(menu, "report", tr("Save a report…"), self._save_report, "Ctrl+Shift+E")
        self.add(menu, "solution", tr("Save the worked solution…"), self._save_solution)
        self.add(menu, "animation", tr("Save the animation as a GIF…"), self._save_animation)
        self.add(
            menu,
            "plot",
            tr("Save the plot as PNG or SVG…"),
            lambda: pictures.ask_and_save(window.area.picture()),
        )
        menu.addSeparator()
        self.add(menu, "quit", tr("Quit"), window.close, "Ctrl+Q")

    def _save_report(self) -> None:
        from kmdesk.ui.export.report import ask_and_save

        ask_and_save(self._window, self._session)

    def _save_solution(self) -> None:
        from kmdesk.ui.export.steps import save_solution

        save_solution(self._window, self._session)

    def _save_animation(self) -> None:
        from kmdesk.ui.export.steps import save_animation

        save_animation(self._window, self._session)

    def _edit_menu(self, menu: QMenu) -> None:
        document = self._session.document
        self.add(menu, "undo", tr("Undo"), self._session.undo, "Ctrl+Z")
        self.add(menu, "redo", tr("Redo"), self._session.redo, "Ctrl+Shift+Z Ctrl+Y")
        menu.addSeparator()
        _extend(menu, self._window.table.edit_actions)
        menu.addSeparator()
        self.add(
            menu,
            "all",
            tr("Select all"),
            lambda: document.select(np.arange(document.table.n_rows)),
            "Ctrl+A",
            on_canvas=True,
        )
        self.add(menu, "none", tr("Select none"), lambda: document.select([]), "Ctrl+Shift+A")
        self.add(
            menu,
            "delete",
            tr("Delete the selected rows"),
            self._session.delete_selection,
            "Del Backspace",
            on_canvas=True,
        )
        menu.addSeparator()
        tools, group = menu.addMenu(tr("Tool")), QActionGroup(self)
        for tool, (text, key, hint) in _tool_texts().items():
            action = self.add(
                tools, tool, text, partial(self._session.set_tool, tool), key, on_canvas=True
            )
            action.setCheckable(True)
            action.setToolTip(f"{hint} ({key})")
            group.addAction(action)

    def _data_menu(self, menu: QMenu) -> None:
        self.add(
            menu,
            "columns",
            tr("Choose the columns to cluster on…"),
            self._window.controls.columns.open,
        )
        _extend(menu, self._window.table.data_actions)
        menu.addSeparator()
        self.add(menu, "notes", tr("Show the notes on this data"), self._window.status.say_notes)

    def _cluster_menu(self, menu: QMenu) -> None:
        session, playback = self._session, self._session.playback
        self.add(menu, "run", tr("Run"), session.run, "Ctrl+R")
        self.add(
            menu,
            "anew",
            tr("Run from a new random start"),
            self._window.controls.run_anew,
            "Ctrl+Shift+R",
        )
        self.add(menu, "cancel", tr("Cancel"), self._escape, "Esc")
        self.add(
            menu, "live", tr("Live"), lambda: session.set_live(not session.live), "Ctrl+L"
        ).setCheckable(True)
        menu.addSeparator()
        for name, text, command, key in (
            ("play", tr("Play or pause"), playback.toggle, "Space"),
            ("forward", tr("Step forward"), playback.forward, "Right"),
            ("back", tr("Step back"), playback.back, "Left"),
            ("first", tr("Go to the start"), playback.to_start, "Home"),
            ("last", tr("Skip to the end"), playback.to_end, "End"),
        ):
            self.add(menu, name, text, command, key, on_canvas=True)

    def _view_menu(self, menu: QMenu) -> None:
        window, area, scenes = self._window, self._window.area, self._session.scenes
        self.add(menu, "fit", tr("Fit all points in view"), area.fit, "Ctrl+0")
        self.add(
            menu, "zoom in", tr("Zoom in"), partial(area.canvases[0].zoom, 1.4), "Ctrl++ Ctrl+="
        )
        self.add(
            menu, "zoom out", tr("Zoom out"), partial(area.canvases[0].zoom, 1 / 1.4), "Ctrl+-"
        )
        menu.addSeparator()

        def flip(overlay: str) -> None:
            shown = not getattr(scenes.overlays, overlay)
            scenes.set_overlays(**{overlay: shown})
            user_settings.keep(f"overlays/{overlay}", shown)

        for name, text in (
            ("trails", tr("Trails of the centres")),
            ("spokes", tr("Spokes to the centres")),
            ("names", tr("Row names")),
            ("regions", tr("Cluster regions")),
        ):
            self.add(menu, name, text, partial(flip, name)).setCheckable(True)
            area.overlay_menu.addAction(self.actions[name])
        menu.addSeparator()
        self.add(menu, "table", tr("Data table"), window.toggle_table, "Ctrl+T").setCheckable(True)
        for number, (key, (title, _)) in enumerate(panel_titles().items(), 1):
            self.add(menu, key, title, partial(window.strip.toggle, key), f"Ctrl+{number}")
        self.add(menu, "next pane", tr("Next pane"), partial(window.move_focus, 1), "F6")
        self.add(menu, "last pane", tr("Previous pane"), partial(window.move_focus, -1), "Shift+F6")
        menu.addSeparator()
        self._preference_menu(menu.addMenu(tr("Appearance")), "appearance")
        self._preference_menu(menu.addMenu(tr("Language")), "language")

    def _preference_menu(self, menu: QMenu, preference: str) -> None:
        def choose(value: str) -> None:
            preferences.choose(preference, value)
            if preference != "decimal":
                self._window.preferences_changed.emit()

        def tick() -> None:
            self.actions[f"{preference} {preferences.chosen(preference)}"].setChecked(True)

        group = QActionGroup(self)
        for value, text in preferences.options()[preference].items():
            action = self.add(menu, f"{preference} {value}", text, partial(choose, value))
            action.setCheckable(True)
            group.addAction(action)
        tick()
        menu.aboutToShow.connect(tick)  # the export dialog chooses too

    def _examples_menu(self, menu: QMenu) -> None:
        files = self._window.files
        for example in examples():
            self.add(
                menu, f"example {example.key}", example.title, partial(files.open_example, example)
            )
        menu.addSeparator()
        for shape, text in shape_names().items():
            self.add(menu, f"shape {shape}", text, partial(generate_points, files, shape))
        self.add(
            menu,
            "generate",
            tr("Generate points…"),
            lambda: GenerateDialog(self._window, files).open(),
        )

    def _help_menu(self, menu: QMenu) -> None:
        def show(page: str) -> None:
            HelpDialog(self._window, page).show()

        self.add(menu, "guide", tr("Guide"), partial(show, "guide"), "F1")
        self.add(menu, "shortcuts", tr("Shortcuts"), partial(show, "shortcuts"))
        menu.addSeparator()
        self.add(menu, "launcher", tr("Add a desktop launcher"), self._add_launcher)
        self.add(menu, "log", tr("Show log"), lambda: LogDialog(self._window).show())
        menu.addSeparator()
        self.add(menu, "about", tr("About kmdesk"), partial(show, "about"))

    def _add_launcher(self) -> None:
        from kmdesk.launcher.commands import add_launcher

        session, label = self._session, tr("Adding the launcher…")
        session.jobs.start(session, "launcher", add_launcher, session.say, label=label, writes=True)

    def _toolbar(self) -> QToolBar:
        bar = QToolBar(tr("Tools"), movable=False, iconSize=QSize(18, 18))
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        short = {
            "open": tr("Open"),
            "export": tr("Export"),
            "report": tr("Report"),
            "undo": tr("Undo"),
            "redo": tr("Redo"),
            "table": tr("Table"),
        }
        for group in (("open", "export", "report"), tuple(Tool), ("undo", "redo"), ("table",)):
            if bar.actions():
                bar.addSeparator()
            for name in group:
                action = self.actions[name]
                action.setIcon(theme.icon(name))
                action.setIconVisibleInMenu(False)
                action.setIconText(short.get(name, action.text()))
                if name in short:
                    keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                    action.setToolTip(f"{action.text().rstrip('…')} ({keys})")
                bar.addAction(action)
        return bar

    def _escape(self) -> None:
        session, notice = self._session, self._window.area.notice
        if session.jobs.cancel_latest():
            return
        if notice.isVisible():
            notice.clear()
        else:
            session.document.select([])

    def _refresh(self) -> None:
        session, document, actions = self._session, self._session.document, self.actions
        undo, redo = widgets.literal(document.undo_label), widgets.literal(document.redo_label)
        actions["undo"].setText(tr("Undo: {edit}", edit=undo) if undo else tr("Undo"))
        actions["redo"].setText(tr("Redo: {edit}", edit=redo) if redo else tr("Redo"))
        actions["undo"].setEnabled(bool(undo))
        actions["redo"].setEnabled(bool(redo))
        for name in ("none", "delete", "selected"):
            actions[name].setEnabled(bool(document.selection.size))
        for name in ("play", "forward", "back", "first", "last"):
            actions[name].setEnabled(bool(session.runs))
        actions[session.tool].setChecked(True)
        actions["live"].setChecked(session.live)
        for name, shown in vars(session.scenes.overlays).items():
            actions[name].setChecked(shown)
        projection = session.scenes.projection
        possible = projection is not None and projection.shows_features
        actions["regions"].setEnabled(possible)
        actions["regions"].setText(
            tr("Cluster regions")
            if possible
            else tr("Cluster regions (needs all features plotted)")
        )


def _extend(menu: QMenu, actions: list[QAction | None]) -> None:
    for action in actions:
        if action is None:
            menu.addSeparator()
        else:
            menu.addAction(action)
