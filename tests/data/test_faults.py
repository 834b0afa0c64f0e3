"""Made-up files, each of a kind that is easily misread, against their right results."""

import json
from pathlib import Path

import pytest

from kmdesk.cli.main import run
from kmdesk.data.read.reader import read_table
from kmdesk.errors import Refusal

FOLDER = Path(__file__).parent / "faults"
# Rows; the names, with a star on those in use; and the first row's numbers in use.
RIGHT = {
    "a1": (9, "column_1|*height|*weight", [1.1, 20]),
    "a2": (9, "Country|*2015", [1100.5]),
    "a4": (9, "*# orders|*# visits", [1.1, 20]),
    "a5": (
        9,
        "Shop|*Online orders|*Online returns|*Store orders|*Store returns|*Staff",
        [1.1, 20, 21, 2.1, 2],
    ),
    "a7": (9, "Shop|*Day tea|*Day milk|*Night soup|*Night rice", [1.1, 20, 21, 2.1]),
    "a8": (4, "*weight", [1.5]),
    "a9": (12, "Week|*column_2", [2129031]),
    "b1": (13, "*region|*plan", []),
    "b3": (20, "site|*lead|*zinc", [0.1, 10]),
    "b4": (8, "Region|Shop|*Budget|*Sales", [100, 10]),
    "b5": (60, "*price|*months", [99, 8]),
    "c1": (9, "player|*age|*value", [20, 1_200_000]),
    "c3": (9, "track|*bpm|*length", [90, 185]),
    "c5": (20, "pupil|*maths|*physics", [1, float("nan")]),
    "c6": (100, "*income|*children", [1000, 0]),
    "c7": (40, "*Q1|*Q2", []),
    "c8": (12, "shop|zip|*margin|*open|note", [4, 20 * 3600]),
    "c9": (3, "when|at|*x", [1]),
    "d1": (40, "Age|*Q1|*Q2|*Q3|*Q4", [1, 0, 0, 0]),
    "d2": (20, "*spend|plan|channel", [50]),
    "d3": (24, "ORDERNUMBER|storenum|iso_num|*qty|*price", [2, 5.5]),
    "d4": (60, "*lat|*lon", [10.925, 105.834]),
    "d7": (300, "*x|*y", [0.94, -1.4]),
    "d8": (10, "name|*math|*lit|*eng", [9, 5, 6]),
    "e1": (10, "Khu vực|*2022|*2023", [3510, 3861]),
    "e2": (41, "*spend|*visits", [12.5, 3.5]),
    "e3": (40, "*Q1|*Q2", [1, 4]),
    "f1": (9, "Country|*GDP|*Debt", [1.1, 20]),
    "f2": (9, "Nơi|*Toán|*Văn", [1.1, 20]),
    "f3": (9, "城市|*收入|*支出", [1.1, 20]),
    **dict.fromkeys(("f4", "f5", "f6"), (9, "*a|*b", [1.1, 20])),
    "g1": (9, "shop|*sales|*staff", [200, 2]),
    "h1": (30, "name|*a|*b", [0.134364244, 0.847433737]),
    "h2": (30, "name|*a|*b", [0.17, 0.55]),
    "h3": (200_000, "*a|t", [0]),
}


def path(code):
    return next(FOLDER.glob(code + "-*"))


@pytest.fixture
def cluster(capsys):
    def call(code, options):
        assert not run(["cluster", str(path(code)), "--json", *options.split()])
        return json.loads(capsys.readouterr().out)

    return call


@pytest.mark.parametrize("file", sorted(FOLDER.glob("??-*")), ids=lambda file: file.name)
def test_each_file_is_read_rightly(file):
    if file.name.startswith("h4"):
        with pytest.raises(Refusal, match="nearly empty"):
            read_table(file)
        return
    table, (rows, names, first) = read_table(file), RIGHT[file.name[:2]]
    assert (table.n_rows, "|".join("*" * c.used + c.name for c in table.columns)) == (rows, names)
    assert table.to_numpy()[0].tolist() == pytest.approx(first, nan_ok=True)


def test_no_value_is_lost():
    for code in ("b1", "b3", "b4", "b5", "c1", "c3", "c6"):
        assert not any(column.gaps().any() for column in read_table(path(code)).columns), code
    assert read_table(path("c5"))["maths"].strays().sum() == 2
    times = read_table(path("c9"))["at"].days()
    assert times[0] == times[1]


@pytest.mark.parametrize(
    ("code", "k", "sizes"),
    [
        ("b1", "3", [3, 4, 6]),
        ("d4", "3", [20] * 3),
        ("d7", "auto", [100] * 3),
        ("e1", "3", [3] * 3),
    ],
)
def test_the_plain_groups_are_found(cluster, code, k, sizes):
    summary = cluster(code, f"-k {k}")
    assert sorted(summary["sizes"]) == sizes
    assert not any("Unscaled" in note for note in summary["notes"])


@pytest.mark.parametrize("code", ["d3", "e3"])
def test_two_groups_are_found_to_be_two(cluster, code):
    assert len(cluster(code, "-k auto")["sizes"]) == 2


def test_a_far_row_is_named_but_not_the_greatest_of_a_few(cluster):
    assert cluster("e2", "-k 3")["far_rows"] == [41]
    assert cluster("c1", "-k 3")["far_rows"] == []


@pytest.mark.parametrize("code", ["h1", "h2"])
def test_a_file_with_more_than_its_table_is_not_replaced(tmp_path, code):
    copy, content = tmp_path / path(code).name, path(code).read_bytes()
    copy.write_bytes(content)
    assert run(["cluster", str(copy), "-k", "3", "-o", str(copy)])
    assert copy.read_bytes() == content
