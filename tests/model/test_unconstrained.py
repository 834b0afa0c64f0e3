"""What is said and offered about doing without size limits."""

import numpy as np
import pytest

from kmdesk.data.table.table import Table
from kmdesk.model.compare.start_sensitivity import spread
from kmdesk.model.compare.unconstrained import constraints_are_to_blame
from kmdesk.model.document import snapshot_of
from kmdesk.model.settings import Settings


def six_points_twice(**settings):
    points = np.random.default_rng(1).normal(size=(6, 2)).repeat(2, 0)
    return snapshot_of(Table.from_numbers(["a", "b"], points), Settings(**settings))


@pytest.mark.parametrize(("k", "blamed"), [(3, True), (8, False), (20, False)])
def test_limits_are_blamed_only_if_lifting_them_helps(k, blamed):
    assert constraints_are_to_blame(six_points_twice(k=k, min_size=5.0)) == blamed


def test_random_starts_say_that_they_ignore_limits():
    assert "ignore" in next(spread(six_points_twice(k=2, min_size=5.0))).note()
    assert "ignore" not in next(spread(six_points_twice(k=2))).note()
