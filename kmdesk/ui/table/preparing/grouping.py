"""The dialogs that make one row of many lines."""

from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QLayout, QLineEdit, QWidget

from kmdesk.data.reshape.order_log import guess_rfm
from kmdesk.data.reshape.steps import GroupBy, PreparingStep, Rfm, Statistic, Summary
from kmdesk.data.table.table import Kind, Table
from kmdesk.text import later, tr
from kmdesk.ui.kit import theme, widgets
from kmdesk.ui.table.preparing.base import StepDialog
from kmdesk.ui.table.preparing.picking import TickList, named

_STATISTICS = {
    "count": later("Count"),
    "distinct": later("Distinct count"),
    "sum": later("Sum"),
    "mean": later("Mean"),
    "median": later("Median"),
    "min": later("Minimum"),
    "max": later("Maximum"),
    "first": later("First value"),
    "last": later("Last value"),
    "days_since": later("Days since the last"),
    "share": later("Share of each"),
}
_SUITED: dict[str, tuple[Kind, ...]] = {
    "sum": (Kind.NUMBER,),
    "days_since": (Kind.DATE,),
    "share": (Kind.CATEGORY,),
    **dict.fromkeys(("mean", "median", "min", "max"), (Kind.NUMBER, Kind.DATE)),
}


class SummaryLine(QWidget):
    changed = Signal()

    def __init__(self, table: Table, summary: Summary) -> None:
        super().__init__()
        self._table = table
        self.statistic = widgets.Choice(tr("Summary"), {k: v() for k, v in _STATISTICS.items()})
        self.statistic.set_value(summary.statistic)
        self.of, self.name = widgets.Choice(tr("Column")), QLineEdit(summary.name)
        widgets.describe(self.name, tr("Name"))
        self._offer(summary.of)
        if summary.name == self.name.placeholderText():
            self.name.clear()  # so that it goes on following the choices
        self.remove = widgets.icon_button("close", tr("Remove"))
        self.setLayout(line := widgets.row(self.statistic, self.of, self.name, self.remove))
        for at in range(3):
            line.setStretch(at, 1)
        self.statistic.chosen.connect(self._chosen)
        self.of.chosen.connect(self._chosen)
        self.name.textChanged.connect(self._chosen)

    def _chosen(self) -> None:
        self._offer("")
        self.changed.emit()

    def _offer(self, given: str) -> None:
        """A formula that the step came with stays on offer."""
        statistic, now = self.statistic.value(), given or self.of.value()
        options = {"": tr("of the rows")} if statistic == "count" else {}
        options |= named(self._table, *_SUITED.get(statistic, ())) or named(self._table)
        if given or (now and now not in self._table.names):
            options[now] = now
        self.of.set_options(options)
        self.of.set_value(now if now in options else next(iter(options)))
        of = self.of.value()
        self.name.setPlaceholderText(f"{of}_{statistic}" if of else "count")

    def summary(self) -> Summary:
        name = " ".join(self.name.text().split()) or self.name.placeholderText()
        return Summary(name, cast(Statistic, self.statistic.value()), self.of.value())


class GroupDialog(StepDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("One row per…"))
        if not isinstance(step, GroupBy):
            guess = guess_rfm(self.given)
            total = (Summary("", "sum", guess.amount),) * (guess.amount in self.given.names)
            step = GroupBy((guess.customer,), (Summary("", "count"), *total))
        self.by = TickList(tr("One row per"))
        self.by.fill(named(self.given), step.by)
        self.by.changed.connect(self.changed)
        self.by.setFixedSize(theme.scaled(170), theme.scaled(190))
        self.lines: list[SummaryLine] = []
        self._box = widgets.column(None, spacing=4)
        for summary in step.summaries:
            self._add(summary)
        self._scroll = widgets.scrolling(widgets.holder(self._box))
        self._scroll.setFixedHeight(self.by.height())
        self._scroll.verticalScrollBar().rangeChanged.connect(self._show_last)
        self.more = widgets.button(
            tr("Add a summary"), partial(self._add, Summary("", "mean")), role="link"
        )
        heading = widgets.row(widgets.label(tr("Summaries"), "heading"), None, self.more)
        title = widgets.label(tr("One row per"), "heading")
        title.setMinimumHeight(self.more.sizeHint().height())
        return widgets.row(
            widgets.column(title, self.by, spacing=4),
            widgets.column(heading, self._scroll, spacing=4),
            spacing=16,
        )

    def _show_last(self, _: int, end: int) -> None:
        self._scroll.verticalScrollBar().setValue(end)

    def _add(self, summary: Summary) -> None:
        self._box.insertWidget(len(self.lines), line := SummaryLine(self.given, summary))
        self.lines.append(line)
        line.changed.connect(self.changed)
        line.remove.clicked.connect(partial(self._remove, line))
        self.changed()

    def _remove(self, line: SummaryLine, _: bool = False) -> None:
        self.lines.remove(line)
        line.deleteLater()
        self.changed()

    def step(self) -> PreparingStep | str:
        if not (self.by.keys() and self.lines):
            return tr("Choose the columns to group by, and at least one summary.")
        return GroupBy(self.by.keys(), tuple(line.summary() for line in self.lines))


class RfmDialog(StepDialog):
    def build(self, step: PreparingStep | None) -> QLayout:
        self.setWindowTitle(tr("RFM: one row per customer"))
        table, unset = self.given, {"": tr("Choose…")}
        step = step if isinstance(step, Rfm) else guess_rfm(table)
        roles = {
            "customer": (tr("Customer"), unset | named(table)),
            "date": (tr("Date"), unset | (named(table, Kind.DATE) or named(table))),
            "amount": (tr("Amount"), unset | named(table, Kind.NUMBER)),
            "order": (tr("Order number"), {"": tr("None: each line is an order")} | named(table)),
        }
        form, self.roles = QFormLayout(), dict[str, widgets.Choice]()
        about = tr(
            "Recency is the days from a customer's last order to the latest date in the table. "
            "Frequency counts their orders, and monetary adds up the amounts."
        )
        for role, (title, options) in roles.items():
            value = getattr(step, role)
            choice = self.roles[role] = widgets.Choice(title, {value: value} | options)
            choice.set_value(value)
            choice.chosen.connect(self.changed)
            form.addRow(widgets.label(title), choice)
        return widgets.column(widgets.label(about, wrap=True), form)

    def step(self) -> PreparingStep | str:
        step = Rfm(*(choice.value() for choice in self.roles.values()))
        chosen = step.customer and step.date and step.amount
        return step if chosen else tr("Choose the columns of the customer, date and amount.")
