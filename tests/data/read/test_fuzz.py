"""Damaged files give a table or a refusal. Set KMDESK_FUZZ to run more than the usual cases."""

import contextlib
import gzip
import io
import os
import random
import zipfile

import pytest

from kmdesk.data.prepare.auto_scale import suggest_scale
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.reader import read_table, read_text
from kmdesk.data.write.writer import write_table
from kmdesk.errors import Refusal
from kmdesk.model.project.table import load_table, save_table
from tests.data.read.test_layout import SAME_TABLE
from tests.data.samples import ARFF, CSV, ods, parquet, xlsx, zipped

CASES = int(os.environ.get("KMDESK_FUZZ", "60"))
PIECES = [
    *(bytes([code]) for code in b"\"',;\t| \n\r#%-.{}\\\x00\xff019"),
    *(b"\n\n", b'""', b"1e308", b"-999", b"Total", b"2024-13-45", b"NA", b"1,234", b"=A1", b"null"),
]


def mutate(content, rng):
    data = bytearray(content)
    for _ in range(rng.choice([1, 1, 2, 5, 20])):
        at = rng.randrange(len(data) + 1)
        span = slice(at, at + rng.choice([0, 0, 1, 1, 4, 40]))
        data[span] = rng.choice([b"", rng.choice(PIECES), rng.choice(PIECES), data[span] * 2])
    return bytes(data)


def mutate_member(content, rng):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    name = rng.choice(sorted(members))
    return zipped(members | {name: mutate(members[name], rng)})


def use(table):
    assert all(len(column.text) == table.n_rows for column in table.columns)
    assert len(set(table.names)) == len(table.columns) > 0
    write_table(table, io.BytesIO())
    prepare(table, Preparation(suggest_scale(table)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("family", ["text", "noise", "arff", "packed", "workbook"])
def test_the_reader_survives(tmp_path, family):
    texts = [text.encode() for text in SAME_TABLE.values() if len(text) < 500]
    books = [xlsx(), ods()]
    packed = [*books, parquet(), gzip.compress(CSV.encode(), mtime=0), CSV.encode("utf-16")]
    make = {
        "text": lambda rng: mutate(rng.choice(texts), rng),
        "noise": lambda rng: b"".join(rng.choices(PIECES, k=rng.randrange(40))),
        "arff": lambda rng: mutate(ARFF.encode(), rng),
        "packed": lambda rng: mutate(rng.choice(packed), rng),
        "workbook": lambda rng: mutate_member(rng.choice(books), rng),
    }[family]
    path = tmp_path / "fuzzed"
    for seed in range(CASES):
        rng = random.Random(seed)
        path.write_bytes(make(rng))
        options = {"header_row": rng.randrange(4), "separator": rng.choice(",; ")}
        print(seed, path.read_bytes()[:400])
        with contextlib.suppress(Refusal):
            use(read_table(path, tentative=True, **(options if seed % 5 == 0 else {})))


def test_the_stored_table_survives():
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        save_table(read_text(CSV), archive)
    for seed in range(CASES):
        damaged = io.BytesIO(mutate_member(buffer.getvalue(), random.Random(seed)))
        with contextlib.suppress(Refusal):
            use(load_table(zipfile.ZipFile(damaged)))
