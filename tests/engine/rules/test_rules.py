from itertools import combinations

import numpy as np
import pytest

from kmdesk.engine.rules.apriori import association_rules, frequent_itemsets
from kmdesk.engine.rules.best import Binned, Span, best_rules
from kmdesk.engine.rules.bins import balanced_rows, bin_numbers
from kmdesk.engine.rules.bitsets import pack
from kmdesk.errors import Refusal


def bits_of(baskets):
    return np.array([pack(column) for column in baskets.T])


@pytest.mark.parametrize("seed", range(4))
def test_itemsets_and_rules_match_brute_force(seed):
    rng = np.random.default_rng(seed)
    baskets = rng.random((130, 8)) < rng.uniform(0.1, 0.95, 8)
    subsets = [s for size in range(1, 9) for s in combinations(range(8), size)]
    count = {s: int(baskets[:, s].all(axis=1).sum()) for s in subsets}
    frequent = {s: c for s, c in count.items() if c >= 9}
    levels = frequent_itemsets(bits_of(baskets), 9)
    pairs = [pair for level in levels for pair in zip(level.items, level.counts, strict=True)]
    assert {tuple(items): c for items, c in pairs} == frequent

    expected = {
        (ifs, thens, both, count[ifs], count[thens])
        for whole, both in frequent.items()
        for size in range(1, len(whole))
        for ifs in combinations(whole, size)
        if 10 * both >= 6 * count[ifs] and (thens := tuple(i for i in whole if i not in ifs))
    }
    rules = association_rules(levels, 0.6)
    found = zip(rules.ifs, rules.thens, rules.both, rules.if_rows, rules.then_rows, strict=True)
    listed = [(tuple(a[a >= 0]), tuple(b[b >= 0]), *counts) for a, b, *counts in found]
    assert sorted(listed) == sorted(expected)
    assert np.all(np.diff(rules.both / rules.if_rows) <= 0)


def test_millions_get_a_clear_stop():
    with pytest.raises(Refusal, match="Raise the support"):
        frequent_itemsets(bits_of(np.ones((10, 60), bool)), 1)
    with pytest.raises(Refusal, match="more than 200,000 rules"):
        association_rules(frequent_itemsets(bits_of(np.ones((10, 14), bool)), 1), 0.9)


def test_nothing_frequent_gives_no_rules():
    assert len(association_rules(frequent_itemsets(bits_of(np.eye(4) > 0), 2), 0.5).both) == 0


def test_bins_have_round_edges_and_even_sizes():
    values = np.random.default_rng(0).normal(51234, 9000, 3000)
    values[:30] = np.nan
    codes, edges = bin_numbers(values, 3)
    assert np.all(edges % 100 == 0)
    assert np.all(codes[:30] == -1)
    assert np.array_equal(codes[30:], np.searchsorted(edges, values[30:]))
    assert np.bincount(codes[30:]) == pytest.approx([990] * 3, rel=0.35)


@pytest.mark.parametrize("ones", [3, 97])
def test_a_lopsided_flag_keeps_both_values(ones):
    flag = (np.arange(100) < ones).astype(float)
    assert np.array_equal(bin_numbers(flag, 3)[0], flag)


def test_a_tiny_class_gets_bins_of_its_own():
    values = np.arange(5000.0) ** 2
    values[-4:] *= 10
    classes = (np.arange(5000) >= 4996).astype(np.int32)
    codes, edges = bin_numbers(values, 32, balanced_rows(classes, 2))
    rules = best_rules([Binned(codes, len(edges) + 1, ordered=True)], classes, 2)
    best = next(rule for rule in rules if rule.label == 1)
    assert best.both == best.if_rows >= 3


def test_the_best_rule_is_the_planted_one_without_padding():
    codes = np.random.default_rng(0).integers(0, 8, (5, 4000)).astype(np.int32)
    classes = ((codes[1] >= 5) & (codes[3] == 2)).astype(np.int32)
    columns = [Binned(column, 8, ordered=j != 3) for j, column in enumerate(codes)]
    (rule,) = [rule for rule in best_rules(columns, classes, 2) if rule.label == 1]
    assert set(rule.conditions) == {Span(1, 5, 7), Span(3, 2, 2)}
    assert rule.both == rule.if_rows == rule.then_rows == classes.sum()
