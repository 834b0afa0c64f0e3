"""What would not fit in memory is refused in one line, before it is loaded."""

import gzip
import io
import re
import struct
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import xlsxwriter

from kmdesk import kmeans, memory
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.formats.workbook import binary
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.table.table import Column, Kind, Table
from kmdesk.data.write.clipboard import block_from_text, block_to_text
from kmdesk.engine.distance.measure import distances
from kmdesk.errors import Refusal
from kmdesk.memory import MB
from kmdesk.model.project.table import load_table, save_table
from tests.data.samples import ods, parquet, xlsx, zipped

TOO_LARGE = r"This needs about [\d,.]+ [MG]B of memory, and [\d,]+ MB is free"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="caps and control groups")


@pytest.fixture
def tight(monkeypatch):
    monkeypatch.setattr(memory, "free", lambda: 100 * MB)


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        (tmp_path / "table").write_bytes(content)
        return read_table(tmp_path / "table", **options)

    return read


def altered(content, member, old, new):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    assert old in members[member]
    return zipped(members | {member: members[member].replace(old, new)})


def xlsx_with(row):
    return altered(xlsx(), "xl/worksheets/sheet1.xml", b"</sheetData>", row + b"</sheetData>")


def ods_with_far_cell(rows, columns):
    far = (
        b'<table:table-row table:number-rows-repeated="%d"><table:table-cell/></table:table-row>'
        b'<table:table-row><table:table-cell table:number-columns-repeated="%d"/>'
        b'<table:table-cell office:value-type="float" office:value="1"/></table:table-row>'
    ) % (rows, columns)
    return altered(ods(), "content.xml", b"</table:table>", far + b"</table:table>")


def xlsb(*places):
    def record(kind, body=b""):
        head = bytes([kind]) if kind < 128 else bytes([kind & 127 | 128, kind >> 7])
        return head + bytes([len(body)]) + body

    def wide(text):
        return struct.pack("<I", len(text)) + text.encode("utf-16-le")

    cells = b"".join(
        record(0, struct.pack("<I", row) + bytes(13)) + record(5, struct.pack("<IId", column, 0, 7))
        for row, column in places
    )
    sheet = record(156, bytes(8) + wide("r1") + wide("One"))
    return zipped(
        {
            "xl/workbook.bin": sheet + record(144) + record(157),
            "xl/_rels/workbook.bin.rels": "<Relationships>"
            '<Relationship Id="r1" Target="worksheets/sheet1.bin"/></Relationships>',
            "xl/worksheets/sheet1.bin": b"".join(
                [record(148, bytes(16)), record(145), cells, record(146), record(130)]
            ),
        }
    )


def repeated(text, times):
    return pl.Series("t", [text]).gather(np.zeros(times, np.uint32))


def sparse_arff():
    head = "".join(f"@attribute a{index} numeric\n" for index in range(1000))
    return f"@relation r\n{head}@data\n".encode() + b"{1 1}\n" * 10_000


LARGE = {
    "csv": lambda: b"a,b\n" + b"1,2\n" * 1_000_000,
    "one long line": lambda: b"a,b\n" + b"1,2\n" * 100_000 + b"," * 200 + b"1\n",
    "gzip": lambda: gzip.compress(b"a,b\n" + b"1,2\n" * 1_000_000, 1),
    "sparse arff": sparse_arff,
    "parquet rows": lambda: parquet(pl.select(a=pl.repeat(1, 2_000_000))),
    "parquet text": lambda: parquet(repeated("x" * 20_000, 2000).to_frame()),
    "parquet categories": lambda: parquet(
        repeated("x" * 20_000, 2000).cast(pl.Categorical).to_frame()
    ),
    "parquet lists": lambda: parquet(pl.select(a=pl.repeat(0, 3_000_000, dtype=pl.Int8).implode())),
    "parquet text in lists": lambda: parquet(repeated("x" * 20_000, 2000).implode().to_frame()),
    "xlsx": lambda: xlsx_with(b'<row r="500000"><c r="J500000"><v>1</v></c></row>'),
    "xlsb": lambda: xlsb((0, 0), (500_000, 9)),
    "ods": lambda: ods_with_far_cell(500_000, 9),
}


@pytest.mark.parametrize("name", LARGE)
def test_a_file_that_would_not_fit_is_refused(read, tight, name):
    with pytest.raises(Refusal, match=f"^table: {TOO_LARGE}"):
        read(LARGE[name]())


def test_what_fits_is_read(read, tight):
    prose = '"' + "one, two, " * 20 + '"'
    assert read(b"a,b\n" + f"1,{prose}\n".encode() * 50_000).shape == (50_000, 2)
    assert read(LARGE["csv"](), preview=True).names == ["a", "b"]
    assert read(xlsb((0, 0), (1, 0))).to_numpy().tolist() == [[7], [7]]
    formatted = b'<row r="1000000"><c r="XFD1000000" s="0"/></row>'
    assert read(xlsx_with(formatted)).shape == (3, 3)
    categories = pl.Series("t", ["a long name for a category", None, "b"], pl.Categorical)
    assert read(parquet(categories.to_frame()))[0].text.to_list() == categories.to_list()


