"""What deserves a look in a table, and the sketches of its columns, against pandas."""

import json

import numpy as np
import pandas as pd
import pytest

from kmdesk.cli.main import run
from kmdesk.data.read.reader import read_table
from kmdesk.data.table.edits import LeaveOut
from kmdesk.data.table.table import Column, Kind, Table, as_text
from kmdesk.model.review.review import review
from kmdesk.model.review.sketch import BARS, sketch

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")


def measurements(n=200, seed=0):
    return pd.DataFrame(
        np.random.default_rng(seed).normal(50, 8, (n, 3)).round(2), columns=[*"abc"]
    )


def table_of(frame, **kinds):
    columns = [
        Column(
            name,
            as_text([None if pd.isna(v) else str(v) for v in cells]),
            kinds.get(name, Kind.NUMBER),
            kinds.get(name) is not Kind.IDENTIFIER,
        )
        for name, cells in frame.items()
    ]
    return Table(tuple(columns), len(frame))


def found(table):
    return [(f.topic, f.columns, f.rows.tolist()) for f in review(table).findings]


@pytest.mark.parametrize(
    ("name", "cells", "topic"),
    [
        ("d", {3: "broken", 9: "see note"}, "words"),
        ("d", {3: 999, 9: 999, 50: 999}, "code"),
        ("d", {3: 5000}, "far"),
        ("d", {3: -400.5, 9: 700}, "far"),
        ("Age", {3: -4, 9: 130}, "impossible"),
        ("BloodPressure", dict.fromkeys(range(0, 200, 10), 0), "impossible"),
        ("Số lượng", {3: -2}, "impossible"),
    ],
)
def test_odd_cells_are_named_and_every_mend_settles_them(name, cells, topic):
    frame = measurements()
    frame[name] = measurements(seed=1)["a"].astype(object)
    for row, cell in cells.items():
        frame.loc[row, name] = cell
    table = table_of(frame)
    assert found(table) == [(topic, (3,), sorted(cells))]
    (finding,) = review(table).findings
    for mend in finding.mends:
        mended, undo = finding.edit(mend).apply(table)
        assert found(mended) == []
        assert np.flatnonzero(mended.counted(3).gaps()).tolist() == sorted(cells)
        assert found(undo.apply(mended)[0]) == found(table)


def test_long_tails_flags_ratings_and_signed_values_are_no_findings():
    random = np.random.default_rng(2)
    frame = pd.DataFrame(
        {
            "income": random.lognormal(10, 1, 1000).round(),
            "waiting": random.exponential(5, 1000),
            "rare": (np.arange(1000) % 400 == 7).astype(int),
            "rating": random.integers(1, 6, 1000),
            "weight change": random.normal(2, 1, 1000),
            "price": random.normal(0, 1, 1000),
            "birth year": random.integers(1950, 2000, 1000),
            "huge": random.uniform(-1, 1, 1000) * 1.7e308,
        }
    )
    table = table_of(frame)
    assert found(table) == []
    assert [sum(sketch(table, index).bars) for index in range(8)] == [1000] * 8


@pytest.mark.parametrize(
    "name", ["labelled/wine.csv", "tables/Mall_Customers.csv", "franti/s1.data.gz"]
)
def test_clean_public_tables_have_no_findings(shared, name):
    assert found(read_table(shared / name)) == []


def test_years_and_codes_among_measurements():
    frame = measurements()
    frame["year"], frame["Region"] = np.arange(200) % 3 + 2007, np.arange(200) % 4 + 1
    frame["v6"] = np.arange(200) // 70 + 1
    assert found(table_of(frame)) == [("year", (3,), []), ("label", (4,), []), ("label", (5,), [])]


def test_repeated_rows_are_those_of_pandas_even_under_new_identifiers():
    frame = measurements()
    frame.loc[5, "b"] = None
    frame = pd.concat([frame, frame.iloc[[5, 5, 17, 90]]]).sample(frac=1, random_state=0)
    repeats = np.flatnonzero(frame.duplicated()).tolist()
    frame["id"] = range(len(frame))
    table = table_of(frame, id=Kind.IDENTIFIER)
    assert found(table) == [("duplicates", (), repeats)]
    assert "apart from id" in review(table).findings[0].text


def test_rows_that_few_answers_make_alike_are_no_duplicates():
    frame = pd.DataFrame(np.random.default_rng(0).integers(1, 6, (300, 4)), columns=[*"abcd"])
    assert frame.duplicated().any()
    assert found(table_of(frame)) == []


@pytest.mark.parametrize("gaps", [0, 0.2])
def test_correlations_gaps_and_bars_are_those_of_pandas(gaps):
    frame, random = measurements(), np.random.default_rng(3)
    frame["d"] = 1e9 - frame["a"] + random.normal(0, 4, 200)
    frame["e"] = frame["a"] + random.normal(0, 3, 200)
    frame = frame.mask(random.random(frame.shape) < gaps)
    table = LeaveOut(range(10)).apply(table_of(frame))[0]
    frame, partners = frame[10:], review(table).partners
    for index, name in enumerate(frame):
        r = frame.corr()[name].drop(name)
        strong = r[r.abs() >= 0.7].sort_values(key=abs, ascending=False)
        assert [table[other].name for other in partners[index].columns] == list(strong.index)
        assert list(partners[index].r) == pytest.approx(list(strong), abs=1e-6)
        drawn = sketch(table, index)
        assert drawn.gaps == frame[name].isna().sum()
        assert list(drawn.bars) == np.histogram(frame[name].dropna(), BARS)[0].tolist()
    assert len(partners[0].columns) == 2


def test_columns_that_say_the_same_but_not_those_joined_by_one_far_row():
    frame = measurements()
    frame["fahrenheit"] = frame["a"] * 1.8 + 32
    frame["town"] = np.array(["Huế", "Vinh", "Hà Nội"])[np.arange(200) % 3]
    frame["short"] = frame["town"].str[:2]
    frame.loc[0, ["b", "c"]] = 1e6
    table = table_of(frame, town=Kind.CATEGORY, short=Kind.CATEGORY)
    assert found(table) == [("far", (1, 2), [0]), ("same", (0, 3), []), ("same", (4, 5), [])]


def test_many_findings_of_a_topic_are_one_with_one_mend():
    frame = pd.DataFrame(np.random.default_rng(0).normal(size=(100, 30))).add_prefix("v")
    for index in range(20):
        frame.iloc[index, index] = 500
    table = table_of(frame)
    (finding,) = review(table).findings
    assert finding.rows_in(4).tolist() == [4]
    assert [found(finding.edit(mend).apply(table)[0]) for mend in finding.mends] == [[], []]


@pytest.mark.parametrize("rows", [0, 1, 2, 30])
def test_tables_with_next_to_nothing_in_them(rows):
    frame = pd.DataFrame({name: [None] * rows for name in Kind} | {"same": [1] * rows})
    table = table_of(frame, **{kind: kind for kind in Kind})
    assert found(table) == []
    assert [sketch(table, index).gaps for index in range(6)] == [rows] * 5 + [0]


def test_inspect_prints_the_findings(tmp_path, capsys):
    frame, path = measurements(), tmp_path / "table.csv"
    frame.loc[11, "b"] = 4321
    frame.to_csv(path, index=False)
    assert run(["inspect", str(path)]) == 0
    assert capsys.readouterr().out.endswith(": 4321.0. Row 12.\n")
    assert run(["inspect", str(path), "--json"]) == 0
    (finding,) = json.loads(capsys.readouterr().out)["findings"]
    assert (finding["topic"], finding["columns"], finding["rows"]) == ("far", ["b"], [12])
