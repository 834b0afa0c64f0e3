"""The frequent sets and the rules of some baskets."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Floats, Labels, Mask
from kmdesk.data.table.table import Table
from kmdesk.errors import Refusal
from kmdesk.model.editing.basket_query import BasketQuery
from kmdesk.model.explain.baskets.baskets import Baskets, baskets_of
from kmdesk.model.explain.baskets.layout import layout_for
from kmdesk.progress import checkpoint
from kmdesk.text import tr

_SHARES = (0.9, 0.7, 0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005, 0.002, 0.001)
_SOME_RULES = 5
_FEW_SPLITS = 400  # up to so many, the rules that fail are worked too


@dataclass(frozen=True, eq=False)
class Search:
    baskets: Baskets
    query: BasketQuery
    levels: list[engine.Itemsets]  # the last may have candidates and no frequent set
    rules: engine.Rules

    @property
    def min_count(self) -> int:
        return self.query.min_count(len(self.baskets))

    @property
    def sizes(self) -> list[int]:
        """How many sets of 1, 2, ... items are frequent."""
        return [len(level.counts) for level in self.levels if len(level.counts)]

    def names(self, items: Labels) -> list[str]:
        return [self.baskets.items[item] for item in items.tolist() if item >= 0]

    def measures(self, rules: engine.Rules) -> dict[str, Floats]:
        confidence, n = rules.both / rules.if_rows, len(self.baskets)
        lift = confidence * n / rules.then_rows
        return {"support": rules.both / n, "confidence": confidence, "lift": lift}

    @cached_property
    def tried(self) -> tuple[engine.Rules, Mask]:
        """The rules to work through and which of them hold: if few, every split, set by set."""
        if sum(n * (2**size - 2) for size, n in enumerate(self.sizes, 1)) > _FEW_SPLITS:
            return self.rules, np.ones(len(self.rules.both), bool)
        every = engine.association_rules(self.levels, 0)

        def place(rule: int) -> tuple[object, ...]:
            ifs, thens = (side[side >= 0].tolist() for side in (every.ifs[rule], every.thens[rule]))
            return len(ifs + thens), sorted(ifs + thens), len(ifs), ifs

        order = sorted(range(len(every.both)), key=place)
        rules = engine.Rules(*(values[order] for values in vars(every).values()))
        return rules, engine.confident(rules.both, rules.if_rows, self.query.confidence)


def search(baskets: Baskets, query: BasketQuery) -> Search:
    checkpoint(0, tr("Finding rules…"))
    if query.support is None:
        return _with_some_rules(baskets, query)
    least = query.min_count(len(baskets))
    levels = engine.basket_itemsets(baskets.lists, len(baskets.items), least, query.max_items)
    return Search(baskets, query, levels, engine.association_rules(levels, query.confidence))


def _with_some_rules(baskets: Baskets, query: BasketQuery) -> Search:
    """No one support suits both ten baskets and a shop's orders, so it is lowered, as in Weka."""
    n, found = len(baskets), None
    for share in _SHARES:
        least = BasketQuery(share).min_count(n)
        if found and (least < 2 or len(found.rules.both) >= _SOME_RULES):
            break
        try:
            found = search(baskets, replace(query, support=least if query.counted else share))
        except Refusal:
            if found is None:
                raise
            break
    assert found
    return found


def search_table(table: Table, query: BasketQuery) -> Search:
    return search(baskets_of(table, layout_for(table, query.layout)), query)
