"""The dialogs that leave rows out by a rule."""

from PySide6.QtWidgets import QLayout

from kmdesk.data.reshape.steps import DropDuplicates, DropFar, PreparingStep
from kmdesk.data.table.table import Kind
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.table.preparing.base import StepDialog
from kmdesk.ui.table.preparing.picking import TickList, named


class DuplicatesDialog(StepDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("Leave out duplicates"))
        about = tr("A row is left out if an earlier one is the same in all of these columns:")
        ticked = step.columns if isinstance(step, DropDuplicates) else ()
        self.columns = TickList(tr("Columns"))
        self.columns.fill(named(self.given), ticked or self.given.names)
        self.columns.changed.connect(self.changed)
        return widgets.column(widgets.label(about, wrap=True), self.columns)

    def step(self) -> PreparingStep | str:
        if not (names := self.columns.keys()):
            return tr("Tick at least one column.")
        return DropDuplicates(names if self.columns.keys(False) else ())


class FarDialog(StepDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("Leave out far rows"))
        step = step if isinstance(step, DropFar) else DropFar()
        used = [self.given[at].name for at in self.given.used]
        self.columns = TickList(tr("Columns"))
        self.columns.fill(named(self.given, Kind.NUMBER), step.columns or used)
        self.columns.changed.connect(self.changed)
        title = tr("Standard deviations from the mean, in any of these columns")
        self.deviations = widgets.NumberBox(title, 0.5, 100, 0.5)
        self.deviations.setValue(step.deviations)
        self.deviations.valueChanged.connect(self.changed)
        line = widgets.row(widgets.label(title), self.deviations, None)
        return widgets.column(line, self.columns)

    def step(self) -> PreparingStep | str:
        names = self.columns.keys()
        return DropFar(names, self.deviations.value()) if names else tr("Tick at least one column.")
