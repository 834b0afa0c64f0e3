"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO

from kmdesk.data.table.limits import check_line
from kmdesk.errors import refused
from kmdesk.progress import checkpoint

_FIRST_BLOCK = 1 << 18
_BLOCK = 1 << 22
_SAMPLES, _SAMPLE = 32, 1 << 13

# Given what to count in some bytes, about how many the whole file has.
Estimate = Callable[[Callable[[bytes], int]], int]


class Decoder:
    """A file's text as UTF-8, in blocks of whole lines, of which the first is small.

    An encoding that is not given is judged by the first block that is not plain ASCII.
    """

    def __init__(self, stream: BinaryIO, encoding: str | None) -> None:
        self._stream = stream
        self._size = stream.seek(0, io.SEEK_END)
        self._codec = _codec(encoding) if encoding else None
        self.encoding = encoding or "utf-8"
        self.doubtful = False

    def __iter__(self) -> Iterator[bytes]:
        start, rest = 0, b""
        while raw := self._read(start):
            is_first, start = not start, start + len(raw)
            checkpoint(0.7 * start / max(start, self._size))
            if self._codec or not raw.isascii():
                raw = rest + self._decode(raw, start).encode(errors="replace")
            elif rest:
                raw = rest + raw
            raw = raw.removeprefix(codecs.BOM_UTF8) if is_first else raw
            end = raw.rfind(b"\n") + 1 or raw.rfind(b"\r", 0, -1) + 1
            end = end if start < self._size else len(raw)
            rest = raw[end:]
            check_line(len(rest))
            if end:
                yield raw[:end]

    def estimate(self, count: Callable[[bytes], int]) -> int:
        """From samples all over the file, as its start may be unlike the rest."""
        found = seen = 0
        for start in range(0, self._size, max(_SAMPLE, self._size // _SAMPLES)):
            self._stream.seek(start)
            sample = self._stream.read(_SAMPLE)
            found, seen = found + count(sample), seen + len(sample)
        return found * self._size // max(1, seen)

    def _read(self, start: int) -> bytes:
        """Up to the end of a line, which is found first so that the block is read in one go."""
        stream = self._stream
        stop = stream.seek(min(self._size, start + (_BLOCK if start else _FIRST_BLOCK)))
        end = stream.readline(_BLOCK)
        # In UTF-16 a line feed has a second byte.
        stop += len(end) + (b"\0" in end and (stop + len(end)) % 2)
        stream.seek(start)
        return stream.read(stop - start)

    def _decode(self, raw: bytes, stop: int) -> str:
        if self._codec is None:
            self._guess(raw, is_start=stop == len(raw))
            self._codec = _codec(self.encoding)
        try:
            return self._codec.decode(raw, stop >= self._size)
        except UnicodeError as error:
            if isinstance(error, UnicodeDecodeError):
                stop += error.start - len(error.object)
            self._stream.seek(0)
            before = (self._stream.read(min(_BLOCK, stop - at)) for at in range(0, stop, _BLOCK))
            raise refused(
                "Line {line} is not {encoding} text. Choose the file's encoding (--encoding).",
                line=1 + sum(block.count(b"\n") for block in before),
                encoding=self.encoding,
            ) from None

    def _guess(self, raw: bytes, is_start: bool) -> None:
        import charset_normalizer

        candidates = ["utf_8", "utf_16", "cp1252"] if is_start else ["utf_8", "cp1252"]
        matches = charset_normalizer.from_bytes(raw, cp_isolation=candidates, threshold=100)
        best = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
        self.encoding = "latin-1" if best is None else best.encoding.replace("_", "-")
        # Western words have few accents in a row; other scripts misread as Western are all accents.
        self.doubtful = best is None or (
            self.encoding == "cp1252" and bool(re.search(rb"[\x80-\xff]{4}", raw))
        )


def _codec(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "x".encode(encoding)
    except (LookupError, ValueError):
        raise refused("There is no encoding named “{name}”.", name=encoding) from None
    return codecs.getincrementaldecoder(encoding)()
