"""Every frequent itemset and every confident rule (Agrawal and Srikant 1994)."""

from dataclasses import dataclass

import numpy as np

from kmdesk.arrays import Labels, Rows
from kmdesk.engine.rules.bitsets import Bits, count_sets
from kmdesk.errors import Refusal, refused
from kmdesk.progress import checkpoint

MAX_ITEMSETS = 500_000
MAX_RULES = 200_000
MAX_ITEMS = 12  # in one set
# Words of bits compared in one search: some tens of seconds.
MAX_WORK = 10**11
_BATCH = 200_000


@dataclass(frozen=True, eq=False)
class Itemsets:
    """The frequent sets of one size, each ascending, in dictionary order."""

    items: Labels  # (m, size)
    counts: Rows
    keys: Rows  # ascending: the place of a set's prefix one size down, then its last item


@dataclass(frozen=True, eq=False)
class Rules:
    """If a row has all the items of `ifs` then it has those of `thens`. -1 pads both."""

    ifs: Labels
    thens: Labels
    both: Rows  # rows that have both sides
    if_rows: Rows
    then_rows: Rows


def frequent_itemsets(bits: Bits, min_rows: int, max_items: int = MAX_ITEMS) -> list[Itemsets]:
    """The sets of 1, 2, ... items that at least `min_rows` rows share. `bits` has a row an item."""
    singles = np.arange(len(bits), dtype=np.int32)[:, None]
    counts = count_sets(bits, singles)
    kept = counts >= min_rows
    levels = [Itemsets(singles[kept], counts[kept], np.flatnonzero(kept))]
    work = 0
    while len(levels) < max_items and len(levels[-1].counts):
        partners = _later_siblings(levels[-1])
        work += int(partners.sum()) * (bits.shape[1] + 200)
        if work > MAX_WORK:
            raise _too_many_itemsets()
        room = MAX_ITEMSETS - sum(len(level.counts) for level in levels)
        levels.append(_extend(levels[-1], partners, bits, min_rows, room))
    return [level for level in levels if len(level.counts)]


def _too_many_itemsets() -> Refusal:
    return refused(
        "These thresholds give too many combinations to list. "
        "Raise the support, allow fewer items in a rule, or use fewer columns."
    )


def _later_siblings(level: Itemsets) -> Rows:
    """How many of the sets after each one differ from it in the last item only."""
    prefixes = level.keys >> 32
    return np.searchsorted(prefixes, prefixes, "right") - np.arange(len(prefixes)) - 1


def _extend(level: Itemsets, partners: Rows, bits: Bits, min_rows: int, room: int) -> Itemsets:
    ends = np.cumsum(partners)
    found = [(np.empty((0, level.items.shape[1] + 1), np.int32), ends[:0], ends[:0])]
    for start in range(0, int(ends[-1]), _BATCH):
        checkpoint(start / ends[-1])
        pairs = np.arange(start, min(start + _BATCH, ends[-1]))
        first = np.searchsorted(ends, pairs, "right")
        last_item = level.items[first + partners[first] - (ends[first] - 1 - pairs), -1]
        sets = np.column_stack([level.items[first], last_item])
        counts = count_sets(bits, sets)
        kept = counts >= min_rows
        found.append((sets[kept], counts[kept], (first << 32 | last_item)[kept]))
        room -= int(kept.sum())
        if room < 0:
            raise _too_many_itemsets()
    return Itemsets(*map(np.concatenate, zip(*found, strict=True)))


def _counts_of(levels: list[Itemsets], sets: Labels) -> Rows:
    place = np.zeros(len(sets), np.int64)
    for size in range(sets.shape[1]):
        place = np.searchsorted(levels[size].keys, place << 32 | sets[:, size])
    return np.take(levels[sets.shape[1] - 1].counts, place)


def association_rules(levels: list[Itemsets], min_confidence: float) -> Rules:
    """Every split of a frequent set into a rule this confident; the most confident first."""
    width = max(len(levels) - 1, 1)
    none, no_counts = np.empty((0, width), np.int32), np.empty(0, np.int64)
    found, total = [(none, none, no_counts, no_counts, no_counts)], 0

    def padded(sets: Labels) -> Labels:
        return np.pad(sets, ((0, 0), (0, width - sets.shape[1])), constant_values=-1)

    for size, level in enumerate(levels[1:], 2):
        # Moving an item to the conclusion never raises confidence, so only survivors go on.
        pending = [([member], np.arange(len(level.counts))) for member in range(size)]
        while pending:
            checkpoint()
            concluded, alive = pending.pop()
            ifs = np.delete(level.items[alive], concluded, axis=1)
            if_rows = _counts_of(levels, ifs)
            kept = level.counts[alive] >= min_confidence * if_rows - 1e-9
            alive = alive[kept]
            total += len(alive)
            if total > MAX_RULES:
                raise refused(
                    "These thresholds give more than {limit} rules. Raise the support or "
                    "the confidence, or allow fewer items in a rule.",
                    limit=f"{MAX_RULES:,}",
                )
            thens = level.items[alive][:, concluded]
            counts = level.counts[alive], if_rows[kept], _counts_of(levels, thens)
            found.append((padded(ifs[kept]), padded(thens), *counts))
            if len(alive) and len(concluded) < size - 1:
                pending += [([*concluded, m], alive) for m in range(concluded[-1] + 1, size)]
    ifs, thens, both, if_rows, then_rows = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((then_rows, -both, -both / if_rows))
    return Rules(ifs[order], thens[order], both[order], if_rows[order], then_rows[order])
