"""Lists with tick boxes, and a condition made by picking a column's values or range."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from kmdesk.data.table.table import Kind, Table, bare
from kmdesk.model.preparing import conditions
from kmdesk.text import counted, tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.session.jobs import Jobs

_KEY, _TICKED = Qt.ItemDataRole.UserRole, Qt.CheckState.Checked


def named(table: Table, *kinds: Kind) -> dict[str, str]:
    """The columns of those kinds, or of any."""
    return {c.name: c.name for c in table.columns if not kinds or c.kind in kinds}


class TickList(QListWidget):
    changed = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        widgets.set_role(self, "sheet")
        self.setFixedHeight(theme.scaled(132))
        self.itemChanged.connect(self.changed)

    def fill(self, options: Mapping[str, str], ticked: Collection[str]) -> None:
        with QSignalBlocker(self):
            self.clear()
            for key, text in options.items():
                item = QListWidgetItem(text, self)
                item.setData(_KEY, key)
                item.setCheckState(_TICKED if key in ticked else Qt.CheckState.Unchecked)

    def _items(self) -> list[QListWidgetItem]:
        return [self.item(at) for at in range(self.count())]

    def keys(self, ticked: bool = True) -> tuple[str, ...]:
        return tuple(i.data(_KEY) for i in self._items() if (i.checkState() == _TICKED) == ticked)

    def tick_shown(self, on: bool) -> None:
        with QSignalBlocker(self):
            for item in self._items():
                if not item.isHidden():
                    item.setCheckState(_TICKED if on else Qt.CheckState.Unchecked)
        self.viewport().update()
        self.changed.emit()

    def narrow(self, text: str) -> None:
        for item in self._items():
            item.setHidden(bare(text) not in bare(item.data(_KEY)))


class Picker(QWidget):
    changed = Signal()

    def __init__(self, jobs: Jobs, table: Table) -> None:
        super().__init__()
        self._jobs, self._table = jobs, table
        self.column = widgets.Choice(tr("Column"), {name: name for name in table.names})
        self.column.chosen.connect(self._look)
        self.values = TickList(tr("Values"))
        self.search = QLineEdit(placeholderText=tr("Find a value"), clearButtonEnabled=True)
        self.search.textChanged.connect(self.values.narrow)
        every = widgets.button(tr("Tick all"), lambda: self.values.tick_shown(True), role="link")
        none = widgets.button(tr("Tick none"), lambda: self.values.tick_shown(False), role="link")
        self.low, self.high = QLineEdit(), QLineEdit()
        names = tr("Find a value"), tr("At least"), tr("At most")
        for box, name in zip((self.search, self.low, self.high), names, strict=True):
            widgets.describe(box, name)
        for signal in (self.values.changed, self.low.textChanged, self.high.textChanged):
            signal.connect(self._tell)
        ends = widgets.row(widgets.label(names[1]), self.low, widgets.label(names[2]), self.high)
        listed = widgets.column(widgets.row(self.search, every, none), self.values, spacing=4)
        self._pages = QStackedWidget()
        self._pages.addWidget(widgets.holder(listed))
        self._pages.addWidget(widgets.holder(widgets.column(ends, None)))
        top = widgets.row(widgets.label(tr("Column")), self.column)
        top.setStretch(1, 1)
        self.setLayout(widgets.column(top, self._pages))
        likely = [c.name for c in table.columns if c.kind is Kind.NUMBER] or table.names
        self.column.set_value(likely[0])
        self._look()

    def _tell(self) -> None:
        self.changed.emit()

    @property
    def _ranged(self) -> bool:
        return self._table[self.column.value()].kind in (Kind.NUMBER, Kind.DATE)

    @property
    def advice(self) -> str:
        if self._ranged:
            return tr("Type the least value to keep, the greatest, or both.")
        return tr("Untick the values to leave out, and keep at least one.")

    def _look(self) -> None:
        table, name = self._table, self.column.value()
        self._pages.setCurrentIndex(self._ranged)
        self.values.clear()
        for box in (self.search, self.low, self.high):
            box.clear()
        if self._ranged:
            self._jobs.start(self, "look", lambda: conditions.ends(table, name), self._show_ends)
        else:
            self._jobs.start(self, "look", lambda: conditions.commonest(table, name), self._list)
        self.changed.emit()

    def _show_ends(self, ends: tuple[str, str]) -> None:
        self.low.setPlaceholderText(ends[0])
        self.high.setPlaceholderText(ends[1])

    def _list(self, counts: dict[str, int]) -> None:
        texts = {
            value: f"{value[:80] or tr('(empty)')}  ({counted(n)})" for value, n in counts.items()
        }
        self.values.fill(texts, counts)

    def condition(self) -> str:
        """Empty while it would keep every row, or none."""
        column = self._table[self.column.value()]
        if self._ranged:
            return conditions.between(column, self.low.text(), self.high.text())
        return conditions.among(column.name, self.values.keys(), self.values.keys(False))
