"""For those who work by keyboard: where the focus is, and a quick way round the window."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QRegion
from PySide6.QtWidgets import QAbstractScrollArea, QApplication, QFrame, QWidget

from kmdesk.ui.kit import widgets

_RING = 2  # pixels


class FocusRing(QObject):
    """Frames the table or plot that the keyboard has moved to. Other controls frame themselves."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._follow)

    def _follow(self, _: QWidget | None, new: QWidget | None) -> None:
        if not isinstance(new, QAbstractScrollArea) or not self._window.isAncestorOf(new):
            return
        by_keys = self._window.testAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
        if by_keys and not QApplication.mouseButtons():
            _Ring(new)


class _Ring(QFrame):
    """Lasts while its parent has the focus."""

    def __init__(self, around: QWidget) -> None:
        super().__init__(around)
        widgets.set_role(self, "focus")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        around.installEventFilter(self)
        self._fit(around)
        self.show()

    def _fit(self, around: QWidget) -> None:
        area = around.rect()
        self.setGeometry(area)
        self.setMask(QRegion(area) - QRegion(area.adjusted(_RING, _RING, -_RING, -_RING)))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self._fit(watched)
        elif event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        return False


def cycle(panes: Sequence[tuple[QWidget, ...]], step: int) -> None:
    """Move the focus to another pane in view. Each is the control to enter it by, and its parts."""
    shown = [pane for pane in panes if pane[0].isVisible()]
    focus = QApplication.focusWidget()
    here = [i for i, pane in enumerate(shown) if focus and any(p.isAncestorOf(focus) for p in pane)]
    entry, *_ = shown[(here[0] + step) % len(shown) if here else 0]
    entry.setFocus(Qt.FocusReason.ShortcutFocusReason)
