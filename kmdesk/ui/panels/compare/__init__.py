"""The Compare panel: two results measured alike, beside what is known of the two algorithms."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.compare.panel import ComparePanel
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return ComparePanel(session)
