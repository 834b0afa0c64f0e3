"""Shares the window out: table and panel on the left, then the canvas, then the controls."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSplitter

from kmdesk.model.document import Change
from kmdesk.ui.canvas import guide
from kmdesk.ui.canvas.area import CanvasArea
from kmdesk.ui.controls.controls import Controls
from kmdesk.ui.kit import theme, user_settings, widgets
from kmdesk.ui.panels.strip import PanelStrip
from kmdesk.ui.session.session import Session
from kmdesk.ui.table.pane import TablePane

_MOST_SIDE = 0.42  # of the width, unless the user drags it wider
# In pixels at the usual text size:
_LEAST_TABLE, _LEAST_PANEL = 316, 400
_ROOM_FOR_TWO = 1600  # in a narrower window the table gives way to a second canvas
_ROOM_FOR_BOTH = 880  # and in a lower one, to a panel
_NOTICE = 48  # the height of one with two lines


class Frame(QSplitter):
    table_toggled = Signal()

    def __init__(
        self,
        session: Session,
        table: TablePane,
        strip: PanelStrip,
        area: CanvasArea,
        controls: Controls,
    ) -> None:
        super().__init__(childrenCollapsible=False, handleWidth=1)
        self._session, self._table, self._strip = session, table, strip
        self._area, self._controls = area, controls
        parts = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        parts.addWidget(table)
        parts.addWidget(strip)
        parts.setSizes([3000, 7000])
        self._under_side = widgets.row(margins=4)
        self._side = widgets.holder(side := widgets.column(parts, self._under_side, spacing=0))
        side.setStretch(0, 1)
        for part in (self._side, area, controls):
            self.addWidget(part)
        self.setStretchFactor(1, 1)
        self.table_wanted = True  # by the user; it may have given way all the same
        self.presenting = False  # then the result too gives way
        self._crowded = False
        self._insisted = False  # the user has called the table back in spite of that
        self._canvases = session.scenes.canvases
        self.splitterMoved.connect(self._remember_width)
        strip.resized.connect(self.arrange)
        session.changed.connect(self._changed)
        # The axes take more or less room with what they show.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.arrange)
        area.canvases[0].box.sigResized.connect(self._plot_resized)
        self._table_width = table.view.wanted_width()

    def show_table(self, shown: bool = True) -> None:
        if shown == self._table.isHidden() or shown != self.table_wanted:
            self.table_wanted, self._insisted = shown, shown and self._crowded
            self.arrange()

    def arrange(self) -> None:
        window, panel = self.window(), bool(self._strip.current)
        crowded = (panel and window.height() < theme.scaled(_ROOM_FOR_BOTH)) or (
            not panel and self._canvases == 2 and window.width() < theme.scaled(_ROOM_FOR_TWO)
        )
        if crowded != self._crowded:
            self._crowded, self._insisted = crowded, False
        table = self.table_wanted and (self._insisted or not crowded) and not self._strip.enlarged
        if table == self._table.isHidden():
            self._table.setVisible(table)
            self.table_toggled.emit()
        self._side.setVisible(table or panel)
        self._area.setVisible(not self._strip.enlarged)
        self._controls.setVisible(not (self.presenting and crowded))
        controls = 0 if self._controls.isHidden() else self._controls.width()
        room = self.width() - controls - 2
        side = room if self._strip.enlarged else self._side_width(room)
        self.setSizes([side, room - side, controls])
        self._place_guide(room - side * (table or panel))
        self._place_notice(room - side if table or panel else None)

    def _place_notice(self, room: int | None) -> None:
        """Under the plot if that leaves the plot its share, and otherwise under the side."""
        notice, wanted = self._area.notice, self._area.width_for(self.height() - _NOTICE)
        place = self._area.under_plot if room is None or room >= wanted else self._under_side
        if place.indexOf(notice) < 0:
            shown = not notice.isHidden()
            place.addWidget(notice)
            notice.setVisible(shown)

    def _place_guide(self, room: int) -> None:
        """Beside the plot if that leaves the plot its share, and otherwise under the legend."""
        width, lines = theme.scaled(guide.WIDTH), self._area.guide
        roomy = room - width >= self._area.width_for(self.height())
        beside = roomy or self._controls.isHidden()
        place = self._area.beside_plot if beside else self._controls.under_result
        if place.indexOf(lines) < 0:
            shown = not lines.isHidden()
            lines.setMinimumWidth(width * beside)
            lines.setMaximumWidth(width if beside else self._controls.width())
            place.addWidget(lines)
            lines.setVisible(shown)

    def _plot_resized(self) -> None:
        self._soon.start()

    def _side_width(self, room: int) -> int:
        if share := user_settings.recall(self._width_key(), 0.0):
            return round(share * self.width())
        plot = self._area.width_for(self.height())
        most = min(room - plot, round(_MOST_SIDE * self.width()))
        if self._strip.current:
            return max(most, min(theme.scaled(_LEAST_PANEL), room // 2))
        return max(min(most, self._table_width), _LEAST_TABLE)

    def _width_key(self) -> str:
        return "panel width share" if self._strip.current else "table width share"

    def _remember_width(self, _: int, handle: int) -> None:
        if handle == 1 and not self._strip.enlarged:
            user_settings.keep(self._width_key(), self._side.width() / self.width())

    def _changed(self, change: Change) -> None:
        """Not on every edit, or the plot would shift under the mouse."""
        if Change.LOADED in change or self._canvases != self._session.scenes.canvases:
            self._canvases = self._session.scenes.canvases
            self._table_width = self._table.view.wanted_width()
            self.arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.arrange()
