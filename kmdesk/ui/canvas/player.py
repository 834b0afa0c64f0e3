"""Transport controls, the caption of the step on show, and the cost as it falls."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPointF, QSignalBlocker, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QResizeEvent,
)
from PySide6.QtWidgets import QFrame, QSizePolicy, QSlider, QWidget

from kmdesk.model.plot.captions import caption
from kmdesk.progress import compiling
from kmdesk.text import tr
from kmdesk.ui.kit import theme, user_settings, widgets
from kmdesk.ui.kit.pictures import offer_saving
from kmdesk.ui.kit.registry import CANVAS, Registry
from kmdesk.ui.session.session import Session, Tool

_BUTTONS = ("first", "back", "play", "forward", "last")
_SPEEDS = ("0.25", "0.5", "1", "2", "4", "10")


class CostPlot(QWidget):
    """Each run's cost over its steps, on a scale of its own. A click goes to a step."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.setMinimumWidth(124)
        widgets.describe(self, tr("Cost"), tr("The cost at each step. Click to go to a step."))

    def paintEvent(self, event: QPaintEvent) -> None:
        session, colours = self._session, theme.current()
        if not session.runs or self.height() < 28:
            return
        painter = QPainter(self)
        painter.setPen(QColor(colours.muted))
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignRight, tr("Cost"))
        painter.setPen(QColor(colours.outline))
        area = self.rect()
        painter.drawPolyline([area.topLeft(), area.bottomLeft(), area.bottomRight()])
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for run, colour in zip(session.runs, (colours.accent, colours.text), strict=False):
            costs = np.array([step.cost for step in run.steps[1:]])
            heights = (costs - costs.min()) / (np.ptp(costs) or 1)
            across = 6 + np.arange(len(costs)) * self._pitch()
            down = self.height() - 7 - heights * (self.height() - 14)
            line = [QPointF(x, y) for x, y in zip(across, down, strict=True)]
            done = line[: session.playback.index]
            painter.setPen(QPen(theme.faded(colour, 0.25), 1.5))
            painter.drawPolyline(QPolygonF(line))
            painter.setPen(QPen(QColor(colour), 1.8))
            painter.drawPolyline(QPolygonF(done))
            painter.setBrush(QColor(colour))
            if done:
                painter.drawEllipse(done[-1], 2.2, 2.2)

    def _pitch(self) -> float:
        return (self.width() - 12) / max(1, self._session.playback.length - 2)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._session.playback.seek(1 + round((event.position().x() - 6) / self._pitch()))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_saving(self, event.globalPos())


