"""What the user chooses about baskets. Like a sort, it leaves the data and the runs as they are."""

import math
from dataclasses import dataclass

from kmdesk.errors import check_choice, refused
from kmdesk.text import later

FORMS = {
    "lists": later("a list in each row"),
    "lines": later("a basket and an item a line"),
    "flags": later("a yes/no column for each item"),
    "cells": later("an item in each cell"),
}
MOST_ITEMS = 12  # in one set


@dataclass(frozen=True)
class Layout:
    """How a table holds baskets. What is empty is guessed."""

    form: str = ""
    basket: str = ""  # the column that names the baskets
    item: str = ""  # the column of items, or of lists of them

    def __post_init__(self) -> None:
        if self.form:
            check_choice("layout", self.form, FORMS)


@dataclass(frozen=True)
class BasketQuery:
    support: float | None = None  # None lowers it until there are some rules
    counted: bool = False  # whether that is a number of baskets, and not a share
    confidence: float = 0.5
    max_items: int = MOST_ITEMS
    layout: Layout = Layout()

    def __post_init__(self) -> None:
        if self.support is not None and not 0 < self.support <= (2**31 if self.counted else 1):
            raise refused("The support must be a share above 0, or a number of rows.")
        check_rule_limits(self.confidence, self.max_items)

    def min_count(self, n: int) -> int:
        assert self.support
        return max(1, math.ceil(self.support * (1 if self.counted else n) - 1e-9))


def check_rule_limits(confidence: float, max_items: int) -> None:
    if not 0 <= confidence <= 1:
        raise refused("The confidence of a rule must be between 0 and 1.")
    if not 2 <= max_items <= MOST_ITEMS:
        raise refused("A rule can have from 2 to {limit} items.", limit=MOST_ITEMS)
