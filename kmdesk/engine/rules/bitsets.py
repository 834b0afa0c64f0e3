"""Sets of rows as bits, so that a conjunction is counted 64 rows at a time."""

from typing import Any

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from kmdesk.arrays import Labels, Mask, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.parallel import chunk_size, map_chunks

Bits = NDArray[np.uint64]


def pack(mask: Mask) -> Bits:
    words = np.zeros(-(-len(mask) // 64), np.uint64)
    packed = np.packbits(mask)
    words.view(np.uint8)[: len(packed)] = packed
    return words


def count_bits(bits: Bits) -> int:
    return int(np.bitwise_count(bits).sum())


def count_sets(bits: Bits, sets: Labels) -> Rows:
    """For each row of `sets`, which names rows of `bits`, how many bits all of those have set.

    It is quickest where neighbouring sets differ in their last member only.
    """
    sets = np.ascontiguousarray(sets, np.int32)
    counts = np.zeros(len(sets), np.int64)
    words = bits.shape[1]
    map_chunks(
        lambda a, b: _count_sets(bits, sets[a:b], np.empty(words, np.uint64), counts[a:b]),
        len(sets),
        chunk_size(words / 4 + 8),
    )
    return counts


@intrinsic  # type: ignore[untyped-decorator]
def _ones(_: Any, word: Any) -> Any:
    return word(word), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@kernel()
def _count_sets(bits: Bits, sets: Labels, shared: Bits, counts: Rows) -> None:
    last = sets.shape[1] - 1
    for i in range(len(sets)):
        same = i > 0
        for member in range(last if same else 0):
            same &= sets[i, member] == sets[i - 1, member]
        if not same:
            for w in range(len(shared)):
                shared[w] = ~np.uint64(0)
            for member in range(last):
                row = bits[sets[i, member]]
                for w in range(len(shared)):
                    shared[w] &= row[w]
        row, total = bits[sets[i, last]], np.uint64(0)
        for w in range(len(shared)):
            total += _ones(shared[w] & row[w])
        counts[i] = total
