"""Where a centre will go, typed: for the keyboard, and for those who have worked the mean out."""

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from kmdesk.model.plot.row_names import center_letter
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.session import Session

_FAR = 1e15


class PlaceEntry(QWidget):
    """Enter goes on to the next value, and after the last shows the step."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.cluster = widgets.Choice(tr("Centre"))
        self.cluster.setMinimumContentsLength(2)
        self.cluster.chosen.connect(self.follow)
        hint = tr("Type where this centre will go, or move it with Up and Down")
        self.boxes = [widgets.NumberBox(name, -_FAR, _FAR, 1, hint) for name in "XY"]
        for box in self.boxes:
            box.setButtonSymbols(box.ButtonSymbols.NoButtons)
            box.setKeyboardTracking(False)
            box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            box.valueChanged.connect(self._place)
        line = widgets.row(self.cluster, spacing=3)
        for box in self.boxes:
            line.addWidget(box, 1)
        self.setLayout(line)

    def follow(self) -> None:
        """Shows the guess, or else where the centre is now."""
        scene, projection = self._session.scenes.scene(0), self._session.scenes.projection
        if projection is None or scene.path is None:
            return
        letter = center_letter(projection.snapshot.table)
        self.cluster.set_options({str(c): f"{letter}{c + 1}" for c in range(scene.cloud.k)})
        cluster = int(self.cluster.value())
        guesses = scene.marking.guesses if scene.marking else ()
        guessed = (each.place for each in guesses if each.cluster == cluster and each.close is None)
        place = np.nan_to_num(next(guessed, scene.path[-1, cluster]))
        for box, value, along in zip(self.boxes, place, (projection.x, projection.y), strict=True):
            extent = np.fmax.reduce(along) - np.fmin.reduce(along)
            digits = int(np.clip(np.floor(np.log10(extent)), -99, 99)) if extent > 0 else 0
            with QSignalBlocker(box):
                box.setDecimals(max(0, 2 - digits) + 1)
                box.setSingleStep(10.0 ** (digits - 1))
                box.setValue(value)
        self.boxes[1].setVisible(projection.line is None)

    def _place(self) -> None:
        x, y = (box.value() for box in self.boxes)
        self._session.predictor.place(int(self.cluster.value()), (x, y))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
            return
        box, second = self.boxes
        if box.hasFocus() and second.isVisible():
            box = second
        elif not self.cluster.hasFocus():
            self._place()  # also if the centre is to stay
            if self.cluster.currentIndex() == self.cluster.count() - 1:
                self.cluster.setCurrentIndex(0)
                self._session.predictor.answer()
                return
            self.cluster.setCurrentIndex(self.cluster.currentIndex() + 1)
        box.setFocus()
        box.selectAll()
