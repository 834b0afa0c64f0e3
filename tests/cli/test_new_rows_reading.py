"""New rows are read with what the project knows, by `assign` and by `cluster --settings`."""

import csv
import io
import json
import zipfile

import numpy as np
import polars as pl
import pytest

from kmdesk.cli.main import run as kmdesk
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.reader import ReadOptions, read_table, read_text
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Kind
from kmdesk.data.write.writer import write_table
from kmdesk.errors import Refusal
from kmdesk.model.explain.assignment import assign
from kmdesk.model.project.file import load_project
from tests.cli.test_assign import save
from tests.model.segments import run_on

ENGLISH = ["1,250,000", "900,114", "850", "1,100,500", "920,000"]
GERMAN = ["1.234,5", "2.000,25", "850,5", "1.100", "990"]
KILOS = ["900 kg", "950 kg", "12 kg", "15 kg", "20 kg"]
US = ["03/25/2024", "04/03/2024", "12/31/2023", "01/15/2024", "02/20/2024"]
ISO = ["2024-03-25", "2024-04-03", "2023-12-31", "2024-01-15", "2024-02-20"]
SIZES = {"kind": Kind.CATEGORY, "levels": ("small", "large"), "ordinal": True}


def text_of(cells, separator=";"):
    return f"x{separator}y\n" + "".join(
        f'"{cell}"{separator}{i * 7 % 5}\n' for i, cell in enumerate(cells)
    )


def fitted(cells, **settings):
    changes = {0: {"used": True, **settings}, 1: {"used": True, "kind": Kind.NUMBER}}
    return ChangeColumns(changes).apply(read_text(text_of(cells)))[0]


def day(text):
    return float(np.datetime64(text).astype(int))


def values(old, new):
    recipe = prepare(old, Preparation()).recipe
    read = read_text if isinstance(new, str) else read_table
    features = recipe.apply(read(new, ReadOptions(known=recipe.known)))
    assert not features.misfits
    return features.matrix[:, 0].tolist()


@pytest.mark.parametrize("separator", [";", ",", "\t"])
@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (ENGLISH, ["900,114", "901,200", "850"], [900114, 901200, 850]),
        (ENGLISH, ["1.250.000", "900.114"], [1250000, 900114]),
        (ENGLISH, ["900114", "1 200"], [900114, 1200]),
        (GERMAN, ["1.234"], [1234]),
        (GERMAN, ["1234.5", "990"], [1234.5, 990]),
        (GERMAN, ["1,234.5"], [1234.5]),
        (GERMAN, ["1234.5", "1,5", "2.5", "1.200"], [1234.5, 1.5, 2.5, 1200]),
        (["0.5", "1.25", "2.125"], ["1,125"], [1.125]),
        (["500", "990", "720"], ["1.200"], [1200]),
        (KILOS, ["900", "14 kg", "15kg"], [900, 14, 15]),
        (KILOS, ["900 KG", "14 KG"], [900, 14]),
        (["$5", "$7.50", "$9"], ["6 USD"], [6]),
        (["0.5", "1.25", "2.5"], ["<0.1"], [0.1]),
        (["0", "1", "2", "1"], ["3+"], [3]),
        (["€1.2M", "€500K", "€0"], ["€2M"], [2e6]),
        (["1.2M", "500K", "950"], ["2M"], [2e6]),
        (["1.2M", "500K", "950"], ["7000", "1,5K"], [7000, 1500]),
        (["€1200000", "€500000", "€0"], ["€1.2M"], [1.2e6]),
        (["3:05", "2:48", "4:31"], ["14:30", "1:00:00", "185"], [870, 3600, 185]),
        (US, ["04/03/2024"], [day("2024-04-03")]),
        (US, ["2024-04-03", "3 Apr 2024", "4/3/24", "20240403"], [day("2024-04-03")] * 4),
        (US, ["25/03/2024", "04/03/2024"], [day("2024-03-25"), day("2024-03-04")]),
        (ISO, ["03/25/2024", "03/04/2024"], [day("2024-03-25"), day("2024-03-04")]),
        (["5", "99", "120", "60"], ["99", "99", *"123456"], [99, 99, 1, 2, 3, 4, 5, 6]),
        (["-999", "-999", *"1234567"], ["-999", "2"], [4, 2]),
    ],
)
def test_values(old, new, expected, separator):
    assert values(fitted(old), text_of(new, separator)) == expected


def test_a_mark_that_nothing_settles_is_asked_about():
    with pytest.raises(Refusal, match="“1,200” may be 1200"):
        values(fitted(["1", "900", "5000"]), text_of(["1,200"], "\t"))


def test_real_numbers_keep_their_value_after_text(tmp_path):
    pl.DataFrame({"x": [1.234, 1100.0], "y": [1, 2]}).write_parquet(tmp_path / "new.parquet")
    write_table(read_table(tmp_path / "new.parquet"), tmp_path / "new.xlsx")
    for name in ("new.parquet", "new.xlsx"):
        assert values(fitted(GERMAN), tmp_path / name) == [1.234, 1100]


def test_a_workbooks_shares_are_not_taken_for_percentages(tmp_path):
    write_table(read_text("x,y\n0.12,1\n0.5,2\n"), tmp_path / "new.xlsx")
    with pytest.raises(Refusal, match="may be a share of 1"):
        values(fitted(["12%", "50%", "80%"]), tmp_path / "new.xlsx")


def test_categories_in_other_spellings():
    ranked = {"kind": Kind.CATEGORY, "ordinal": True}
    assert values(fitted(["1", "2", "3"], **ranked), text_of(["3.0", "01"])) == [2, 0]
    old = fitted(["none", "some", "none"], levels=("none", "some", "NA"), **ranked)
    assert values(old, text_of(["None"])) + values(old, text_of(["NA", "SOME"])) == [0, 2, 1]


