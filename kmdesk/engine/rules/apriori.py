"""Every frequent itemset and every confident rule (Agrawal and Srikant 1994)."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from math import inf

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.engine.rules.bitsets import Bits, Lists, count_pairs, count_sets
from kmdesk.errors import Refusal, refused
from kmdesk.progress import checkpoint
from kmdesk.text import counted

MAX_ITEMSETS = 500_000
MAX_RULES = 200_000
# Words of bits compared in one search: some tens of seconds.
MAX_WORK = 10**11
_BATCH = 200_000
PRUNED = -1  # in place of the count of a set that cannot be frequent


@dataclass(frozen=True, eq=False)
class Candidates:
    """The sets that a level considered. Of very many, only the first are kept."""

    items: Labels
    counts: Rows
    joined: int  # how many there were in all
    pruned: int


@dataclass(frozen=True, eq=False)
class Itemsets:
    """The frequent sets of one size, each ascending, in dictionary order."""

    items: Labels  # (m, size)
    counts: Rows
    keys: Rows  # ascending: the place of a set's prefix one size down, then its last item
    candidates: Candidates


@dataclass(frozen=True, eq=False)
class Rules:
    """If a row has all the items of `ifs` then it has those of `thens`. -1 pads both."""

    ifs: Labels
    thens: Labels
    both: Rows  # rows that have both sides
    if_rows: Rows
    then_rows: Rows


def frequent_itemsets(
    bits: Bits, min_rows: float, max_items: float = inf, weights: Floats | None = None
) -> list[Itemsets]:
    """The sets of 1, 2, ... items that at least `min_rows` rows share. `bits` has a row an item."""
    places = np.arange(len(bits), dtype=np.int32)
    singles = count_sets(bits, places[:, None], weights)
    levels = _levels(singles, bits, places, min_rows, max_items, weights=weights)
    return [level for level in levels if len(level.counts)]


def basket_itemsets(
    baskets: Lists, n_items: int, min_rows: int, max_items: float = inf
) -> list[Itemsets]:
    """Likewise for rows that each list a few of many items. The last level may have none."""
    singles = np.bincount(baskets.items, minlength=n_items)
    frequent = singles >= min_rows
    places = np.where(frequent, np.cumsum(frequent) - 1, -1).astype(np.int32)
    lists = baskets.renumbered(places)
    return _levels(singles, lists.bits(int(frequent.sum())), places, min_rows, max_items, lists)


def _levels(
    singles: Rows,
    bits: Bits,
    places: Labels,
    min_rows: float,
    max_items: float,
    lists: Lists | None = None,
    weights: Floats | None = None,
) -> list[Itemsets]:
    """`places` gives each frequent item's number in `bits` and `lists`."""
    items, kept = np.arange(len(singles), dtype=np.int32)[:, None], singles >= min_rows
    first = Candidates(items, singles, len(items), 0)
    levels = [Itemsets(items[kept], singles[kept], np.flatnonzero(kept), first)]
    work = 0
    while len(levels) < max_items and (partners := _later_siblings(levels[-1])).any():
        joined = int(partners.sum())
        count, cost = partial(count_sets, bits, weights=weights), joined * bits.shape[1]
        cost *= 1 if weights is None else 16  # weights are added a row at a time
        if lists and len(levels) == 1 and lists.pairs() < cost:
            count, cost = partial(count_pairs, bits, lists), lists.pairs()
        work += cost + 200 * joined
        if work > MAX_WORK:
            raise _too_many_itemsets()
        levels.append(_extend(levels, partners, count, places, min_rows))
    return levels


def _too_many_itemsets() -> Refusal:
    return refused(
        "These thresholds give too many combinations to list. "
        "Raise the support, or allow fewer items in a rule."
    )


def _later_siblings(level: Itemsets) -> Rows:
    """How many of the sets after each one differ from it in the last item only."""
    prefixes = level.keys >> 32
    return np.searchsorted(prefixes, prefixes, "right") - np.arange(len(prefixes)) - 1


