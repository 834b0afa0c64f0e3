"""The solutions to hand in: each has a problem, and an answer that an exercise's key prints too."""

from itertools import islice

import numpy as np

from kmdesk import engine
from kmdesk.data.table.table import Table as Data
from kmdesk.model.explain.tree import DecisionTree
from kmdesk.model.output.solution.classes.gain import work_node
from kmdesk.model.output.solution.classes.neighbours import NeighbourWorking
from kmdesk.model.output.solution.classes.parts import (
    MOST_LINES,
    data_table,
    points_table,
    space_note,
)
from kmdesk.model.output.solution.classes.pruning import PruningWorking
from kmdesk.model.output.solution.classes.silhouette import SilhouetteWorking
from kmdesk.model.output.solution.distances import definition
from kmdesk.model.output.solution.frame import Detail
from kmdesk.model.page.page import Blocks, Bullets, Code, Formula, Heading, Paragraph
from kmdesk.model.plot.row_names import row_phrase
from kmdesk.text import number, tr

_MOST_STEPS = 30  # nodes, or rounds of pruning


def tree_solution(table: Data, tree: DecisionTree, detail: Detail) -> Blocks:
    yield Heading(tr("Problem"))
    yield from tree_problem(table, tree)
    yield from tree_answer(table, tree, detail)


def neighbours_solution(working: NeighbourWorking, detail: Detail) -> Blocks:
    yield Heading(tr("Problem"))
    yield from neighbours_problem(working)
    yield from neighbours_answer(working, detail)


def silhouette_solution(working: SilhouetteWorking, row: int, detail: Detail) -> Blocks:
    yield Heading(tr("Problem"))
    yield from silhouette_problem(working)
    yield from silhouette_answer(working, working.place_of(row), detail)


def _method(*steps: str) -> Blocks:
    yield Heading(tr("Method"))
    yield Bullets([step for step in steps if step], numbered=True)


def _cut_short(shown: int, total: int) -> Blocks:
    if shown < total:
        yield Paragraph(tr("The first {n} of {all:,} steps.", n=shown, all=total), muted=True)


def tree_problem(table: Data, tree: DecisionTree) -> Blocks:
    columns = [*tree.attributes, tree.target]
    yield Paragraph(
        tr(
            "Build the decision tree for {target} by {method}, and give its rules.",
            target=tree.target.name,
            method=tree.method,
        )
    )
    yield from data_table(table, tree.learnt.rows.astype(np.int64), columns)
    if cuts := tree.learnt.cuts:
        yield Paragraph(tr("Prune it by reduced error on these held-out rows."))
        yield from data_table(table, cuts.held_out.astype(np.int64), columns)


def _drawn(tree: DecisionTree) -> Blocks:
    lines = list(islice(tree.lines(), MOST_LINES + 1))
    yield Code("\n".join(lines[:MOST_LINES] + ["…"] * (len(lines) > MOST_LINES)))


def _tree_method(tree: DecisionTree) -> Blocks:
    options, pruning = tree.options, ""
    if tree.learnt.cuts:
        pruning = tr(
            "Make a leaf of the node whose cut gives the highest accuracy on the held-out rows. "
            "Repeat until every cut would lower it."
        )
    elif options.pruning is engine.Pruning.ESTIMATE:
        pruning = tr(
            "From the leaves up, replace a subtree by a leaf or by its largest branch, unless the "
            "estimated errors rise."
        )
    stops = tr("Two branches of a test must get at least {n} rows.", n=options.min_leaf)
    yield from _method(
        tr("If the rows S at a node are of one class, or no test is left, make a majority leaf."),
        tr("Else compute the gain of each attribute A, and take the highest.")
        if options.plain
        else tr(
            "Else compute the gain and gain ratio of each attribute A. Of those with at least "
            "the average gain, take the highest ratio."
        ),
        tr("Divide S into a branch for each value of A, and repeat in each branch.")
        + f" {stops}" * (options.min_leaf > 1),
        pruning,
    )
    yield Formula("Entropy(S) = −Σ p_i·log₂(p_i)")
    yield Formula("Info(S, A) = Σ (|S_v| / |S|)·Entropy(S_v)")
    yield Formula("Gain(S, A) = Entropy(S) − Info(S, A)")
    if not options.plain:
        yield Formula("SplitInfo(S, A) = −Σ (|S_v| / |S|)·log₂(|S_v| / |S|)")
        yield Formula("GainRatio(S, A) = Gain(S, A) / SplitInfo(S, A)")
    yield Formula(tr("p_i is the share of class i in S, and S_v holds the rows with value v."))


