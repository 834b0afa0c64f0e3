"""The shape of one column's values: the groups that they fall into, and a long tail."""

from itertools import pairwise

import numpy as np

from kmdesk.arrays import Floats, Rows
from kmdesk.weighting import Copies

_FEW_VALUES = 10  # marks or counts, which have no tail to speak of
UNEVEN = 3  # a column's spread over another's
_SAMPLE = 20_000
_SKEWED, _SKEWED_STILL = 2.0, 1.0  # with the far rows and groups, and without
_FEWEST_FOR_A_TAIL = 30
_BINS = 256
# Windows in bins, and by how much the square roots of a valley's count and its side's must differ.
# Chance moves each root by about a half, and narrower windows give it more tries.
_WINDOWS = {64: 2.2, 32: 2.8, 16: 3.2, 8: 3.6, 4: 4.0}
_DEEP = 0.4  # a valley's count over that of its lower side


def by_weight(weights: Floats | None) -> Rows | slice:
    """The rows to `sample` from: each as often as it weighs."""
    if weights is None:
        return slice(None)
    copies, rng = Copies(weights, len(weights)), np.random.default_rng(0)
    many = copies.n > _SAMPLE
    return copies.rows(rng.integers(copies.n, size=_SAMPLE) if many else np.arange(copies.n))


def sample(values: Floats) -> Floats:
    """Enough of the values to tell their shape, without gaps, and the same ones each time."""
    if len(values) > _SAMPLE:
        values = values[np.random.default_rng(0).integers(len(values), size=_SAMPLE)]
    return values[~np.isnan(values)]


def spread_within_groups(values: Floats) -> float:
    """The standard deviation of the values about the means of their own groups."""
    return float(np.sqrt(sum(g.var() * len(g) for g in _groups(np.sort(values))) / len(values)))


def _groups(ordered: Floats) -> list[Floats]:
    """The values, cut at the deep valleys of their histogram."""
    steps = np.diff(ordered)
    steps = steps[steps > 0]
    cut = _valley(ordered, float(np.median(steps))) if len(steps) else 0
    return [*_groups(ordered[:cut]), *_groups(ordered[cut:])] if cut else [ordered]


def _valley(ordered: Floats, step: float) -> int:
    """How many values lie below the clearest valley of their histogram; 0 if it has none."""
    edges, width = np.linspace(ordered[0], ordered[-1], _BINS + 1, retstep=True)
    below = np.append(ordered.searchsorted(edges[:-1]), len(ordered))
    for window, clear in _WINDOWS.items():
        # A narrower window would find the valleys that rounding leaves.
        if window * width < 2 * step:
            break
        counts = below[window:] - below[:-window]
        sides = np.minimum(np.maximum.accumulate(counts), np.maximum.accumulate(counts[::-1])[::-1])
        depths = (np.sqrt(sides) - np.sqrt(counts)) * (counts <= _DEEP * sides)
        if depths.max() >= clear:
            return int(below[depths.argmax() + window // 2])
    return 0


def tail_knee(values: Floats) -> float:
    """For a sample with a long tail, the size from which to shrink its values; otherwise 0.

    A far value or two, however often repeated, or a small group apart, make no tail: those are
    codes, or are for the clustering to find.
    """
    if len(values) < _FEWEST_FOR_A_TAIL or abs(skew := _skewness(values)) <= _SKEWED:
        return 0.0
    # Shrinking towards 0 does nothing for a tail that points there.
    outward = np.sort(values * np.sign(skew))
    distinct = np.unique(outward)
    if outward[-1] <= abs(outward[0]) or len(distinct) <= _FEW_VALUES:
        return 0.0
    rest = outward[outward < distinct[-2]]
    if _skewness(rest) <= _SKEWED_STILL or _skewness(_body(rest)) <= _SKEWED_STILL:
        return 0.0
    return float(f"{np.median(np.abs(values[values != 0])) / 2:.2g}")


def _body(ordered: Floats) -> Floats:
    """The longest stretch of the values in which no two groups lie well apart."""
    groups = _groups(ordered)
    apart = [b.mean() - a.mean() > 3 * (a.std() + b.std()) for a, b in pairwise(groups)]
    ends = np.cumsum([len(group) for group in groups])[:-1]
    return max(np.split(ordered, ends[np.array(apart, bool)]), key=len)


def _skewness(values: Floats) -> float:
    with np.errstate(all="ignore"):
        scores = (values - values.mean()) / values.std()
        return float(np.nan_to_num(np.mean(scores * scores * scores)))
