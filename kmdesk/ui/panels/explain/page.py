"""What the pages of the Explain panel share: an answer, and its options."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QFormLayout, QLayout, QWidget

from kmdesk.arrays import Rows
from kmdesk.model.explain.attributes import Category
from kmdesk.model.explain.targets import Question
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.panels.result import Awaited, ResultPanel


class ExplainPage(QWidget):
    def __init__(self, panel: ResultPanel, answer: QWidget) -> None:
        super().__init__()
        self.panel = panel
        self.question: Question | None = None
        self._asked = False
        self.awaited = Awaited(panel.session.jobs, answer)

    def work(self, question: Question) -> None:
        """Start the job that answers."""
        raise NotImplementedError

    def rename(self, target: Category) -> None:
        raise NotImplementedError

    def forget(self) -> None:
        raise NotImplementedError

    def ask(self, question: Question | None, *, now: bool) -> None:
        if question is None or question != self.question:
            self.question, self._asked = question, False
            self.forget()
            self.awaited.say(tr("Press Run to get clusters, or choose a column to explain."))
        if question and now and not self._asked:
            self.ask_again()
        self.follow_names()

    def ask_again(self) -> None:
        if self.question:
            self._asked = True
            self.forget()
            self.work(self.question)

    def follow_names(self) -> None:
        if self.question and self.question.run:
            self.rename(self.question.target())

    def select(self, find: Callable[[], Rows]) -> None:
        if self.question:
            self.panel.select(self.question.revision, find)

    def lay_out(self, *options: QWidget | QLayout) -> None:
        below = widgets.row(*options, spacing=12, margins=(0, 6, 0, 0))
        below.addStretch(1)
        body = widgets.column(self.awaited, widgets.rule(), below, spacing=0)
        body.setStretch(0, 1)
        self.setLayout(body)


def form(fields: Mapping[str, QWidget]) -> QFormLayout:
    layout = QFormLayout(verticalSpacing=4)
    layout.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for text, field in fields.items():
        layout.addRow(widgets.label(text), field)
    return layout
