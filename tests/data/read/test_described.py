"""SPSS, Stata, JSON and HTML."""

import datetime
import json

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from kmdesk import memory
from kmdesk.data.read.reader import read_table
from kmdesk.data.table.table import Kind
from kmdesk.errors import Refusal

RECORDS = [{"n": "a", "x": 1.234, "y": 20}, {"n": "b", "x": 2.5, "y": None}]
RECORDS += [{"n": "c", "x": -3.125, "y": 45}]
FRAME = pd.DataFrame(RECORDS)


@pytest.fixture
def read(tmp_path):
    def read(text, **options):
        (tmp_path / "table.xls").write_text(text, "utf-8")
        return read_table(tmp_path / "table.xls", **options)

    return read


def cells(table):
    return [[table.cell(r, c) for c in range(len(table.columns))] for r in range(table.n_rows)]


def test_spss_labels_and_missing_values(tmp_path):
    frame = pd.DataFrame(
        {
            "size": [3, 1, 9, 2, 1],
            "mood": [1, 4, 7, 98, 99],
            "day": [datetime.date(2024, 1, day) for day in range(1, 6)],
        }
    )
    pyreadstat.write_sav(
        frame,
        tmp_path / "t.sav",
        column_labels={"size": "Size of the firm"},
        variable_value_labels={
            "size": {1: "small", 2: "medium", 3: "large", 9: "refused"},
            "mood": {1: "low", 7: "high"},
        },
        missing_ranges={"size": [9], "mood": [{"lo": 90, "hi": 99}]},
        variable_measure={"size": "ordinal"},
    )
    size, mood, day = read_table(tmp_path / "t.sav").columns
    assert (size.label, size.ordinal, size.text[2]) == ("Size of the firm", True, "refused")
    assert size.categories.names == ("small", "medium", "large")
    assert size.categories.codes.tolist() == [2, 0, -1, 1, 0]
    np.testing.assert_array_equal(mood.numbers, [1, 4, 7, np.nan, np.nan])
    assert (mood.text[3], day.kind, day.text[0]) == ("98", Kind.DATE, "2024-01-01")


@pytest.mark.parametrize("version", [8, 12, 15])
def test_stata_labels_and_missing_values(tmp_path, version):
    pyreadstat.write_dta(
        pd.DataFrame({"sex": [2, 1, 2], "pay": [1.125, "a", 3.5]}),
        tmp_path / "t.dta",
        version=version,
        variable_value_labels={"sex": {1: "woman", 2: "man"}},
        missing_user_values={"pay": ["a"]},
    )
    sex, pay = read_table(tmp_path / "t.dta").columns
    assert sex.categories.names == ("woman", "man")
    np.testing.assert_array_equal(pay.numbers, [1.125, np.nan, 3.5])
    assert not pay.strays().any()


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        f"```json\n{json.dumps(RECORDS)}\n```",
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps({"count": 3, "result": {"rows": RECORDS}}),
        json.dumps([{"page": 1}, RECORDS]),
        json.dumps(FRAME.to_dict("list")),
        json.dumps([list(FRAME), *(list(record.values()) for record in RECORDS)]),
        *(FRAME.to_json(orient=orient) for orient in ("columns", "split")),
        FRAME.to_html(index=False),
    ],
)
def test_every_shape_gives_the_same_table(read, text):
    table = read(text)
    assert table.names == ["n", "x", "y"]
    np.testing.assert_array_equal(table.to_numpy("xy"), FRAME[["x", "y"]])


def test_nested_records_and_several_lists(read):
    people = [{"at": {"town": "Huế", "gps": {"lat": 1.5}}, "tags": [1]}, {"ok": True}]
    text = json.dumps({"people": people, "pages": [{"n": 1}]})
    assert read(text).names == ["at.town", "at.gps.lat", "tags", "ok"]
    assert cells(read(text)) == [["Huế", "1.5", "[1]", ""], ["", "", "", "true"]]
    assert read(text, sheet="pages").names == ["n"]


def test_half_an_emoji_does_no_harm(read):
    assert cells(read(json.dumps([{"a": "\ud83d 🙂 \\ud83d"}]))) == [["? 🙂 \\ud83d"]]


def test_a_page_of_several_tables_with_spans(read):
    page = """<!DOCTYPE html><table><tr><td><table><tr><td>Menu<td>Home</table>
    <table><caption>Sales</caption>
    <tr><th rowspan=2>Region<th colspan=2>Online<th colspan=2>Store
    <tr><th>in<th>out<th>in<th>out
    <tr><td rowspan=2>North<br>east<td>1<sup>[1]</sup><td>2<td>3<td>4
    <tr><td><span style="display:none">005</span>5<td colspan=2>6<td>8
    <tr><td>A &amp; B<td>9<td>1<td>2<td><script>x</script>3</table></table>"""
    table = read(page)
    assert table.names == ["Region", "Online in", "Online out", "Store in", "Store out"]
    assert [",".join(row) for row in cells(table)] == [
        *("North east,1,2,3,4", "North east,5,6,6,8", "A & B,9,1,2,3")
    ]
    assert table.dialect.sheets == ("Table 1", "Sales")
    assert read(page, sheet=1).names == ["Menu", "Home"]


def test_what_would_not_fit_is_refused(read, tmp_path, monkeypatch):
    pyreadstat.write_sav(pd.DataFrame(np.ones((40_000, 30))).add_prefix("v"), tmp_path / "t.sav")
    monkeypatch.setattr(memory, "free", lambda: 100 * memory.MB)
    for work in (
        lambda: read_table(tmp_path / "t.sav"),
        lambda: read('{"a":1}\n' * 500_000),
        lambda: read(json.dumps([{f"k{n}": 1} for n in range(3000)])),
        lambda: read("<table>" + "<tr><td>1" * 500_000),
        lambda: read("<table><tr>" + "<td colspan=999>1" * 9 + "<tr><td>1" * 5000),
    ):
        with pytest.raises(Refusal, match="of memory"):
            work()
