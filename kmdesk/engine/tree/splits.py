"""Choose a node's test: the highest gain ratio among tests of at least average gain.

A node keeps its rows sorted by every column, so nothing is sorted twice. An entry of such a list
is a row's position in the node, shifted left past two flags.
"""

import math

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.tree.nodes import TINY

RISES = 1  # the entry's value differs from the one before
MISSING = 2  # it has none; such entries come last
FLAG_BITS = 2

NO_SPLIT = -1.0
# A row with a gap is copied into every branch. A category of many values and many gaps is passed
# over where that would fill the memory.
_MOST_COPIED_CELLS = 50_000_000


def entropy_table(n: int) -> Floats:
    """x·log2(x) for the whole numbers up to n."""
    x = np.arange(n + 1.0)
    return np.asarray(x * np.log2(np.maximum(x, 1)))


@kernel()
def _xlogx(x: float, table: Floats) -> float:
    whole = int(x)
    if whole == x:
        return float(table[whole])
    return x * math.log2(x) if x > TINY else 0.0


@kernel()
def _number_split(
    entries: Labels,
    classes: Labels,
    weights: Floats,
    totals: Floats,
    known: float,
    min_leaf: float,
    table: Floats,
) -> tuple[float, float, int]:
    """The best threshold's gain in bits, Σ w·log w of its sides, and the first entry above it."""
    least = max(min_leaf, min(0.1 * known / len(totals), 25.0)) - TINY
    below = np.zeros(len(totals), np.float64)
    terms = np.zeros(len(totals), np.float64)
    for c in range(len(totals)):
        terms[c] = _xlogx(totals[c], table)
    whole = _xlogx(known, table)
    margin = min(TINY * known, 0.01)
    purity = left = best = best_sides = 0.0
    candidates = best_at = 0
    for i in range(len(entries)):
        if entries[i] & RISES and left >= least:
            if known - left < least:
                break
            candidates += 1
            sides = _xlogx(left, table) + _xlogx(known - left, table)
            gain = whole - sides + purity
            if gain > best + margin:
                best, best_sides, best_at = gain, sides, i
        row = entries[i] >> FLAG_BITS
        c = classes[row]
        left += weights[row]
        below[c] += weights[row]
        term = _xlogx(below[c], table) + _xlogx(totals[c] - below[c], table)
        purity += term - terms[c]
        terms[c] = term
    if candidates == 0:
        return NO_SPLIT, 0.0, 0
    # Release 8 charges for naming one threshold of many (Quinlan 1996).
    best -= math.log2(candidates)
    return (best if best > margin else NO_SPLIT), best_sides, best_at


@kernel()
def _category_split(
    entries: Labels,
    classes: Labels,
    weights: Floats,
    totals: Floats,
    known: float,
    min_leaf: float,
    table: Floats,
) -> tuple[float, float, int]:
    """Like `_number_split`, with a branch for each value."""
    gain = _xlogx(known, table)
    for c in range(len(totals)):
        gain -= _xlogx(totals[c], table)
    inside = np.zeros(len(totals), np.float64)
    sides = size = 0.0
    large_enough = 0
    for i in range(len(entries)):
        row = entries[i] >> FLAG_BITS
        inside[classes[row]] += weights[row]
        size += weights[row]
        if i + 1 == len(entries) or entries[i + 1] & RISES:
            for c in range(len(totals)):
                gain += _xlogx(inside[c], table)
                inside[c] = 0.0
            sides += _xlogx(size, table)
            large_enough += size >= min_leaf - TINY
            size = 0.0
    return (max(gain - sides, 0.0) if large_enough >= 2 else NO_SPLIT), sides, 0


@kernel()
def choose_split(
    lists: Labels,
    classes: Labels,
    weights: Floats,
    totals: Floats,
    weight: float,
    levels: Labels,
    in_average: Mask,
    min_leaf: float,
    table: Floats,
    stop: Mask,
) -> tuple[int, int]:
    """The column to test, or -1, and for a number the first entry above the threshold."""
    m, d = len(classes), len(levels)
    gains, ratios = np.zeros(d, np.float64), np.zeros(d, np.float64)
    places = np.zeros(d, np.int64)
    known_totals = np.zeros(len(totals), np.float64)
    gain_sum, counted = 0.0, 0
    for j in range(d):
        if stop[0]:
            return -1, 0
        for c in range(len(totals)):
            known_totals[c] = totals[c]
        end, known = (j + 1) * m, weight
        while end > j * m and lists[end - 1] & MISSING:
            end -= 1
            row = lists[end] >> FLAG_BITS
            known_totals[classes[row]] -= weights[row]
            known -= weights[row]
        entries = lists[j * m : end]
        copies = (m - len(entries)) * levels[j]
        if copies > 4 * m and copies * d > _MOST_COPIED_CELLS:
            continue
        if levels[j]:
            found = _category_split(entries, classes, weights, known_totals, known, min_leaf, table)
        else:
            found = _number_split(entries, classes, weights, known_totals, known, min_leaf, table)
        gain, sides, places[j] = found
        if gain == NO_SPLIT:
            continue
        gains[j] = gain / weight
        # Rows with a gap count as one more branch.
        split_information = _xlogx(weight, table) - sides - _xlogx(weight - known, table)
        if split_information > TINY:
            ratios[j] = gain / split_information
        if in_average[j]:
            gain_sum += gains[j]
            counted += 1
    best, best_ratio = -1, 0.0
    for j in range(d if counted else 0):
        if gains[j] >= gain_sum / counted - 1e-3 and ratios[j] > best_ratio + TINY:
            best, best_ratio = j, ratios[j]
    return best, places[best]
