"""The status bar: what is in use, what was left out or filled in, and the job under way."""

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar

from kmdesk.data.prepare.recipe import Features
from kmdesk.data.table.edits import LeaveOut
from kmdesk.model.document import Change
from kmdesk.model.preparing.stepped import left_by_hand
from kmdesk.progress import compiling
from kmdesk.text import tr, trn
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.session import Session


class Status(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session = session
        self._features: Features | None = None  # held, so that Run finds them ready
        self._notes: tuple[str, ...] = ()
        self.counts = widgets.label(role="muted")
        hint = tr("Cluster the rows that are left out too")
        self.take_back = widgets.button(tr("Take them back"), self._take_back, hint, "link")
        self.take_back.setFixedHeight(22)
        self.notes = widgets.Line(role="muted")
        self.notes_button = widgets.icon_button(
            "info", tr("Show the notes on this data"), self.say_notes
        )
        self.activity = widgets.label()
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(tr("Progress"))
        self.bar.setFixedWidth(140)
        self.cancel = widgets.icon_button("close", tr("Cancel (Esc)"), session.jobs.cancel_latest)
        for button in (self.notes_button, self.cancel):
            button.setIconSize(QSize(14, 14))
            button.setFixedHeight(22)
        about = self.counts, self.take_back, self.notes_button, self.notes
        row = widgets.row(
            *about, self.activity, self.bar, self.cancel, spacing=6, margins=(10, 0, 6, 0)
        )
        row.setStretchFactor(self.notes, 1)
        body = widgets.holder(row)
        body.setFixedHeight(22)
        self.addPermanentWidget(body, 1)
        self._settled = QTimer(self, singleShot=True, interval=250)
        self._settled.timeout.connect(self._prepare)
        session.changed.connect(self._changed)
        session.jobs.changed.connect(self._show_progress)
        self._changed(Change.CELLS)
        self._show_progress()

    def say_notes(self) -> None:
        self._session.say("\n".join(self._all_notes()))

    def _all_notes(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys([*self._notes, *self._session.document.table.all_notes()]))

    def _take_back(self) -> None:
        rows = left_by_hand(self._session.document.table)
        self._session.submit(LeaveOut(rows, None), tr("Take rows back"))

    def _changed(self, change: Change) -> None:
        document = self._session.document
        table = document.table
        parts = [
            trn("{n} row", "{n} rows", table.n_rows),
            trn(
                "{used} of {n} column in use",
                "{used} of {n} columns in use",
                len(table.columns),
                used=len(table.used),
            ),
        ]
        if document.selection.size:
            parts.append(tr("{n:,} selected", n=document.selection.size))
        if table.left_out:
            parts.append(trn("{n} row left out", "{n} rows left out", len(table.left_out)))
        self.take_back.setVisible(bool(len(left_by_hand(table))))
        self.counts.setText("  ·  ".join(parts))
        if change & (Change.CELLS | Change.SETTINGS):
            self._session.jobs.cancel(self, "prepare")
            self._settled.start()
        if Change.CELLS in change:
            self._features = None
            self._show_notes(())

    def _prepare(self) -> None:
        snapshot = self._session.document.snapshot()
        if snapshot.table.n_rows:
            algorithm = snapshot.settings.algorithms[0]
            self._session.jobs.start(
                self,
                "prepare",
                lambda: snapshot.features(algorithm),
                self._prepared,
                failed=lambda problem: self._show_notes((problem,)),
            )

    def _prepared(self, features: Features) -> None:
        self._features = features
        self._show_notes(features.notes)

    def _show_notes(self, notes: tuple[str, ...]) -> None:
        self._notes = notes
        self.notes.setText("\n".join(self._all_notes()))
        self.notes_button.setVisible(bool(self._all_notes()))

    def _show_progress(self) -> None:
        shown = self._session.jobs.shown()
        for part in (self.activity, self.bar, self.cancel):
            part.setVisible(bool(shown))
        if shown:
            fraction = shown[-1].fraction
            self.activity.setText(
                tr("Compiling, this once…") if compiling.is_set() else shown[-1].text
            )
            self.bar.setRange(0, 0 if fraction is None else 1000)
            self.bar.setValue(round(1000 * (fraction or 0)))
