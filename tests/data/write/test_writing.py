"""Export, the clipboard, atomic writes and the project's stored table."""

import csv
import errno
import io
import os
import sys
import zipfile
from dataclasses import replace

import numpy as np
import openpyxl
import polars as pl
import pytest

from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.data.table.table import Column, Table, as_text
from kmdesk.data.write.atomic import atomic_write
from kmdesk.data.write.clipboard import block_from_text, block_to_text
from kmdesk.data.write.writer import write_table
from kmdesk.errors import Refusal
from kmdesk.model.project.table import load_table, save_table

MESSY = (
    'id;name;cluster;name; pay \n007;"Müller; A";1;x;1.200,50\n'
    "008;=1+1;2;;-3,10\n009;Đào;1;y;oops\n010;Bo;1;y;12\n"
)
FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", "'=quoted", "\t=1", "-cmd|' /C calc'!A0"]
HARMLESS = ["-5", "+1,5", "-1e-7", "-$1,200.00", "-12%", "+84 912 345", "-", "it's", "'tis"]


def test_csv_gives_back_every_cell_and_adds_columns_in_the_same_style(tmp_path):
    extra = {"cluster": pl.Series([2, 1, None, 1]), "distance": pl.Series([0.5, 1.25, np.nan, 2])}
    write_table(read_text(MESSY), tmp_path / "out.csv", extra)
    assert (tmp_path / "out.csv").read_text("utf-8") == (
        '\ufeffid;name;cluster;name; pay ;cluster_2;distance\n007;"Müller; A";1;x;1.200,50;2;0,5\n'
        "008;'=1+1;2;;-3,10;1;1,25\n009;Đào;1;y;oops;;\n010;Bo;1;y;12;1;2,0\n"
    )


def test_public_tables_come_back_as_written(shared, tmp_path):
    for name in ("customers_messy.csv", "marketing_campaign.csv", "bank.csv", "vn_pop_dist.csv"):
        table = read_table(shared / "tables" / name)
        write_table(table, tmp_path / name)
        source, copy = (
            list(csv.reader(io.StringIO(text), delimiter=table.dialect.separator))
            for text in (
                (shared / "tables" / name).read_text(table.dialect.encoding).lstrip("\ufeff"),
                (tmp_path / name).read_text("utf-8-sig"),
            )
        )
        assert copy == source


def test_selected_rows_to_a_stream():
    stream = io.BytesIO()
    table = Table.from_numbers("xy", [[1, 2], [3, 4], [5, 6]])
    write_table(table, stream, {"name": pl.Series(["a", "b", "=c"])}, np.array([0, 2]))
    assert stream.getvalue() == b"x,y,name\n1,2,a\n5,6,'=c\n"


def test_formulas_are_escaped_and_read_back_unchanged(tmp_path):
    cells = FORMULAS + HARMLESS
    numbers = Table.from_numbers("x", range(len(cells)))
    table = replace(numbers, columns=(numbers[0], Column("=head", as_text(cells))))
    write_table(table, tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        written = [row[1] for row in csv.reader(file)]
    assert written == ["'=head", *(f"'{cell}" for cell in FORMULAS), *HARMLESS]
    assert read_table(tmp_path / "out.csv")["=head"].text.to_list() == cells


def test_xlsx_has_real_numbers_and_no_formulas(tmp_path):
    long = ["0.30000000000000004", "12345678901234567890", "1", "2"]
    notes = ["<r><t>x</t></r>", "http://example.org", "", "TRUE"]
    table = read_text(MESSY)
    added = (Column("long", as_text(long)), Column("note", as_text(notes)))
    table = replace(table, columns=table.columns + added)
    write_table(table, tmp_path / "out.xlsx", {"distance": pl.Series([0.5, None, np.nan, 1])})
    rows = list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.iter_rows(min_row=2))
    assert [[cell.value for cell in row] for row in rows[:3]] == [
        ["007", "Müller; A", 1, "x", 1200.5, 0.30000000000000004, notes[0], 0.5],
        ["008", "=1+1", 2, None, -3.1, long[1], notes[1], None],
        ["009", "Đào", 1, "y", "oops", 1, None, None],
    ]
    assert (rows[1][1].data_type, rows[0][4].number_format) == ("s", "#,##0.00")


def test_xlsx_reads_back_as_written(tmp_path):
    source = "day,v,note\n2024-02-29,1e+21,a & <b>\n2024-03-01 10:30:00,2.5, _x0041_\x01 \n,3,\n"
    table = read_text(source)
    write_table(table, tmp_path / "out.xlsx", {"is_medoid": pl.Series([True, False, None])})
    assert openpyxl.load_workbook(tmp_path / "out.xlsx").active["A2"].is_date
    back = read_table(tmp_path / "out.xlsx")
    assert [column.text.to_list() for column in back.columns] == [
        *(column.text.to_list() for column in table.columns),
        ["TRUE", "FALSE", None],
    ]


def test_other_formats_are_not_faked(tmp_path):
    with pytest.raises(Refusal, match=r"\.csv or \.xlsx"):
        write_table(read_text(MESSY), tmp_path / "out.xls")


def test_clipboard_blocks():
    columns = [["1", None, "two\nlines"], ['5" disk', "=A1", "a\tb"]]
    text = block_to_text([as_text(column) for column in columns])
    assert [column.to_list() for column in block_from_text(text)] == columns
    from_excel = block_from_text('1\t\r\n\t\r\n"big" one\t\r\n')
    assert [column.to_list() for column in from_excel] == [["1", None, '"big" one'], [None] * 3]


def test_a_failed_write_leaves_the_old_file_whole(tmp_path):
    path = tmp_path / "out.csv"
    path.write_text("old")
    with pytest.raises(Refusal, match="disk is full"), atomic_write(path) as stream:
        stream.write(b"half")
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    assert ([*tmp_path.iterdir()], path.read_text()) == ([path], "old")
    for bad, cause in ((tmp_path / "no" / "out.csv", "does not exist"), (tmp_path, "Cannot write")):
        with pytest.raises(Refusal, match=cause), atomic_write(bad):
            pass


@pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")
def test_links_and_permissions_survive(tmp_path):
    path, link = tmp_path / "out.csv", tmp_path / "link.csv"
    path.write_text("old")
    path.chmod(0o640)
    link.symlink_to(path)
    with atomic_write(link) as stream:
        stream.write(b"new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o640,
    )


@pytest.mark.parametrize("source", [MESSY, "a,b,c,d,e\n"])
def test_a_stored_table_comes_back_whole(source):
    changes = {3: {"levels": ("y", "x"), "ordinal": True}, 4: {"log": True, "missing": ("12",)}}
    table, _ = ChangeColumns(changes).apply(read_text(source))
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        save_table(table, archive)
        loaded = load_table(archive)
    assert (loaded.n_rows, loaded.notes, loaded.dialect) == (
        table.n_rows,
        table.notes,
        table.dialect,
    )
    for ours, theirs in zip(loaded.columns, table.columns, strict=True):
        assert (repr(ours), ours.text.to_list()) == (repr(theirs), theirs.text.to_list())
