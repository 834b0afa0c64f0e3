"""Reading, preparing and writing a table, against bare polars and against pandas."""

import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import Table, dataset, peer, seconds, timed, times
from kmdesk.data.prepare.features import Preparation, prepare
from kmdesk.data.read.reader import read_table
from kmdesk.data.write.writer import write_table

# Name, rows, columns, decimals, separator, and whether the target applies.
CASES = (
    ("4 decimals", 1_000_000, 10, 4, ",", True),
    ("full precision", 1_000_000, 10, None, ",", True),
    ("decimal commas", 1_000_000, 10, 4, ";", False),
    ("wide", 20_000, 500, 4, ",", False),
)


def run() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        table = Table("Reading a CSV, numbers ready", "Table", "kmdesk", "polars", "Time taken")
        for name, n, d, decimals, separator, has_target in CASES:
            frame = pl.DataFrame(dataset("blobs", n, d, 10))
            frame.write_csv(
                path, separator=separator, float_precision=decimals, decimal_comma=separator == ";"
            )
            ours, _ = timed(lambda: read_table(path).n_rows)
            bare, _ = timed(lambda separator=separator: _bare(path, separator))
            table.row(
                f"{n:,} × {d}, {name}",
                *(seconds(ours), seconds(bare), times(ours / bare)),
                target="at most 1.5x" if has_target else "",
                met=ours <= 1.5 * bare if has_target else None,
            )
        _against_pandas(path)


def _bare(path: Path, separator: str) -> int:
    """Every cell as text, and then as a number."""
    cells = pl.all() if separator == "," else pl.all().str.replace(",", ".", literal=True)
    text = pl.read_csv(path, separator=separator, infer_schema=False)
    return text.select(cells.cast(pl.Float64, strict=False)).height


def _against_pandas(path: Path) -> None:
    pandas, scaler = peer("pandas"), peer("sklearn.preprocessing").StandardScaler()
    pl.DataFrame(dataset("blobs", 1_000_000, 10, 10)).write_csv(path, float_precision=4)
    ours, theirs = read_table(path), pandas.read_csv(path)
    labels = np.arange(ours.n_rows) % 10
    jobs = {
        "z-scores": (
            lambda: prepare(ours, Preparation("zscore")),
            lambda: scaler.fit_transform(theirs),
        ),
        "write with a cluster column": (
            lambda: write_table(ours, path, {"cluster": pl.Series(labels)}),
            lambda: theirs.assign(cluster=labels).to_csv(path, index=False),
        ),
    }
    table = Table("1,000,000 × 10", "Work", "kmdesk", "pandas and scikit-learn", "Speed-up")
    for name, (our_job, their_job) in jobs.items():
        our_time, their_time = timed(our_job)[0], timed(their_job)[0]
        table.row(name, seconds(our_time), seconds(their_time), times(their_time / our_time))