def _join(level: Itemsets, partners: Rows) -> Iterator[tuple[Rows, Labels]]:
    """Each set with the last item of each later sibling, in batches: its place, and the new set."""
    ends = np.cumsum(partners)
    cuts = np.unique(np.searchsorted(ends, np.arange(0, ends[-1], _BATCH), "right"))
    for start, stop in pairwise([*cuts, len(ends)]):
        checkpoint(start / len(ends))
        each = partners[start:stop]
        first = np.repeat(np.arange(start, stop), each)
        second = first + 1 + np.arange(len(first)) - np.repeat(np.cumsum(each) - each, each)
        yield first, np.column_stack([level.items.take(first, axis=0), level.items[:, -1][second]])


def _unpruned(levels: list[Itemsets], sets: Labels) -> Rows:
    """Those whose subsets are all frequent. The two that were joined need no look."""
    alive = np.arange(len(sets))
    for member in range(sets.shape[1] - 2):
        alive = alive[counts_of(levels, np.delete(sets[alive], member, axis=1)) > 0]
    return alive


def _extend(
    levels: list[Itemsets],
    partners: Rows,
    count: Callable[[Labels], Rows],
    places: Labels,
    min_rows: float,
) -> Itemsets:
    room = MAX_ITEMSETS - sum(len(level.counts) for level in levels)
    found, shown, pruned = [], None, 0
    for first, sets in _join(levels[-1], partners):
        alive = _unpruned(levels, sets)
        counts = np.full(len(sets), PRUNED, levels[0].counts.dtype)
        counts[alive] = count(places.take(sets.take(alive, axis=0)))
        pruned += len(sets) - len(alive)
        shown = shown or (sets, counts)
        kept = np.flatnonzero(counts >= min_rows)
        found.append((sets[kept], counts[kept], first[kept] << 32 | sets[kept, -1]))
        room -= len(kept)
        if room < 0:
            raise _too_many_itemsets()
    assert shown
    items, counts, keys = map(np.concatenate, zip(*found, strict=True))
    return Itemsets(items, counts, keys, Candidates(*shown, int(partners.sum()), pruned))


def counts_of(levels: list[Itemsets], sets: Labels) -> Rows:
    """How many rows have each of these ascending sets; 0 for one that is not frequent."""
    place, there = np.zeros(len(sets), np.int64), np.ones(len(sets), bool)
    for size in range(sets.shape[1]):
        keys, wanted = levels[size].keys, place << 32 | sets[:, size]
        place = np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)
        there &= keys[place] == wanted
    return np.where(there, levels[sets.shape[1] - 1].counts[place], 0)


def confident(both: Rows, if_rows: Rows, min_confidence: float) -> Mask:
    return both >= min_confidence * if_rows - 1e-9


def association_rules(levels: list[Itemsets], min_confidence: float) -> Rules:
    """Every split of a frequent set into a rule this confident; the most confident first."""
    levels = [level for level in levels if len(level.counts)]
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
            if_rows = counts_of(levels, ifs)
            kept = confident(level.counts[alive], if_rows, min_confidence)
            alive = alive[kept]
            total += len(alive)
            if total > MAX_RULES:
                raise refused(
                    "These thresholds give more than {limit} rules. Raise the support or "
                    "the confidence, or allow fewer items in a rule.",
                    limit=counted(MAX_RULES),
                )
            thens = level.items[alive][:, concluded]
            counts = level.counts[alive], if_rows[kept], counts_of(levels, thens)
            found.append((padded(ifs[kept]), padded(thens), *counts))
            if len(alive) and len(concluded) < size - 1:
                pending += [([*concluded, m], alive) for m in range(concluded[-1] + 1, size)]
    ifs, thens, both, if_rows, then_rows = map(np.concatenate, zip(*found, strict=True))
    order = np.lexsort((then_rows, -both, -both / if_rows))
    return Rules(ifs[order], thens[order], both[order], if_rows[order], then_rows[order])
