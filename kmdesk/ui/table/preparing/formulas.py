"""The dialogs of a formula column, and of the rows to keep."""

from functools import partial

from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QMenu, QPushButton, QStackedWidget

from kmdesk.data.reshape.formula.functions import FUNCTIONS
from kmdesk.data.reshape.formula.syntax import reference
from kmdesk.data.reshape.steps import AddColumn, KeepRows, PreparingStep
from kmdesk.data.table.table import Kind, unique_names
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.table.preparing.base import StepDialog
from kmdesk.ui.table.preparing.formula_edit import FormulaEdit
from kmdesk.ui.table.preparing.picking import Picker

_MOST_IN_MENU = 200


class _FormulaDialog(StepDialog):
    def _formula_box(self, title: str, example: str) -> QLayout:
        """The example has {0} and {1} for two of the table's number columns."""
        numbers = [reference(c.name) for c in self.given.columns if c.kind is Kind.NUMBER]
        example = tr("Such as {example}", example=example.format(*numbers, "x", "y"))
        self.formula = FormulaEdit(title, example)
        columns = {name: reference(name) for name in self.given.names}
        functions = {f"{f.usage}  –  {f.help()}": f"{n}(" for n, f in sorted(FUNCTIONS.items())}
        self.formula.offer(columns | functions)
        self.formula.textChanged.connect(self.changed)
        self.formula.entered.connect(self.ok.click)
        menus = self._menu(tr("Insert a column"), columns), self._menu(tr("Function"), functions)
        return widgets.column(self.formula, widgets.row(*menus, None), spacing=4)

    def _menu(self, title: str, words: dict[str, str]) -> QPushButton:
        button = QPushButton(title, autoDefault=False)
        widgets.describe(button, title)
        widgets.set_role(button, "slim-menu")
        button.setMenu(menu := QMenu(button))
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        for shown, written in list(words.items())[:_MOST_IN_MENU]:
            menu.addAction(widgets.literal(shown), partial(self.formula.write, written))
        return button

    def point_at(self, place: tuple[int, int] | None) -> None:
        self.formula.underline(place)


class ColumnDialog(_FormulaDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("Formula column"))
        self.name = QLineEdit(unique_names([tr("New column")], self.given.names)[0])
        widgets.describe(self.name, tr("Name"))
        form = QFormLayout()
        form.addRow(widgets.label(tr("Name")), self.name)
        form.addRow(widgets.label(tr("Formula")), self._formula_box(tr("Formula"), "{0} * {1}"))
        if isinstance(step, AddColumn):
            self.name.setText(step.name)
            self.formula.write(step.formula)
        self.name.selectAll()
        self.name.textChanged.connect(self.changed)
        return form

    def step(self) -> PreparingStep | str:
        if not (formula := self.formula.toPlainText()).strip():
            return tr("Type a formula as in a spreadsheet, with the names of columns.")
        return AddColumn(" ".join(self.name.text().split()), formula)


class KeepDialog(_FormulaDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("Keep rows where"))
        ways = {"pick": tr("Pick values or a range"), "formula": tr("Formula")}
        self.way = widgets.Segments(tr("Keep rows where"), ways)
        self.way.chosen.connect(self._turn)
        self.picker = Picker(self.session.jobs, self.given)
        self.picker.changed.connect(self.changed)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.picker)
        box = self._formula_box(tr("Condition"), "AND({0} > 0, {1} < 100)")
        self._pages.addWidget(widgets.holder(widgets.column(box, None)))
        if isinstance(step, KeepRows):
            self.formula.write(step.condition)
            self.way.set_value("formula")
            self._pages.setCurrentIndex(1)
        return widgets.column(widgets.row(self.way, None), self._pages)

    def _turn(self, way: str) -> None:
        self._pages.setCurrentIndex(way == "formula")
        if way == "formula":
            self.formula.write("" if self.formula.toPlainText() else self.picker.condition())
        self.changed()

    def step(self) -> PreparingStep | str:
        if self.way.value() == "pick":
            condition = self.picker.condition()
            return KeepRows(condition) if condition else self.picker.advice
        condition = self.formula.toPlainText()
        return KeepRows(condition) if condition.strip() else tr("Type a condition.")
