"""The Choose k panel."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.choose_k.panel import ChooseK
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return ChooseK(session)
