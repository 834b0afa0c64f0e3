"""Reduced-error pruning: cut a grown tree back by its errors on rows that it has not seen."""

from dataclasses import dataclass, replace

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.tree.examples import GAP, Examples
from kmdesk.engine.tree.fitted import Tree
from kmdesk.engine.tree.nodes import NODE, TINY, Nodes, branch_of, stoppable


@dataclass(frozen=True, eq=False)
class Cuts:
    """A held-out row with a gap counts by the fractions in which it reaches the leaves."""

    grown: Tree
    held_out: Labels
    right_as_leaf: Floats  # for each node: the held-out rows that reach it and are of its class
    order: Rows  # the nodes that become leaves

    def after(self, count: int) -> Tree:
        """The tree after that many cuts. Nodes keep their numbers, also those cut off."""
        nodes = self.grown.nodes.astype(NODE)
        nodes["branches"][self.order[:count]] = 0
        return replace(self.grown, nodes=nodes)

    def right(self, count: int) -> tuple[float, Floats]:
        """The held-out rows right after that many cuts, and if each node were cut next."""
        gains = _gains(self.after(count).nodes, self.right_as_leaf)
        now = float(self.right_as_leaf[0] - gains[0])
        return now, now + gains


def prune_by_held_out(tree: Tree, examples: Examples, held_out: Labels) -> Cuts:
    """Keep making a leaf of the node that most raises held-out accuracy, until all lower it."""
    nodes = tree.nodes.astype(NODE)
    right = stoppable(
        _right_as_leaf, nodes, examples.codes, examples.classes, examples.weights, held_out
    )
    gains = _gains(nodes, right)
    order = _cut_greedily(nodes, tree.parents, gains, np.argsort(-gains, kind="stable"))
    return Cuts(tree, held_out, right, order)


@kernel()
def _right_as_leaf(
    nodes: Nodes, codes: Labels, classes: Labels, weights: Floats, rows: Labels, stop: Mask
) -> Floats:
    right = np.zeros(len(nodes), np.float64)
    pending = [(0, 0.0)]
    pending.pop()
    for row in rows:
        pending.append((0, weights[row]))
        while len(pending) and not stop[0]:
            at, share = pending.pop()
            node = nodes[at]
            right[at] += share * (node.label == classes[row])
            if node.branches == 0:
                continue
            branch = branch_of(codes[node.column, row], node.cut)
            if branch != GAP:
                pending.append((node.first + branch, share))
                continue
            for child in range(node.first, node.first + node.branches):
                pending.append((child, share * nodes[child].weight / node.weight))
    return right


@kernel()
def _gains(nodes: Nodes, right_as_leaf: Floats) -> Floats:
    """How many more held-out rows are right if a node becomes a leaf."""
    gains = np.zeros(len(nodes), np.float64)
    for at in range(len(nodes) - 1, -1, -1):
        node = nodes[at]
        if node.branches:
            gains[at] = right_as_leaf[at]
        for child in range(node.first, node.first + node.branches):
            gains[at] -= right_as_leaf[child] - gains[child]
    return gains


@kernel()
def _cut_greedily(nodes: Nodes, parents: Labels, gains: Floats, best_first: Rows) -> Rows:
    # Cutting the best node leaves its ancestors nothing to gain and changes no other node, so the
    # order of the gainful cuts is known at the outset. Of equals, the higher node comes first.
    cut = np.zeros(len(nodes), np.bool_)
    order, count = np.empty(len(nodes), np.int64), 0
    for at in best_first:
        gain = gains[at]
        if gain <= TINY:
            continue
        above = parents[at]
        while above >= 0 and not cut[above]:
            above = parents[above]
        if above >= 0:
            continue
        cut[at], order[count] = True, at
        count += 1
        above = at
        while above >= 0:
            gains[above] -= gain
            above = parents[above]
    # Then the cuts that change nothing, from the root down.
    for at in range(len(nodes)):
        if at and cut[parents[at]]:
            cut[at] = True
        elif nodes[at].branches and not cut[at] and gains[at] >= -TINY:
            cut[at], order[count] = True, at
            count += 1
    return order[:count]
