"""Stands in for a panel that would give a hidden result away."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.session.playback import Playback


class Veil(QFrame):
    def __init__(self, playback: Playback) -> None:
        super().__init__()
        widgets.set_role(self, "surface")
        text = widgets.label(tr("The result is hidden until the last step."), "muted", wrap=True)
        text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.leave = widgets.button(tr("Stop hiding"), playback.reveal, role="link")
        self.setLayout(widgets.column(None, text, widgets.row(None, self.leave, None), None))
