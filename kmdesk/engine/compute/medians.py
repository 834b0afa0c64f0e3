"""Weighted medians, found by a histogram so that only a few values need sorting."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.compute.jit import kernel
from kmdesk.weighting import halfway

_BINS = 1024
_GLANCE = 32  # values that tell where the bins go; those beyond join the end bins


@kernel()
def _medians(columns: Floats, weights: Floats, marks: Floats, out: Floats) -> None:
    """`out` gets the value in which each of the two marks falls, as the weights are added up."""
    n = len(weights)
    bins, near = np.empty(n, np.uint16), np.empty(n, np.int64)
    for column in range(len(columns)):
        values, sums = columns[column], np.zeros(_BINS)
        some = values[:: n // _GLANCE + 1]
        low, scale = some.min(), min((_BINS - 1) / (some.max() - some.min()), 1e200)
        for i in range(n):
            bins[i] = min(max((values[i] - low) * scale + 1, 0.0), _BINS - 1.0)
        for i in range(n):
            sums[bins[i]] += weights[i]
        first, below = 0, 0.0
        while below + sums[first] <= marks[0]:
            first, below = first + 1, below + sums[first]
        last, reached = first, below + sums[first]
        while reached <= marks[1]:
            last, reached = last + 1, reached + sums[last + 1]
        count = 0
        for i in range(n):
            near[count] = i
            count += (bins[i] >= first) & (bins[i] <= last)
        for i in near[np.argsort(values[near[:count]], kind="mergesort")]:
            for end in range(2):
                if below <= marks[end]:
                    out[column, end] = values[i]
            below += weights[i]


def weighted_medians(columns: Floats, weights: Floats) -> Floats:
    """Of each line of `columns`, as `weighting.median` gives it. Some weight must be above 0."""
    ends = np.empty((len(columns), 2))
    _medians(columns, weights, halfway(weights), ends)
    return (ends[:, 0] + ends[:, 1]) / 2