def test_the_names_tell_where_the_header_is():
    years = read_text("town,2020,2021\na,1,5\nb,2,7\nc,4,6\n")
    assert values(years, "2020,2021\n3,4\n") == [3]
    assert values(fitted(KILOS), "x;y\n12 kg;1\n") == [12]


def test_a_lone_column_is_not_cut_at_its_commas():
    assert values(read_text("w\n1.5\n2.25\n3.5\n"), "w\n1,125\n") == [1.125]
    assert values(read_text("w\n1.5\n2.25\n3.5\n"), "w\n1,5\n2\n") == [1.5, 2]


def test_a_row_of_other_units_is_refused():
    old = read_text("x,y\n(kg),(m)\n1.5,5\n2.5,7\n4,6\n")
    assert values(old, "x,y\n(kg),(m)\n3,4\n5,6\n") == [3, 5]
    with pytest.raises(Refusal, match="x is headed “g”, but was clustered in kg"):
        values(old, "x,y\n(g),(m)\n3,4\n5,6\n")


@pytest.fixture(params=["assign", "settings"])
def command(request, tmp_path, capsys):
    def call(old, new, *options):
        project, rows = str(tmp_path / "p.kmdesk"), tmp_path / "new.csv"
        run = run_on(old, k=2)
        save(run, project)
        rows.write_text(text_of(new), "utf-8")
        words = ["assign", project, str(rows)]
        if request.param == "settings":
            words = ["cluster", str(rows), "--settings", project]
        status = kmdesk([*words, "-o", str(tmp_path / "out.csv"), *options])
        said = capsys.readouterr().err
        if status:
            return None, said
        written = io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))
        return [
            int(row["cluster"] or 0) - 1 for row in csv.DictReader(written, delimiter=";")
        ], said

    return call


@pytest.mark.parametrize(
    ("old", "settings", "new", "place"),
    [
        (KILOS, {}, ["900 g", "12 g", "14 g"], "“900 g” in row 1 of x is not a number in kg"),
        (KILOS, {}, ["12 kg", "900 g", "14 kg"], "“900 g” in row 2 of x"),
        (["900", "12", "15"], {}, ["900 g", "12 g"], "“900 g” in row 1 of x"),
        (["$5", "$7", "$9"], {}, ["€5", "€6"], "“€5” in row 1 of x"),
        (GERMAN, {}, ["1", "2", "l2"], "“l2” in row 3 of x"),
        (US, {}, ["04/03/2024", "02/30/2024"], "“02/30/2024” in row 2 of x"),
        (ISO, {}, ["2024-01-01", "03/04/2024"], "“03/04/2024” in row 2 of x"),
        (["small", "large", "small"], SIZES, ["small", "huge"], "“huge” in row 2 of x"),
    ],
)
def test_what_cannot_be_read_is_named(command, old, settings, new, place):
    labels, said = command(fitted(old, **settings), new)
    assert labels is None and place in said.splitlines()[-1]


def test_a_renamed_column_is_found_under_the_files_name(command):
    old = fitted(ENGLISH, name="Income")
    assert command(old, ENGLISH)[0] == run_on(old, k=2).labels.tolist()


def test_a_word_can_be_declared_a_gap(command):
    labels, _ = command(fitted(KILOS), ["900", "later", "12"], "--missing=later")
    assert len(labels) == 3


@pytest.mark.parametrize(
    "cells", [ENGLISH, GERMAN, KILOS, [*US, "2024-01-02", "soon"], [*GERMAN * 2, "oops"]]
)
def test_own_rows_get_their_own_labels(command, cells):
    labels, said = command(fitted(cells), cells)
    assert labels == run_on(fitted(cells), k=2).labels.tolist()
    assert (labels[-1] == -1) == cells[-1].isalpha()
    assert (f"in row {len(cells)} of x cannot be read" in said) == cells[-1].isalpha()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (ENGLISH, ["900,114", "901,200"], [900114, 901200]),
        (US, ["04/03/2024", "2024-05-06"], [day("2024-04-03"), day("2024-05-06")]),
    ],
)
def test_settings_fit_anew_on_the_right_values(tmp_path, monkeypatch, old, new, expected):
    monkeypatch.chdir(tmp_path)
    save(run_on(fitted(old), k=2, scale="none"), "p.kmdesk")
    (tmp_path / "new.csv").write_text(text_of(new))
    assert kmdesk(["cluster", "new.csv", "--settings", "p.kmdesk", "--project", "q.kmdesk"]) == 0
    assert load_project("q.kmdesk").contents.runs[0].features.matrix[:, 0].tolist() == expected


def test_a_value_without_a_logarithm_is_not_filled():
    placed = assign(run_on(fitted(KILOS, log=True), k=2).model, read_text(text_of(["12", "0"])))
    assert placed.features.rows.tolist() == [0]
    assert "“0” in row 2 of x has no logarithm" in placed.problem


@pytest.mark.parametrize("cells", [ENGLISH, KILOS, US])
def test_a_project_without_the_knowledge_gains_it(tmp_path, cells):
    run = run_on(fitted(cells), k=2)
    save(run, tmp_path / "p.kmdesk")
    with (
        zipfile.ZipFile(tmp_path / "p.kmdesk") as new,
        zipfile.ZipFile(tmp_path / "old.kmdesk", "w") as old,
    ):
        for name in new.namelist():
            content = new.read(name)
            if name == "project.json":
                described = json.loads(content)
                del described["runs"][0]["recipe"]["known"]
                content = json.dumps(described)
            old.writestr(name, content)
    for name in ("p.kmdesk", "old.kmdesk"):
        assert load_project(tmp_path / name).contents.runs[0].features.recipe == run.features.recipe
