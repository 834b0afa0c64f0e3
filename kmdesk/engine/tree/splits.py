"""Choose a node's test: the highest gain ratio among tests of at least average gain.

Plain ID3 takes the highest gain, even none, and charges nothing for a threshold.

A node keeps its rows sorted by every column, so nothing is sorted twice. An entry of such a list
is a row's position in the node, shifted left past two flags.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kmdesk.arrays import Floats, Labels, Mask
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.tree.nodes import TINY

RISES = 1  # the entry's value differs from the one before
MISSING = 2  # it has none; such entries come last
FLAG_BITS = 2

NO_SPLIT = -1.0
# What `choose_split` found of each column, in bits a row.
SCORE = np.dtype(
    [
        ("gain", np.float64),  # less the charge; NO_SPLIT if the column offers no test
        ("charge", np.float64),  # for naming one threshold of many
        ("split_information", np.float64),
        ("ratio", np.float64),
        ("place", np.int64),  # of a number: the first entry above its best threshold, or 0
    ]
)
Scores = NDArray[Any]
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
    if whole == x and whole < len(table):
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
    plain: bool,
    table: Floats,
) -> tuple[float, float, int, float]:
    """The best threshold's gain, Σ w·log w of its sides, the first entry above it, its charge."""
    least = max(min_leaf, 0.0 if plain else min(0.1 * known / len(totals), 25.0)) - TINY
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
            if gain > best + margin or (plain and candidates == 1):
                best, best_sides, best_at = gain, sides, i
        row = entries[i] >> FLAG_BITS
        c = classes[row]
        left += weights[row]
        below[c] += weights[row]
        term = _xlogx(below[c], table) + _xlogx(totals[c] - below[c], table)
        purity += term - terms[c]
        terms[c] = term
    if candidates == 0:
        return NO_SPLIT, 0.0, 0, 0.0
    if plain:
        return max(best, 0.0), best_sides, best_at, 0.0
    # Release 8 charges for naming one threshold of many (Quinlan 1996).
    charge = math.log2(candidates)
    best -= charge
    return (best if best > margin else NO_SPLIT), best_sides, best_at, charge


@kernel()
def _category_split(
    entries: Labels,
    classes: Labels,
    weights: Floats,
    totals: Floats,
    known: float,
    min_leaf: float,
    table: Floats,
) -> tuple[float, float, int, float]:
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
    return (max(gain - sides, 0.0) if large_enough >= 2 else NO_SPLIT), sides, 0, 0.0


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
    plain: bool,
    table: Floats,
    scores: Scores,
    stop: Mask,
) -> tuple[int, float]:
    """Fill `scores`; return the column to test, or -1, and the average gain."""
    m, d = len(classes), len(levels)
    known_totals = np.zeros(len(totals), np.float64)
    gain_sum, counted = 0.0, 0
    for j in range(d):
        if stop[0]:
            return -1, 0.0
        score = scores[j]
        score.gain, score.ratio, score.place = NO_SPLIT, 0.0, 0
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
            found = _number_split(
                entries, classes, weights, known_totals, known, min_leaf, plain, table
            )
        gain, sides, score.place, charge = found
        score.charge = charge / weight
        if gain == NO_SPLIT:
            continue
        score.gain = gain / weight
        # Rows with a gap count as one more branch.
        split_information = _xlogx(weight, table) - sides - _xlogx(weight - known, table)
        score.split_information = split_information / weight
        if split_information > TINY:
            score.ratio = gain / split_information
        if in_average[j]:
            gain_sum += score.gain
            counted += 1
    average = gain_sum / counted if counted else np.inf
    best, most = -1, NO_SPLIT if plain else 0.0
    for j in range(d):
        merit = scores[j].gain if plain else scores[j].ratio
        if (plain or scores[j].gain >= average - 1e-3) and merit > most + TINY:
            best, most = j, merit
    return best, average
