"""The few rules that best describe each class, none of them redundant."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from kmdesk.arrays import Floats, Labels, Mask, Rows
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.rules.bitsets import Bits, count_bits, count_sets, pack

RULES_A_CLASS = 3
CANDIDATES = 12  # conditions tried in combination for each class
MAX_CONDITIONS = 3
# A condition earns its place by raising both the rule's confidence and its score this much.
IMPROVEMENT = 0.02


@dataclass(frozen=True, eq=False)
class Binned:
    codes: Labels  # -1 for a gap
    levels: int
    ordered: bool  # then a condition may take a run of levels


@dataclass(frozen=True)
class Span:
    """The rows whose code in `column` is from `low` to `high`."""

    column: int
    low: int
    high: int

    def holds(self, columns: Sequence[Binned]) -> Mask:
        codes = columns[self.column].codes
        return (codes >= self.low) & (codes <= self.high)


@dataclass(frozen=True)
class ClassRule:
    conditions: tuple[Span, ...]
    label: int
    both: float
    if_rows: float
    then_rows: float


def best_rules(
    columns: Sequence[Binned], classes: Labels, k: int, weights: Floats | None = None
) -> list[ClassRule]:
    """Class by class, best first. Every row must have a class."""
    sizes = np.bincount(classes, weights, k)
    proposals = map_tasks(
        lambda j: _propose(j, columns[j], classes, sizes, weights), range(len(columns))
    )

    def describe(label: int) -> list[ClassRule]:
        ranked = sorted((p for column in proposals for p in column[label]), key=lambda p: -p[0])
        spans = list(dict.fromkeys(span for merit, span in ranked if merit > 0))[:CANDIDATES]
        bits = np.array([pack(classes == label), *(pack(span.holds(columns)) for span in spans)])
        return _choose(spans, bits, label, float(sizes[label]), float(sizes.sum()), weights)

    return [rule for rules in map_tasks(describe, range(k)) for rule in rules]


def _score(both: Rows, if_rows: Rows, size: Rows | float) -> Floats:
    """The F-measure that weighs confidence twice as much as the share of the class covered."""
    return np.asarray(1.25 * both / np.maximum(if_rows + 0.25 * size, 1))


def _propose(
    j: int, column: Binned, classes: Labels, sizes: Rows, weights: Floats | None
) -> list[list[tuple[float, Span]]]:
    """For each class, this column's best condition to combine, and its best to stand alone."""
    k, levels = len(sizes), column.levels
    if levels == 0:
        return [[] for _ in range(k)]
    cells = np.bincount(classes * (levels + 1) + column.codes + 1, weights, k * (levels + 1))
    cells = cells.reshape(k, levels + 1)
    cells[:, 0] = 0
    up_to = np.cumsum(cells, axis=1)
    lows, highs = np.triu_indices(levels) if column.ordered else 2 * (np.arange(levels),)
    both = up_to[:, highs + 1] - up_to[:, lows]
    if_rows, size = both.sum(axis=0), sizes[:, None]
    # Youden's index: the share of the class kept, less the share of the others kept.
    merit = both / np.maximum(size, 1) - (if_rows - both) / np.maximum(sizes.sum() - size, 1)
    merit[:, column.ordered & (highs - lows + 1 == levels)] = 0
    # A range open at one end is easier to read, so a closed one must be clearly better.
    plain = np.where(column.ordered & (lows > 0) & (highs < levels - 1), 1 - IMPROVEMENT, 1)
    picks = [(merit * plain).argmax(axis=1), (_score(both, if_rows, size) * plain).argmax(axis=1)]
    return [
        [(merit[c, p[c]], Span(j, int(lows[p[c]]), int(highs[p[c]]))) for p in picks]
        for c in range(k)
    ]


def _choose(
    spans: list[Span], bits: Bits, label: int, size: float, n: float, weights: Floats | None
) -> list[ClassRule]:
    """`bits` holds the class, then each span."""
    rated: dict[tuple[int, ...], tuple[float, float]] = {(): (size / max(n, 1), 0.0)}
    worthy = []
    for length in range(1, MAX_CONDITIONS + 1):
        sets = [
            members
            for members in combinations(range(1, len(bits)), length)
            if len({spans[m - 1].column for m in members}) == length
        ]
        table = np.array(sets, np.int32).reshape(-1, length)
        if_rows = count_sets(bits, table, weights)
        both = count_sets(bits, np.pad(table, ((0, 0), (1, 0))), weights)
        counted = zip(
            sets, both.tolist(), if_rows.tolist(), _score(both, if_rows, size), strict=True
        )
        for members, hits, covered, score in counted:
            confidence = hits / (covered or 1)
            rated[members] = confidence, score
            simpler = [rated[fewer] for fewer in combinations(members, length - 1)]
            margin = IMPROVEMENT * min(1, 2 * score)
            if (
                all(confidence >= c + margin and score >= s + margin / 2 for c, s in simpler)
                and hits
            ):
                conditions = tuple(spans[m - 1] for m in members)
                rule = ClassRule(conditions, label, hits, covered, size)
                worthy.append((score - margin * length, members, rule))
    chosen: list[tuple[ClassRule, Bits]] = []
    worthy.sort(key=lambda entry: -entry[0])
    for score, members, rule in worthy:
        if len(chosen) == RULES_A_CLASS or score < 0.7 * worthy[0][0]:
            break
        rows = np.bitwise_and.reduce(bits[list(members)])
        if not any(_repeats(rule, rows, *earlier, weights) for earlier in chosen):
            chosen.append((rule, rows))
    return [rule for rule, _ in chosen]


def _repeats(
    rule: ClassRule, rows: Bits, earlier: ClassRule, earlier_rows: Bits, weights: Floats | None
) -> bool:
    """One says what the other does, and more; or they share a column and nearly all their rows."""
    ours, theirs = set(rule.conditions), set(earlier.conditions)
    columns, their_columns = {span.column for span in ours}, {span.column for span in theirs}
    if ours <= theirs or theirs <= ours:
        return True
    shared = count_bits(rows & earlier_rows, weights)
    if columns <= their_columns or their_columns <= columns:
        return shared > 0.5 * min(rule.if_rows, earlier.if_rows)
    return bool(columns & their_columns) and shared > 0.8 * count_bits(rows | earlier_rows, weights)
