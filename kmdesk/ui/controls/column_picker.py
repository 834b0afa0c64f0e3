"""The button that shows, and lets the user tick, the columns to cluster on."""

from PySide6.QtCore import QPoint, QSignalBlocker, Qt
from PySide6.QtWidgets import QFrame, QListWidget, QListWidgetItem, QPushButton, QSizePolicy

from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Kind, listing
from kmdesk.model.document import Change
from kmdesk.model.settings import kind_names
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.session import Session


class ColumnPicker(QPushButton):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        widgets.set_role(self, "field")
        self.setAccessibleName(tr("Columns to cluster on"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setSpacing(2)
        self.list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.list.setAccessibleName(tr("Columns to cluster on"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.list.itemChanged.connect(self._ticked)
        self.list.itemClicked.connect(self._clicked)
        self.list.itemPressed.connect(self._pressed)
        self._state_at_press = Qt.CheckState.Unchecked
        numbers = widgets.button(tr("All numbers"), lambda: self._tick_all(True), role="link")
        none = widgets.button(tr("None"), lambda: self._tick_all(False), role="link")
        self.popup = QFrame(self, Qt.WindowType.Popup)
        widgets.set_role(self.popup, "popup")
        hint = tr("Every column at a glance, its options, and what deserves a look")
        self.details = widgets.button(tr("Details…"), self._show_details, hint, "link")
        footer = widgets.row(numbers, none, None, self.details, spacing=4)
        self.popup.setLayout(widgets.column(self.list, footer, spacing=4, margins=6))
        self.clicked.connect(self.open)
        session.changed.connect(self._changed)
        self._changed(Change.COLUMNS)

    def open(self) -> None:
        self._fill()
        lines = min(self.list.count(), 14)
        width = min(
            420, max(self.popup.minimumSizeHint().width(), 240, self.list.sizeHintForColumn(0) + 40)
        )
        self.popup.resize(width, lines * (self.list.sizeHintForRow(0) + 4) + 50)
        self.popup.move(self.mapToGlobal(QPoint(self.width() - width, self.height() + 2)))
        self.popup.show()
        self.list.setFocus()

    def _show_details(self) -> None:
        self.popup.close()
        self._session.columns_wanted.emit()

    def _changed(self, change: Change) -> None:
        if Change.COLUMNS not in change:
            return
        table = self._session.document.table
        names = [table[index].name for index in table.used]
        text = ", ".join(names)
        if not names or len(text) > 16:
            text = tr("{used} of {all}", used=len(names), all=len(table.columns))
        self.setText(widgets.literal(text))
        self.setToolTip(widgets.tip(tr("Columns to cluster on: {names}", names=listing(names, 20))))
        if self.popup.isVisible():
            self._fill()

    def _fill(self) -> None:
        columns = self._session.document.table.columns
        with QSignalBlocker(self.list):
            if self.list.count() != len(columns):
                self.list.clear()
                self.list.addItems([""] * len(columns))
            for index, column in enumerate(columns):
                item = self.list.item(index)
                kind = "" if column.kind is Kind.NUMBER else f"  ({kind_names()[column.kind]})"
                item.setText(column.name + kind)
                why = "" if column.used else tr("Not used: {why}.", why=column.why_unused)
                item.setToolTip(widgets.tip(f"{column.name}\n{why}".strip()))
                item.setCheckState(
                    Qt.CheckState.Checked if column.used else Qt.CheckState.Unchecked
                )

    def _pressed(self, item: QListWidgetItem) -> None:
        self._state_at_press = item.checkState()

    def _clicked(self, item: QListWidgetItem) -> None:
        # A click on the name ticks too.
        if item.checkState() == self._state_at_press:
            self._tick({self.list.row(item): item.checkState() != Qt.CheckState.Checked})

    def _ticked(self, item: QListWidgetItem) -> None:
        self._tick({self.list.row(item): item.checkState() == Qt.CheckState.Checked})

    def _tick_all(self, numbers: bool) -> None:
        columns = self._session.document.table.columns
        self._tick({i: numbers and c.kind is Kind.NUMBER for i, c in enumerate(columns)})

    def _tick(self, ticks: dict[int, bool]) -> None:
        table = self._session.document.table
        changes = {i: {"used": used} for i, used in ticks.items() if table[i].used != used}
        if changes:
            self._session.edit(ChangeColumns(changes), tr("Choose columns"))
