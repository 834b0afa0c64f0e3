"""The data table with its bar, menus and keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QFrame, QMenu, QSizePolicy

from kmdesk.data.table.table import Kind
from kmdesk.model.document import Change
from kmdesk.model.editing.cell_edits import settings_for
from kmdesk.model.settings import algorithm_names, kind_names
from kmdesk.text import tr, trn
from kmdesk.ui.kit import widgets
from kmdesk.ui.kit.markers import marker_icon
from kmdesk.ui.session.session import Session
from kmdesk.ui.table.commands import Commands
from kmdesk.ui.table.find import FindBar
from kmdesk.ui.table.model import TableModel
from kmdesk.ui.table.view import TableView

_CLIPBOARD = ("cut", "copy", "copy names", "paste")
_CELLS = ("clear", "fill", "series")
_ROWS = ("row above", "row below", "delete rows")
_COLUMNS = ("column left", "column right", "rename", "delete columns")
_ORDER = ("ascending", "descending", "unsorted")


class TablePane(QFrame):
    table_pasted = Signal(str)  # clipboard text that is to be read as a file is
    wanted = Signal()  # a command needs the table to be shown

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        widgets.set_role(self, "surface")
        self.setMinimumWidth(200)
        self.model = TableModel(self, session)
        self.view = TableView(self.model, session.document)
        self.finder = FindBar(session, self.model, self.view)
        self._do = Commands(session, self.model, self.view)
        self._do.table_pasted.connect(self.table_pasted)
        self.filter = widgets.Choice(tr("Rows shown"), hint=tr("Show one cluster's rows"))
        self.filter.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.filter.chosen.connect(self._filter_chosen)
        self.size_label = widgets.Line(role="muted")
        self.size_label.setIndent(4)
        find = widgets.icon_button("search", tr("Find (Ctrl+F)"), self._find)
        hint = tr("Kinds, ticks, logarithms, ranks and missing codes")
        columns = widgets.button(tr("Columns…"), self.open_columns, hint, "link")
        bar = widgets.row(
            self.size_label, self.filter, columns, find, spacing=4, margins=(6, 5, 4, 5)
        )
        bar.setStretch(0, 1)
        bar.setStretch(1, 1)
        self.setLayout(widgets.column(bar, self.finder, widgets.rule(), self.view, spacing=0))
        self.commands: dict[str, QAction] = {}
        self._add_commands()
        # For the Edit and Data menus; None is a separator.
        self.edit_actions = self._groups(_CLIPBOARD, _CELLS, ("find",))
        self.data_actions = self._groups(("settings",), _ROWS, _COLUMNS, _ORDER)
        self.view.customContextMenuRequested.connect(self._cell_menu)
        self.view.down.customContextMenuRequested.connect(self._row_menu)
        self.view.across.customContextMenuRequested.connect(self._column_menu)
        self.model.refreshed.connect(self._refreshed)
        self.view.selectionModel().currentChanged.connect(self._enable)
        self.view.selection.changed.connect(self._enable)
        self._refreshed(~Change(0))

    def open_columns(self) -> None:
        from kmdesk.ui.table.columns_dialog import ColumnsDialog

        ColumnsDialog(self, self._session, self._do.chosen_columns()).open()

    def _add_commands(self) -> None:
        do = self._do

        def sort(descending: bool) -> None:
            do.sort(self.view.cursor_cell[1], descending)

        commands: list[tuple[str, str, Callable[[], object], str]] = [
            ("cut", tr("Cut"), do.cut, "Ctrl+X"),
            ("copy", tr("Copy"), do.copy, "Ctrl+C"),
            (
                "copy names",
                tr("Copy with column names"),
                partial(do.copy, names=True),
                "Ctrl+Shift+C",
            ),
            ("paste", tr("Paste"), self._paste, "Ctrl+V"),
            ("clear", tr("Clear the cells"), do.clear, ""),
            ("delete", tr("Delete"), do.delete, "Del Backspace"),
            ("fill", tr("Fill down"), do.fill_down, "Ctrl+D"),
            ("series", tr("Fill with a series"), do.fill_series, "Ctrl+Shift+D"),
            ("find", tr("Find…"), self._find, "Ctrl+F"),
            ("settings", tr("Column settings…"), self.open_columns, "Ctrl+K"),
            ("row above", tr("Insert rows above"), partial(do.insert_rows, below=False), "Ctrl+I"),
            (
                "row below",
                tr("Insert rows below"),
                partial(do.insert_rows, below=True),
                "Ctrl+Shift+I",
            ),
            ("delete rows", tr("Delete rows"), do.delete_rows, "Ctrl+Del"),
            (
                "column left",
                tr("Insert a column to the left"),
                partial(do.insert_column, after=False),
                "",
            ),
            (
                "column right",
                tr("Insert a column to the right"),
                partial(do.insert_column, after=True),
                "",
            ),
            ("rename", tr("Rename the column"), do.rename, "Shift+F2"),
            ("delete columns", tr("Delete columns"), do.delete_columns, ""),
            ("ascending", tr("Sort ascending"), partial(sort, False), ""),
            ("descending", tr("Sort descending"), partial(sort, True), ""),
            ("unsorted", tr("Original order"), partial(do.sort, None), ""),
        ]
        for name, text, command, keys in commands:
            action = self.commands[name] = QAction(text, self)
            action.triggered.connect(partial(self._perform, name, command))
            action.setShortcuts([QKeySequence(key) for key in keys.split()])
            if name not in ("paste", "find", "settings"):
                action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
                self.view.addAction(action)

    def _perform(self, name: str, command: Callable[[], object]) -> None:
        if name in (*_COLUMNS, *_ORDER, "row above", "row below", "find"):
            # These act at the cursor, so it has to be seen.
            self.wanted.emit()
            self.view.setFocus()
        command()

    def _groups(self, *groups: tuple[str, ...]) -> list[QAction | None]:
        actions: list[QAction | None] = []
        for group in groups:
            actions += [None, *(self.commands[name] for name in group)]
        return actions[1:]

    def _paste(self) -> None:
        self._do.paste(aimed=self.window().focusWidget() is self.view)

    def _find(self) -> None:
        self.finder.open()

    def _refreshed(self, change: Change) -> None:
        if change & (Change.RUNS | Change.NAMES | Change.ORDER | Change.ROWS):
            self._fill_filter()
        self._enable()

    def _fill_filter(self) -> None:
        model, chosen = self.model, self._session.document.arrangement.cluster
        rows = model.table.n_rows
        self.size_label.setText(trn("{n} row", "{n} rows", rows))
        options = {"": trn("{n} row", "All {n} rows", rows)}
        for position, run in enumerate(model.runs):
            source = f"{algorithm_names()[run.algorithm]}: " if len(model.runs) > 1 else ""
            for cluster, size in enumerate(run.sizes):
                options[f"{position} {cluster}"] = (
                    f"{source}{run.cluster_title(cluster)} ({size:,})"
                )
            if left_out := run.features.n_left_out:
                options[f"{position} -1"] = source + tr("No cluster ({n:,})", n=left_out)
        key = (
            "" if chosen is None or chosen[0] >= len(model.labels()) else f"{chosen[0]} {chosen[1]}"
        )
        if key and chosen and key not in options:
            title = tr("Cluster {n}", n=chosen[1] + 1) if chosen[1] >= 0 else tr("No cluster")
            options[key] = (
                f"{title} (0)" if model.runs else tr("{title} (out of date)", title=title)
            )
        self.filter.set_options(options)
        for index, option in enumerate(options):
            if option:
                self.filter.setItemIcon(index, marker_icon(int(option.split()[1])))
        self.filter.set_value(key)
        self.filter.setVisible(len(options) > 1)
        self.size_label.setVisible(len(options) == 1)

    def _filter_chosen(self, key: str) -> None:
        numbers = [int(word) for word in key.split()]
        self._do.filter((numbers[0], numbers[1]) if numbers else None)

    def _enable(self) -> None:
        document = self._session.document
        for name in ("cut", "copy", "copy names", *_CELLS, "delete rows"):
            self.commands[name].setEnabled(bool(document.selection.size))
        for name in ("rename", "delete columns"):
            self.commands[name].setEnabled(self.view.cursor_cell[1] < self.model.width)
        self.commands["unsorted"].setEnabled(document.arrangement.sort is not None)

    # Context menus

    def _menu(self, *groups: tuple[str, ...]) -> QMenu:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._add_groups(menu, *groups)
        return menu

    def _add_groups(self, menu: QMenu, *groups: tuple[str, ...]) -> None:
        for group in groups:
            menu.addSeparator()
            menu.addActions([self.commands[name] for name in group])

    def _cell_menu(self, at: QPoint) -> None:
        menu = self._menu(_CLIPBOARD, _CELLS, _ROWS)
        menu.addSeparator()
        self._add_column_commands(menu.addMenu(tr("Column")))
        menu.popup(self.view.viewport().mapToGlobal(at))

    def _row_menu(self, at: QPoint) -> None:
        line = self.view.down.logicalIndexAt(at)
        self.view.setFocus()
        if line >= 0 and not self.view.selection.has_line(line):
            self.view.go(line, max(0, self.view.columnAt(0)), whole_rows=True)
        self._menu(_CLIPBOARD, _ROWS).popup(self.view.down.mapToGlobal(at))

    def _column_menu(self, at: QPoint) -> None:
        column = self.view.across.logicalIndexAt(at)
        column = column if column >= 0 else self.model.width - 1
        self.view.setCurrentIndex(self.model.index(max(0, self.view.rowAt(0)), column))
        menu = self._menu()
        self._add_column_commands(menu)
        menu.popup(self.view.across.mapToGlobal(at))

    def _add_column_commands(self, menu: QMenu) -> None:
        self._add_groups(menu, _ORDER, _COLUMNS)
        column = self.view.cursor_cell[1]
        if column >= self.model.width:
            return
        data = self.model.table[column]

        def offer(within: QMenu, text: str, checked: bool, **settings: object) -> None:
            action = within.addAction(text)
            action.setCheckable(True)
            action.setChecked(checked)
            action.triggered.connect(lambda: self._do.change_columns(**settings))

        menu.addSeparator()
        offer(menu, tr("Cluster on it"), data.used, used=not data.used)
        if data.kind is Kind.NUMBER:
            offer(menu, tr("Take its logarithm"), data.log, log=not data.log)
        kinds = menu.addMenu(tr("Kind"))
        for kind, name in kind_names().items():
            offer(kinds, name, data.kind is kind, **settings_for(kind))
        menu.addAction(self.commands["settings"])
