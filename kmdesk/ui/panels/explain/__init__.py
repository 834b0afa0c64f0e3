"""The Explain panel: a decision tree and association rules, for the clusters or any category."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.explain.panel import ExplainPanel
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return ExplainPanel(session)
