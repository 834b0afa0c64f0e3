"""Each kind of file, the public tables, and what is refused."""

import bz2
import datetime
import gzip
import io
import json
import lzma
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from kmdesk.data.prepare.auto_scale import suggest_scale
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.reader import read_table
from kmdesk.data.table import limits
from kmdesk.data.table.table import Kind
from kmdesk.errors import Refusal
from kmdesk.progress import Cancelled, Progress, watched
from tests.data.samples import ARFF, CSV, ods, parquet, xlsx, zipped


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "table [1].csv"
        path.write_bytes(content)
        return read_table(path, **options)

    return read


@pytest.mark.parametrize(
    ("name", "shape", "n_used", "unused"),
    [
        ("Mall_Customers.csv", (200, 5), 3, "CustomerID"),
        ("penguins.csv", (344, 8), 5, "species"),
        ("winequality-red.csv", (1599, 12), 12, None),
        ("bank.csv", (4521, 17), 7, "job"),
        ("marketing_campaign.csv", (2240, 29), 16, "ID"),
        ("API_SP.DYN.TFRT.IN_DS2_en_csv_v2.csv", (264, 61), 55, "2016"),
        ("AirQualityUCI.csv", (9357, 15), 12, "NMHC(GT)"),
        ("vn_pop_dist.csv", (712, 15), 9, "district_code"),
        ("gso_V02.01.xlsx", (70, 13), 12, None),
        ("customers_messy.csv", (300, 6), 3, "CustomerID"),
    ],
)
def test_public_tables(shared, name, shape, n_used, unused):
    table = read_table(shared / "tables" / name)
    assert (table.shape, len(table.used)) == (shape, n_used)
    assert unused is None or not table[unused].used
    assert np.isfinite(prepare(table, Preparation(suggest_scale(table))).matrix).all()


def test_no_temperature_of_minus_200(shared):
    assert np.nanmin(read_table(shared / "tables" / "AirQualityUCI.csv")["T"].numbers) == -1.9


def test_csv_conformance(shared):
    paths = sorted((shared / "csv-conformance" / "csvs").iterdir())
    assert paths
    for path in paths:
        table = read_table(path)
        rows = [{c.name: c.text[r] or "" for c in table.columns} for r in range(table.n_rows)]
        assert rows == json.loads((path.parents[1] / "json" / f"{path.stem}.json").read_bytes())


def test_space_aligned_benchmark_data(shared):
    path = shared / "franti" / "birch1.data.gz"
    np.testing.assert_array_equal(read_table(path).to_numpy(), np.loadtxt(path))


@pytest.mark.parametrize(
    "content",
    [
        *(CSV.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")),
        *(pack(CSV.encode()) for pack in (gzip.compress, bz2.compress, lzma.compress)),
        zipped({"about.txt": "hello", "data/t.csv": CSV}),
        xlsx(),
        ods(),
        parquet(),
    ],
    ids=lambda content: content[:4].hex(),
)
def test_every_format_gives_the_same_table(read, content):
    table = read(content)
    assert table.names == ["name", "x", "y"]
    assert table["name"].text.to_list() == ["Müller", "René", "Zoë"]
    np.testing.assert_array_equal(table, [[1.5, 20], [2.125, np.nan], [-3, 40]])


def test_the_encoding_is_judged_by_a_late_accent(read):
    table = read(b"name,x\n" + b"plain,1\n" * 150_000 + "Müller,2\n".encode("cp1252"))
    assert table.cell(150_000, 0) == "Müller"


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        *(("Huế,Đà Nẵng", name) for name in ("utf-16-le", "utf-16-be", "utf-32")),
        ("plain,words", "utf-16-le"),
        ("price £,Genève", "cp1252"),
        ("España,año", "cp1252"),
        ("имя,Пётр", "cp1251"),
        ("姓名,年龄", "gbk"),
        ("名前,さくら", "cp932"),
    ],
)
def test_a_few_words_among_numbers_show_the_encoding(read, words, encoding):
    assert read((words + "\r\n" + "1,2.5\r\n" * 40).encode(encoding)).names == words.split(",")


def test_vietnamese_tones_join_their_letters(read):
    table = read("Tên,Văn\nĐông,1\nViê\u0323t,2\n".encode("cp1258"))
    assert (table.names, table.cell(1, 0)) == (["Tên", "Văn"], "Việt")


def test_an_encoding_can_be_named(read):
    content = "miasto,x\nŁódź,1\nGdańsk,2\n".encode("cp1250")
    assert read(content, encoding="cp1250").cell(0, 0) == "Łódź"
    with pytest.raises(Refusal, match="Line 3 is not utf-8"):
        read(b"a,b\n1,2\n\xe9,3\n", encoding="utf-8")
    with pytest.raises(Refusal, match="no encoding named"):
        read(content, encoding="rot13")


