"""The Steps panel: the start, the arithmetic of each step, and swaps to try."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.steps.panel import StepsPanel
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return StepsPanel(session)
