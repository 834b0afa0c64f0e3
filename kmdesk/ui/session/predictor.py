"""The viewer's guess at the next step of a hidden run, and its marking once that step is shown."""

from PySide6.QtCore import QObject, Signal

from kmdesk.model.document import Change, Document
from kmdesk.model.plot.scene import Guess, Marking, Point
from kmdesk.model.steps.prediction import Ask, Question, mark_places, mark_rows, question_after
from kmdesk.ui.session.playback import Playback
from kmdesk.ui.session.scene_controller import Marks, SceneController


class Predictor(QObject):
    """Guessed rows are the document's selection, so the lasso and the table serve too.

    Of two runs, it asks about the first.
    """

    changed = Signal()

    def __init__(self, document: Document, playback: Playback, scenes: SceneController) -> None:
        super().__init__(playback.parent())
        self._document, self._playback, self._scenes = document, playback, scenes
        self._open: Question | None = None  # it stays while the viewer looks back
        self._places: dict[int, Point] = {}
        self._marked: tuple[int, Marking] | None = None  # with its step
        scenes.framed.connect(self._stepped)

    @property
    def question(self) -> Question | None:
        """Only while paused at the furthest step so far."""
        playback = self._playback
        waiting = playback.hidden and not playback.playing and playback.index == playback.seen - 1
        return self._open if waiting else None

    @property
    def marking(self) -> Marking | None:
        marked = self._marked
        return marked[1] if marked and marked[0] == self._playback.index else None

    def place(self, cluster: int, at: Point) -> None:
        self._places[cluster], self._marked = at, None
        self._show()

    def answer(self) -> None:
        """Go on to the step that tells."""
        question = self.question
        self._playback.advance_to(question.answered_at if question else self._playback.index + 1)

    def follow(self, change: Change) -> None:
        if change & (Change.RUNS | Change.CELLS):
            self._open, self._places, self._marked = None, {}, None
        elif Change.VIEW in change and (self._places or self._marked):
            self._places, self._marked = {}, None  # places are in plotted values
        elif Change.SELECTION in change and self._document.selection.size and self.marking:
            self._marked = None  # the next guess has begun
        else:
            return
        self._show()

    def _stepped(self) -> None:
        playback, frames = self._playback, self._scenes.frames
        if not (playback.hidden or self._open or self._marked):
            return
        if self._open and frames and playback.index >= self._open.answered_at:
            if playback.index == self._open.answered_at:
                self._mark(self._open)
            self._open, self._places = None, {}
        if playback.hidden and frames:
            self._open = question_after(frames[0].run, playback.seen - 1)
        else:
            self._open, self._places = None, {}
        self._show()

    def _mark(self, question: Question) -> None:
        frame, projection = self._scenes.frames[0], self._scenes.projection
        chosen = self._document.selection
        if question.ask is Ask.PLACES and self._places and projection:
            centers = projection.path(frame.run)[frame.index]
            self._marked = frame.index, mark_places(frame, projection, centers, self._places)
        elif question.ask is not Ask.PLACES and chosen.size:
            self._document.select([])
            self._marked = frame.index, mark_rows(question.ask, frame, chosen)

    def _show(self) -> None:
        marking, frames = self.marking, self._scenes.frames
        if self._places and self.question:
            marking = Marking(guesses=tuple(Guess(*each) for each in self._places.items()))
        marks = Marks(marking=marking, run=frames[0].run) if marking and frames else None
        self._scenes.set_marks("prediction", marks)
        self.changed.emit()
