"""Kinds, ticks, logarithms, ranks and missing codes, for many columns at once."""

import re
from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QHeaderView,
    QLineEdit,
    QListWidget,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from kmdesk.data.table.column_options import OPTIONS
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Column, Kind, listing
from kmdesk.model.editing.cell_edits import settings_for
from kmdesk.model.explain.attributes import count_gaps
from kmdesk.model.settings import kind_names
from kmdesk.progress import checkpoint
from kmdesk.text import figure, tr, trn
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.session import Session
from kmdesk.ui.table.model import describe_kind

_State = Qt.CheckState
_MOST_RANKED = 200
_NAME, _KIND, _GAPS, _VALUES = range(4)


def split_codes(text: str) -> tuple[str, ...]:
    """A comma separates codes only before a space, as "-99,9" is one number."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split(r";|,\s", text)))))


def _summary(column: Column) -> tuple[str, str]:
    checkpoint()
    gaps = count_gaps(column)
    if column.kind is Kind.NUMBER and gaps < len(column.text):
        values = f"{figure(column.extent.low, 5)} … {figure(column.extent.high, 5)}"
    else:
        few = column.kind is Kind.CATEGORY
        names = column.categories.names if few else column.text.drop_nulls().head(21).to_list()
        values = " ".join(listing([name[:40] for name in names[:21]], 20).split())
    return f"{gaps:,}" if gaps else "", values


class ColumnsDialog(QDialog):
    """Changes are made to drafts of the columns, and become one edit on OK."""

    def __init__(self, parent: QWidget, session: Session, chosen: Sequence[int] = ()) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Column settings"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._table = session, session.document.table
        self._drafts = list(self._table.columns)
        self._changes: dict[int, dict[str, Any]] = {}
        self._summarised: dict[int, Column] = {}
        self.ok = widgets.button(tr("OK"), self.accept, role="primary")
        self.ok.setDefault(True)
        hint = widgets.Line(tr("Select several columns with Shift or Ctrl."), "muted")
        buttons = widgets.row(hint, widgets.button(tr("Cancel"), self.reject), self.ok)
        buttons.setStretch(0, 1)
        both = widgets.row(self._build_list(), self._build_form(), spacing=16)
        self.setLayout(widgets.column(both, buttons, spacing=14, margins=16))
        self.resize(820, 500)
        self._items = [QTreeWidgetItem(self.list) for _ in self._drafts]
        self._show(range(len(self._drafts)))
        self.list.setCurrentItem(self._items[chosen[0] if chosen else 0])
        for index in chosen:
            self._items[index].setSelected(True)
        self.list.itemChanged.connect(self._ticked)
        self.list.itemSelectionChanged.connect(self._show_form)
        self._show_form()
        self.list.setFocus()

    def _build_list(self) -> QVBoxLayout:
        self.search = QLineEdit(placeholderText=tr("Find a column"), clearButtonEnabled=True)
        widgets.describe(self.search, tr("Find a column"))
        self.search.textChanged.connect(self._narrow)
        self.list = QTreeWidget()
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setAccessibleName(tr("Columns"))
        self.list.setHeaderLabels([tr("Cluster on"), tr("Kind"), tr("Gaps"), tr("Values")])
        self.list.setSelectionMode(QTreeWidget.SelectionMode.ExtendedSelection)
        widgets.set_role(self.list, "sheet")
        for place, width in ((_NAME, 190), (_KIND, 105), (_GAPS, 70)):
            self.list.header().resizeSection(place, width)
        self.list.header().setSectionResizeMode(_VALUES, QHeaderView.ResizeMode.Stretch)
        everything = widgets.button(tr("Select all"), self.list.selectAll, role="link")
        return widgets.column(widgets.row(self.search, everything), self.list)

    def _build_form(self) -> QWidget:
        self.title = widgets.Line(role="heading")
        self.kind = widgets.Choice(tr("Kind"), {str(k): name for k, name in kind_names().items()})
        self.kind.setPlaceholderText(tr("several kinds"))
        self.kind.chosen.connect(lambda key: self._change(settings_for(Kind(key))))
        ticked = [name for name in OPTIONS if isinstance(getattr(self._drafts[0], name), bool)]
        self.boxes = {name: self._box(name) for name in ticked}
        self.missing = QLineEdit()
        widgets.describe(self.missing, *OPTIONS["missing"].words())
        self.missing.textEdited.connect(
            lambda text: self._change({"missing": split_codes(text)}, refresh=False)
        )
        self.levels = QListWidget()
        self.levels.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        widgets.set_role(self.levels, "sheet")
        widgets.describe(self.levels, *OPTIONS["levels"].words())
        self.levels.model().rowsMoved.connect(self._reordered)
        self.up = widgets.icon_button("up", tr("Move up"), lambda: self._move(-1))
        self.down = widgets.icon_button("down", tr("Move down"), lambda: self._move(1))
        self._ranks_title = widgets.Line(role="muted")
        heading = widgets.row(self._ranks_title, self.up, self.down, spacing=0)
        heading.setStretch(0, 1)
        self._ranks = widgets.holder(widgets.column(heading, self.levels, spacing=2))
        labelled = {"kind": self.kind, "missing": self.missing}
        parts: list[QWidget] = []
        for name, option in OPTIONS.items():
            if name in labelled:
                parts += [widgets.label(option.words()[0], "muted"), labelled[name]]
            elif name in self.boxes:
                parts.append(self.boxes[name])
        layout = widgets.column(self.title, *parts, self._ranks, None)
        layout.setStretchFactor(self._ranks, 100)
        self._form = widgets.holder(layout)
        self._form.setFixedWidth(230)
        return self._form

    def _box(self, setting: str) -> QCheckBox:
        text, hint = OPTIONS[setting].words()
        box = QCheckBox(text)
        widgets.describe(box, text, hint)
        box.clicked.connect(
            lambda: self._change({setting: box.checkState() is not _State.Unchecked})
        )
        return box

    def accept(self) -> None:
        changes = {}
        for index, settings in self._changes.items():
            column = self._table[index]
            if real := {
                name: new for name, new in settings.items() if new != getattr(column, name)
            }:
                changes[index] = real
        if changes and self._session.document.table is self._table:
            self._session.submit(ChangeColumns(changes), tr("Change columns"))
        super().accept()

    def _chosen(self) -> list[int]:
        return [
            i for i, item in enumerate(self._items) if item.isSelected() and not item.isHidden()
        ]

    def _narrow(self, text: str) -> None:
        for item, column in zip(self._items, self._drafts, strict=True):
            item.setHidden(text.casefold() not in column.name.casefold())
        self._show_form()

    def _ticked(self, item: QTreeWidgetItem) -> None:
        """Ticking one of several selected columns ticks them all."""
        columns = self._chosen() if item.isSelected() else [self.list.indexOfTopLevelItem(item)]
        self._change({"used": item.checkState(_NAME) is _State.Checked}, columns)

    def _change(
        self, settings: dict[str, Any], columns: Sequence[int] = (), refresh: bool = True
    ) -> None:
        columns = columns or self._chosen()
        for index in columns:
            self._changes.setdefault(index, {}).update(settings)
            self._drafts[index] = self._drafts[index].changed(**settings)
        self._show(columns)
        if refresh:
            self._show_form()

    def _show(self, columns: Sequence[int]) -> None:
        with QSignalBlocker(self.list):
            for index in columns:
                item, column = self._items[index], self._drafts[index]
                item.setText(_NAME, column.name)
                item.setToolTip(_NAME, widgets.tip(column.name))
                item.setCheckState(_NAME, _State.Checked if column.used else _State.Unchecked)
                item.setText(_KIND, describe_kind(column))
        waiting = [(i, c) for i, c in enumerate(self._drafts) if self._summarised.get(i) is not c]
        self._session.jobs.stream(
            self,
            "summaries",
            lambda: ((index, column, _summary(column)) for index, column in waiting),
            self._show_summary,
            lambda: None,
        )

    def _show_summary(self, result: tuple[int, Column, tuple[str, str]]) -> None:
        index, self._summarised[result[0]], (gaps, values) = result
        with QSignalBlocker(self.list):
            self._items[index].setText(_GAPS, gaps)
            self._items[index].setText(_VALUES, values)

    def _show_form(self) -> None:
        columns = [self._drafts[index] for index in self._chosen()]
        self._form.setEnabled(bool(columns))
        self.title.setText(
            columns[0].name if len(columns) == 1 else trn("{n} column", "{n} columns", len(columns))
        )
        kinds, codes = {c.kind for c in columns}, {c.missing for c in columns}
        self.kind.set_value(columns[0].kind if len(kinds) == 1 else "")
        self.missing.setText("; ".join(columns[0].missing) if len(codes) == 1 else "")
        self.missing.setPlaceholderText(tr("none") if len(codes) < 2 else tr("several"))
        for setting, box in self.boxes.items():
            states = {getattr(column, setting) for column in columns}
            box.setTristate(len(states) > 1)
            mixed = _State.PartiallyChecked if len(states) > 1 else _State.Checked
            box.setCheckState(mixed if True in states else _State.Unchecked)
            if only_for := OPTIONS[setting].only_for:
                box.setVisible(kinds == {only_for})
        self._ranks.hide()
        self._session.jobs.cancel(self, "levels")
        if kinds == {Kind.CATEGORY} and all(column.ordinal for column in columns):
            self._session.jobs.start(self, "levels", lambda: _levels(columns), self._show_levels)

    def _show_levels(self, levels: list[str]) -> None:
        fits = len(levels) <= _MOST_RANKED
        self.levels.clear()
        self.levels.addItems(levels if fits else [])
        self.levels.setCurrentRow(0)
        self._ranks_title.setText(tr("Lowest first") if fits else tr("Too many to reorder"))
        self._ranks.show()

    def _move(self, step: int) -> None:
        place = self.levels.currentRow()
        if place >= 0 and 0 <= place + step < self.levels.count():
            self.levels.insertItem(place + step, self.levels.takeItem(place))
            self.levels.setCurrentRow(place + step)
            self._reordered()

    def _reordered(self) -> None:
        levels = tuple(self.levels.item(place).text() for place in range(self.levels.count()))
        self._change({"levels": levels}, refresh=False)


def _levels(columns: Sequence[Column]) -> list[str]:
    """Of all the columns, as the questions of a survey share one scale."""
    return list(dict.fromkeys(name for column in columns for name in column.categories.names))
