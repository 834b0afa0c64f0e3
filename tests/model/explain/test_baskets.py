"""Baskets in every spelling, against the worked example and a count by hand."""

import re
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from kmdesk.data.read.reader import read_table, read_text
from kmdesk.model.editing.basket_query import BasketQuery
from kmdesk.model.examples.exercises import examples
from kmdesk.model.explain.baskets.layout import recognise
from kmdesk.model.explain.baskets.search import search_table
from kmdesk.model.explain.baskets.working import Working
from kmdesk.model.output.exercises.kind import Wish
from kmdesk.model.output.exercises.kinds import KINDS
from kmdesk.model.output.exercises.sheets import draw
from kmdesk.model.output.solution.frame import Detail
from kmdesk.model.page.page import Paragraph

TEN = ["AC", "ABCDE", "CDE", "ABC", "DE", "ACD", "ACD", "CE", "BD", "ABC"]
FREQUENT = {"A": 6, "B": 4, "C": 8, "D": 6, "E": 4, "AB": 3, "AC": 6, "AD": 3, "BC": 3}
FREQUENT |= {"CD": 4, "CE": 3, "DE": 3, "ABC": 3, "ACD": 3}


def each(line, between=", ", head="", end="\n"):
    return head + end.join(line.format(n, between.join(b)) for n, b in enumerate(TEN, 1))


def flags(yes, no, label="T{},", head="TID,"):
    rows = (",".join(yes if item in basket else no for item in "ABCDE") for basket in TEN)
    return f"{head}A,B,C,D,E\n" + "\n".join(label.format(n) + row for n, row in enumerate(rows, 1))


def lines(line, head):
    return head + "\n".join(line.format(n, item) for n, b in enumerate(TEN, 1) for item in b)


SPELLINGS = {
    "colon": each("T{}: {}"),
    "full stops": each("T{}: {}."),
    "braces": each("{{{1}}}"),
    "named braces": each("T{} = {{{}}}", ","),
    "letters": each("{1}", ""),
    "small letters": each("t{} {}", "").lower(),
    "spaces": each("T{}00 {}", " ", "TID  Items\n"),
    "numbered": each("{}0: {}"),
    "numbered, bare": each("{}0 {}", head="TID Items\n"),
    "a numbered list": each("{}. {}"),
    "other names": each("o{}\t{}", ","),
    "with the question": each("T{}: {}", head="Find the rules of:\n") + "\nSupport = 30%, at least",
    "overrunning": each("T{},{}", ",", "TID,Items\n"),
    "lines with colons": lines("T{}: {}", ""),
    "in words": each("Giao dịch {}: {}"),
    "one line": each("{1}", "", end=", "),
    "one line of braces": each("{{{1}}}", end=", "),
    "one named line": each("T{}: {}", end="; "),
    "tabs": each("T{}\t{}"),
    "tabs, headed": each("{}00\t{}", head="Mã giao dịch\tCác mặt hàng\n"),
    "tabs, letters": each("T{}\t{}", "", "TID\tItems\n"),
    "quoted": each('{},"{}"', head="id,items\n"),
    "ragged": each("{1}", ","),
    "ragged, named": each("T{},{}", ","),
    "cells": each("T{}\t{}", "\t", "TID\tItem 1\tItem 2\tItem 3\tItem 4\tItem 5\n"),
    "lines": lines("{},{}", "order_id,product\n"),
    "lines, no header": lines("T{},{}", ""),
    "lines among others": lines("53{},{},2,1.5", "InvoiceNo,Description,Quantity,UnitPrice\n")
    + "\n531,A,1,1.5\nC9,B,-1,1.5\n532,,1,0",
    "0/1": flags("1", "0"),
    "0/1, unnamed": flags("1", "0", "", ""),
    "yes/no": flags("Yes", "no"),
    "crosses": flags("x", ""),
}


def frequent(found):
    pairs = (pair for level in found.levels for pair in zip(level.items, level.counts, strict=True))
    return {"".join(found.names(items)): count for items, count in pairs}


def cells(sheet):
    return [[field.item(line).text for field in sheet.fields] for line in range(sheet.length)]


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_sets(spelling):
    table = read_text(SPELLINGS[spelling])
    assert recognise(table).sure == (spelling not in ("0/1, unnamed", "lines among others"))
    found = search_table(table, BasketQuery(0.3))
    assert len(found.baskets) == 10
    assert {items.upper(): count for items, count in frequent(found).items()} == FREQUENT


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,3\n1,3",
        "A1: 2, 10\nA2: 2, 5\nA3: 8, 4\nA4: 5, 8",
        "{2, 3, 4, 10}",
        "{1, 2}\n{2, 3}\n{1, 3}",
        "0\n1 0\n2 3 0\n2 4 1 0",
        "P1: 0\nP2: 1 0\nP3: 2 3 0\nP4: 2 4 1 0",
        "A\nAB\nB\nO\nA\nAB",
        "US\nUK\nUSA\nDE\nUS\nFR",
        "T1,red,small\nT2,red,large\nT3,blue,small",
        "name,pet,car\nann,cat\nbob,dog,van\ncy,cat\ndi,dog,van",
        "TID,size,colour\nT1,big,red\nT2,big,blue\nT3,small,red",
        "product,price\ntea,2\ntea,3\nmilk,2",
    ],
)
def test_other_tables_are_no_baskets(text):
    assert recognise(read_text(text, tentative=True)) is None


