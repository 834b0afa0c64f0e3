"""The transportation problem, by successive shortest paths among the clusters.

Each cluster has a price, and a row lies where its cost plus the price is least. That is the
optimum once every size is within the limits, those with a positive price are full, and those with
a negative one at their least. Node k is a pool that takes each cluster's `quota`, which is within
the limits. An arc between two clusters is the row that is cheapest to hand over, kept on a heap.
"""

from typing import NamedTuple

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.compute.jit import kernel

SOLVED, PAUSED, TOO_NARROW = range(3)
_WORK = 20_000_000  # arcs looked at between pauses
_CHILD, _SIBLING, _ROW = range(3)


class Heaps(NamedTuple):
    """A pairing heap of rows for each ordered pair of clusters."""

    roots: Rows  # (k, k); -1 for an empty heap
    tops: Floats  # (k, k): the key of each root
    keys: Floats  # a node each: the change in cost
    links: Labels  # (nodes, 3)
    used: Rows  # how many nodes, in its one entry


class Network(NamedTuple):
    """Of the rows near a boundary. The others stay where they are."""

    costs: Floats  # (rows, k), for a unit of load; infinite beyond the band
    shares: Floats  # (rows, k): where each row's load is
    low: Floats
    high: Floats
    quota: Floats
    excess: Floats  # (k + 1): what has come into a node and not gone on
    prices: Floats  # (k + 1)
    opening: Floats  # the prices for which the band was drawn


@kernel(_nrt=False)
def cheapest(costs: Floats, prices: Floats, labels: Labels, margins: Floats) -> None:
    """Each row's cluster at these prices, and how much dearer its next is."""
    for i in range(costs.shape[0]):
        best, second, label = np.inf, np.inf, 0
        for j in range(costs.shape[1]):
            value = costs[i, j] + prices[j]
            label = j if value < best else label
            second = min(second, max(best, value))
            best = min(best, value)
        labels[i], margins[i] = label, second - best


@kernel(_nrt=False)
def total(costs: Floats, labels: Labels, weights: Floats) -> float:
    found = 0.0
    for i in range(len(labels)):
        found += weights[i] * costs[i, labels[i]]
    return found


@kernel(_nrt=False)
def gather(
    net: Network, costs: Floats, loads: Floats, labels: Labels, near: Rows, band: float
) -> int:
    """Put the near rows in the network, and count their costs within the band."""
    count = 0
    for row, i in enumerate(near):
        own = costs[i, labels[i]] + net.opening[labels[i]]
        for j in range(costs.shape[1]):
            within = costs[i, j] + net.opening[j] - own <= band
            net.costs[row, j] = costs[i, j] if within else np.inf
            net.shares[row, j] = 0
            count += within
        net.shares[row, labels[i]] = loads[i]
    return count


@kernel(_nrt=False)
def scatter(shares: Floats, loads: Floats, near: Rows, labels: Labels) -> bool:
    """Label the near rows by their largest share, and tell whether any is split."""
    split = False
    for row, i in enumerate(near):
        if shares[row, labels[i]] != loads[i]:
            labels[i] = np.argmax(shares[row])
            split |= shares[row, labels[i]] != loads[i]
    return split


@kernel(_nrt=False, inline="always")
def _meld(keys: Floats, links: Labels, one: int, other: int) -> int:
    if one < 0 or other < 0:
        return max(one, other)
    if keys[other] < keys[one]:
        one, other = other, one
    links[other, _SIBLING], links[one, _CHILD] = links[one, _CHILD], other
    return one


@kernel(_nrt=False)
def _pop(keys: Floats, links: Labels, root: int) -> int:
    node, pairs = int(links[root, _CHILD]), -1
    while node >= 0:
        other = int(links[node, _SIBLING])
        following = int(links[other, _SIBLING]) if other >= 0 else -1
        pair = _meld(keys, links, node, other)
        links[pair, _SIBLING], pairs, node = pairs, pair, following
    root = -1
    while pairs >= 0:
        following = int(links[pairs, _SIBLING])
        root, pairs = _meld(keys, links, root, pairs), following
    return root


@kernel(_nrt=False, inline="always")
def _enter(heaps: Heaps, costs: Floats, row: int, a: int) -> None:
    for b in range(costs.shape[1]):
        if b != a and costs[row, b] < np.inf:
            node = heaps.used[0]
            heaps.used[0] += 1
            heaps.keys[node] = costs[row, b] - costs[row, a]
            heaps.links[node, _CHILD], heaps.links[node, _ROW] = -1, row
            heaps.roots[a, b] = _meld(heaps.keys, heaps.links, heaps.roots[a, b], node)
            heaps.tops[a, b] = min(heaps.tops[a, b], heaps.keys[node])


