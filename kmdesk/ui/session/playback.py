"""Which step is on show, and how far its animation has come."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from kmdesk.ui.kit import user_settings

FRAME_MS = 16
_GLIDE = 0.7  # the share of a step's time spent moving; the rest is for reading
_SLOWEST_STEP, _FASTEST_STEP, _WHOLE_RUN = 1.2, 0.12, 20.0  # seconds at normal speed


class Playback(QObject):
    stepped = Signal()  # `index`, `length` or `playing` changed
    ticked = Signal()  # `phase` changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.length = 0
        self.index = 0
        self.playing = False
        self.speed = user_settings.recall("speed", 1.0)
        self.held = False  # the step's labels are still being computed
        self._elapsed = 1.0  # of this step's time
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def phase(self) -> float:
        return min(1.0, self._elapsed / _GLIDE)

    @property
    def at_end(self) -> bool:
        return self.index >= self.length - 1

    def load(self, length: int, *, play: bool) -> None:
        self.length = length
        self.playing = play and length > 1
        self._go(0 if self.playing else length - 1, animate=self.playing)

    def play(self) -> None:
        if self.length > 1:
            self.playing = True
            self._go(0 if self.at_end else self.index + 1, animate=True)

    def pause(self) -> None:
        self.seek(self.index)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def seek(self, index: int) -> None:
        self.playing = False
        self._go(index, animate=False)

    def forward(self) -> None:
        self.playing = False
        self._go(self.index + 1, animate=not self.at_end)

    def back(self) -> None:
        self.seek(self.index - 1)

    def to_start(self) -> None:
        self.seek(0)

    def to_end(self) -> None:
        self.seek(self.length - 1)

    def _go(self, index: int, *, animate: bool) -> None:
        self.index = max(0, min(index, self.length - 1))
        self._elapsed = 0.0 if animate else 1.0
        if animate:
            self._clock.start()
            self._timer.start()
        else:
            self._timer.stop()
        self.stepped.emit()

    def _tick(self) -> None:
        seconds = self._clock.restart() / 1000
        if self.held:
            return
        # A long run plays its steps faster, so that it stays watchable.
        step = min(_SLOWEST_STEP, max(_FASTEST_STEP, _WHOLE_RUN / max(self.length, 1)))
        before = self.phase
        self._elapsed += seconds * self.speed / step
        if self._elapsed < 1:
            if self.phase != before:
                self.ticked.emit()
        elif self.playing and not self.at_end:
            self._go(self.index + 1, animate=True)
        else:
            self.pause()
