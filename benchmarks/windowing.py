"""A real window for the suites that time one, and files for it to open."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks.harness import dataset

ROOT = Path(__file__).resolve().parents[1]


@contextmanager
def scratch() -> Iterator[Path]:
    """A folder that also takes the settings and recovery files of the windows opened meanwhile."""
    with tempfile.TemporaryDirectory() as folder:
        for name in ("XDG_CONFIG_HOME", "KMDESK_STATE"):
            os.environ[name] = folder
        if sys.platform == "linux" and not {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
            os.environ["QT_QPA_PLATFORM"] = "offscreen"
        yield Path(folder)


def write_csv(folder: Path, kind: str, n: int, d: int, k: int = 10) -> Path:
    """Columns of unlike scales, with every digit of each float."""
    path = folder / f"{kind}_{n}_{d}.csv"
    values = dataset(kind, n, d, k) * (np.geomspace(1, 100, d) if d > 2 else 1)
    pl.DataFrame(values, schema=[f"c{i}" for i in range(d)], orient="row").write_csv(path)
    return path


def in_new_process(code: str, **environment: str) -> list[float]:
    """The numbers that `code` prints."""
    command, env = [sys.executable, "-c", code], os.environ | environment
    done = subprocess.run(command, cwd=ROOT, env=env, stdout=subprocess.PIPE, check=True)
    return [float(word) for word in done.stdout.split()]


class Bench:
    """The application's window at 1280 x 720, with a watch on its event loop."""

    def __init__(self) -> None:
        from kmdesk.ui.app import Shell, create_application

        self.app = create_application()
        self.shell = Shell(self.app)
        self.window, self.session = self.shell.window, self.shell.session
        self.document, self.canvas = self.session.document, self.window.area.canvases[0]
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.problems: list[str] = []
        self.session.said.connect(self._note)

    def _note(self, text: str, _: object, bad: bool) -> None:
        if bad and not text.startswith("Cancelled"):  # which some suites do on purpose
            self.problems.append(text)

    def watch(
        self, action: Callable[[], object], until: Callable[[], bool] | None = None
    ) -> tuple[float, float]:
        """Seconds until all that `action` set off is done, and the event loop's longest stall."""
        began = last = time.perf_counter()
        action()
        stall, quiet = 0.0, 0
        while quiet < 3:
            self.app.processEvents()
            now = time.perf_counter()
            stall = max(stall, now - last)
            quiet = quiet + 1 if (until() if until else not self.session.jobs._lanes) else 0
            time.sleep(0 if quiet else 0.002)
            last = time.perf_counter() if quiet else now
        if self.problems:
            raise RuntimeError(self.problems[0])
        return time.perf_counter() - began, stall

    def open(self, path: Path) -> tuple[float, float]:
        return self.watch(lambda: self.window.files.open(path))

    def run(self) -> tuple[float, float]:
        return self.watch(lambda: self.session.run(animate=False))

    def play(self, seconds: float) -> tuple[float, float]:
        end = time.perf_counter() + seconds
        result = self.watch(self.session.playback.play, lambda: time.perf_counter() > end)
        self.watch(self.session.playback.to_end)
        return result

    def cancel_after(self, action: Callable[[], object], delay: float) -> float | None:
        """Seconds from a cancel until the job's thread has stopped; None if it was over first."""
        jobs, end = self.session.jobs, time.perf_counter() + delay
        self.watch(action, lambda: time.perf_counter() > end)
        workers = [worker for worker in jobs._threads if worker.shown]
        if not workers:
            return None

        def cancel() -> None:
            while jobs.cancel_latest():
                pass

        return self.watch(cancel, lambda: all(worker.isFinished() for worker in workers))[0]


def write_text_heavy(folder: Path, n: int) -> Path:
    """Four numbers beside an identifier, a date, three categories and three long texts."""
    rng = np.random.default_rng(0)
    words = pl.Series([f"wörd{i}" for i in range(5000)])

    def texts(count: int, of: int = 5000) -> pl.Expr:
        return pl.concat_str(
            [words.gather(rng.integers(of, size=n)) for _ in range(count)], separator=", "
        )

    frame = pl.DataFrame(dataset("blobs", n, 4, 5).round(3), schema=list("abcd"), orient="row")
    frame.with_columns(
        id=pl.int_range(n).cast(pl.String).str.zfill(8),
        day=pl.Series(rng.integers(18_000, 20_000, n)).cast(pl.Date),
        **{f"kind{size}": texts(1, size) for size in (3, 12, 40)},
        **{f"note{count}": texts(count) for count in (2, 6, 12)},
    ).write_csv(folder / "texts.csv")
    return folder / "texts.csv"


def assorted_tables(folder: Path) -> dict[str, tuple[Path, int]]:
    """The files and k that every feature is timed on."""
    return {
        "100 x 10": (write_csv(folder, "blobs", 100, 10, 5), 5),
        "10,000 x 10": (write_csv(folder, "blobs", 10_000, 10, 5), 5),
        "1,000,000 x 10": (write_csv(folder, "blobs", 1_000_000, 10), 10),
        "10,000 x 500": (write_csv(folder, "blobs", 10_000, 500, 5), 5),
        "100,000 x 10, k = 200": (write_csv(folder, "blobs", 100_000, 10, 200), 200),
        "200,000 texts": (write_text_heavy(folder, 200_000), 5),
    }
