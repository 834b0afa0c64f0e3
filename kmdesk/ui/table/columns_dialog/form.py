"""The options of the selected columns."""

import re
from collections.abc import Sequence
from contextlib import suppress

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QListWidget, QWidget

from kmdesk.data.table.column_options import HEAVIEST, LIGHTEST, OPTIONS
from kmdesk.data.table.places import LATITUDE, LONGITUDE
from kmdesk.data.table.table import Column, Kind
from kmdesk.model.editing.cell_edits import settings_for
from kmdesk.model.settings import kind_names
from kmdesk.text import figure, tr, trn
from kmdesk.ui.kit import widgets
from kmdesk.ui.kit.wrapping import wrapped
from kmdesk.ui.session.jobs import Jobs

_State = Qt.CheckState
_MOST_RANKED = 200
_TITLE_LINES = 6


def split_codes(text: str) -> tuple[str, ...]:
    """A comma separates codes only before a space, as "-99,9" is one number."""
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split(r";|,\s", text)))))


class ColumnForm(QFrame):
    wanted = Signal(object, object)  # new options by their names, and the columns' positions
    globe_wanted = Signal()
    refused = Signal(str)

    def __init__(self, jobs: Jobs, example: Column) -> None:
        super().__init__()
        self._jobs = jobs
        self._positions: list[int] = []
        self.title = widgets.label(role="heading")
        self.kind = widgets.Choice(tr("Kind"), {str(k): name for k, name in kind_names().items()})
        self.kind.setPlaceholderText(tr("several kinds"))
        self.kind.chosen.connect(lambda key: self._want(**settings_for(Kind(key))))
        ticked = [name for name in OPTIONS if isinstance(getattr(example, name), bool)]
        self.boxes = {name: self._box(name) for name in ticked}
        self.missing = QLineEdit()
        widgets.describe(self.missing, *OPTIONS["missing"].words())
        self.missing.editingFinished.connect(self.finish_typing)
        self.weight = QLineEdit()
        widgets.describe(self.weight, *OPTIONS["column_weight"].words())
        self.weight.editingFinished.connect(self.finish_typing)
        self.place = widgets.Choice(
            OPTIONS["place"].words()[0],
            {"": tr("If its name says so"), LATITUDE: tr("Latitude"), LONGITUDE: tr("Longitude")},
        )
        self.place.chosen.connect(lambda key: self._want(place=key))
        hint = tr("Cluster on latitude and longitude alone, by distance on the globe")
        self.to_globe = widgets.button(tr("Cluster by place, in km"), self.globe_wanted.emit, hint)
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
        labelled: dict[str, QWidget] = {"kind": self.kind, "missing": self.missing}
        labelled |= {"column_weight": self.weight, "place": self.place}
        self._labels = {name: widgets.label(OPTIONS[name].words()[0], "muted") for name in labelled}
        parts: list[QWidget] = []
        for name in OPTIONS:
            if name in labelled:
                parts += [self._labels[name], labelled[name]]
            elif name in self.boxes:
                parts.append(self.boxes[name])
        layout = widgets.column(self.title, *parts, self.to_globe, self._ranks, None)
        layout.setStretchFactor(self._ranks, 100)
        self.setLayout(layout)
        self.setFixedWidth(14 * self.fontMetrics().height())

    def show_columns(self, chosen: dict[int, Column], weighs: bool) -> None:
        """`weighs`: whether the distance in force takes column weights."""
        columns, same = list(chosen.values()), list(chosen) == self._positions
        if not same:
            self.finish_typing()
        self._positions = list(chosen)
        self.setEnabled(bool(columns))
        title = (
            columns[0].name if len(columns) == 1 else trn("{n} column", "{n} columns", len(columns))
        )
        self.title.ensurePolished()
        lines = wrapped(title, self.title.fontMetrics(), self.width(), _TITLE_LINES)
        self.title.setText("\n".join(lines))
        kinds, codes = {c.kind for c in columns}, {c.missing for c in columns}
        self.kind.set_value(columns[0].kind if len(kinds) == 1 else "")
        if not self.missing.isModified():
            self.missing.setText("; ".join(columns[0].missing) if len(codes) == 1 else "")
        self.missing.setPlaceholderText(tr("none") if len(codes) < 2 else tr("several"))
        weights = {column.column_weight for column in columns}
        if not self.weight.isModified():
            self.weight.setText(figure(min(weights), 12) if len(weights) == 1 else "")
        self.weight.setPlaceholderText(tr("several") if len(weights) > 1 else "1")
        self.place.set_value(columns[0].place if columns else "")
        for name, control, shown in (
            ("column_weight", self.weight, weighs and any(column.used for column in columns)),
            ("place", self.place, len(columns) == 1 and kinds == {OPTIONS["place"].only_for}),
        ):
            control.setVisible(shown)
            self._labels[name].setVisible(shown)
        for setting, box in self.boxes.items():
            states = {getattr(column, setting) for column in columns}
            box.setTristate(len(states) > 1)
            mixed = _State.PartiallyChecked if len(states) > 1 else _State.Checked
            box.setCheckState(mixed if True in states else _State.Unchecked)
            if only_for := OPTIONS[setting].only_for:
                box.setVisible(kinds == {only_for})
        ranked = kinds == {Kind.CATEGORY} and all(column.ordinal for column in columns)
        self._jobs.cancel(self, "levels")
        if not (ranked and same):
            self._ranks.hide()
        if ranked:
            self._jobs.start(self, "levels", lambda: _levels(columns), self._show_levels)

    def finish_typing(self) -> None:
        if self.missing.isModified():
            self.missing.setModified(False)
            self._want(missing=split_codes(self.missing.text()))
        if self.weight.isModified():
            self.weight.setModified(False)
            self._weigh(self.weight.text().strip().replace(",", ".") or "1")

    def _weigh(self, text: str) -> None:
        with suppress(ValueError):
            if LIGHTEST <= float(text) <= HEAVIEST:
                self._want(column_weight=float(text))
                return
        self.refused.emit(
            tr(
                "A column's weight is a number from {low:g} to {high:g}. To drop it, untick it.",
                low=LIGHTEST,
                high=HEAVIEST,
            )
        )

    def _want(self, **settings: object) -> None:
        self.wanted.emit(settings, self._positions)

    def _box(self, setting: str) -> QCheckBox:
        text, hint = OPTIONS[setting].words()
        box = QCheckBox(text)
        widgets.describe(box, text, hint)
        box.clicked.connect(
            lambda: self._want(**{setting: box.checkState() is not _State.Unchecked})
        )
        return box

    def _listed(self) -> list[str]:
        return [self.levels.item(place).text() for place in range(self.levels.count())]

    def _show_levels(self, levels: list[str]) -> None:
        fits = len(levels) <= _MOST_RANKED
        if levels != self._listed():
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
        self._want(levels=tuple(self._listed()))


def _levels(columns: Sequence[Column]) -> list[str]:
    """Of all the columns, as the questions of a survey share one scale."""
    return list(dict.fromkeys(name for column in columns for name in column.categories.names))
