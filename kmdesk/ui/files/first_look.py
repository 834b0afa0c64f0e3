"""Tells, once a file is open, what was assumed, what deserves a look, or what it seems to hold."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from kmdesk.data.table.table import Table, listing
from kmdesk.data.table.unused import Unused
from kmdesk.data.table.weights import weight_note
from kmdesk.model.document import Change
from kmdesk.text import tr, trn
from kmdesk.ui.session.session import Remedy, Session

if TYPE_CHECKING:
    from kmdesk.model.explain.baskets.layout import Guess

_MOST_NOTES = 2
# Nobody expects names, dates or labels to be clustered, so those alone are not worth a notice.
_EXPECTED = (Unused.UNTICKED, Unused.TEXT, Unused.DATE, Unused.CATEGORY)


def in_brief(table: Table) -> str:
    """The first notes, and a line on the unused columns. The status bar has all, with reasons."""
    notes = [*table.left_out.notes(), *table.notes]
    lines = notes[:_MOST_NOTES]
    if more := len(notes) - len(lines):
        lines[-1] += " " + trn(
            "{n} more note is in the status bar.", "{n} more notes are in the status bar.", more
        )
    lines += filter(None, [weight_note(table)])
    unused = [column for column in table.columns if not (column.used or column.weighs_rows)]
    if any(column.passed_over not in _EXPECTED for column in unused):
        names = listing([column.name for column in unused], 3)
        lines.append(tr("Not used: {names}.", names=names))
    return "\n".join(lines)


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
        jobs.start(self, "review", lambda: _look_at(table), self._tell, failed=lambda _: None)

    def _changed(self, change: Change) -> None:
        if Change.CELLS in change:
            self._session.jobs.cancel(self, "review")

    def _heard(self, text: str, remedy: Remedy | list[Remedy] | None, problem: bool) -> None:
        self._text, self._problem = text, problem
        self._remedies = remedy if isinstance(remedy, list) else [remedy] if remedy else []

    def _tell(self, seen: tuple[str, "Guess | None", bool]) -> None:
        """It joins the message on show, which the user may not have read yet."""
        (headline, baskets, orders), session = seen, self._session
        if self._problem:
            return
        if orders:
            told = tr("This looks like an order log. RFM gives a row per customer.")
            offers: list[Remedy] = [(tr("Try RFM…"), session.rfm_wanted.emit)]
            offers += [(tr("Find their rules"), self._explain)] if baskets else []
            session.say(f"{told}\n{self._text}".strip(), [*offers, *self._remedies])
            return
        if baskets and baskets.sure:
            told = tr("These are baskets. Their rules are in Explain.")
            session.say("\n".join([told, *session.document.table.notes]), self._remedies)
            self._explain()
            return
        if baskets:
            told, find = tr("These may be baskets."), (tr("Find their rules"), self._explain)
            session.say(f"{told}\n{self._text}".strip(), [find, *self._remedies])
        if headline:
            look: Remedy = tr("Take a look…"), session.columns_wanted.emit
            session.say(f"{headline}.\n{self._text}".strip(), [look, *self._remedies])

    def _explain(self) -> None:
        self._session.panel_wanted.emit("explain")


def _look_at(table: Table) -> tuple[str, "Guess | None", bool]:
    from kmdesk.data.reshape.order_log import is_order_log
    from kmdesk.model.explain.baskets.layout import recognise  # not needed to launch
    from kmdesk.model.review.review import review

    baskets, orders = recognise(table), is_order_log(table)
    if orders or (baskets and baskets.sure):
        return "", baskets, orders
    found = review(table)
    return found.headline if found.findings else "", baskets, False
