"""Cut a grown tree back, by C4.5's error estimate."""

import math
from statistics import NormalDist

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.tree.examples import Examples
from kmdesk.engine.tree.nodes import TINY, Nodes, divide, stoppable, tally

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
    totals, weights = np.zeros(examples.n_classes), examples.weights[rows]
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
