"""Save the worked solution of the document's baskets."""

from PySide6.QtWidgets import QWidget

from kmdesk.model.document import Document
from kmdesk.model.explain.baskets.layout import recognise
from kmdesk.model.explain.baskets.search import search_table
from kmdesk.model.output.solution.baskets import solution
from kmdesk.ui.export.solution import ask_and_save
from kmdesk.ui.session.session import Session


def is_about_baskets(document: Document) -> bool:
    """Until it is clustered, if its table looks so or the user has said so."""
    if document.history.latest:
        return False
    return bool(document.basket_query.layout.form or recognise(document.table))


def save_solution(parent: QWidget, session: Session) -> None:
    table, query = session.document.table, session.document.basket_query
    ask_and_save(parent, session, lambda detail: solution(search_table(table, query), detail))
