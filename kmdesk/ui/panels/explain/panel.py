"""Lays the panel out, and keeps it in step with the document."""

from PySide6.QtWidgets import QStackedWidget

from kmdesk.model.document import Change
from kmdesk.model.explain.targets import Question, class_columns
from kmdesk.text import tr
from kmdesk.ui.kit import pictures, reflow, widgets
from kmdesk.ui.panels.explain.rules import RulesPage
from kmdesk.ui.panels.explain.tree import TreePage
from kmdesk.ui.panels.result import ResultPanel
from kmdesk.ui.session.session import Session


class ExplainPanel(ResultPanel):
    watches = Change.RUNS | Change.NAMES | Change.CELLS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.target = widgets.Choice(tr("Target"), hint=tr("The clusters, or a column of classes"))
        self.columns = widgets.Choice(
            tr("Columns to explain by"),
            {
                "used": tr("the columns clustered on"),
                "unused": tr("the other columns"),
                "all": tr("all columns"),
            },
        )
        for choice in (self.target, self.columns):
            choice.setMinimumContentsLength(10)
        self.view = widgets.Segments(
            tr("View"),
            {"tree": tr("Tree"), "leaves": tr("Tree as rules"), "rules": tr("Association rules")},
        )
        self.tree, self.rules = TreePage(self), RulesPage(self)
        self._views = QStackedWidget()
        self._views.addWidget(self.tree)
        self._views.addWidget(self.rules)
        self.copy = widgets.icon_button("copy", tr("Copy what is shown, as text"), self._copy)
        self.save = widgets.icon_button("export", tr("Save the picture…"), self._save)
        self.target.chosen.connect(self._target_chosen)
        self.columns.chosen.connect(self._ask)
        self.view.chosen.connect(self._ask)
        question = widgets.row(
            widgets.label(tr("Explain")), self.target, widgets.label(tr("by")), self.columns
        )
        question.setStretch(1, 2)
        question.setStretch(3, 3)
        bar = reflow.Bar(
            question,
            widgets.row(self.algorithm, None),
            widgets.row(self.view, None, self.save, self.copy, spacing=2),
            stretch=0,
        )
        body = widgets.column(bar, self._views, spacing=6, margins=(10, 6, 10, 4))
        body.setStretch(1, 1)
        self.set_body(body)

    def refresh(self, change: Change) -> None:
        table, before = self.document.table, self.target.value()
        if Change.CELLS in change:
            self.target.set_options({"": tr("the clusters")} | {n: n for n in class_columns(table)})
        if Change.LOADED in change or self.target.value() != before:
            self.target.set_value("")
            self.columns.set_value("used")
        self._ask()

    def _target_chosen(self, target: str) -> None:
        self.columns.set_value("all" if target else "used")
        self._ask()

    def _ask(self) -> None:
        """Only the page in view does its work."""
        run, target, view = self.current_run(), self.target.value(), self.view.value()
        question = None
        if target or run:
            run = None if target else run
            snapshot = self.document.snapshot()
            question = Question(
                snapshot.revision, snapshot.table, run, target, self.columns.value()
            )
        self.algorithm.setVisible(len(self.document.runs) == 2 and not target)
        self._views.setCurrentWidget(self.rules if view == "rules" else self.tree)
        for page in (self.tree, self.rules):
            page.ask(question, now=page is self._views.currentWidget())
        self.tree.show_as_rules(view == "leaves")
        self.save.setVisible(view == "tree")
        self.show_body()

    def _save(self) -> None:
        if self.tree.awaited.ready:
            pictures.ask_and_save(self.tree.picture.sheet)
        else:
            self.session.say(tr("There is no tree to save."))

    def _copy(self) -> None:
        page = self.rules if self.view.value() == "rules" else self.tree
        if page.awaited.ready:
            page.copy()
        else:
            self.session.say(tr("There is nothing to copy."))
