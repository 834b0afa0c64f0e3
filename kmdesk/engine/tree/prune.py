"""Cut a grown tree back, by C4.5's error estimate or by errors on held-out rows."""

import math
from statistics import NormalDist

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.tree.examples import GAP, Examples
from kmdesk.engine.tree.fitted import Tree
from kmdesk.engine.tree.nodes import NODE, TINY, Nodes, branch_of, divide, stoppable, tally

# The simpler tree wins unless it is estimated to make this many more errors.
ALLOWANCE = 0.1 + TINY

# What a subtree was last pruned with, and its estimated errors then.
_PRUNED = np.dtype([("rows", np.int64), ("weight", np.float64), ("estimate", np.float64)])


def prune_by_estimate(nodes: Nodes, examples: Examples, rows: Labels, confidence: float) -> Nodes:
    """From the leaves up, replace a subtree by a leaf or by its largest branch, if no worse."""
    nodes = nodes.copy()
    pruned = np.zeros(len(nodes), _PRUNED)
    pruned["rows"] = -1
    bound = confidence, NormalDist().inv_cdf(1 - confidence)
    totals, weights = np.zeros(examples.n_classes), np.ones(len(rows))
    stoppable(
        _prune, nodes, pruned, examples.codes, examples.classes, totals, rows.copy(), weights, bound
    )
    return nodes


@kernel()
def _estimate(weight: float, errors: float, bound: tuple[float, float]) -> float:
    """The upper confidence limit of a leaf's errors."""
    if weight < TINY:
        return 0.0
    confidence, z = bound
    e = max(errors, 1.0)
    if e + 0.5 >= weight:
        limit = max(weight, e)
    else:
        f = (e + 0.5) / weight
        spread = z * math.sqrt((f - f * f + z * z / (4 * weight)) / weight)
        limit = weight * (f + z * z / (2 * weight) + spread) / (1 + z * z / weight)
    if errors >= 1:
        return limit
    # The limit is exact for no errors, and interpolated up to one.
    return float((1 - errors) * weight * (1 - confidence ** (1 / weight)) + errors * limit)


@kernel()
def _estimate_if_raised(
    nodes: Nodes,
    pruned: Nodes,
    branch: int,
    codes: Labels,
    classes: Labels,
    totals: Floats,
    all_rows: Labels,
    all_weights: Floats,
    bound: tuple[float, float],
    enough: float,
    stop: Mask,
) -> float:
    """The estimated errors of `branch` given all its parent's rows, counted up to `enough`."""
    estimate = 0.0
    pending = [(branch, all_rows, all_weights)]
    while len(pending) and estimate <= enough and not stop[0]:
        at, rows, weights = pending.pop()
        node = nodes[at]
        _, weight, errors = tally(classes, rows, weights, totals)
        if pruned[at].rows == len(rows) and abs(pruned[at].weight - weight) < 1e-9:
            estimate += pruned[at].estimate
        elif node.branches == 0:
            estimate += _estimate(weight, errors, bound)
        else:
            rows, weights, bounds = divide(codes, node, rows, weights)
            for i in range(node.branches):
                a, b = bounds[i], bounds[i + 1]
                pending.append((node.first + i, rows[a:b], weights[a:b]))
    return estimate


@kernel()
def _prune(
    nodes: Nodes,
    pruned: Nodes,
    codes: Labels,
    classes: Labels,
    totals: Floats,
    all_rows: Labels,
    all_weights: Floats,
    bound: tuple[float, float],
    stop: Mask,
) -> None:
    children_done = np.zeros(len(nodes), np.bool_)
    pending = [(0, all_rows, all_weights)]
    while len(pending) and not stop[0]:
        at, rows, weights = pending.pop()
        node, done = nodes[at], pruned[at]
        _, weight, errors = tally(classes, rows, weights, totals)
        if done.rows == len(rows) and abs(done.weight - weight) < 1e-9:
            continue  # raised, but no new row came this way
        if node.branches and not children_done[at]:
            children_done[at] = True
            pending.append((at, rows, weights))
            rows, weights, bounds = divide(codes, node, rows, weights)
            for i in range(node.branches):
                a, b = bounds[i], bounds[i + 1]
                pending.append((node.first + i, rows[a:b], weights[a:b]))
            continue
        children_done[at] = False
        estimate = as_leaf = _estimate(weight, errors, bound)
        if node.branches:
            as_is, largest = 0.0, node.first
            for child in range(node.first, node.first + node.branches):
                as_is += pruned[child].estimate
                if pruned[child].weight >= pruned[largest].weight - TINY:
                    largest = child
            enough = as_is + ALLOWANCE
            raised = _estimate_if_raised(
                nodes, pruned, largest, codes, classes, totals, rows, weights, bound, enough, stop
            )
            if as_leaf <= min(as_is, raised) + ALLOWANCE:
                node.branches = 0
            elif raised <= enough:
                nodes[at] = nodes[largest]
                pending.append((at, rows, weights))
                continue
            else:
                estimate = as_is
        done.rows, done.weight, done.estimate = len(rows), weight, estimate


def prune_by_held_out(tree: Tree, examples: Examples, held_out: Labels) -> Nodes:
    """Keep making a leaf of the node that most raises held-out accuracy, until all would lower it.

    A held-out row with a gap counts by the fractions in which it reaches the leaves.
    """
    nodes = tree.nodes.astype(NODE)
    right = stoppable(_right_as_leaf, nodes, examples.codes, examples.classes, held_out)
    gains = _gains(nodes, right)
    _cut_greedily(nodes, tree.parents, gains, np.argsort(-gains, kind="stable"))
    return nodes


@kernel()
def _right_as_leaf(
    nodes: Nodes, codes: Labels, classes: Labels, rows: Labels, stop: Mask
) -> Floats:
    right = np.zeros(len(nodes), np.float64)
    pending = [(0, 0.0)]
    pending.pop()
    for row in rows:
        pending.append((0, 1.0))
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
def _cut_greedily(nodes: Nodes, parents: Labels, gains: Floats, best_first: Rows) -> None:
    # Cutting the best node leaves its ancestors nothing to gain and changes no other node, so the
    # order of the gainful cuts is known at the outset. Of equals, the higher node comes first.
    cut = np.zeros(len(nodes), np.bool_)
    for at in best_first:
        gain = gains[at]
        if gain <= TINY:
            continue
        above = parents[at]
        while above >= 0 and not cut[above]:
            above = parents[above]
        if above >= 0:
            continue
        cut[at] = True
        above = at
        while above >= 0:
            gains[above] -= gain
            above = parents[above]
    for at in range(len(nodes)):
        if gains[at] >= -TINY:
            nodes[at].branches = 0
