"""Frequent sets and rules of order lines, against the faster of mlxtend's two methods.

Both begin with the lines in memory. mlxtend's time leaves out making its table of yes and no.
"""

from functools import partial

import numpy as np
import psutil

from benchmarks.harness import Table, peer, seconds, timed, times
from kmdesk.data.read.reader import read_text
from kmdesk.data.table.table import Table as Lines
from kmdesk.model.editing.basket_query import BasketQuery
from kmdesk.model.explain.baskets.search import search_table

LINES, CONFIDENCE = 500_000, 0.3
# Name, items, the mean lines of an order, and supports.
SHOPS = (("Gift shop", 4000, 20, (0.02, 0.01, 0.005)), ("Grocer", 10_000, 8, (0.01, 0.002)))


def order_lines(items, mean):
    """Popularity has a long tail, and a third of an order's lines come from one range of goods."""
    rng = np.random.default_rng(0)

    def popular(n, size, head):
        weights = 1 / (np.arange(n) + head)
        return rng.choice(n, size, p=weights / weights.sum())

    orders = np.cumsum(rng.random(LINES) < 1 / mean)
    ranges = popular(items, (300, 10), 60)
    related = ranges[popular(len(ranges), orders[-1] + 1, 5)[orders], popular(10, LINES, 2)]
    return orders, np.where(rng.random(LINES) < 1 / 3, related, popular(items, LINES, 15))


def ours(table, support):
    # Fresh columns, so that numbering the orders and items is timed too.
    fresh = Lines(tuple(c.with_cells(c.text, None) for c in table.columns), table.n_rows)
    return search_table(fresh, BasketQuery(support, confidence=CONFIDENCE))


def theirs(patterns, method, frame, support):
    sets = method(frame, support, use_colnames=True)
    # A rule exactly at the threshold must not be lost to rounding.
    return sets, patterns.association_rules(sets, len(frame), min_threshold=CONFIDENCE - 1e-12)


def same(found, sets, rules):
    def named(items):
        return frozenset(found.names(items))

    def counts(shares):
        return np.rint(shares * len(found.baskets))

    our_sets = {
        named(items): count
        for level in found.levels
        for items, count in zip(level.items, level.counts, strict=True)
    }
    our_rules = zip(map(named, found.rules.ifs), map(named, found.rules.thens), strict=True)
    their_sets = dict(zip(sets.itemsets, counts(sets.support), strict=True))
    their_rules = zip(rules.antecedents, rules.consequents, strict=True)
    return our_sets == their_sets and set(our_rules) == set(their_rules)


def run():
    patterns, pandas = peer("mlxtend.frequent_patterns"), peer("pandas")
    table = Table(
        f"Association rules, {LINES:,} order lines, confidence {CONFIDENCE:.0%}",
        *("Data", "Support", "Sets", "Rules", "kmdesk", "apriori", "fpgrowth", "Ratio", "Same"),
    )
    for name, n_items, mean, supports in SHOPS:
        orders, items = order_lines(n_items, mean)
        lines = read_text("order,item\n" + "\n".join(map("{},P{}".format, orders, items)))
        flags = np.zeros((orders[-1] + 1, n_items), bool, order="F")
        flags[orders, items] = True
        frame = pandas.DataFrame(flags, columns=[f"P{item}" for item in range(n_items)])
        for support in supports:
            ours(lines, support)
            mine, found = timed(partial(ours, lines, support))
            # Unless told to spare memory, apriori holds three bytes for each pair and order.
            fits = 3 * found.levels[1].candidates.joined * len(frame) < free_memory() / 2
            methods = partial(patterns.apriori, low_memory=not fits), patterns.fpgrowth
            peers = [timed(partial(theirs, patterns, each, frame, support)) for each in methods]
            best, agree = min(t for t, _ in peers), all(same(found, *out) for _, out in peers)
            table.row(
                f"{name}: {len(frame):,} orders, {len(found.baskets.items):,} items",
                *(f"{support:.1%}", f"{sum(found.sizes):,}", f"{len(found.rules.both):,}"),
                *map(seconds, (mine, *(t for t, _ in peers))),
                times(best / mine),
                "yes" if agree else "no",
                target="10x",
                met=agree and best >= 10 * mine,
            )


def free_memory():
    return psutil.virtual_memory().available
