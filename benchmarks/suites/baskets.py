"""Frequent sets and rules of order lines, against the faster of mlxtend's two methods.

"Search" begins with the baskets as each wants them. "From lines" adds making those from order
lines in memory, which mlxtend does with pandas and its TransactionEncoder.
"""

import io
from functools import partial

import numpy as np
import psutil

from benchmarks.harness import Table, peer, seconds, timed, times
from kmdesk.data.read.reader import read_text
from kmdesk.data.table.table import Table as Lines
from kmdesk.model.editing.basket_query import BasketQuery, Layout
from kmdesk.model.explain.baskets.baskets import baskets_of
from kmdesk.model.explain.baskets.layout import layout_for
from kmdesk.model.explain.baskets.search import search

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


def our_baskets(table):
    # Fresh columns, which have not numbered their values yet.
    fresh = Lines(tuple(c.with_cells(c.text, None) for c in table.columns), table.n_rows)
    return baskets_of(fresh, layout_for(fresh, Layout()))


def their_baskets(lines):
    encoder = peer("mlxtend.preprocessing").TransactionEncoder()
    flags = encoder.fit_transform(lines.groupby("order")["item"].agg(list).tolist())
    return peer("pandas").DataFrame(flags, columns=encoder.columns_)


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
        *("Data", "Support", "Sets / rules", "Timed", "kmdesk", "apriori", "fpgrowth", "Ratio"),
        "Same",
    )
    for name, n_items, mean, supports in SHOPS:
        text = "order,item\n" + "\n".join(map("{},P{}".format, *order_lines(n_items, mean)))
        our_start, baskets = timed(partial(our_baskets, read_text(text)))
        their_start, frame = timed(partial(their_baskets, pandas.read_csv(io.StringIO(text))))
        # Laid out by column, on which its apriori is fastest. This is not counted against it.
        frame = pandas.DataFrame(np.asfortranarray(frame), columns=frame.columns, copy=False)
        for support in supports:
            ours = partial(search, baskets, BasketQuery(support, confidence=CONFIDENCE))
            ours()
            mine, found = timed(ours)
            # Unless told to spare memory, apriori holds three bytes for each pair and order.
            wanted = 3 * found.levels[1].candidates.joined * len(frame)
            spare = wanted > psutil.virtual_memory().available / 2
            methods = partial(patterns.apriori, low_memory=spare), patterns.fpgrowth
            peers = [timed(partial(theirs, patterns, each, frame, support)) for each in methods]
            agree = all(same(found, *answer) for _, answer in peers)
            for part, our, their in (("search", 0, 0), ("from lines", our_start, their_start)):
                took = [mine + our, *(time + their for time, _ in peers)]
                ratio = min(took[1:]) / took[0]
                table.row(
                    f"{name}: {len(baskets):,} orders, {len(baskets.items):,} items",
                    *(f"{support:.1%}", f"{sum(found.sizes):,} / {len(found.rules.both):,}", part),
                    *map(seconds, took),
                    *(times(ratio), "yes" if agree else "no"),
                    target="10x",
                    met=agree and ratio >= 10,
                )
