"""Kernels that find nearest centres in float32, and own up where float32 cannot tell.

Rows are packed in tiles, with their squared length as a last column. For a row x and a centre c,
the score |c|² - 2 x·c is the squared distance less |x|².
"""

import numpy as np

from kmdesk.arrays import Floats, Floats32, Labels, Rows
from kmdesk.engine.compute.intrinsics import less_bits, lowest_bit, prefetch, row_at
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.simd import (
    BYTES,
    filled,
    if_less,
    least,
    load,
    most,
    rough_times_plus,
    spread,
    sqrt,
    store,
)

LANES = BYTES // 4
DOUBTFUL = -1
UNASSIGNED = -2


@kernel(_nrt=False)
def pack(
    X: Floats, rows: Rows, start: int, stop: int, origin: Floats, scale: float, tiles: Floats32
) -> None:
    """Fill `tiles` from the given rows of X, or from all of them in order if none is given."""
    d = X.shape[1]
    for first in range(start, stop, LANES):
        tile = np.uint64(first // LANES)
        for lane in range(LANES if first + LANES < stop else stop - first):
            i = row_at(X, rows, first + lane)
            for column in range(d):
                tiles[tile, column, lane] = (X[i, column] - origin[column]) * scale
        length = filled(tiles, 0)
        for column in range(d):
            x = load(tiles, (tile, column))
            length = rough_times_plus(x, x, length)
        store(tiles, (tile, d), length)


@kernel(_nrt=False)
def weigh(centers: Floats, origin: Floats, scale: float, weights: Floats32) -> float:
    """Fill each row of `weights` with a centre's -2c and |c|². Returns the largest |c|²."""
    d = centers.shape[1]
    longest = 0.0
    for j in range(centers.shape[0]):
        length = 0.0
        for column in range(d):
            value = (centers[j, column] - origin[column]) * scale
            weights[j, column] = -2.0 * value
            length += value * value
        weights[j, d] = length
        if length > longest:
            longest = length
    return longest


@kernel(_nrt=False)
def prefilter(
    tiles: Floats32,
    start: int,
    stop: int,
    weights: Floats32,
    longest: float,
    reach: float,
    labels: Floats32,
    found: Rows,
    proposed: Labels,
) -> int:
    """Update `labels` from `start` to `stop`, marking near-ties `DOUBTFUL`.

    Lists in `found` and `proposed` the rows that are doubtful, left a cluster or have a second
    centre within `reach` of being as near as the first. Returns the length of the list.
    `weights` has an even number of rows.
    """
    d = tiles.shape[1] - 1
    end = 0
    # A score is within (d + 3) u (|c|² + 2 |x| |c|) of the truth, u being 2^-24. Two scores are
    # compared, and the rest is spare for the rounding of the comparison itself.
    rounding = (d + 8) * 2.0**-23
    for first in range(start, stop, LANES):
        tile = first // LANES
        best = second = filled(tiles, np.inf)
        label = zero = filled(tiles, 0)
        for j in range(0, weights.shape[0], 2):
            even, odd = spread(weights, (j, d)), spread(weights, (j + 1, d))
            ahead = (tile + 2) * (d + 1) * LANES + j * 8 % LANES  # a quarter of it each time round
            prefetch(tiles, ahead + d * LANES)
            for column in range(d):
                prefetch(tiles, ahead + column * LANES)
                x = load(tiles, (tile, column))
                even = rough_times_plus(x, spread(weights, (j, column)), even)
                odd = rough_times_plus(x, spread(weights, (j + 1, column)), odd)
            second = least(most(best, even), second)
            label = if_less(even, best, j, label)
            best = least(even, best)
            second = least(most(best, odd), second)
            label = if_less(odd, best, j + 1, label)
            best = least(odd, best)

        # A centre that rivals the best has |c|² <= 2 |x|² + 2 distance², however long others are.
        length = load(tiles, (tile, d))
        rival = least(abs(length * 2.0 + best) * 2.1, longest)
        # The last term covers underflow. Overflow makes `clear` NaN or infinite, and so doubtful.
        clear = best + ((sqrt(length * rival) * 2.0 + rival) * rounding + 1e-20)
        label = if_less(clear, second, label, DOUBTFUL)
        if reach > 0:
            distance = sqrt(abs(clear + length * (1 + rounding)))
            clear = clear + (distance * 2.0 + reach) * reach

        old = load(labels, (first,))
        store(labels, (first,), label)
        moved = (less_bits(old, label) | less_bits(label, old)) & ~less_bits(old, zero)
        listed = moved | ~less_bits(clear, second)
        count = LANES if first + LANES < stop else stop - first
        listed &= (2 << (count - 1)) - 1  # a shift by all 64 bits would be undefined
        while listed:
            at = np.uint64(first + lowest_bit(listed))
            found[np.uint64(end)] = at
            proposed[np.uint64(end)] = labels[at]
            end += 1
            listed &= listed - 1
    return end
