"""The tables of the Clusters panel: a line for each cluster, and a heat map of the columns."""

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QIcon, QPainter, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem

from kmdesk.engine.evaluate.stability import Stability
from kmdesk.model.explain.attributes import percent
from kmdesk.model.explain.profiles import (
    STABLE,
    ColumnProfile,
    Profiles,
    heat_colour,
    stability_note,
    stability_text,
)
from kmdesk.text import tr
from kmdesk.ui.kit import theme
from kmdesk.ui.kit.grid import Entry, Grid, Index
from kmdesk.ui.kit.markers import marker_icon
from kmdesk.ui.kit.pictures import offer_saving

_NAME, _ROWS, _STABILITY = range(3)


class _TwoLines(QStyledItemDelegate):
    """Draws the first entry's `below` in grey, across the whole line."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.text = ""
        option.icon = QIcon()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        colours, grid = theme.current(), self.parent()
        assert isinstance(grid, Grid)
        entry = grid.entry(index.row(), index.column())
        area = option.rect.adjusted(26 if entry.icon else 4, 1, -6, 0)
        side = Qt.AlignmentFlag.AlignRight if entry.right else Qt.AlignmentFlag.AlignLeft
        font, line = grid.font(), grid.fontMetrics().height()
        painter.save()
        if entry.icon:
            entry.icon.paint(painter, QRect(option.rect.left() + 5, area.top(), 16, line + 1))
        font.setWeight(font.Weight.DemiBold if entry.bold else font.Weight.Normal)
        painter.setFont(font)
        painter.setPen(QColor(entry.colour or colours.text))
        painter.drawText(area, side, _elided(painter, entry.text, area.width()))
        font.setWeight(font.Weight.Normal)
        font.setPointSizeF(font.pointSizeF() * 0.92)
        painter.setFont(font)
        painter.setPen(QColor(colours.muted))
        painter.setClipRect(option.rect)
        area = QRect(26, area.top() + line, grid.viewport().width() - 32, area.height() - line)
        below, side = grid.entry(index.row(), 0).below, Qt.AlignmentFlag.AlignLeft
        wrapping = side | Qt.TextFlag.TextWordWrap
        if painter.boundingRect(area, wrapping, below).height() <= area.height():
            painter.drawText(area, wrapping, below)
        else:
            painter.drawText(area, side, _elided(painter, below, area.width()))
        painter.restore()


def _elided(painter: QPainter, text: str, width: int) -> str:
    return painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


class ClusterList(Grid):
    """Name and description, size, and stability."""

    def __init__(self) -> None:
        super().__init__(tr("Clusters"))
        self._profiles: Profiles | None = None
        self._stability: Stability | None = None
        self.setItemDelegate(_TwoLines(self))
        self.setEditTriggers(Grid.EditTrigger.DoubleClicked | Grid.EditTrigger.EditKeyPressed)

    def show_profiles(self, profiles: Profiles | None) -> None:
        self._profiles, self._stability = profiles, None
        titles = [
            Entry(tr("Cluster")),
            *(Entry(t, right=True) for t in (tr("Rows"), tr("Stability"))),
        ]
        self.fill(titles, profiles.run.k if profiles else 0, self._entry, stretch=_NAME)
        self._fit_lines()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_lines()

    def _fit_lines(self) -> None:
        """Descriptions get a second line while all clusters stay in view."""
        line, room = self.fontMetrics().height(), self.height() - self.horizontalHeader().height()
        roomy = self.model().rowCount() * (3 * line - 1) <= room
        self.verticalHeader().setDefaultSectionSize(3 * line - 1 if roomy else 2 * line + 4)

    def show_stability(self, found: Stability) -> None:
        self._stability = found
        widths = (self.fontMetrics().horizontalAdvance(stability_text(j)) for j in found.jaccard)
        self.setColumnWidth(_STABILITY, max(self.columnWidth(_STABILITY), max(widths) + 14))
        self.update_cells()

    def rename(self, cluster: int) -> None:
        index = self.model().index(cluster, _NAME)
        self.setCurrentIndex(index)
        self.edit(index)

    def _entry(self, cluster: int, column: int) -> Entry:
        assert self._profiles is not None
        run = self._profiles.run
        if column == _NAME:
            title, about = run.cluster_title(cluster), self._profiles.descriptions[cluster]
            hint = f"{title}: {about}\n" + tr("Click to select its rows; double-click to name it.")
            return Entry(title, hint, marker_icon(cluster), bold=True, editable=True, below=about)
        if column == _ROWS:
            size = run.sizes[cluster]
            return Entry(f"{size:,} ({percent(size / run.sizes.sum(), 0)})", right=True)
        if self._stability is None:
            return Entry(tr("resampling…"), colour=theme.current().muted, right=True)
        score = round(float(self._stability.jaccard[cluster]), 2)
        colour = theme.current().danger if score < STABLE else ""
        return Entry(
            stability_text(score), stability_note(self._stability), colour=colour, right=True
        )


class HeatMap(Grid):
    """A line for each of the table's columns. After the last cluster come all rows."""

    def __init__(self) -> None:
        super().__init__(tr("Columns by cluster"))
        self.setSelectionMode(Grid.SelectionMode.NoSelection)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 5)

    def show_profiles(self, profiles: Profiles | None) -> None:
        if profiles is None:
            self.fill()
            return
        run, colours = profiles.run, theme.current()

        def entry(line: int, cluster: int) -> Entry:
            shown = profiles.columns[line]
            hint = shown.comparison(run, cluster)
            if cluster == run.k:
                return Entry(shown.text(cluster), hint, colour=colours.muted, right=True)
            background = heat_colour(shown.differences[cluster], colours.surface)
            return Entry(shown.text(cluster), hint, background=background, right=True)

        def title(shown: ColumnProfile) -> Entry:
            unused = tr("{name} was not clustered on.", name=shown.attribute.name)
            return Entry(shown.label, shown.label if shown.used else unused)

        headers = [Entry(str(c + 1), icon=marker_icon(c)) for c in range(run.k)]
        headers.append(
            Entry(
                tr("All"), tr("All clustered rows: the mean, or the commonest category"), right=True
            )
        )
        self.fill(headers, len(profiles.columns), entry, titles=[*map(title, profiles.columns)])
        numbers = [c for c in profiles.columns[:50] if c.used and c.levels is None]
        widths = [self.fontMetrics().horizontalAdvance(c.text(run.k)) + 16 for c in numbers]
        self.horizontalHeader().setMinimumSectionSize(max([48, *widths]))
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        offer_saving(self, event.globalPos())
