"""A finished tree: its nodes with their class weights, and what it predicts."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.parallel import map_chunks
from kmdesk.engine.tree.examples import GAP, Examples
from kmdesk.engine.tree.nodes import NODE, TINY, Nodes, branch_of, divide, stoppable, tally


@dataclass(frozen=True, eq=False)
class Tree:
    """A leaf that no row reached has its parent's label."""

    nodes: Nodes
    parents: Labels  # -1 for the root
    # Node i holds `mix_weights[s]` of class `mix_classes[s]`, for s in range(*spans[i]).
    spans: Rows
    mix_classes: Labels
    mix_weights: Floats

    @property
    def size(self) -> int:
        return len(self.nodes)

    @cached_property
    def leaves(self) -> int:
        return int(np.count_nonzero(self.nodes["branches"] == 0))

    def children(self, node: int) -> range:
        first = int(self.nodes["first"][node])
        return range(first, first + int(self.nodes["branches"][node]))

    def path(self, node: int) -> list[int]:
        """The nodes from just below the root down to `node`."""
        upward = []
        while node > 0:
            upward.append(node)
            node = int(self.parents[node])
        return upward[::-1]

    def mix(self, node: int) -> tuple[Labels, Floats]:
        """The classes at a node, and their weights."""
        span = slice(*self.spans[node])
        return self.mix_classes[span], self.mix_weights[span]

    def rows_at(self, node: int, examples: Examples) -> Rows:
        """The rows that reach a node. One with gaps does if at least half of it gets there."""
        rows = np.flatnonzero(examples.classes != GAP)
        shares = np.ones(len(rows), np.float32)
        for child in self.path(node):
            parent = self.nodes[self.parents[child]]
            codes = examples.codes[parent["column"]][rows]
            taken = codes if parent["cut"] < 0 else codes > parent["cut"]
            share = np.float32(self.nodes["weight"][child] / max(parent["weight"], TINY))
            shares *= np.where(codes == GAP, share, taken == child - parent["first"])
            kept = shares >= 0.5
            rows, shares = rows[kept], shares[kept]
        return rows

    def reaching(self, node: int, examples: Examples, rows: Labels) -> tuple[Labels, Floats]:
        """Those of the rows learnt from that reach a node, and how much of each does."""
        rows, weights = rows.copy(), examples.weights[rows]
        for child in self.path(node):
            parent = self.nodes[self.parents[child]]
            rows, weights, bounds = divide(examples.codes, parent, rows, weights)
            part = slice(*bounds[child - parent["first"] :][:2])
            rows, weights = rows[part], weights[part]
        return rows, weights

    def predict(self, examples: Examples, rows: Labels) -> Labels:
        """Each row's likeliest class. A row with a gap takes every branch, by their weights."""
        parts = self.nodes, self.spans, self.mix_classes, self.mix_weights, examples.codes
        chunks = map_chunks(
            lambda a, b: _predict(*parts, rows[a:b], np.zeros(examples.n_classes)), len(rows), 8192
        )
        return np.concatenate([np.empty(0, np.int32), *chunks])


def finish(nodes: Nodes, examples: Examples, rows: Labels) -> Tree:
    """Drop the nodes that pruning cut off, and count `rows` into the rest."""
    totals = np.zeros(examples.n_classes)
    weights = examples.weights[rows]
    return Tree(
        *stoppable(_finish, nodes, examples.codes, examples.classes, totals, rows.copy(), weights)
    )


@kernel()
def _finish(
    old: Nodes,
    codes: Labels,
    classes: Labels,
    totals: Floats,
    all_rows: Labels,
    all_weights: Floats,
    stop: Mask,
) -> tuple[Nodes, Labels, Rows, Labels, Floats]:
    nodes, size = np.zeros(len(old), NODE), 1
    parents = np.zeros(len(old), np.int32)
    parents[0] = -1
    spans = np.zeros((len(old), 2), np.int64)
    mix = [(0, 0.0)]
    pending = [(0, 0, all_rows, all_weights)]
    while len(pending) and not stop[0]:
        at, source, rows, weights = pending.pop()
        nodes[at] = old[source]
        node = nodes[at]
        node.label, node.weight, node.errors = tally(classes, rows, weights, totals)
        spans[at, 0] = len(mix)
        for c in range(len(totals)):
            if totals[c] > 0:
                mix.append((c, totals[c]))
        spans[at, 1] = len(mix)
        if node.weight < TINY and at > 0:
            node.label = nodes[parents[at]].label
        if node.branches:
            rows, weights, bounds = divide(codes, node, rows, weights)
            for branch in range(node.branches):
                a, b = bounds[branch], bounds[branch + 1]
                parents[size + branch] = at
                pending.append((size + branch, node.first + branch, rows[a:b], weights[a:b]))
            node.first = size
            size += node.branches
    mix_classes, mix_weights = np.empty(len(mix), np.int32), np.empty(len(mix), np.float64)
    for i in range(len(mix)):
        mix_classes[i], mix_weights[i] = mix[i]
    return nodes[:size], parents[:size], spans[:size], mix_classes, mix_weights


@kernel()
def _predict(
    nodes: Nodes,
    spans: Rows,
    mix_classes: Labels,
    mix_weights: Floats,
    codes: Labels,
    rows: Labels,
    votes: Floats,
) -> Labels:
    labels = np.zeros(len(rows), np.int32)
    pending = [(0, 0.0)]
    pending.pop()
    for i in range(len(rows)):
        pending.append((0, 1.0))
        while len(pending):
            at, share = pending.pop()
            node = nodes[at]
            if node.branches:
                branch = branch_of(codes[node.column, rows[i]], node.cut)
                if branch == GAP:
                    for child in range(node.first, node.first + node.branches):
                        if nodes[child].weight >= TINY:
                            pending.append((child, share * nodes[child].weight / node.weight))
                    continue
                if nodes[node.first + branch].weight >= TINY:
                    pending.append((node.first + branch, share))
                    continue
            for s in range(spans[at, 0], spans[at, 1]):
                votes[mix_classes[s]] += share * mix_weights[s] / node.weight
        most = 0.0
        for c in range(len(votes)):
            if votes[c] > most + TINY:
                labels[i], most = c, votes[c]
            votes[c] = 0.0
    return labels
