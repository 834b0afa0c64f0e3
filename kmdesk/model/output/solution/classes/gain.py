"""Why a node of a tree takes its test: entropy, gain and gain ratio."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats
from kmdesk.model.explain.attributes import Category, Equals
from kmdesk.model.explain.tree import DecisionTree, rows_text
from kmdesk.model.output.solution.classes.parts import MOST_LINES
from kmdesk.model.output.solution.wording import joined
from kmdesk.model.page.page import Blocks, Formula, Heading, Paragraph, excerpt
from kmdesk.model.page.sheets import Cell, tabulated
from kmdesk.progress import checkpoint
from kmdesk.text import number, series, tr

_FIGURES = "gain", "charge", "split_information", "ratio"
_MOST_WRITTEN = 12  # candidates with their sums
_MOST_CLASSES = 6  # with a field of their own


def entropy(counts: Floats) -> float:
    shares = counts[counts > 0] / counts.sum()
    return float(-(shares * np.log2(shares)).sum())


def _entropy_sum(counts: Floats) -> str:
    shares = [f"{rows_text(count)}/{rows_text(counts.sum())}" for count in counts if count > 0]
    return "−" + joined([f"({share})·log₂({share})" for share in shares], " − ")


@dataclass(frozen=True, eq=False)
class Candidate:
    """Its gain, charge, split information and ratio are those by which the tree chose."""

    column: int
    cut: int
    name: str
    counts: Floats  # (branches, classes), of the rows without a gap
    gain: float  # NaN if it offers no test
    charge: float
    split_information: float
    ratio: float

    @property
    def sizes(self) -> Floats:
        return np.asarray(self.counts.sum(axis=1))

    @property
    def expected(self) -> float:
        """The entropy that is left in the branches."""
        return float(self.sizes @ [*map(entropy, self.counts)] / self.sizes.sum())


@dataclass(frozen=True, eq=False)
class NodeWorking:
    tree: DecisionTree
    node: int
    totals: Floats  # of each class
    candidates: Sequence[Candidate] = ()  # the columns that divide these rows
    chosen: Candidate | None = None
    average: float = 0.0

    def blocks(self) -> Blocks:
        """The choice first, and then the sums behind it."""
        yield from self._opening()
        yield from self._summary(ratios=True)
        yield Paragraph(self.verdict())
        for each in self._tests[:_MOST_WRITTEN]:
            yield Heading(each.name, 3)
            yield from self.sums(each, ratios=True)

    def solution(self, *, in_full: bool) -> Blocks:
        """Unless `in_full`, only the root's test has its sums."""
        tree, ratios = self.tree, not self.tree.options.plain
        if self.node and np.count_nonzero(self.totals) == 1:
            outcome = Equals(tree.target, tree.label(self.node)).text()
            yield Paragraph(
                tr(
                    "{conditions}: one class, so the leaf {outcome}.",
                    conditions=tree.premise(self.node),
                    outcome=outcome,
                )
            )
            return
        yield Heading(tree.premise(self.node) if self.node else tr("All rows"), 3)
        yield from self._opening()
        for each in self._tests[: _MOST_WRITTEN if in_full else not self.node]:
            yield Paragraph(tr("With A as {name}:", name=each.name))
            yield from self.sums(each, ratios=ratios)
        yield from self._summary(ratios=ratios)
        yield Paragraph(self.verdict())

    @property
    def _tests(self) -> list[Candidate]:
        tests = [each for each in self.candidates if each.gain >= 0]
        return sorted(tests, key=lambda each: (each is not self.chosen, -each.gain))

    def _mix(self) -> str:
        title, present = self.tree.target.title, np.flatnonzero(self.totals)[:MOST_LINES]
        mix = series(f"{rows_text(self.totals[c])} {title(c)}" for c in present)
        return tr("|S| = {n}: {classes}.", n=rows_text(self.totals.sum()), classes=mix)

    def _opening(self) -> Blocks:
        yield Paragraph(self._mix())
        steps = f"{_entropy_sum(self.totals)} = " if np.count_nonzero(self.totals) > 1 else ""
        yield Formula.plain(f"Entropy(S) = {steps}{number(entropy(self.totals))}")

    def _summary(self, *, ratios: bool) -> Blocks:
        if not self.candidates:
            return

        def line(each: Candidate) -> list[Cell]:
            figures = each.expected, each.gain, each.split_information, each.ratio
            return [
                Cell(text, strong=each is self.chosen)
                for text in (each.name, *map(number, figures))
            ]

        heads = tr("Attribute A"), "Info(S, A)", "Gain", "SplitInfo", "GainRatio"
        yield from excerpt(
            tabulated(heads[: None if ratios else 3], map(line, self.candidates)),
            MOST_LINES,
            ruled=True,
        )
        before = entropy(self.totals)
        if any(abs(before - each.expected - each.gain) > 1e-4 for each in self.candidates):
            yield Paragraph(
                tr("Gain is after any deduction for gaps or for a threshold."), muted=True
            )
        if any(np.isnan(each.gain) for each in self.candidates):
            yield Paragraph(
                tr(
                    "A dash marks no test: fewer than two branches get {n} rows, or the gain "
                    "does not pay for the threshold.",
                    n=self.tree.options.min_leaf,
                ),
                muted=True,
            )

    def sums(self, test: Candidate, *, ratios: bool) -> Blocks:
        target, sizes, whole = self.tree.target, test.sizes, self.totals.sum()
        classes = np.flatnonzero(self.totals)[:_MOST_CLASSES]
        branches, known = np.flatnonzero(sizes), sizes.sum()
        lines = [
            [
                self.tree.branch(test.column, test.cut, int(b)).text(),
                *(rows_text(count) for count in (sizes[b], *test.counts[b, classes])),
                number(entropy(test.counts[b])),
            ]
            for b in branches
        ]
        heads = tr("Branch"), tr("Rows"), *map(target.title, classes), "Entropy"
        yield from excerpt(tabulated(heads, lines), MOST_LINES, ruled=True)
        mixed = next((at for at, b in enumerate(branches) if entropy(test.counts[b])), None)
        if mixed is not None:
            steps = _entropy_sum(test.counts[branches[mixed]])
            yield Formula.plain(f"Entropy({lines[mixed][0]}) = {steps} = {lines[mixed][-1]}")
        terms = [f"({line[1]}/{rows_text(known)})·{line[-1]}" for line in lines]
        yield Formula.plain(f"Info(S, A) = {joined(terms)} = {number(test.expected)}")
        gain = f"{number(entropy(test.counts.sum(axis=0)))} − {number(test.expected)}"
        if whole - known > 1e-6:
            sizes = np.append(sizes, whole - known)
            gain = f"({rows_text(known)}/{rows_text(whole)})·({gain})"
            note = tr("Rows with a gap gain nothing, and count as one more branch in SplitInfo.")
            yield Paragraph(note, muted=True)
        if test.charge:
            cuts = round(2 ** (test.charge * whole))
            gain += f" − log₂({cuts})/{rows_text(whole)}"
            yield Paragraph(
                tr("C4.5 charges for choosing one of {n:,} thresholds.", n=cuts), muted=True
            )
        yield Formula.plain(f"Gain = {gain} = {number(test.gain)}")
        if not ratios:
            return
        split = number(test.split_information)
        yield Formula.plain(f"SplitInfo = {_entropy_sum(sizes)} = {split}")
        yield Formula.plain(f"GainRatio = {number(test.gain)} / {split} = {number(test.ratio)}")

    def verdict(self) -> str:
        tree, chosen = self.tree, self.chosen
        leaf = tr(
            "The node is a leaf: {outcome}.",
            outcome=Equals(tree.target, tree.label(self.node)).text(),
        )
        if np.count_nonzero(self.totals) == 1:
            return f"{tr('All of S is of one class.')} {leaf}"
        if not tree.tree.children(self.node):
            depth = tree.options.max_depth
            if depth and len(tree.tree.path(self.node)) >= depth:
                return f"{tr('The tree may grow no deeper.')} {leaf}"
            if chosen is None:
                return f"{tr('No test is left that helps, so the majority decides.')} {leaf}"
            why = tr(
                "{name} would be next, but its subtree was pruned, or corrects no error.",
                name=chosen.name,
            )
            return f"{why} {leaf}"
        node = tree.tree.nodes[self.node]
        if chosen is None or (chosen.column, chosen.cut) != (node["column"], node["cut"]):
            return tr(
                "The node tests {name}, which was chosen on fewer rows: pruning has raised a "
                "branch. Choose No pruning to see the tree as grown.",
                name=tree.test(self.node).name,
            )
        if tree.options.plain:
            text = tr("{name} has the highest gain, so the node tests it.", name=chosen.name)
        else:
            text = tr(
                "Of those with at least the average gain, {average}, {name} has the highest gain "
                "ratio, so the node tests it.",
                name=chosen.name,
                average=number(self.average),
            )
        return text + (" " + tr("Of equals, the first is taken.") if self.tied else "")

    @property
    def tied(self) -> bool:
        merit = "gain" if self.tree.options.plain else "ratio"
        if self.chosen is None:
            return False
        best = getattr(self.chosen, merit)
        return sum(abs(getattr(each, merit) - best) <= 1e-6 for each in self.candidates) > 1


