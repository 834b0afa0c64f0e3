"""Apriori's working, level by level and then the rules, for the window and for a page."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Labels, Rows
from kmdesk.model.explain.baskets.search import Search
from kmdesk.model.explain.rules import measure_names
from kmdesk.model.page.sheets import Cell, Field, Sheet
from kmdesk.text import figure, tr, trn

FEW_BASKETS = 40  # up to so many, a set's baskets are named
_MOST_NAMED = 60  # items of one basket
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


@dataclass(frozen=True, eq=False)
class Listing:
    sheet: Sheet
    rows: Callable[[int], Rows]  # the table rows of the baskets that a line tells of


@dataclass(frozen=True, eq=False)
class Stage:
    title: str
    lines: Sequence[str]
    listings: Sequence[Listing] = ()


def given(share: float) -> str:
    """A threshold, which is never rounded."""
    return figure(100 * share) + "%"


def symbol(letter: str, size: int) -> str:
    return letter + str(size).translate(_LOWERED)


@dataclass(frozen=True, eq=False)
class Working:
    found: Search
    show: Callable[[float], str] = field(default=partial(figure, digits=4))

    def percent(self, share: float) -> str:
        return self.show(100 * share) + "%"

    def fraction(self, part: int, whole: int) -> str:
        return f"{part}/{whole} = {self.percent(part / whole)}"

    def braced(self, items: Labels) -> str:
        return "{" + ", ".join(self.found.names(items)) + "}"

    def rule(self, rules: engine.Rules, at: int) -> str:
        return f"{self.braced(rules.ifs[at])} → {self.braced(rules.thens[at])}"

    def lift(self, rules: engine.Rules, at: int) -> str:
        confidence = rules.both[at] / rules.if_rows[at]
        share = rules.then_rows[at] / len(self.found.baskets)
        return f"{self.percent(confidence)}/{self.percent(share)} = {self.show(confidence / share)}"

    def stages(self) -> dict[str, Stage]:
        levels = {str(size): self.level(size) for size in range(1, len(self.found.levels) + 1)}
        return {"baskets": self.problem(), **levels, "rules": self.rules()}

    def problem(self) -> Stage:
        baskets = self.found.baskets

        def contents(line: int) -> Cell:
            items = baskets.contents(line)
            more = ", …" if len(items) > _MOST_NAMED else ""
            return Cell(", ".join(self.found.names(items[:_MOST_NAMED])) + more)

        fields = [
            Field(Cell(tr("Basket")), lambda line: Cell(baskets.names[line]), left=True),
            Field(Cell(tr("Items")), contents, left=True),
        ]
        sizes = tr("Baskets: {n:,}. Items: {items:,}.", n=len(baskets), items=len(baskets.items))
        sheet = Sheet(tr("Baskets"), len(baskets), fields)
        listing = Listing(sheet, lambda line: np.flatnonzero(baskets.of_rows == line))
        return Stage(tr("Baskets"), [sizes, self.threshold(), *baskets.notes], [listing])

    def threshold(self) -> str:
        query, n, least = self.found.query, len(self.found.baskets), self.found.min_count
        assert query.support
        if query.counted:
            sum_ = self.fraction(least, n)
        else:
            sum_ = f"{given(query.support)} × {n} = {self.show(query.support * n)}"
        return tr("A set is frequent if its count is at least {n:,} ({sum}).", n=least, sum=sum_)

    def on_level(self, size: int) -> str:
        level = self.found.levels[size - 1]
        tried = level.candidates
        names = {"C": symbol("C", size), "L": symbol("L", size), "before": symbol("L", size - 1)}
        if size == 1:
            lines = [tr("{C} is every single item: {n:,} in all.", n=tried.joined, **names)]
        elif size == 2:
            lines = [tr("{C} is every pair from {before}: {n:,} in all.", n=tried.joined, **names)]
        else:
            joined = tr(
                "{C} joins the sets of {before} that differ only in their last item: {n:,} in all.",
                n=tried.joined,
                **names,
            )
            pruned = tr(
                "Pruning drops {n:,} with a subset outside {before}.", n=tried.pruned, **names
            )
            lines = [joined, pruned if tried.pruned else tr("None is pruned.")]
        counts = {"least": self.found.min_count, "n": len(level.counts)}
        if len(level.counts):
            lines.append(
                tr("{L} keeps the {n:,} with a count of {least:,} or more.", **counts, **names)
            )
        elif tried.pruned < tried.joined:
            lines.append(tr("None has a count of {least:,} or more.", **counts))
        return " ".join(lines)

    def level(self, size: int) -> Stage:
        level, names = self.found.levels[size - 1], {"C": symbol("C", size), "L": symbol("L", size)}
        lines, listings = [self.on_level(size)], [self._candidates(size)]
        if (listed := len(level.candidates.counts)) < level.candidates.joined:
            lines.append(tr("The first {n:,} candidates are listed.", n=listed))
        if size == len(self.found.levels):
            lines.append(self.why_last())
        if len(level.counts):
            title = tr("Frequent sets {L}", **names)
            sheet = Sheet(title, len(level.counts), self._counted(title, level.items, level.counts))
            listings.append(self._listing(sheet, level.items.__getitem__))
        return Stage(tr("Level {n}: {C} and {L}", n=size, **names), lines, listings)

    def _listing(self, sheet: Sheet, items: Callable[[int], Labels]) -> Listing:
        return Listing(sheet, lambda line: self.found.baskets.rows_having(items(line)))

    def why_last(self) -> str:
        size = len(self.found.levels)
        last = symbol("L", size)
        if not len(self.found.levels[-1].counts):
            return tr("{L} is empty, so the search stops.", L=last)
        if size == self.found.query.max_items:
            return tr("The search stops at the limit of {n} items in a set.", n=size)
        return tr("No two sets of {L} can be joined, so the search stops.", L=last)

    def _counted(self, title: str, sets: Labels, counts: Rows) -> list[Field]:
        def counted(text: Callable[[int], str]) -> Callable[[int], Cell]:
            return lambda line: Cell("–" if counts[line] == engine.PRUNED else text(counts[line]))

        n = len(self.found.baskets)
        return [
            Field(Cell(title), lambda line: Cell(self.braced(sets[line])), left=True),
            Field(Cell(tr("Count")), counted(str)),
            Field(Cell(tr("Support")), counted(lambda count: self.percent(count / n))),
        ]

    def _candidates(self, size: int) -> Listing:
        found, tried = self.found, self.found.levels[size - 1].candidates

        def verdict(line: int) -> Cell:
            if tried.counts[line] >= found.min_count:
                return Cell(tr("frequent"), strong=True, ink="accent")
            if tried.counts[line] != engine.PRUNED:
                return Cell(tr("too rare"), muted=True)
            subsets = np.array([np.delete(tried.items[line], at) for at in reversed(range(size))])
            rare = subsets[engine.counts_of(found.levels, subsets) == 0]
            sets, before = ", ".join(map(self.braced, rare)), symbol("L", size - 1)
            return Cell(tr("pruned: {sets} not in {L}", sets=sets, L=before), ink="danger")

        def holders(line: int) -> Cell:
            if tried.counts[line] == engine.PRUNED:
                return Cell()
            having = found.baskets.having(tried.items[line])
            return Cell(", ".join(found.baskets.names[at] for at in having), muted=True)

        title = tr("Candidates {C}", C=symbol("C", size))
        fields = self._counted(title, tried.items, tried.counts)
        fields.append(Field(Cell(tr("Verdict")), verdict, left=True))
        if len(found.baskets) <= FEW_BASKETS:
            fields.append(Field(Cell(tr("In baskets")), holders, left=True))
        return self._listing(Sheet(title, len(tried.counts), fields), tried.items.__getitem__)

    def rules(self, by: str = "") -> Stage:
        """`by` is a measure to sort on, the highest first."""
        found, (rules, holds) = self.found, self.found.tried
        measures, n = found.measures(rules), len(found.baskets)
        order = np.argsort(-measures[by], kind="stable") if by else np.arange(len(holds))

        some_fail = not holds.all()

        def stands_out(at: int) -> bool:
            return some_fail and bool(holds[at])

        def column(head: Cell, text: Callable[[int], str], left: bool = False) -> Field:
            def cell(line: int) -> Cell:
                at = int(order[line])
                return Cell(text(at), muted=not holds[at], strong=left and stands_out(at))

            return Field(head, cell, left)

        def confidence(at: int) -> str:
            return self.fraction(rules.both[at], rules.if_rows[at])

        heads = {name: Cell(*words) for name, words in measure_names().items()}
        fields = [
            column(Cell(tr("If")), lambda at: self.braced(rules.ifs[at]), left=True),
            column(Cell(tr("Then")), lambda at: "→ " + self.braced(rules.thens[at]), left=True),
            column(heads["confidence"], confidence),
            column(heads["support"], lambda at: self.fraction(rules.both[at], n)),
            column(heads["lift"], partial(self.lift, rules)),
        ]
        if some_fail:
            verdict = column(Cell(tr("Holds")), lambda at: tr("yes") if holds[at] else tr("no"))
            fields.insert(3, verdict)

        def items(line: int) -> Labels:
            both = np.concatenate([rules.ifs[order[line]], rules.thens[order[line]]])
            return both[both >= 0]

        sheet = Sheet(tr("Rules"), len(order), fields)
        listings = [self._listing(sheet, items)] if len(order) else []
        return Stage(tr("Rules"), list(self._on_rules(len(order))), listings)

    def _on_rules(self, tried: int) -> Iterable[str]:
        found, held = self.found, len(self.found.rules.both)
        if len(found.sizes) < 2:
            yield tr("No set of two items is frequent, so there is no rule. Lower the support.")
            return
        yield tr(
            "Each frequent set is split into X → Y, with confidence count(X ∪ Y) / count(X). "
            "A rule holds if that is at least {least}.",
            least=given(found.query.confidence),
        )
        if not held:
            yield tr("No rule passes these thresholds. Lower the support or the confidence.")
        elif tried > held:
            yield tr("That leaves {n:,} of the {all:,}.", n=held, all=tried)
        else:
            yield trn("{n} rule.", "{n} rules.", held)
