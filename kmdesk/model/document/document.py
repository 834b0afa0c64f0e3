"""The one live state: table, settings, selection, runs and undo. Views only listen to it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Flag, auto
from pathlib import Path
from typing import Any

import numpy as np

from kmdesk.arrays import Labels, Rows
from kmdesk.data.table.edits import Compound, Edit
from kmdesk.data.table.table import Table
from kmdesk.model.document.contents import Contents, blank, revisions
from kmdesk.model.document.history import kept_with
from kmdesk.model.document.undo import Entry, differences, settings_after, ticks
from kmdesk.model.editing.arrangement import Arrangement
from kmdesk.model.plot.projection import View
from kmdesk.model.run import Run
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import Snapshot


class Change(Flag):
    LOADED = auto()  # another table altogether; comes with all the others
    CELLS = auto()  # any edit of the table
    ROWS = auto()  # rows were inserted or deleted
    COLUMNS = auto()  # columns came or went, or their names, kinds or ticks changed
    SETTINGS = auto()
    SELECTION = auto()
    RUNS = auto()  # there are other current runs, or none any more
    NAMES = auto()  # of clusters
    VIEW = auto()  # the plotted columns
    ORDER = auto()  # how the table is sorted and filtered for viewing
    FILE = auto()  # `path` or `modified`


class Document:
    def __init__(self) -> None:
        self.listeners: list[Callable[[Change], None]] = []
        self.load(blank())

    def load(self, contents: Contents, *, saved: bool = True) -> None:
        self.table = contents.snapshot.table
        self.revision = contents.snapshot.revision
        self.settings = contents.snapshot.settings
        self.name, self.source, self.path = contents.name, contents.source, contents.path
        self.view = contents.view
        self.arrangement = Arrangement()
        self.applying: Edit | None = None  # the edit, while listeners are told of it
        self.selection: Rows = np.asarray(contents.selection, np.int64)
        self.last_runs = contents.runs  # current or not
        self.kept = list(contents.runs)  # runs to compare, oldest first
        self._last_labels = [run.labels for run in contents.runs]
        self._undo: list[Entry] = []
        self._redo: list[Entry] = []
        self._saved = self.state() if saved else None
        self._tell(~Change(0))

    def snapshot(self) -> Snapshot:
        return Snapshot(self.table, self.revision, self.settings)

    def contents(self) -> Contents:
        runs = tuple(self.last_runs if self.last_runs_fit else ())
        parts = (self.name, runs, self.view, self.selection, self.source, self.path)
        return Contents(self.snapshot(), *parts)

    # Runs

    def is_current(self, snapshot: Snapshot) -> bool:
        return snapshot.revision == self.revision and snapshot.settings == self.settings

    @property
    def runs(self) -> tuple[Run, ...]:
        """The results for the data and settings as they are now: none, one, or one an algorithm."""
        return (
            self.last_runs if self.last_runs and self.is_current(self.last_runs[0].snapshot) else ()
        )

    @property
    def last_runs_fit(self) -> bool:
        """Whether the last runs were of this very table, whatever the settings are now."""
        return bool(self.last_runs) and self.last_runs[0].snapshot.revision == self.revision

    def last_labels(self, position: int) -> Labels:
        """A last run's labels for the rows as they are now; -1 for rows added since."""
        return (
            self.last_runs[position].labels if self.last_runs_fit else self._last_labels[position]
        )

    def finish(self, runs: tuple[Run, ...]) -> None:
        """Take the result of a job. If the table has changed since, it is of no use."""
        if runs[0].snapshot.revision != self.revision:
            return
        for run in runs:
            self._pass_on_names(run)
        self.last_runs, self._last_labels = runs, [run.labels for run in runs]
        self.kept = kept_with(self.kept, runs)
        self._tell(Change.RUNS | Change.FILE)

    def adopt(self, runs: tuple[Run, ...]) -> None:
        """Show runs that were made with other settings, and go over to those."""
        if runs[0].snapshot.revision == self.revision:
            self.set_settings(runs[0].settings)
            self.finish(runs)

    def name_cluster(self, run: Run, cluster: int, name: str) -> None:
        """An empty name removes it."""
        names = {**run.names, cluster: " ".join(name.split())}
        run.names = {number: text for number, text in names.items() if text}
        self._tell(Change.NAMES | Change.FILE)

    def _pass_on_names(self, run: Run) -> None:
        """A new cluster inherits the name of an old one that has mostly the same rows."""
        for position, old in enumerate(self.last_runs):
            if run.names or old.algorithm != run.algorithm:
                continue
            for cluster, name in old.names.items():
                members = run.labels[(self.last_labels(position) == cluster) & (run.labels >= 0)]
                shared = np.bincount(members, minlength=run.k)
                heir = int(shared.argmax())
                if 3 * shared[heir] > 2 * (len(members) + run.sizes[heir] - shared[heir]):
                    run.names = {**run.names, heir: name}

    # Settings, selection and view

    def set_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            before = self.runs
            self.settings = settings
            runs = Change.RUNS if self.runs != before else Change(0)
            self._tell(Change.SETTINGS | Change.FILE | runs)

    def change(self, **settings: Any) -> None:
        self.set_settings(replace(self.settings, **settings))

    def select(self, rows: Sequence[int] | Rows) -> None:
        chosen = np.zeros(self.table.n_rows, bool)
        chosen[np.asarray(rows, np.int64)] = True
        selection = np.flatnonzero(chosen)
        if not np.array_equal(selection, self.selection):
            self.selection = selection
            self._tell(Change.SELECTION)

    def set_view(self, view: View | None) -> None:
        if view != self.view:
            self.view = view
            self._tell(Change.VIEW)

    def arrange(self, arrangement: Arrangement, label: str) -> None:
        """Sort or filter. That can be undone, but it leaves the data and the runs as they are."""
        if arrangement != self.arrangement:
            self._undo.append(Entry(label, [], self.revision, {}, arrangement=self.arrangement))
            self._redo.clear()
            self.arrangement = arrangement
            self._tell(Change.ORDER)

    # Edits

    def edit(
        self,
        edit: Edit,
        label: str,
        *,
        pasted: bool = False,
        gesture: object = None,
        overwrites: bool = False,
    ) -> None:
        """Apply an edit, or raise its refusal and change nothing.

        Successive edits of one `gesture` undo together; one that `overwrites` the cells of the
        gesture's first edit needs no undo of its own. Scaling is decided anew if `pasted`.
        """
        table, inverse = edit.apply(self.table)
        settings = settings_after(self.settings, edit, self.table, table, pasted)
        if gesture is None or not self._undo or self._undo[-1].gesture is not gesture:
            self._undo.append(Entry(label, [inverse], self.revision, {}, gesture))
        elif not overwrites:
            self._undo[-1].edits.insert(0, inverse)
        entry = self._undo[-1]
        entry.settings = differences(self.settings, settings) | entry.settings
        self._redo.clear()
        self._enter(table, next(revisions), settings, edit, inverse)

    @property
    def undo_label(self) -> str:
        return self._undo[-1].label if self._undo else ""

    @property
    def redo_label(self) -> str:
        return self._redo[-1].label if self._redo else ""

    def next_edit(self, *, undo: bool) -> Edit:
        """What undo or redo would apply. If that is slow, pass them it `Prepared`."""
        source = self._undo if undo else self._redo
        return Compound(tuple(source[-1].edits) if source else ())

    def undo(self, prepared: Edit | None = None) -> None:
        self._travel(self._undo, self._redo, prepared)

    def redo(self, prepared: Edit | None = None) -> None:
        self._travel(self._redo, self._undo, prepared)

    def _travel(self, source: list[Entry], target: list[Entry], prepared: Edit | None) -> None:
        if not source:
            return
        entry = source[-1]
        if entry.arrangement is not None:
            target.append(replace(source.pop(), arrangement=self.arrangement))
            self.arrangement = entry.arrangement
            self._tell(Change.ORDER)
            return
        edit = prepared or Compound(entry.edits)
        table, inverse = edit.apply(self.table)
        source.pop()
        settings = settings_after(self.settings, edit, self.table, table, pasted=False)
        if self.settings.given and settings.given:
            # A start chosen since then is the user's later word.
            entry.settings = {k: v for k, v in entry.settings.items() if k == "auto_scale"}
        settings = replace(settings, **entry.settings)
        undone = differences(self.settings, settings)
        target.append(Entry(entry.label, [inverse], self.revision, undone))
        self._enter(table, entry.revision, settings, edit, inverse)

    def _enter(
        self, table: Table, revision: int, settings: Settings, edit: Edit, inverse: Edit
    ) -> None:
        change, runs = Change.CELLS | Change.FILE, self.runs
        if _outline(table) != _outline(self.table):
            change |= Change.COLUMNS | Change.VIEW
            if ticks(table) != ticks(self.table) and len(table.used) <= 2:
                self.view = None
        if edit.moves_rows:
            change |= Change.ROWS | Change.SELECTION
            self.selection = edit.follow(self.selection)
            if self.last_runs:
                # The rows that both tables have: where they are now, and where they were.
                now = edit.follow(np.arange(self.table.n_rows))
                before = inverse.follow(now)
                moved = np.full((len(self.last_runs), table.n_rows), -1, np.int32)
                for position, labels in enumerate(moved):
                    labels[now] = self.last_labels(position)[before]
                self._last_labels = list(moved)
        elif self.last_runs_fit:
            self._last_labels = [run.labels for run in self.last_runs]
        if settings != self.settings:
            change |= Change.SETTINGS
        self.table, self.revision, self.settings = table, revision, settings
        self.applying = edit
        self._tell(change | Change.RUNS if self.runs != runs else change)
        self.applying = None

    # Saving

    def state(self) -> tuple[object, ...]:
        """Differs whenever there is something else to save."""
        names = [run.names for run in self.last_runs if run.names]
        return self.revision, names, self.settings, [run.snapshot for run in self.last_runs]

    def mark_saved(self, path: Path, state: tuple[object, ...]) -> None:
        """`state` is as it was when the save began."""
        self.path, self.name, self._saved = path, path.stem, state
        self._tell(Change.FILE)

    @property
    def modified(self) -> bool:
        """Whether closing would lose work. A run on an untouched table can just be run again."""
        if self._saved is None:
            return True
        return self.state() != self._saved if self.path else self.state()[:2] != self._saved[:2]

    def _tell(self, change: Change) -> None:
        for listener in list(self.listeners):
            listener(change)


def _outline(table: Table) -> list[object]:
    return [(c.name, c.used, c.treatment) for c in table.columns]
