import json

import pytest

from kmdesk.cli.main import run


@pytest.fixture
def ten(tmp_path):
    path = tmp_path / "ten.txt"
    path.write_text("AC\nABCDE\nCDE\nABC\nDE\nACD\nACD\nCE\nBD\nABC\n")
    return str(path)


@pytest.mark.parametrize("support", ["0.3", "30%", "3"])
def test_the_worked_example(ten, capsys, support):
    assert run(["rules", ten, "--support", support, "--confidence", "0.5", "--json"]) == 0
    answer = json.loads(capsys.readouterr().out)
    assert answer["itemsets"] == [5, 7, 2]
    assert {"items": ["A", "C", "D"], "rows": 3, "support": 0.3} in answer["frequent"]
    rule = next(each for each in answer["rules"] if each["text"] == "A → B and C")
    assert (rule["if"], rule["then"], rule["rows"]) == (["A"], ["B", "C"], 3)
    assert (rule["support"], rule["confidence"], rule["lift"]) == pytest.approx((0.3, 0.5, 5 / 3))


def test_text(ten, capsys):
    assert run(["rules", ten, "--support", "0.6", "--confidence", "1"]) == 0
    assert capsys.readouterr().out.split()[-7:] == ["6", "60.00%", "100.0%", "1.25", "A", "→", "C"]


@pytest.mark.parametrize(
    "options",
    [
        "--support 0",
        "--support nan",
        "--support 300%",
        "--confidence 60",
        "--layout flags",
        "--basket Items",
        "--item nothing",
    ],
)
def test_bad_options_get_one_line(ten, capsys, options):
    assert run(["rules", ten, *options.split()]) == 2
    assert capsys.readouterr().err.splitlines()[-1].startswith("kmdesk: ")


def test_a_table_that_is_not_recognised_needs_its_columns(tmp_path, capsys):
    path = tmp_path / "visits.csv"
    path.write_text("who,what,cost\nann,tea,2\nann,jam,3\nbob,tea,2\nbob,jam,4\n")
    assert run(["rules", str(path)]) == 2
    assert "--basket" in capsys.readouterr().err
    assert run(["rules", str(path), "--basket", "who", "--item", "what", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["itemsets"] == [2, 1]
