"""How long Steps, Compare and their exports take, and their longest stall of the window."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from unittest.mock import patch

from benchmarks.harness import Table, seconds
from benchmarks.windowing import Bench, scratch, write_csv
from kmdesk.ui.export.solution import DetailDialog

SHAPES = ((100, 2, 3), (10_000, 500, 10), (20_000, 10, 200), (1_000_000, 10, 10))


def run() -> None:
    table = Table("Steps and Compare", "Rows x columns, k", "Action", "Time", "Longest stall")
    with scratch() as folder:
        bench = Bench()
        for n, d, k in SHAPES:
            bench.window.strip.open("")
            bench.open(write_csv(folder, "blobs", n, d))
            bench.document.change(algorithm="both", k=k)
            bench.run()
            for name, action in _actions(bench, folder):
                taken, stall = bench.watch(action)
                cells = f"{n:,} x {d}, {k}", name, seconds(taken), seconds(stall)
                table.row(*cells, target="about 100 ms", met=stall < 0.125)
        bench.session.close()


def _actions(bench: Bench, folder: Path) -> Iterator[tuple[str, Callable[[], object]]]:
    strip, playback = bench.window.strip, bench.session.playback

    def save(command: str, name: str) -> None:
        with patch("kmdesk.ui.kit.file_dialogs.ask_save", return_value=folder / name):
            bench.window.commands.actions[command].trigger()
            if command == "solution":
                bench.window.findChildren(DetailDialog)[-1].accept()

    yield "open Steps", partial(strip.open, "steps")
    steps = strip.panel("steps")
    yield "new means", partial(playback.seek, 2)
    yield "assignment", partial(playback.seek, 3)
    yield "last rows", steps.working.rows.scrollToBottom
    yield "copy", steps.working.rows.copy
    yield "try a swap", steps.page.buttons["swap"].click
    yield "start editor", steps.page.buttons["start"].click
    yield "solution, PDF", partial(save, "solution", "solution.pdf")
    yield "animation", partial(save, "animation", "run.gif")
    yield "open Compare", partial(strip.open, "compare")
    compare = strip.panel("compare")
    yield "random starts", compare.topic.buttons["starts"].click
    compare.topic.buttons["strengths"].click()
