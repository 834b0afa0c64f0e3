"""The decision tree, drawn or as if-then rules, with its options and its accuracy."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QGridLayout, QStackedWidget

from kmdesk.engine import Pruning, TreeOptions, Validation
from kmdesk.model.explain.attributes import Category
from kmdesk.model.explain.rules import leaf_sheet
from kmdesk.model.explain.targets import Question
from kmdesk.model.explain.tree import DecisionTree, build_tree, score_table, validation_note
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.kit.drawings.views import TreeView
from kmdesk.ui.panels.explain.page import ExplainPage, form
from kmdesk.ui.panels.explain.rule_grid import RuleGrid
from kmdesk.ui.panels.result import ResultPanel


class TreePage(ExplainPage):
    def __init__(self, panel: ResultPanel) -> None:
        views = QStackedWidget()
        super().__init__(panel, views)
        self._views = views
        self.tree: DecisionTree | None = None
        self.picture, self.leaves = TreeView(), RuleGrid(tr("The tree as rules"))
        self.picture.picked.connect(self._pick_node)
        self.leaves.picked.connect(self._pick_rule)
        views.addWidget(self.picture)
        views.addWidget(self.leaves)

        usual = TreeOptions()
        self.pruning = widgets.Choice(
            tr("Pruning"),
            {
                Pruning.ESTIMATE: tr("Error estimate"),
                Pruning.REDUCED_ERROR: tr("Reduced error"),
                Pruning.NONE: tr("No pruning"),
            },
            tr(
                "Error estimate is C4.5's own and learns from all rows. Reduced error grows the "
                "tree on two thirds of the rows and prunes it on the rest."
            ),
        )
        self.pruning.setMinimumContentsLength(6)
        hint = tr("The confidence of the error estimate: lower prunes more")
        self.confidence = widgets.NumberBox(tr("Confidence"), 0.0001, 0.5, 0.05, hint)
        self.confidence.setValue(usual.confidence)
        hint = tr("Stop early: at least two branches of a test must get this many rows")
        self.min_leaf = widgets.spin(tr("Rows a leaf"), 1, 9_999_999, hint)
        self.min_leaf.setValue(usual.min_leaf)
        self.max_depth = widgets.spin(
            tr("Depth"), 0, 999, tr("Stop early: the most tests in a row")
        )
        self.max_depth.setSpecialValueText(tr("any"))
        self.pruning.chosen.connect(self._options_changed)
        for box in (self.confidence, self.min_leaf, self.max_depth):
            box.setKeyboardTracking(False)
            box.valueChanged.connect(self._options_changed)
        fields = self.pruning, self.confidence, self.min_leaf, self.max_depth

        scores = QGridLayout()
        scores.setVerticalSpacing(1)
        self.scores = [
            [widgets.label(role="" if line and column else "muted") for column in range(3)]
            for line in range(4)
        ]
        for line, labels in enumerate(self.scores):
            for column, label in enumerate(labels):
                side = Qt.AlignmentFlag.AlignRight if column else Qt.AlignmentFlag.AlignLeft
                scores.addWidget(label, line, column, side)
        self.lay_out(form({field.accessibleName(): field for field in fields}), scores)

    def show_as_rules(self, rules: bool) -> None:
        self._views.setCurrentIndex(int(rules))

    def copy(self) -> None:
        tree, session = self.tree, self.panel.session
        if self._views.currentWidget() is self.leaves:
            session.say(self.leaves.copy())
        elif tree:
            label = tr("Copying the tree…")
            session.jobs.start(
                self, "copy", lambda: "\n".join(tree.lines()), self._copied, label=label
            )

    def _copied(self, text: str) -> None:
        QApplication.clipboard().setText(text)
        self.panel.session.say(tr("Copied the tree."))

    def _options_changed(self) -> None:
        self.confidence.setEnabled(self.pruning.value() == Pruning.ESTIMATE)
        self.ask_again()

    def work(self, question: Question) -> None:
        options = TreeOptions(
            Pruning(self.pruning.value()),
            self.confidence.value(),
            self.min_leaf.value(),
            self.max_depth.value() or None,
        )
        self.awaited.start(
            lambda: build_tree(question.attributes(), question.target(), options),
            self._grown,
            tr("Growing the tree…"),
        )

    def forget(self) -> None:
        self.panel.session.jobs.cancel(self, "validate")
        self._show(None)
        self._show_scores(None)

    def rename(self, target: Category) -> None:
        if self.tree and self.tree.target.levels != target.levels:
            self._show(replace(self.tree, target=target))

    def _grown(self, tree: DecisionTree) -> None:
        self._show(tree)
        self.follow_names()
        self._show_scores(None)
        label = tr("Cross-validating the tree…")
        self.panel.session.jobs.start(
            self, "validate", tree.validate, self._show_scores, label=label
        )

    def _show_scores(self, validation: Validation | None) -> None:
        lines = score_table(self.tree, validation) if self.tree else [["", "", ""]] * 4
        for labels, texts in zip(self.scores, lines, strict=True):
            for label, text in zip(labels, texts, strict=True):
                label.setText(text)
                label.setToolTip(widgets.tip(validation_note(validation) if validation else ""))

    def _show(self, tree: DecisionTree | None) -> None:
        self.tree = tree
        self.picture.show_tree(tree)
        if tree is None:
            self.leaves.fill()
        else:
            self.leaves.show_rules(leaf_sheet(tree, tree.rule_leaves.tolist()))

    def _pick_node(self, node: int) -> None:
        if tree := self.tree:
            self.select(lambda: tree.rows(node))

    def _pick_rule(self, line: int) -> None:
        if self.tree:
            self._pick_node(int(self.tree.rule_leaves[line]))
