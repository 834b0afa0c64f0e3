"""The data table's commands through the real window: how long they take, and stall it."""

from collections.abc import Callable

import numpy as np
from PySide6.QtWidgets import QDialog

from benchmarks.harness import Table, seconds
from benchmarks.windowing import Bench, scratch, write_csv

SIZES = ((1_000_000, 10), (10_000, 2_000))


def run() -> None:
    with scratch() as folder:
        bench = Bench()
        for n, d in SIZES:
            bench.document.mark_saved(folder, bench.document.state())
            bench.open(write_csv(folder, "blobs", n, d))
            bench.run()
            table = Table(f"The table at {n:,} x {d:,}", "Command", "Done after", "Longest stall")
            for name, command in commands(bench):
                taken, stall = bench.watch(command)
                cells = name, seconds(taken), seconds(stall)
                table.row(*cells, target="about 100 ms", met=stall < 0.125)
        bench.session.close()


def commands(bench: Bench) -> list[tuple[str, Callable[[], object]]]:
    pane, document = bench.window.table, bench.document
    session, view, model = bench.session, pane.view, pane.model
    n = document.table.n_rows

    def menu(name: str) -> Callable[[], None]:
        def choose() -> None:
            view.setFocus()
            pane.window().commands.actions[name].trigger()

        return choose

    def select_block() -> None:
        view.go(0, 1)
        view.go(n // 2, 3, extend=True)

    return [
        ("scroll to the middle", lambda: view.verticalScrollBar().setValue(n // 2)),
        ("click a cell", lambda: view.go(n // 2, 0)),
        ("filter by cluster", lambda: pane.filter.setCurrentIndex(1)),
        ("show all", lambda: pane.filter.setCurrentIndex(0)),
        ("select all", view.selectAll),
        ("sort", menu("descending")),
        ("click a cell, sorted", lambda: view.go(n // 2, 0)),
        ("find", lambda: pane.finder.box.setText("1.2345")),
        ("close find", pane.finder.dismiss),
        ("edit a cell", lambda: model.setData(model.index(5, 0), "1.5")),
        ("insert a row", menu("row below")),
        ("undo", session.undo),
        ("select half of three columns", select_block),
        ("copy them", menu("copy")),
        ("clear them", menu("clear")),
        ("paste them", menu("paste")),
        ("undo", session.undo),
        ("undo", session.undo),
        ("select every other row", lambda: document.select(np.arange(0, n, 2))),
        ("delete them", menu("delete rows")),
        ("undo", session.undo),
        ("delete a column", menu("delete columns")),
        ("undo", session.undo),
        ("open the column settings", menu("settings")),
        ("close them", lambda: pane.findChild(QDialog).reject()),
    ]
