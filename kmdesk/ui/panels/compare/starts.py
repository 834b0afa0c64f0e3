"""The spread of each algorithm's cost over many random starts."""

from functools import partial

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QWidget

from kmdesk.engine.algorithms.registry import BOTH
from kmdesk.model.compare.start_sensitivity import Spread, spread
from kmdesk.model.page.sheets import Sheet
from kmdesk.model.snapshot import Snapshot
from kmdesk.text import tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.kit.charts import Chart
from kmdesk.ui.panels.sheet_view import SheetView
from kmdesk.ui.session.session import Session

_LEVELS = {algorithm: level for level, algorithm in enumerate(reversed(BOTH))}
_GOLDEN = 0.618034


class StartsPage(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._asked: object = None
        self._complete = False
        self._found: Spread | None = None
        self.table = SheetView(session, tr("Random starts"), snug=True)
        self.note = widgets.label(role="muted", wrap=True)
        self.chart = Chart(tr("Cost over random starts"))
        self.chart.setLabel(
            "bottom", tr("Per cent above the lowest cost"), color=theme.current().muted
        )
        ticks = [(level, each.title) for each, level in _LEVELS.items()]
        self.chart.getAxis("left").setTicks([ticks])
        self.chart.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.chart.setMinimumHeight(theme.scaled(96))
        self.chart.setYRange(-0.5, 1.5, padding=0)
        brush = theme.faded(theme.current().accent, 0.55)
        self.dots = pg.ScatterPlotItem(size=6, pen=None, brush=brush)
        self.chart.addItem(self.dots)
        self._soon = QTimer(self, singleShot=True, interval=0)  # many starts may arrive at once
        self._soon.timeout.connect(self._draw)
        layout = widgets.column(self.table, self.chart, self.note, spacing=2)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def follow(self, snapshot: Snapshot) -> None:
        settings, jobs = snapshot.settings, self._session.jobs
        asked = [(snapshot.key(a), settings.distance(a)) for a in BOTH], settings.k, settings.seed
        if asked == self._asked:
            return
        self._asked, self._complete = asked, False
        self._clear(tr("Running from many starts…"))

        work, label = partial(spread, snapshot), tr("Running from many starts…")
        jobs.stream(self, "spread", work, self._take, self._finish, failed=self._clear, label=label)

    def stop(self) -> None:
        """Work that was cut short is begun anew by the next `follow`."""
        self._session.jobs.cancel(self, "spread")
        if not self._complete:
            self._asked = None

    def _finish(self) -> None:
        self._complete = True

    def _take(self, found: Spread) -> None:
        self._found = found
        self._soon.start()

    def _clear(self, text: str) -> None:
        self._found = None
        self.table.show_sheet(Sheet())
        self.dots.clear()
        self.note.setText(text)

    def _draw(self) -> None:
        if (found := self._found) is None:
            return
        self.table.show_sheet(found.sheet())
        self.note.setText(found.note())
        across = np.array([found.excess(name) for name in _LEVELS])
        # Spread out upwards, so that equal costs do not hide each other.
        jitter = 0.7 * ((np.arange(across.shape[1]) * _GOLDEN + 0.5) % 1 - 0.5)
        up = np.array([level + jitter for level in _LEVELS.values()])
        self.dots.setData(across.ravel(), up.ravel())
        self.chart.setXRange(0, max(1.0, across.max()), padding=0.04)
