"""Tells, once a file is open, how many things in it deserve a look."""

from PySide6.QtCore import QObject

from kmdesk.data.table.table import Table
from kmdesk.model.document import Change
from kmdesk.text import tr
from kmdesk.ui.session.session import Remedy, Session


class FirstLook(QObject):
    def __init__(self, parent: QObject, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._heard("", None, False)
        session.said.connect(self._heard)
        session.changed.connect(self._changed)

    def take(self, table: Table) -> None:
        # Nobody asked for this; Column settings says so if it cannot be worked out.
        jobs = self._session.jobs
        jobs.start(self, "review", lambda: _headline(table), self._tell, failed=lambda _: None)

    def _changed(self, change: Change) -> None:
        if Change.CELLS in change:
            self._session.jobs.cancel(self, "review")

    def _heard(self, text: str, remedy: Remedy | list[Remedy] | None, problem: bool) -> None:
        self._text, self._problem = text, problem
        self._remedies = remedy if isinstance(remedy, list) else [remedy] if remedy else []

    def _tell(self, headline: str) -> None:
        """It joins the message on show, which the user may not have read yet."""
        if headline and not self._problem:
            look: Remedy = tr("Take a look…"), self._session.columns_wanted.emit
            self._session.say(f"{headline}.\n{self._text}".strip(), [look, *self._remedies])


def _headline(table: Table) -> str:
    from kmdesk.model.review.review import review  # not needed to launch

    found = review(table)
    return found.headline if found.findings else ""