@kernel(_nrt=False, inline="always")
def _leave(heaps: Heaps, net: Network, row: int, a: int) -> None:
    for b in range(net.costs.shape[1]):
        if net.costs[row, b] < np.inf:
            root = heaps.roots[a, b]
            while root >= 0 and net.shares[heaps.links[root, _ROW], a] <= 0:
                root = _pop(heaps.keys, heaps.links, root)
            heaps.roots[a, b], heaps.tops[a, b] = root, heaps.keys[root] if root >= 0 else np.inf


@kernel(_nrt=False)
def fill(heaps: Heaps, costs: Floats, labels: Labels) -> None:
    for row in range(len(labels)):
        _enter(heaps, costs, row, labels[row])


@kernel(_nrt=False, inline="always")
def _shortest_path(
    tops: Floats, net: Network, source: int, tiny: float, far: Floats, waiting: Floats, via: Rows
) -> int:
    """Dijkstra's, to the nearest node that is short of load; -1 if none is in reach."""
    k, prices = len(net.quota), net.prices
    for b in range(k + 1):
        far[b] = waiting[b] = np.inf
    a, reached = source, 0.0
    while True:
        far[a], waiting[a] = reached, np.inf
        if net.excess[a] < -tiny:
            return a
        nearest, least = -1, np.inf
        for b in range(k + 1):
            if far[b] < np.inf:
                continue
            if a == k:
                cost = 0.0 if net.quota[b] > net.low[b] else np.inf
            elif b == k:
                cost = 0.0 if net.quota[a] < net.high[a] else np.inf
            else:
                cost = tops[a, b]
            length = reached + max(0.0, cost + prices[b] - prices[a])
            if length < waiting[b]:
                waiting[b], via[b] = length, a
            if waiting[b] < least:
                nearest, least = b, waiting[b]
        if nearest < 0:
            return -1
        a, reached = nearest, least


@kernel(_nrt=False, inline="always")
def _send(heaps: Heaps, net: Network, source: int, sink: int, via: Rows, rows: Rows) -> None:
    k, load, b = len(net.quota), min(net.excess[source], -net.excess[sink]), sink
    while b != source:
        a = via[b]
        if a == k:
            load = min(load, net.quota[b] - net.low[b])
        elif b == k:
            load = min(load, net.high[a] - net.quota[a])
        else:
            rows[b] = heaps.links[heaps.roots[a, b], _ROW]
            # A row that only passes through a cluster is not held up by its share there.
            passing = a != source and via[a] != k
            if not (passing and rows[b] == heaps.links[heaps.roots[via[a], a], _ROW]):
                load = min(load, net.shares[rows[b], a])
        b = a
    net.excess[source] -= load
    net.excess[sink] += load
    b = sink
    while b != source:
        a = via[b]
        if a == k:
            net.quota[b] -= load
        elif b == k:
            net.quota[a] += load
        else:
            row = rows[b]
            while a != source and via[a] != k and rows[a] == row:
                a = via[a]
            if net.shares[row, b] <= 0:
                _enter(heaps, net.costs, row, b)
            net.shares[row, b] += load
            net.shares[row, a] -= load
            _leave(heaps, net, row, a)
        b = a


@kernel()
def balance(heaps: Heaps, net: Network, band: float, tiny: float) -> int:
    """Send load along shortest paths until no node has too much, the prices have moved so far
    that rows beyond the band would follow, or it is time to pause.
    """
    k = len(net.quota)
    far, waiting = np.empty(k + 1), np.empty(k + 1)
    via, rows = np.empty(k + 1, np.int64), np.empty(k + 1, np.int64)
    for _ in range(1 + _WORK // (k * k + 100)):
        source = int(np.argmax(net.excess))
        if net.excess[source] <= (k + 1) * tiny:
            return SOLVED
        if heaps.used[0] + k * k > len(heaps.keys):
            break
        sink = _shortest_path(heaps.tops, net, source, tiny, far, waiting, via)
        if sink < 0:
            return TOO_NARROW
        least, most = np.inf, -np.inf
        for j in range(k):
            moved = net.prices[j] + max(0.0, far[sink] - far[j]) - net.opening[j]
            least, most = min(least, moved), max(most, moved)
        if most - least > band:
            return TOO_NARROW
        for j in range(k + 1):
            net.prices[j] += max(0.0, far[sink] - far[j])
        _send(heaps, net, source, sink, via, rows)
    return PAUSED