def test_no_reference_table_is_taken_for_baskets(shared):
    for path in [*(shared / "weka").iterdir(), *(shared / "tables").iterdir()]:
        assert recognise(read_table(path, tentative=True, preview=True)) is None, path


def test_the_example_has_the_working_of_the_course():
    contents = next(each for each in examples() if each.key == "baskets").contents()
    found = search_table(contents.snapshot.table, contents.basket_query)
    stages = Working(found).stages()
    assert frequent(found) == FREQUENT
    assert list(stages) == ["baskets", "1", "2", "3", "rules"]
    assert stages["2"].listings[0].sheet.length == 10
    assert cells(stages["3"].listings[0].sheet) == [
        ["{A, B, C}", "3", "30%", "frequent", "T2, T4, T10"],
        ["{A, B, D}", "–", "–", "pruned: {B, D} not in L₂", ""],
        ["{A, C, D}", "3", "30%", "frequent", "T2, T6, T7"],
        ["{C, D, E}", "2", "20%", "too rare", "T2, T3"],
    ]
    rules = cells(stages["rules"].listings[0].sheet)
    assert len(rules) == 7 * 2 + 2 * 6
    assert ["{A}", "→ {B, C}", "3/6 = 50%", "yes", "3/10 = 30%", "50%/30% = 1.667"] in rules
    assert ["{C}", "→ {A, B}", "3/8 = 37.5%", "no", "3/10 = 30%", "37.5%/30% = 1.25"] in rules


def test_five_baskets_have_the_eight_rules_of_the_textbook():
    text = """T1: Bread, milk
    T2: Bread, diapers, beer, eggs
    T3: Milk, diapers, beer, cola
    T4: Bread, milk, diapers, beer
    T5: Bread, milk, diapers, cola"""
    for query in (BasketQuery(0.6, confidence=0.6), BasketQuery(3, True, 0.6)):
        found = search_table(read_text(text), query)
        assert (found.sizes, len(found.rules.both)) == ([4, 4], 8)


def test_a_long_tail_matches_a_count_by_hand():
    rng = np.random.default_rng(0)
    baskets = [rng.zipf(1.3, rng.integers(1, 7)) % 1000 for _ in range(3000)]
    text = "\n".join(f"{n},{item}" for n, basket in enumerate(baskets) for item in basket)
    found = search_table(read_text("order,item\n" + text), BasketQuery(3, True))
    subsets = (s for b in baskets for n in range(1, 7) for s in combinations(sorted(set(b)), n))
    expected = {tuple(map(str, s)): n for s, n in Counter(subsets).items() if n >= 3}
    pairs = (pair for level in found.levels for pair in zip(level.items, level.counts, strict=True))
    assert {tuple(found.names(items)): count for items, count in pairs} == expected
    assert len(found.levels) > 3 and found.levels[2].candidates.pruned


@pytest.mark.parametrize("support", [None, 1.0, 0.7])
def test_every_stage_can_be_read_however_little_is_frequent(support):
    found = search_table(read_text(SPELLINGS["colon"]), BasketQuery(support))
    assert bool(len(found.rules.both)) == (support is None)
    for stage in Working(found).stages().values():
        assert stage.lines and all(cells(listing.sheet) for listing in stage.listings)


@pytest.mark.parametrize("wish", [Wish(4, 5, 2), Wish(6, 5, 3), Wish(15, 7, 3)])
def test_the_key_answers_the_question_as_printed(wish):
    for exercise in draw(KINDS["apriori"], wish, 3, seed=1):
        words, table = exercise.question
        support, unit, confidence = re.search(r"of (\d+)(.).* (\d+)%", words.text).groups()
        least = int(support) * wish.size / 100 if unit == "%" else int(support)
        baskets = [items.split(", ") for _, items in cells(table.sheet)]
        counts = Counter(s for b in baskets for n in range(1, 8) for s in combinations(b, n))
        sets = [s for s in counts if counts[s] >= least]
        splits = [(s, ifs) for s in sets for n in range(1, len(s)) for ifs in combinations(s, n)]
        margins = [100 * counts[s] - int(confidence) * counts[ifs] for s, ifs in splits]
        assert (len(baskets), max(map(len, sets))) == (wish.size, wish.passes) and all(margins)
        held = sum(margin > 0 for margin in margins)
        told = f"Frequent itemsets: {len(sets)}. Rules that reach both thresholds: {held}."
        assert Paragraph(told) in list(exercise.answer(Detail()))
