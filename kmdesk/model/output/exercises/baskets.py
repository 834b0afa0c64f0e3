"""Apriori exercises."""

from functools import partial
from string import ascii_uppercase

import numpy as np
from numpy.random import Generator

from kmdesk import engine
from kmdesk.model.editing.basket_query import BasketQuery
from kmdesk.model.explain.baskets.baskets import Baskets
from kmdesk.model.explain.baskets.search import search
from kmdesk.model.output.exercises.kind import Exercise, Kind, Span, Wish
from kmdesk.model.output.solution.baskets import answer, question
from kmdesk.text import later


def _draw(rng: Generator, wish: Wish) -> Exercise | None:
    """One that has something to prune, rules that fail, and no confidence on the threshold."""
    n = wish.size
    sizes = rng.integers(2, wish.passes + 1 + rng.integers(2), n, endpoint=True)
    liking = rng.random((n, wish.k)) + rng.uniform(0, 0.5, wish.k)
    has = liking.argsort().argsort() < sizes[:, None].clip(max=wish.k - 1)
    if has.all(axis=0).any() or not has.any(axis=0).all():
        return None
    least = int(rng.integers(max(2, n // 5), max(2, 2 * n // 5) + 1))
    confidence = int(rng.choice([60, 70, 80]))
    rows, items = np.nonzero(has)
    lists = engine.Lists.of(rows, items.astype(np.int32), n)
    names = [f"T{row + 1}" for row in range(n)]
    baskets = Baskets(lists, ascii_uppercase[: wish.k], names, np.arange(n, dtype=np.int32))
    counted = bool(100 * least % n)  # else the share is a whole percentage
    found = search(baskets, BasketQuery(least if counted else least / n, counted, confidence / 100))
    if len(found.sizes) != wish.passes or found.sizes[-1] > (5 if wish.passes == 2 else 2):
        return None
    rules, holds = found.tried
    tied = (100 * rules.both == confidence * rules.if_rows).any()
    pruned = any(level.candidates.pruned for level in found.levels)
    if tied or not pruned or holds.all() or not holds.any():
        return None
    identity = tuple(sorted(map(bytes, has)))
    return Exercise(identity, list(question(found)), partial(answer, found))


KINDS = {
    "apriori": Kind(
        "Apriori".format,
        _draw,
        size=Span(4, 6, 15),
        k=Span(5, 5, 7),
        passes=Span(2, 3, 3),
        size_title=later("Number of baskets"),
        k_title=later("Number of items"),
        passes_title=later("Frequent levels"),
    )
}
