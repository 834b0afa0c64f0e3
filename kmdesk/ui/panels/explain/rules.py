"""Association rules: the best few for each class, or all above the thresholds."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from kmdesk.arrays import Rows
from kmdesk.model.editing.basket_query import MOST_ITEMS
from kmdesk.model.explain.attributes import Category
from kmdesk.model.explain.rules import (
    RuleList,
    Thresholds,
    describe_classes,
    measure_names,
    mine_rules,
    rule_sheet,
)
from kmdesk.model.explain.targets import Question
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.panels.explain.page import ExplainPage, form
from kmdesk.ui.panels.explain.rule_grid import RuleGrid
from kmdesk.ui.panels.result import ResultPanel

_SIDES = 2  # columns before the measures


class RulesPage(ExplainPage):
    def __init__(self, panel: ResultPanel) -> None:
        grid = RuleGrid(tr("Association rules"))
        super().__init__(panel, grid)
        self.grid = grid
        self.rules: RuleList | None = None
        self._order = np.zeros(0, np.int64)
        grid.picked.connect(self._pick)
        grid.horizontalHeader().setSectionsClickable(True)
        grid.horizontalHeader().sectionClicked.connect(self._sort)

        self.which = widgets.Segments(
            tr("Rules"),
            {"best": tr("Best few"), "all": tr("All")},
            {
                "best": tr("The few rules that best describe each cluster or class"),
                "all": tr("Every rule above the thresholds"),
            },
        )
        usual, names = Thresholds(), measure_names()
        self.support = widgets.NumberBox(names["support"][0], 0.0001, 100, 5, names["support"][1])
        self.confidence = widgets.NumberBox(
            names["confidence"][0], 0, 100, 5, names["confidence"][1]
        )
        hint = tr("The most conditions in a rule, on both sides together")
        self.items = widgets.spin(tr("Items at most"), 2, MOST_ITEMS, hint)
        self.items.setValue(usual.max_items)
        for box, share in ((self.support, usual.support), (self.confidence, usual.confidence)):
            box.setSuffix(" %")
            box.setValue(100 * share)
        self._limits = self.support, self.confidence, self.items
        for limit in self._limits:
            limit.setKeyboardTracking(False)
            limit.setEnabled(False)
            limit.valueChanged.connect(self._options_changed)
        self.which.chosen.connect(self._options_changed)
        self.summary = widgets.label(role="muted", wrap=True)
        fields = self.which, *self._limits
        self.lay_out(form({field.accessibleName(): field for field in fields}), self.summary)

    def copy(self) -> None:
        self.panel.session.say(self.grid.copy())

    def _options_changed(self) -> None:
        for limit in self._limits:
            limit.setEnabled(self.which.value() == "all")
        self.ask_again()

    def work(self, question: Question) -> None:
        shares = self.support.value() / 100, self.confidence.value() / 100
        mine = partial(mine_rules, thresholds=Thresholds(*shares, self.items.value()))
        find = mine if self.which.value() == "all" else describe_classes
        self.awaited.start(
            lambda: find(question.attributes(), question.target()),
            self._found,
            tr("Finding rules…"),
        )

    def forget(self) -> None:
        self.rules = None
        self.grid.fill()
        self.summary.clear()

    def rename(self, target: Category) -> None:
        if self.rules is not None and self.rules.target.levels != target.levels:
            self._list(replace(self.rules, target=target), self._order)

    def _found(self, rules: RuleList) -> None:
        self._list(rules, np.arange(len(rules)))
        self.summary.setText(rules.summary)
        self.grid.horizontalHeader().setSortIndicatorShown(False)
        self.follow_names()
        if not len(rules):
            lower = tr("No rule passes these thresholds. Lower the support or the confidence.")
            none = tr("No rule tells these classes apart by these columns.")
            self.awaited.say(lower if self.which.value() == "all" else none)

    def _list(self, rules: RuleList, order: Rows) -> None:
        self.rules, self._order = rules, order
        self.grid.show_rules(rule_sheet(rules, order))

    def _sort(self, column: int) -> None:
        """By a measure, the highest first; by conclusion, the target's classes first."""
        if self.rules is None:
            return
        if column < _SIDES:
            order = self.rules.by_outcome() if column else np.arange(len(self.rules))
        else:
            measure = list(self.rules.measures.values())[column - _SIDES]
            order = np.argsort(-measure, kind="stable")
        self._list(self.rules, order)
        self.grid.horizontalHeader().setSortIndicatorShown(column >= _SIDES)
        self.grid.horizontalHeader().setSortIndicator(column, Qt.SortOrder.DescendingOrder)

    def _pick(self, line: int) -> None:
        if self.rules is not None:
            self.select(partial(self.rules.rows, int(self._order[line])))
