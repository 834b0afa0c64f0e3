"""Sets of rows as bits, so that a conjunction is counted 64 rows at a time."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numba.extending import intrinsic
from numpy.typing import NDArray

from kmdesk.arrays import Counts, Floats, Labels, Mask, Rows
from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.parallel import chunk_size, map_chunks
from kmdesk.memory import need

Bits = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Lists:
    """Row r has the items `items[starts[r]:starts[r + 1]]`, ascending."""

    starts: Rows
    items: Labels

    @classmethod
    def of(cls, rows: Rows, items: Labels, n_rows: int) -> "Lists":
        """From a row and an item a line, in any order. A repeated line counts once."""
        lines = np.sort(rows.astype(np.int64) << 32 | items)
        lines = lines[np.diff(lines, prepend=-1) > 0]
        starts = np.searchsorted(lines >> 32, np.arange(n_rows + 1))
        return cls(starts, (lines & 0xFFFFFFFF).astype(np.int32))

    def renumbered(self, numbers: Labels) -> "Lists":
        """Without the items whose new number is -1."""
        items = numbers[self.items]
        before = np.concatenate([[0], np.cumsum(items >= 0)])
        return Lists(before[self.starts], items[items >= 0])

    def pairs(self) -> int:
        """About how many pairs of items the rows have."""
        return int(np.square(np.diff(self.starts)).sum())

    def bits(self, n_items: int) -> Bits:
        n_rows = len(self.starts) - 1
        need(n_items * n_rows / 8)
        bits = np.zeros((n_items, -(-n_rows // 64)), np.uint64)
        rows = np.repeat(np.arange(n_rows), np.diff(self.starts))
        ones = np.uint64(1) << (rows & 63).astype(np.uint64)
        np.add.at(bits.reshape(-1), self.items * np.int64(bits.shape[1]) + (rows >> 6), ones)
        return bits


def pack(mask: Mask) -> Bits:
    words = np.zeros(-(-len(mask) // 64), np.uint64)
    packed = np.packbits(mask, bitorder="little")
    words.view(np.uint8)[: len(packed)] = packed
    return words


def count_bits(bits: Bits, weights: Floats | None = None) -> float:
    if weights is not None:
        return float(count_sets(bits[None], np.zeros((1, 1), np.int32), weights)[0])
    return int(np.bitwise_count(bits).sum())


def count_sets(bits: Bits, sets: Labels, weights: Floats | None = None) -> Counts:
    """For each row of `sets`, which names rows of `bits`, how many bits all of those have set.

    It is quickest where neighbouring sets differ in their last member only.
    With `weights`, each bit counts for its own.
    """
    sets = np.ascontiguousarray(sets, np.int32)
    words = bits.shape[1]
    if weights is not None:
        sums = np.zeros(len(sets))
        map_chunks(
            lambda a, b: _weigh_sets(bits, sets[a:b], weights, sums[a:b]),
            len(sets),
            chunk_size(16 * words + 8),
        )
        return sums
    counts = np.zeros(len(sets), np.int64)
    map_chunks(
        lambda a, b: _count_sets(bits, sets[a:b], np.empty(words, np.uint64), counts[a:b]),
        len(sets),
        chunk_size(words / 4 + 8),
    )
    return counts


def count_pairs(bits: Bits, lists: Lists, pairs: Labels) -> Rows:
    """As `count_sets`, where rows are short: it reads only those that have a pair's first item."""
    counts, tally = np.zeros(len(pairs), np.int64), np.empty(len(bits), np.int64)
    _count_pairs(bits, lists.starts, lists.items, pairs, tally, counts)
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


@kernel()
def _weigh_sets(bits: Bits, sets: Labels, weights: Floats, sums: Floats) -> None:
    one = np.uint64(1)
    for i in range(len(sets)):
        total = 0.0
        for w in range(bits.shape[1]):
            word = ~np.uint64(0)
            for member in sets[i]:
                word &= bits[member, w]
            while word:
                total += weights[64 * w + np.int64(_ones(~word & (word - one)))]
                word &= word - one
        sums[i] = total


@kernel()
def _count_pairs(
    bits: Bits, starts: Rows, items: Labels, pairs: Labels, tally: Rows, counts: Rows
) -> None:
    one = np.uint64(1)
    for i in range(len(pairs)):
        if i == 0 or pairs[i, 0] != pairs[i - 1, 0]:
            for item in range(len(tally)):
                tally[item] = 0
            for w in range(bits.shape[1]):
                word = bits[pairs[i, 0], w]
                while word:
                    row = 64 * w + np.int64(_ones(~word & (word - one)))
                    word &= word - one
                    for line in range(starts[row], starts[row + 1]):
                        tally[items[line]] += 1
        counts[i] = tally[pairs[i, 1]]