def tree_answer(table: Data, tree: DecisionTree, detail: Detail) -> Blocks:
    grown = tree.showing(tree.learnt.grown)
    yield from _tree_method(tree)
    yield Heading(tr("Working"))
    nodes = list(grown.walk())
    for node in nodes[:_MOST_STEPS]:
        working = work_node(grown, node)
        yield from working.solution(in_full=detail.full)
    yield from _cut_short(_MOST_STEPS, len(nodes))
    if tree.options.pruning is not engine.Pruning.NONE:
        yield Heading(tr("The tree before pruning"), 3)
        yield from _drawn(grown)
    pruning = PruningWorking(table, tree, tree.learnt.cuts) if tree.learnt.cuts else None
    if pruning:
        for at in range(min(pruning.last + 1, _MOST_STEPS)):
            yield Heading(tr("Pruning, round {n}", n=at + 1), 3)
            if not at or detail.full:
                yield from pruning.held_out(at)
            yield from pruning.blocks(at)
        yield from _cut_short(_MOST_STEPS, pruning.last + 1)
    yield Heading(tr("Conclusion"))
    yield from _drawn(tree)
    yield Paragraph(
        tr("A leaf shows its training rows, and after a slash those of another class."), muted=True
    )
    leaves = tree.rule_leaves[:MOST_LINES].tolist()
    yield Bullets([*map(tree.rule, leaves), *["…"] * (len(tree.rule_leaves) > len(leaves))])
    if pruning:
        yield Paragraph(pruning.conclusion())


def neighbours_problem(working: NeighbourWorking) -> Blocks:
    known = working.known
    yield Paragraph(
        tr(
            "Classify the new point {point} by its {k} nearest neighbours.",
            point=working.point_text,
            k=working.k,
        )
    )
    yield space_note(known)
    yield from points_table(known)


def neighbours_answer(working: NeighbourWorking, detail: Detail) -> Blocks:
    yield from _method(
        tr("Compute the distance from the new point to every point whose class is known."),
        tr("Rank the points by that distance, and keep the k nearest."),
        tr("Give the new point the class that most of those have."),
    )
    yield from definition(working.known.metric, working.known.matrix.shape[1])
    yield Heading(tr("Working"))
    yield from working.distance_sums(MOST_LINES if detail.full else 1)
    yield from working.ranking()
    yield from working.voting()
    yield Heading(tr("Conclusion"))
    yield Paragraph(working.conclusion())


def silhouette_problem(working: SilhouetteWorking) -> Blocks:
    yield Paragraph(
        tr("Compute the silhouette of each point in these clusters, and the mean silhouette.")
    )
    yield space_note(working.known)
    yield from points_table(working.known)


def silhouette_answer(working: SilhouetteWorking, place: int, detail: Detail) -> Blocks:
    known = working.known
    yield from _method(
        tr("For each point, a is its mean distance to the other points of its cluster."),
        tr("Take its mean distance to each other cluster; b is the least of these."),
        tr("Its silhouette is s = (b − a) / max(a, b), from −1 to 1."),
        tr("The silhouette of the clustering is the mean of all s."),
    )
    yield from definition(known.metric, known.matrix.shape[1])
    yield Heading(tr("Working"))
    yield from working.all_distances()
    places = range(min(len(known.rows), MOST_LINES)) if detail.full else [place]
    for at in places:
        yield Heading(row_phrase(known.table, int(known.rows[at])), 3)
        yield from working.of_row(at)
    yield Heading(tr("All points"), 3)
    yield from working.of_all()
    yield Heading(tr("Conclusion"))
    found = working.overall
    worst = int(found.values.argmin())
    yield Paragraph(
        tr(
            "The mean silhouette is {mean}; the nearer to 1, the better the clusters are "
            "separated. The lowest is that of {name}, {least}.",
            mean=number(found.mean),
            name=row_phrase(known.table, int(known.rows[found.rows[worst]])),
            least=number(found.values[worst]),
        )
    )