def test_sheets_and_cell_types(read):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer, {"default_date_format": "dd/mm/yy"}) as book:
        book.add_worksheet("Cover").write(0, 0, "Survey")
        sheet = book.add_worksheet("Data")
        sheet.write_row(2, 1, ["day", "ok", "code", "v"])
        for row in range(3, 9):
            sheet.write_row(row, 1, [datetime.date(2024, 1, row), True, "007", row + 0.125])
        sheet.write_formula(8, 4, "=1/0", None, "#DIV/0!")
    table = read(buffer.getvalue())
    assert (table.dialect.sheet, table.dialect.header_row) == ("Data", 3)
    assert [table.cell(0, c) for c in range(4)] == ["2024-01-03", "TRUE", "007", "3.125"]
    assert table.cell(5, 3) == "#DIV/0!"
    assert "Cover" in table.notes[0]
    assert read(buffer.getvalue(), sheet=1).names == ["Survey"]
    with pytest.raises(Refusal, match="The sheets are: Cover, Data"):
        read(buffer.getvalue(), sheet="Plan")


def test_arff(read):
    table = read(ARFF.encode())
    assert table.names == ["sky cover", "grade", "t", "note"]
    assert table[0].categories.names == ("sunny", "over, cast", "NA", "unused")
    assert table[0].categories.codes.tolist() == [1, 2, -1, 0]
    assert (table[1].kind, table[1].categories.names) == (Kind.CATEGORY, ("3", "1", "2"))
    np.testing.assert_array_equal(table[2].numbers, [1.234, np.nan, 3, 7])
    assert table.cell(0, 3) == "it's 5%"
    with pytest.raises(Refusal, match="Line 13 has 2 values"):
        read(ARFF.encode() + b"sunny,1\n")


def test_parquet_types(read):
    frame = pl.DataFrame({"at": [datetime.datetime(2024, 1, 2, 3, 4)], "list": [[1, 2]]})
    table = read(parquet(frame))
    assert [table.cell(0, 0), table.cell(0, 1)] == ["2024-01-02 03:04:00", "[1, 2]"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\n , ,\n", "empty"),
        (np.random.default_rng(0).bytes(5000), "binary"),
        (b'[{"a": 1},\n{"a"', "JSON is damaged or cut short in line 2"),
        (b'{"a": 1}', "no list of records"),
        (b"[" * 100_000, "nested too deeply"),
        (b"<html><p>Hello", "without a table"),
        (b"$FL2" + bytes(300), "cannot be read"),
        (zipped({"word/document.xml": "x"}), "holds no table"),
        (gzip.compress(gzip.compress(b"a,b")), "inside an archive"),
        (xlsx()[:-99], "damaged"),
        (parquet()[:-9], "damaged"),
        (b"a," * 30_000, "columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_the_file_and_the_cause(read, content, cause):
    with pytest.raises(Refusal, match=rf"^table \[1\].csv: .*{cause}"):
        read(content)


def test_folders_and_absent_files(tmp_path):
    with pytest.raises(Refusal, match="folder"):
        read_table(tmp_path)
    with pytest.raises(Refusal, match="no file"):
        read_table(tmp_path / "absent.csv")


def test_archives_that_expand_without_bound(read, monkeypatch):
    monkeypatch.setattr(limits, "_ALWAYS_FINE", 1 << 20)
    lines = b"0,0\n" * (1 << 20)
    book = io.BytesIO(xlsx())
    with zipfile.ZipFile(book, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", lines)
    for content in (gzip.compress(lines), zipped({"a.csv": lines}), book.getvalue()):
        with pytest.raises(Refusal, match="expands"):
            read(content)


def test_workbooks_that_repeat_cells_without_bound(read):
    with zipfile.ZipFile(io.BytesIO(ods())) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}

    def with_row(cell):
        row = b'<table:table-row table:number-rows-repeated="1000000">%s</table:table-row>' % cell
        content = members["content.xml"].replace(b"</table:table>", row + b"</table:table>")
        return zipped(members | {"content.xml": content})

    cell = b'<table:table-cell table:number-columns-repeated="9" %s/>'
    assert read(with_row(cell % b"")).shape == (3, 3)
    book = io.BytesIO()
    with xlsxwriter.Workbook(book) as writer:
        writer.add_worksheet().write_column(0, 0, ["x" * 32_000] * 5000)
    number = b'office:value-type="float" office:value="1"'
    for content in (with_row(cell % number), book.getvalue()):
        with pytest.raises(Refusal, match="expands"):
            read(content)


def test_limits(read, monkeypatch):
    limits.check_size(10_000_000, 20)
    limits.check_size(100_000, 2_000)
    monkeypatch.setattr(limits, "MAX_ROWS", 2)
    for content in (CSV.encode(), xlsx(), parquet(), ARFF.encode()):
        with pytest.raises(Refusal, match="more than 2 rows"):
            read(content)


def test_reading_can_be_cancelled(read):
    with watched(Progress(cancelled=True)), pytest.raises(Cancelled):
        read(CSV.encode())


def test_an_old_xls_workbook():
    table = read_table(Path(__file__).with_name("shops.xls"))
    assert table.names == ["code", "town", "opened", "sales"]
    assert [table.cell(0, column) for column in range(4)] == ["007", "Huế", "2024-03-01", "12.5"]
    assert table.to_numpy().ravel().tolist() == [12.5, 30, 7.25]


def test_pounds_alone_are_not_taken_for_letters(read):
    table = read("name,price\nA,£12\nB,£4\nC,£3\n".encode("cp1252"))
    assert table["price"].numbers.tolist() == [12, 4, 3]
