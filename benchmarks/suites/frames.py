"""A full frame of the canvas, beside recolouring a stock ScatterPlotItem of the same size."""

import itertools
import statistics
import time
from collections.abc import Callable

import numpy as np

from benchmarks.harness import Table, seconds, times
from benchmarks.windowing import Bench, scratch, write_csv

K = 8


def run() -> None:
    with scratch() as folder:
        bench = Bench()
        title = f"A frame of the canvas, 1280 x 720 window on {bench.app.platformName()}"
        table = Table(title, "Points", "After a", "ScatterPlotItem", "kmdesk", "Ratio")
        for n, target in ((100_000, 20), (1_000_000, 100)):
            bench.open(write_csv(folder, "blobs", n, 2, K))
            bench.document.set_settings(
                bench.document.settings.with_mode("textbook").with_value("k", K)
            )
            bench.run()
            stock = _stock(bench)
            for name, ours in _ours(bench).items():
                cells = (f"{n:,}", name, seconds(stock), seconds(ours), times(stock / ours))
                table.row(*cells, target=f"{target}x", met=stock / ours >= target)
        bench.session.close()


def _median(frame: Callable[[], object], count: int) -> float:
    taken = []
    for _ in range(count):
        began = time.perf_counter()
        frame()
        taken.append(time.perf_counter() - began)
    return statistics.median(taken)


def _ours(bench: Bench) -> dict[str, float]:
    from PySide6.QtCore import QEventLoop, QPointF

    canvas, playback, sign = bench.canvas, bench.session.playback, itertools.cycle((1, -1))

    def frame(action: Callable[[], object]) -> None:
        action()
        while playback.held:
            bench.app.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        canvas.viewport().repaint()

    # Only steps that assign the rows anew, which are the dearest.
    steps = itertools.cycle(range(3, playback.length - 2, 2))
    return {
        "step": _median(lambda: frame(lambda: playback.seek(next(steps))), 21),
        "pan": _median(lambda: frame(lambda: canvas.pan(QPointF(9, 5) * next(sign))), 21),
        "zoom": _median(lambda: frame(lambda: canvas.zoom(1.1 ** next(sign))), 21),
    }


def _stock(bench: Bench) -> float:
    import pyqtgraph as pg

    cloud = bench.canvas.shown.cloud
    plot = pg.PlotWidget()
    plot.resize(bench.canvas.size())
    item = pg.ScatterPlotItem(cloud.x, cloud.y, size=4, pen=None)
    plot.addItem(item)
    plot.show()
    brushes = np.array([pg.mkBrush(pg.intColor(i)) for i in range(K)])
    shift = itertools.count()

    def recolour() -> None:
        item.setBrush(brushes[(cloud.labels + next(shift)) % K])
        plot.viewport().repaint()

    bench.watch(recolour)
    bench.watch(lambda: time.sleep(0.2))
    taken = _median(recolour, 3)
    plot.hide()
    plot.clear()
    bench.window.activateWindow()
    bench.watch(lambda: time.sleep(0.2))
    return taken
