import pytest

from kmdesk.model.compare.algorithm_facts import column_titles

LONG = ["CASH_ADVANCE_FREQUENCY", "ONEOFF_PURCHASES", "TENURE", "BALANCE"]


@pytest.mark.parametrize(
    ("one", "other", "titles"),
    [
        (["x"], ["y"], ["x", "y"]),
        (LONG, LONG[1:], ["on 4 columns", "on 3 columns"]),
        (LONG[:3], [*LONG[:2], "BALANCE"], ["with TENURE", "with BALANCE"]),
    ],
)
def test_runs_on_other_columns_get_brief_titles_that_differ(one, other, titles):
    assert column_titles(one, other) == titles
