"""The Clusters panel: who is in each cluster, and what it is called."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.clusters.panel import ClustersPanel
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return ClustersPanel(session)
