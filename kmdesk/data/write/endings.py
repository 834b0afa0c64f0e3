"""What the ending of a file's name promises about its content."""

import mimetypes
import os
from functools import cache
from pathlib import Path

from kmdesk.errors import refused

TABLES = (".csv", ".tsv", ".tab", ".xlsx")
# Those that Python's own list lacks, at least in some of its versions.
_MORE = (
    ".kmdesk .xlsm .xlsb .xltx .ods .fods .numbers .parquet .pq .arrow .feather .ipc .orc .avro "
    ".arff .sav .zsav .por .dta .sas7bdat .xpt .rds .rda .rdata .mat .npy .npz .pkl .pickle .hdf "
    ".hdf5 .h5 .nc .db .dbf .sqlite .sqlite3 .duckdb .mdb .accdb .sql .jsonl .ndjson .geojson "
    ".yaml .yml .toml .md .tex .rtf .docx .odt .pptx .odp .webp .ps .gz .tgz .bz2 .xz .zst .lz4 "
    ".7z .rar"
)


@cache
def _formats() -> frozenset[str]:
    # Not the system's list, so that a command is taken or refused alike everywhere.
    known = mimetypes.MimeTypes().types_map[True]
    vague = ("text/plain", "application/octet-stream")
    # Very short endings, as in run.a, are more often the user's own than a format's.
    named = (ending for ending, kind in known.items() if len(ending) > 3 and kind not in vague)
    return frozenset([*named, *_MORE.split(), *TABLES])


def names_a_format(path: str | os.PathLike[str]) -> bool:
    """False for endings that promise nothing, such as .txt, .out or none."""
    return Path(path).suffix.lower() in _formats()


def check_table_name(path: str | os.PathLike[str]) -> None:
    suffix = Path(path).suffix.lower()
    if suffix not in TABLES and names_a_format(path):
        raise refused(
            "Tables are not written as {suffix}. Name the file .csv or .xlsx.", suffix=suffix
        )
