"""The table's own distance matrix."""

from PySide6.QtWidgets import QFrame

from kmdesk.model.page.sheets import Sheet
from kmdesk.model.steps.distances import distance_matrix
from kmdesk.text import tr
from kmdesk.ui.kit import widgets
from kmdesk.ui.panels.sheet_view import SheetView
from kmdesk.ui.panels.steps.latest import Latest
from kmdesk.ui.panels.steps.sums import Sums
from kmdesk.ui.session.session import Session


class MatrixPage(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._document = session.document
        self._asked: object = None
        self.lines, self.grid = Sums(), SheetView(session, tr("Distance matrix"))
        body = widgets.column(widgets.column(self.lines, margins=(10, 6, 10, 2)), self.grid)
        body.setStretch(1, 1)
        self.setLayout(body)
        self._latest = Latest(self, session.jobs)
        self._latest.done.connect(self._show)
        self._latest.failed.connect(self._blank)

    def follow(self) -> None:
        snapshot = self._document.snapshot()
        if (snapshot.revision, snapshot.settings) != self._asked:
            self._asked = snapshot.revision, snapshot.settings
            self._latest.ask(lambda: (*distance_matrix(snapshot), snapshot.revision))

    def let_go(self) -> None:
        self._latest.cancel()
        self._asked = None
        self._blank("")

    def _show(self, found: tuple[Sheet, list[str], int]) -> None:
        sheet, lines, revision = found
        self.grid.show_sheet(sheet, revision)
        self.lines.show_lines(lines)

    def _blank(self, problem: str) -> None:
        self.grid.show_sheet(Sheet())
        self.lines.show_lines([problem])
