"""The New rows panel: place another table's rows in the clusters, and show why each went there."""

from kmdesk.ui.panels.base import Panel
from kmdesk.ui.panels.new_rows.panel import NewRowsPanel
from kmdesk.ui.session.session import Session


def build(session: Session) -> Panel:
    return NewRowsPanel(session)