@pytest.mark.parametrize(
    "content",
    [
        xlsx_with(b'<row r="1000000"><c r="CU1000000"><v>1</v></c></row>'),
        xlsx_with(b"<row r='1000000'>" + b"<c/>" * 98 + b"<c><v>1</v></c></row>"),
        xlsb((0, 0), (999_999, 98)),
        ods_with_far_cell(999_995, 98),
    ],
    ids=["xlsx", "xlsx without addresses", "xlsb", "ods"],
)
def test_a_stray_far_cell_is_named(read, content):
    with pytest.raises(Refusal, match="row 1000000 and column CU, but is nearly empty"):
        read(content)


def test_a_stray_cell_in_another_sheet_does_no_harm(read):
    buffer = io.BytesIO()
    with xlsxwriter.Workbook(buffer) as book:
        book.add_worksheet().write_column(0, 0, range(30))
        stray = book.add_worksheet()
        stray.write(0, 0, 1)
        stray.write(999_999, 98, 1)
    assert read(buffer.getvalue()).shape == (30, 1)


def test_the_span_of_an_xls_sheet():
    with Path(__file__).with_name("shops.xls").open("rb") as stream:
        span = [*binary.xls_spans(stream).values()][-1]
    assert (span.bottom, span.right) == (5, 3)


def test_xls_texts_that_run_on_into_the_next_record():
    first = bytes(8) + struct.pack("<HB", 300, 1) + bytes(200)
    second = b"\1" + bytes(400) + struct.pack("<HB", 2, 0) + b"ab" + struct.pack("<HB", 250, 0)
    assert binary._xls_long_texts([first, second, b"\0" + bytes(250)]) == {0: 300, 2: 250}


def test_the_clipboard(tight):
    lines = "1\t2\n" * 1_000_000
    for work in (
        lambda: read_text(lines),
        lambda: block_from_text(lines),
        lambda: block_to_text([repeated("x" * 20_000, 2000)]),
    ):
        with pytest.raises(Refusal, match=TOO_LARGE):
            work()


def test_a_project_of_repeated_text(monkeypatch):
    table = Table((Column("t", repeated("x" * 20_000, 2000), Kind.TEXT),), 2000)
    with zipfile.ZipFile(io.BytesIO(), "w") as archive:
        save_table(table, archive)
        assert load_table(archive).shape == (2000, 1)
        monkeypatch.setattr(memory, "free", lambda: 100 * MB)
        with pytest.raises(Refusal, match=TOO_LARGE):
            load_table(archive)


def test_later_steps_that_take_more_than_the_table(tight):
    names = pl.Series(np.arange(40_000) % 400).cast(pl.String)
    rows = np.arange(6000.0).reshape(-1, 2)
    for work in (
        lambda: prepare(Table((Column("g", names, Kind.CATEGORY),), len(names)), Preparation()),
        lambda: distances(rows, rows),
        lambda: kmeans(np.arange(1e6).reshape(-1, 1), 2),
    ):
        with pytest.raises(Refusal, match=TOO_LARGE):
            work()


def test_only_a_shortage_is_called_one(tight):
    assert "more memory than the 100 MB" in memory.shortage(MemoryError())
    assert memory.shortage(OSError(28, "No space left on device")) is None
    assert memory.shortage(ImportError("no module")) is None


@on_linux
@pytest.mark.parametrize(
    ("line", "folder", "limit", "usage", "prefix"),
    [
        ("0::/box/job", "box", "memory.max", "memory.current", ""),
        ("4:memory:/unseen", "memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"),
    ],
)
def test_a_containers_limit_counts(tmp_path, monkeypatch, line, folder, limit, usage, prefix):
    (tmp_path / "cgroup").write_text(f"1:cpu:/\n{line}\n")
    group = tmp_path / folder
    (group / "job").mkdir(parents=True)
    (group / "job" / limit).write_text("max\n")
    (group / limit).write_text(f"{50 * MB}\n")
    (group / usage).write_text(f"{40 * MB}\n")
    (group / "memory.stat").write_text(f"{prefix}active_file {MB}\n{prefix}inactive_file {MB}\n")
    monkeypatch.setattr(memory, "_PROC", tmp_path)
    monkeypatch.setattr(memory, "_CGROUPS", tmp_path)
    assert memory.free() == 12 * MB


@on_linux
@pytest.mark.parametrize("cap", ["-v", "-d"])
def test_under_a_cap_the_command_finishes_or_refuses(tmp_path, cap):
    def cluster(rows):
        (tmp_path / "t.csv").write_bytes(b"a,b\n" + b"1,2\n3,5\n8,9\n" * (rows // 3))
        command = [sys.executable, "-m", "kmdesk", "cluster", tmp_path / "t.csv", "-k", "2"]
        return subprocess.run(
            ["sh", "-c", f'ulimit {cap} 1000000 && exec "$@"', "sh", *command],
            capture_output=True,
            text=True,
        )

    assert cluster(30_000).returncode == 0
    refused = cluster(12_000_000)
    assert refused.returncode == 2
    assert re.fullmatch(f"kmdesk: t.csv: {TOO_LARGE}.*\n", refused.stderr)
