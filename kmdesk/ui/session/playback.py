"""Which step is on show, how far its animation has come, and whether later ones are hidden."""

from collections.abc import Sequence

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from kmdesk.model.plot.pace import STEP
from kmdesk.ui.kit import user_settings

FRAME_MS = 16
_GLIDE = 0.7  # the share of a step's time spent moving; the rest is for reading


class Playback(QObject):
    stepped = Signal()  # `index`, `length`, `playing` or `hidden` changed
    ticked = Signal()  # `phase` changed

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.index = 0
        self.playing = False
        self.speed = user_settings.recall("speed", 1.0)
        self.held = False  # the step's labels are still being computed
        self._pace: Sequence[float] = ()
        self._reached: int | None = None  # the furthest step so far, while later ones are hidden
        self._elapsed = 1.0  # of this step's time
        self._overdue = 0.0  # seconds for which playing was held up
        self._clock = QElapsedTimer()
        self._timer = QTimer(self, interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)

    @property
    def length(self) -> int:
        return len(self._pace)

    @property
    def hidden(self) -> bool:
        """Whether nothing may tell of the steps that are not yet `seen`, or of the result."""
        return self._reached is not None

    @property
    def seen(self) -> int:
        """How many steps may be told of."""
        return self.length if self._reached is None else min(self.length, self._reached + 1)

    @property
    def phase(self) -> float:
        return min(1.0, self._elapsed / _GLIDE)

    @property
    def at_end(self) -> bool:
        return self.index >= self.length - 1

    def load(self, pace: Sequence[float], *, play: bool) -> None:
        """A run, as the seconds of each step. A hidden one goes on from where it had come to."""
        self._pace = pace
        self.playing = play and self.length > 1
        self._go(0 if self.playing else self.seen - 1, animate=self.playing)

    def hide_future(self) -> None:
        self._reached = 0
        self.seek(0)

    def reveal(self) -> None:
        if self.hidden:
            self._reached = None
            self.stepped.emit()

    def play(self) -> None:
        if self.length > 1:
            self.playing, self._overdue = True, 0.0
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
        self._go(min(index, self.seen - 1), animate=False)

    def forward(self) -> None:
        self.advance_to(self.index + 1)

    def advance_to(self, index: int) -> None:
        self.playing = False
        self._go(index, animate=not self.at_end)

    def back(self) -> None:
        self.seek(self.index - 1)

    def to_start(self) -> None:
        self.seek(0)

    def to_end(self) -> None:
        self._reached = None
        self.seek(self.length - 1)

    def _go(self, index: int, *, animate: bool) -> None:
        self.index = max(0, min(index, self.length - 1))
        if self._reached is not None and self.length:
            self._reached = None if self.at_end else max(self._reached, self.index)
        self._elapsed = 0.0 if animate else 1.0
        if animate:
            self._clock.start()
            self._timer.start()
        else:
            self._timer.stop()
            self._overdue = 0.0
        self.stepped.emit()

    def _tick(self) -> None:
        self._overdue += self._clock.restart() / 1000 * self.speed
        if self.held:
            self._overdue *= self.playing
            return
        step = self._pace[self.index] if self.playing else STEP
        before = self.phase
        self._elapsed, self._overdue = self._elapsed + self._overdue / step, 0.0
        if self._elapsed < 1:
            if self.phase != before:
                self.ticked.emit()
        elif self.playing and not self.at_end:
            self._go(self._due((self._elapsed - 1) * step), animate=True)
        else:
            self.pause()

    def _due(self, late: float) -> int:
        """The next step, or a later one if that is how to keep time."""
        index = self.index + 1
        while (
            index < self.length - 1 and late >= self._pace[index] and self._pace[index] < STEP / 2
        ):
            late -= self._pace[index]
            index += 1
        self._overdue = min(late, self._pace[index] / 2)
        return index