def work_node(tree: DecisionTree, node: int) -> NodeWorking:
    examples, options, learnt = tree.examples, tree.options, tree.learnt.rows
    rows, weights = tree.tree.reaching(node, examples, learnt)
    classes, k = examples.classes[rows], examples.n_classes
    totals = np.bincount(classes, weights, k).astype(np.float64)
    if np.count_nonzero(totals) < 2:
        return NodeWorking(tree, node, totals)
    total = examples.total(learnt)
    found = engine.weigh(examples, rows, weights, total, options.min_leaf, options.plain)
    candidates = {}
    for j, (attribute, score) in enumerate(zip(tree.attributes, found.scores, strict=True)):
        checkpoint()
        codes, cut, name = examples.codes[j][rows], int(found.cuts[j]), attribute.name
        known = codes >= 0
        if isinstance(attribute, Category):
            width = len(attribute.levels)
        elif cut >= 0:
            codes, width, name = (codes > cut) * 1, 2, tree.branch(j, cut, 0).text()
        else:
            continue
        cells = np.bincount(codes[known] * k + classes[known], weights[known], width * k)
        counts = cells.reshape(width, k).astype(np.float64)
        if np.count_nonzero(counts.sum(axis=1)) > 1:
            figures = (score[part] if score["gain"] >= 0 else np.nan for part in _FIGURES)
            candidates[j] = Candidate(j, cut, name, counts, *map(float, figures))
    chosen = candidates.get(found.chosen)
    return NodeWorking(tree, node, totals, [*candidates.values()], chosen, found.average)
