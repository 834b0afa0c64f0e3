"""The worked solution of an Apriori exercise."""

from __future__ import annotations

import numpy as np

from kmdesk.model.explain.baskets.search import Search
from kmdesk.model.explain.baskets.working import FEW_BASKETS, Working, given, symbol
from kmdesk.model.output.solution.frame import Detail
from kmdesk.model.page.page import Blocks, Bullets, Formula, Heading, Paragraph, excerpt
from kmdesk.text import number, tr, trn

_SHORT, _FULL = 60, 400  # lines of a table
_MOST_NAMED = 60  # sets or rules in a sentence


def solution(found: Search, detail: Detail) -> Blocks:
    yield Heading(tr("Problem"))
    yield from question(found)
    yield Heading(tr("Method"))
    yield Bullets(_method(), numbered=True)
    yield from answer(found, detail)


def question(found: Search) -> Blocks:
    query, problem = found.query, Working(found).problem()
    assert query.support
    count = trn("{n} basket", "{n} baskets", found.min_count)
    yield Paragraph(
        tr(
            "Find the frequent itemsets by Apriori, with a minimum support of {support}, "
            "and the association rules with a confidence of at least {confidence}.",
            support=count if query.counted else given(query.support),
            confidence=given(query.confidence),
        )
    )
    yield from excerpt(problem.listings[0].sheet, FEW_BASKETS, ruled=True)


def _method() -> list[str]:
    return [
        tr("Count each item. Those that reach the minimum support form L₁."),
        tr(
            "Join: unite each two frequent sets of the last level "
            "that differ only in their last item."
        ),
        tr(
            "Prune each candidate that has a subset which is not frequent, "
            "as it cannot be frequent either."
        ),
        tr(
            "Count the other candidates, and keep those that reach the minimum support. "
            "Repeat from step 2 until none is left."
        ),
        tr(
            "Split each frequent set into X → Y in every way, "
            "and keep the rules that reach the minimum confidence."
        ),
    ]


def answer(found: Search, detail: Detail) -> Blocks:
    working = Working(found, number)
    most = _FULL if detail.full or len(found.baskets) <= FEW_BASKETS else _SHORT
    yield Paragraph(" ".join(working.problem().lines))
    for size in range(1, len(found.levels) + 1):
        stage = working.level(size)
        yield Heading(stage.title)
        if size == 1:
            yield from _support(working)
        yield Paragraph(stage.lines[0])
        if size > 2:
            yield Paragraph(_joins(working, size, _MOST_NAMED if detail.full else 1))
        yield from excerpt(stage.listings[0].sheet, most, ruled=True)
        sets = found.levels[size - 1].items
        if len(sets) > _MOST_NAMED or (detail.full and len(sets)):
            yield from excerpt(stage.listings[1].sheet, most, ruled=True)
        elif len(sets):
            yield Formula.plain(f"{symbol('L', size)} = {{{', '.join(map(working.braced, sets))}}}")
    yield Paragraph(working.why_last())
    stage = working.rules()
    yield Heading(stage.title)
    yield Paragraph(" ".join(stage.lines))
    for listing in stage.listings:
        yield from _measures(working)
        yield from excerpt(listing.sheet, most, ruled=True)
    yield from _conclusion(working)


def _support(working: Working) -> Blocks:
    items, n = working.found.levels[0].candidates, len(working.found.baskets)
    yield Paragraph(tr("count(X) is the number of baskets that have all the items of X."))
    yield Formula("support(X) = count(X) / n")
    first, share = working.braced(items.items[0]), working.fraction(items.counts[0], n)
    yield Formula.plain(f"support({first}) = {share}")


def _joins(working: Working, size: int, most: int) -> str:
    return " ".join(
        tr(
            "{a} and {b} give {set}.",
            a=working.braced(items[:-1]),
            b=working.braced(np.delete(items, -2)),
            set=working.braced(items),
        )
        for items in working.found.levels[size - 1].candidates.items[:most]
    )


def _measures(working: Working) -> Blocks:
    rules = working.found.tried[0]
    ifs, thens = working.braced(rules.ifs[0]), working.braced(rules.thens[0])
    both = working.braced(np.union1d(rules.ifs[0], rules.thens[0]))
    yield Formula("confidence(X → Y) = count(X ∪ Y) / count(X)")
    yield Formula.plain(
        f"confidence({ifs} → {thens}) = count({both}) / count({ifs}) = "
        + working.fraction(rules.both[0], rules.if_rows[0])
    )
    yield Formula("lift(X → Y) = confidence(X → Y) / support(Y)")
    yield Formula.plain(f"lift({ifs} → {thens}) = {working.lift(rules, 0)}")


def _conclusion(working: Working) -> Blocks:
    found, rules = working.found, working.found.rules
    yield Heading(tr("Conclusion"))
    yield Paragraph(
        tr(
            "Frequent itemsets: {n:,}. Rules that reach both thresholds: {rules:,}.",
            n=sum(found.sizes),
            rules=len(rules.both),
        )
    )
    if 0 < len(rules.both) <= _MOST_NAMED:
        by_share: dict[float, list[str]] = {}
        for at, share in enumerate(found.measures(rules)["confidence"].tolist()):
            by_share.setdefault(share, []).append(working.rule(rules, at))
        name = tr("Confidence")
        yield Bullets([f"{name} {working.percent(s)}: {'; '.join(r)}" for s, r in by_share.items()])
    if 0 < sum(found.sizes) <= _MOST_NAMED:
        sets = [items for level in found.levels for items in level.items]
        largest = [s for s in sets if not any(set(s) < set(other) for other in sets)]
        yield Paragraph(
            tr(
                "Maximal frequent sets, which lie in no larger one: {sets}.",
                sets=", ".join(map(working.braced, largest)),
            )
        )
