"""What the dialogs of all steps share: a live preview, the problem in place, and applying."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDialog, QLayout, QWidget

from kmdesk.data.reshape.apply import StepError
from kmdesk.data.reshape.formula.syntax import FormulaError
from kmdesk.data.reshape.steps import PreparingStep
from kmdesk.data.table.edits import Edit
from kmdesk.data.table.table import Table
from kmdesk.model.document import Change
from kmdesk.model.preparing.preview import Preview, preview
from kmdesk.model.preparing.stepped import restep, steps_of
from kmdesk.text import tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.kit.grid import Grid
from kmdesk.ui.session.session import Session


class StepDialog(QDialog):
    """Subclasses lay their controls out in `build`, and call `changed` when one is used."""

    def __init__(self, parent: QWidget, session: Session, given: Table, place: slice) -> None:
        """Its step takes that `place` among the steps. `given` is the table that the step gets."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.session, self.given, self._place = session, given, place
        self._table = session.document.table
        self._soon = QTimer(self, singleShot=True, interval=150)
        self._soon.timeout.connect(self._preview)
        self.outcome = widgets.label(role="muted", wrap=True)
        self.grid = Grid(tr("Preview"))
        widgets.set_role(self.grid, "sheet")
        self.grid.setSelectionMode(self.grid.SelectionMode.NoSelection)
        old = next(iter(steps_of(self._table)[place]), None)
        text = tr("Change the step") if old else tr("Add the step")
        self.ok = widgets.button(text, self.apply, role="primary")
        self.ok.setDefault(True)
        controls = self.build(old)
        buttons = widgets.row(None, widgets.button(tr("Cancel"), self.reject), self.ok)
        body = widgets.column(controls, self.outcome, self.grid, buttons, spacing=10, margins=16)
        body.setStretch(2, 1)
        self.setLayout(body)
        room = self.screen().availableSize()
        self.resize(theme.scaled(680), min(theme.scaled(600), room.height() - 70))
        session.changed.connect(self._document_changed)
        session.jobs.changed.connect(self._show_busy)
        self._preview()

    def build(self, step: PreparingStep | None) -> QLayout:
        raise NotImplementedError

    def step(self) -> PreparingStep | str:
        """Or what is still to be chosen."""
        raise NotImplementedError

    def point_at(self, place: tuple[int, int] | None) -> None:
        """In the formula, if it has one."""

    def changed(self) -> None:
        self.session.jobs.cancel(self, "preview")
        self._soon.start()

    def _preview(self) -> None:
        step, given = self.step(), self.given
        if isinstance(step, str):
            self.grid.fill()
            self._say(step)
            return

        def work() -> Preview | StepError:
            try:
                return preview(given, step)
            except StepError as error:
                return error

        self.session.jobs.start(self, "preview", work, self._show, failed=self._complain)

    def _show(self, found: Preview | StepError) -> None:
        if isinstance(found, StepError):
            cause = found.cause
            self._complain(cause.reason if isinstance(cause, FormulaError) else str(cause))
            self.point_at(found.place)
            self.grid.fill()
        else:
            self._say(found.words)
            self.grid.fill(found.sheet)

    def _say(self, text: str, role: str = "muted") -> None:
        self.point_at(None)
        self.outcome.setText(text)
        widgets.set_role(self.outcome, role)

    def _complain(self, text: str) -> None:
        self._say(text, "problem")

    def apply(self) -> None:
        step, steps = self.step(), list(steps_of(self._table))
        if isinstance(step, str):
            self._complain(step)
            return
        steps[self._place] = [step]
        self._soon.stop()
        self.session.jobs.cancel(self, "preview")
        table, place = self._table, self._place.start

        def work() -> Edit | StepError:
            try:
                return restep(table, tuple(steps))
            except StepError as error:
                return error

        def done(edit: Edit | StepError) -> None:
            if isinstance(edit, Edit):
                self.accept()
                self.session.edit(edit, self.ok.text(), pasted=True)
            elif edit.index == place:
                self._show(edit)
            else:
                self._complain(str(edit))

        label = tr("Applying the steps…")
        self.session.jobs.start(self, "apply", work, done, failed=self._complain, label=label)

    def _show_busy(self) -> None:
        self.ok.setEnabled(not self.session.jobs.running(self, "apply"))

    def _document_changed(self, change: Change) -> None:
        if Change.CELLS in change:
            self.reject()

    def done(self, result: int) -> None:
        self._soon.stop()
        for job in ("preview", "apply"):
            self.session.jobs.cancel(self, job)
        super().done(result)
