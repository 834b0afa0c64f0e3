"""Totals below a table are no rows of it, and yet are written back."""

import numpy as np
import polars as pl
import pytest
import xlsxwriter
from python_calamine import CalamineWorkbook

from kmdesk.cli.main import run
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.write.writer import write_table

TEXT = "name,a,b\nA,1,2.5\nB,2,3\nC,9,8\nTotal,12,13.5\n"


def lines(path):
    return path.read_text("utf-8-sig").splitlines()


def test_they_follow_the_rows_without_a_cluster(tmp_path):
    table, out = read_text(TEXT), tmp_path / "out.csv"
    write_table(table, out, {"cluster": pl.Series([1, 1, 2])}, decimal=",")
    assert lines(out)[-2:] == ["C;9;8;2", "Total;12;13,5;"]
    assert table.n_rows == read_table(out).n_rows == 3
    write_table(table, out, rows=np.array([0]))
    assert lines(out) == ["name,a,b", "A,1,2.5"]


def test_a_project_keeps_them_and_the_source_may_be_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TEXT)
    assert not run(["cluster", "in.csv", "-k", "2", "-o", "in.csv", "--project", "p.kmdesk"])
    assert not run(["cluster", "p.kmdesk", "-o", "out.csv"])
    assert lines(tmp_path / "in.csv")[-1] == lines(tmp_path / "out.csv")[-1] == "Total,12,13.5,,"


def test_they_keep_their_columns_format(tmp_path):
    rows = [("name", "share"), ("A", 0.1), ("B", 0.2), ("C", 0.4), ("Total", 0.7)]
    with xlsxwriter.Workbook(tmp_path / "in.xlsx") as book:
        sheet, percent = book.add_worksheet(), book.add_format({"num_format": "0%"})
        for at, row in enumerate(rows):
            sheet.write_row(at, 0, row, percent)
    table = read_table(tmp_path / "in.xlsx")
    for name in ("out.csv", "out.xlsx"):
        write_table(table, tmp_path / name)
    assert lines(tmp_path / "out.csv")[-1] == "Total,70%"
    written = CalamineWorkbook.from_path(tmp_path / "out.xlsx").get_sheet_by_index(
        0, load_merged_cells=False
    )
    assert written.to_python()[-1] == ["Total", pytest.approx(0.7)]


def test_a_grouped_table_has_none(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in.csv").write_text(TEXT)
    line = "cluster in.csv --group-by name --summary s=sum(a) -k 2 -o out.csv"
    assert not run(line.split())
    assert len(lines(tmp_path / "out.csv")) == 4