class Player(QFrame):
    def __init__(self, session: Session, commands: Registry) -> None:
        super().__init__()
        self._session = session
        playback = session.playback
        step = partial(commands.add, "playback", scope=CANVAS, enabled=lambda: session.runs)
        self._play = step("play", tr("Play or pause"), playback.toggle, "Space", icon="play")
        step("forward", tr("Step forward"), playback.forward, "Right", icon="next")
        step("back", tr("Step back"), playback.back, "Left", icon="previous")
        step("first", tr("Go to the start"), playback.to_start, "Home", icon="first")
        step("last", tr("Skip to the end"), playback.to_end, "End", icon="last")
        self._icons = {name: theme.icon(name, theme.current().accent) for name in ("play", "pause")}
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setPageStep(1)
        widgets.describe(self.slider, tr("Step"))
        self.slider.valueChanged.connect(playback.seek)
        self.counter = widgets.label(role="muted")
        self.speed = widgets.Choice(tr("Speed"), {speed: f"{speed}×" for speed in _SPEEDS})
        self.speed.setFixedWidth(self.fontMetrics().horizontalAdvance("0.25×") + 36)
        self.speed.set_value(f"{playback.speed:g}")
        self.speed.chosen.connect(self._set_speed)
        self.caption = widgets.label(wrap=True)
        self.caption.setAccessibleName(tr("What just happened"))
        self.caption.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.caption.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.caption.setContentsMargins(6, 0, 0, 0)
        self.cost_plot = CostPlot(session)
        buttons = widgets.row(*map(commands.button, _BUTTONS), spacing=0)
        self._transport = widgets.row(
            widgets.row(buttons, None, self.speed, spacing=4),
            widgets.row(self.slider, self.counter, margins=(6, 0, 0, 0)),
            spacing=4,
        )
        left = widgets.column(self._transport, self.caption, spacing=2)
        self._box = widgets.row(left, self.cost_plot, margins=(8, 4, 12, 4))
        self.setLayout(self._box)
        self._stacked = False
        playback.stepped.connect(self._refresh)
        session.changed.connect(self._refresh)
        session.mode_changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh_caption)
        self._refresh()

    def set_stacked(self, stacked: bool) -> None:
        """As a column beside the canvas, or as a bar under it."""
        self._stacked = stacked
        widgets.set_role(self, "" if stacked else "bar")
        widgets.set_stacked(self._transport, stacked)
        widgets.set_stacked(self._box, stacked)
        self._transport.setStretch(1, 0 if stacked else 1)
        self._box.setStretch(0, 0 if stacked else 1)
        self._box.setStretch(1, 1 if stacked else 0)
        self._box.setSpacing(2 if stacked else 14)
        self.caption.setFixedHeight((6 if stacked else 2) * self.fontMetrics().lineSpacing() + 2)
        self._refresh_caption()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh_caption()

    def _set_speed(self, speed: str) -> None:
        self._session.playback.speed = float(speed)
        user_settings.keep("speed", float(speed))

    def _refresh(self) -> None:
        playback = self._session.playback
        loaded = playback.length > 0
        self.slider.setEnabled(loaded)
        self._play.setIcon(self._icons["pause" if playback.playing else "play"])
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, max(0, playback.length - 1))
            self.slider.setValue(playback.index)
        last = playback.length - 1
        self.counter.setText(f"{playback.index} / {last}" if loaded else "")
        self.counter.setMinimumWidth(self.fontMetrics().horizontalAdvance(f"{last}0/ {last}"))
        self.cost_plot.update()
        self._refresh_caption()

    def _refresh_caption(self) -> None:
        text, role = self._caption()
        if text != self.caption.text():
            self.caption.setText(text)
            self.caption.setToolTip(widgets.tip(text))
            widgets.set_role(self.caption, role)

    def _caption(self) -> tuple[str, str]:
        session, document = self._session, self._session.document
        settings, index = document.settings, session.playback.index
        if session.running and not session.live:
            if compiling.is_set():
                return tr("Compiling this method for your computer. It happens only once."), "muted"
            return tr("Clustering…"), "muted"
        if session.tool is Tool.START and not session.runs:
            if settings.given < settings.k:
                text = tr("Click to place centre {n} of {k}.", n=settings.given + 1, k=settings.k)
                return text, ""
            return tr("Drag a starting centre to move it, then press Run."), ""
        if session.runs:
            lines = [caption(run, min(index, len(run.steps) - 1)) for run in session.runs]
            if len(lines) == 2:
                names = [run.algorithm.title for run in session.runs]
                room, right = (
                    (self.caption.width() - 10) * (5 if self._stacked else 2) // 2,
                    Qt.TextElideMode.ElideRight,
                )
                lines = [
                    self.fontMetrics().elidedText(f"{name} · {line}", right, room)
                    for name, line in zip(names, lines, strict=True)
                ]
            return "\n".join(lines), ""
        if document.last_runs_fit:
            return tr(
                "Out of date: the settings have changed. Press Run to cluster again."
            ), "problem"
        if document.history.latest:
            return tr("Out of date: the data has changed. Press Run to cluster again."), "problem"
        return tr("Press Run to watch the clusters form.") if document.table.n_rows else "", "muted"
