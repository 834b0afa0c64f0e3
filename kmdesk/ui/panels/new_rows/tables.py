"""The tables of the New rows panel: where each row went, and why."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from kmdesk.arrays import Rows
from kmdesk.data.table.table import Table
from kmdesk.model.explain.assignment import Assignment
from kmdesk.model.plot.row_names import row_name
from kmdesk.text import figure, tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.kit.grid import Entry, Grid
from kmdesk.ui.kit.markers import marker_icon
from kmdesk.ui.session.scene_controller import Marks


def _cluster_entry(assignment: Assignment, cluster: int) -> Entry:
    return Entry(assignment.run.cluster_title(cluster), icon=marker_icon(cluster))


def fill_placed(grid: Grid, latest: Callable[[], tuple[Assignment, Table]], rows: Rows) -> None:
    """The results come first, then the new table's own columns, which can be edited.

    `latest` gives the results, and the table with any edits that they have yet to follow.
    """
    (first, table), colours = latest(), theme.current()
    hint = tr("To the centre, in the space clustered")
    headers = [
        Entry(tr("Row"), right=True),
        Entry(tr("Cluster")),
        Entry(tr("Distance"), hint, right=True),
    ]
    if ballot := first.ballot:
        name = (
            tr("Votes")
            if ballot.classes.of_clusters
            else tr("Vote on {name}", name=ballot.classes.name)
        )
        headers.append(Entry(name, right=True))
    ours = len(headers)
    headers += [Entry(name, right=True) for name in table.names]

    def entry(line: int, column: int) -> Entry:
        row, (assignment, edited) = int(rows[line]), latest()
        if column >= ours:
            cell, why = edited.cell(row, column - ours), assignment.misfit(row, column - ours)
            colour = colours.danger if why else ""
            return Entry(cell, why, colour=colour, bold=bool(why), right=True, editable=True)
        if column == 0:
            return Entry(str(row + 1), colour=colours.muted, right=True)
        if (at := assignment.matrix_row(row)) is None:
            return Entry("–", assignment.verdict(row), right=column == 2)
        if column == 1:
            return _cluster_entry(assignment, int(assignment.labels[at]))
        if column == 2:
            distance = figure(assignment.distances[at], 3)
            if not assignment.far[at]:
                return Entry(distance, right=True)
            text, hint = (
                tr("far {distance}", distance=distance),
                tr("It is far from every cluster."),
            )
            return Entry(text, hint, colour=colours.danger, bold=True, right=True)
        ballot = assignment.ballot
        assert ballot is not None
        votes = f"{ballot.votes[at]}/{ballot.neighbours.rows.shape[1]}"
        if not ballot.classes.of_clusters:
            return Entry(f"{ballot.classes.levels[ballot.winners[at]]} {votes}", right=True)
        if assignment.labels[at] == assignment.nearest[at]:
            return Entry(votes, right=True)
        return Entry(
            f"≠ {votes}", assignment.verdict(row), colour=colours.accent, bold=True, right=True
        )

    grid.fill(headers, len(rows), entry)
    grid.setColumnWidth(0, max(grid.columnWidth(0), 16 + 8 * len(str(table.n_rows))))
    grid.setColumnWidth(2, max(grid.columnWidth(2), 84))
    # Room for what is typed later, and for the cluster that it leads to.
    for column in (1, *range(ours, len(headers))):
        grid.setColumnWidth(column, max(grid.columnWidth(column), 110 if column == 1 else 72))


class Reasons(QWidget):
    """One new row's neighbours, or its distances to the centres."""

    row_picked = Signal(int)  # a neighbour, as a row of the clustered table

    def __init__(self) -> None:
        super().__init__()
        self.verdict, self.grid = widgets.label(wrap=True), Grid(tr("Why the row went there"))
        self._neighbours: list[int] = []
        self.grid.picked.connect(self._pick)
        self.setLayout(widgets.column(self.verdict, self.grid, spacing=4, margins=(10, 2, 0, 0)))

    def explain(self, assignment: Assignment | None, row: int) -> Marks | None:
        """Returns what to point out on the canvas."""
        self._neighbours = []
        self.grid.fill()
        self.verdict.setText(assignment.verdict(row) if assignment else "")
        if assignment is None or (at := assignment.matrix_row(row)) is None:
            return None
        marks = Marks(probe=assignment.probe(row), run=assignment.run)
        if assignment.ballot is None:
            self._list_centers(assignment, at)
            return replace(marks, probe_center=int(assignment.nearest[at]))
        self._list_neighbours(assignment, at)
        return replace(marks, rings=np.array(self._neighbours))

    def _list_centers(self, assignment: Assignment, at: int) -> None:
        distances = assignment.to_centers(at)
        order = np.argsort(distances, kind="stable").tolist()

        def entry(line: int, column: int) -> Entry:
            if column == 0:
                return _cluster_entry(assignment, order[line])
            return Entry(figure(distances[order[line]], 4), right=True)

        headers = [Entry(tr("Centre")), Entry(tr("Distance"), right=True)]
        self.grid.fill(headers, len(order), entry, stretch=0)

    def _list_neighbours(self, assignment: Assignment, at: int) -> None:
        assert assignment.ballot is not None
        classes, found = assignment.ballot.classes, assignment.ballot.neighbours
        rows = self._neighbours = found.rows[at].tolist()

        def entry(line: int, column: int) -> Entry:
            if column == 0:
                return Entry(row_name(assignment.run.table, rows[line]))
            if column == 2:
                return Entry(figure(found.distances[at, line], 4), right=True)
            level = int(classes.codes[rows[line]])
            if classes.of_clusters:
                return _cluster_entry(assignment, level)
            return Entry(classes.levels[level])

        headers = [
            Entry(tr("Neighbour")),
            Entry(tr("Votes for")),
            Entry(tr("Distance"), right=True),
        ]
        self.grid.fill(headers, len(rows), entry, stretch=1)

    def _pick(self, line: int) -> None:
        if self._neighbours:
            self.row_picked.emit(self._neighbours[line])
