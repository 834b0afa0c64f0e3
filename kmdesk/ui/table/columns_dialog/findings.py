"""What deserves a look, each with its buttons; and the rows that a finding is about."""

from functools import partial

import numpy as np
from PySide6.QtCore import QSize, Qt, QTimer, Signal, SignalInstance
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QPushButton, QTableWidget, QTableWidgetItem, QWidget

from kmdesk.data.table.table import Kind, Table
from kmdesk.model.review.finding import Finding
from kmdesk.model.review.review import Review
from kmdesk.text import tr, trn
from kmdesk.ui.kit import theme, widgets

_MOST_ROWS, _MOST_COLUMNS = 200, 40


class FindingLine(QFrame):
    def __init__(self, finding: Finding, owner: "Findings") -> None:
        super().__init__()
        self.message = widgets.label(finding.sentence, wrap=True)
        self.message.setMinimumWidth(1)
        self.mends: list[QPushButton] = [
            widgets.button(mend.label, partial(owner.ask, owner.mend_wanted, finding, mend))
            for mend in finding.mends
        ]
        hint = tr("Show its rows") if len(finding.rows) else tr("Select its columns")
        show = partial(owner.ask, owner.show_wanted, finding)
        self.show_button = widgets.button(tr("Show"), show, hint, "link")
        sign = _sign("warning", theme.current().danger)
        line = widgets.row(sign, self.message, *self.mends, self.show_button, margins=(10, 4, 6, 4))
        line.setStretch(1, 1)
        self.setLayout(line)


class Findings(QFrame):
    mend_wanted = Signal(object, object)  # a Finding and one of its Mends
    show_wanted = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.lines: list[FindingLine] = []
        self.headline = widgets.label(tr("Looking the table over…"), "heading")
        self._all_well = _sign("check", theme.current().accent)
        self._scroll = widgets.scrolling(QWidget())
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        heading = widgets.row(self._all_well, self.headline, None, spacing=6)
        self.setLayout(widgets.column(heading, self._scroll, spacing=6))
        self._all_well.hide()
        self._scroll.hide()
        self._dimming = QTimer(self, singleShot=True, interval=300)
        self._dimming.timeout.connect(partial(self.setEnabled, False))

    def outdate(self) -> None:
        """Its buttons are for the table as it was. Dimming them at once would flicker."""
        self._dimming.start()

    def ask(self, signal: SignalInstance, *values: object) -> None:
        if not self._dimming.isActive():
            signal.emit(*values)

    def show_review(self, review: Review) -> None:
        self.headline.setText(review.headline)
        self.lines = [FindingLine(finding, self) for finding in review.findings]
        parts: list[QWidget] = [part for line in self.lines for part in (widgets.rule(), line)]
        card = widgets.holder(widgets.column(*parts[1:], spacing=0), "surface")
        if old := self._scroll.takeWidget():
            old.deleteLater()
        self._scroll.setWidget(widgets.holder(widgets.column(card)))
        self._scroll.setVisible(bool(self.lines))
        self._all_well.setVisible(not self.lines)
        self._dimming.stop()
        self.setEnabled(True)
        self.fit()

    def fit(self) -> None:
        """As tall as its lines, while that leaves most of the room to the columns."""
        if body := self._scroll.widget():
            height = max(body.heightForWidth(self.width()), 0)
            self._scroll.setFixedHeight(min(height, self.window().height() // 3))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.fit()


class RowsView(QTableWidget):
    """The first of a finding's rows, with its columns in front and its cells marked."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Rows"))
        self.setEditTriggers(self.EditTrigger.NoEditTriggers)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        widgets.set_role(self, "sheet")

    def show_finding(self, table: Table, finding: Finding) -> str:
        """Gives a line that says what is shown."""
        rows = finding.rows if finding.shown is None else finding.shown
        first = rows[:_MOST_ROWS]
        columns = list(dict.fromkeys([*finding.columns, *range(len(table.columns))]))[
            :_MOST_COLUMNS
        ]
        self.clear()
        self.setRowCount(len(first))
        self.setColumnCount(len(columns))
        self.setVerticalHeaderLabels([str(row + 1) for row in first])
        self.setHorizontalHeaderLabels([table[index].name for index in columns])
        mark = QColor(theme.current().danger_tint)
        for place, index in enumerate(columns):
            column = table[index]
            side = (
                Qt.AlignmentFlag.AlignRight
                if column.kind is Kind.NUMBER
                else Qt.AlignmentFlag.AlignLeft
            )
            marks = np.isin(first, finding.rows_in(index))
            for line, cell in enumerate(column.text.gather(first).str.slice(0, 60)):
                item = QTableWidgetItem(cell or "")
                item.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                if marks[line]:
                    item.setBackground(mark)
                self.setItem(line, place, item)
        self.resizeColumnsToContents()
        if len(first) < len(rows):
            return tr("The first {shown} of {n:,} rows", shown=len(first), n=len(rows))
        return trn("{n} row", "{n} rows", len(rows))


def _sign(icon: str, colour: str) -> QLabel:
    sign = QLabel()
    sign.setPixmap(theme.icon(icon, colour).pixmap(QSize(16, 16), sign.devicePixelRatio()))
    return sign
