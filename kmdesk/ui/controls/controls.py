"""The right-hand pane: what to run, Run, and the result in brief."""

import random
from dataclasses import replace

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QCheckBox, QFormLayout, QLabel, QScrollArea, QWidget

from kmdesk.engine.core.spec import KMEANS, KMEDOIDS, METHODS, STARTS
from kmdesk.model import settings as choices
from kmdesk.model.document import Change
from kmdesk.model.settings import BOTH, MAX_K, MAX_SEED, Settings
from kmdesk.text import tr
from kmdesk.ui.controls.column_picker import ColumnPicker
from kmdesk.ui.controls.summary import Summary
from kmdesk.ui.kit import theme, user_settings, widgets
from kmdesk.ui.kit.widgets import Choice
from kmdesk.ui.session.session import Session, Tool

_GIVEN = "given"


class Controls(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self._session, self._document = session, session.document
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._make_main_fields()
        self._make_run_row()
        self._make_more_fields()
        self.summary = Summary(session)
        body = widgets.column(
            self.algorithm,
            self._main,
            widgets.row(self.mode, self.dice, spacing=4),
            self.run_button,
            widgets.row(self.more_button, None, self.live),
            self.more,
            widgets.rule(),
            self.summary,
            None,
            margins=(12, 10, 12, 10),
        )
        self.setWidget(widgets.holder(body))
        for field in (*self.findChildren(QAbstractSpinBox), *self.findChildren(Choice)):
            field.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
            field.installEventFilter(self)
        names = self.findChildren(QLabel, "field name")
        for name in names:
            name.setMinimumWidth(max(each.sizeHint().width() for each in names))
        self.setFixedWidth(max(264, body.minimumSize().width() + 12))
        self._show_more(user_settings.recall("more", False))
        session.changed.connect(self._changed)
        session.mode_changed.connect(self._refresh)
        session.jobs.changed.connect(self._refresh_run_button)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # Scrolling the pane must not change whichever setting passes under the mouse.
        field = isinstance(watched, QAbstractSpinBox | Choice) and not watched.hasFocus()
        if field and event.type() == QEvent.Type.Wheel:
            event.ignore()
            return True
        return super().eventFilter(watched, event)

    def _make_main_fields(self) -> None:
        hints = {
            KMEANS: tr("Each centre is the mean of its cluster. Fast, but pulled by outliers."),
            KMEDOIDS: tr(
                "Each centre is one of the rows. Any distance, and steady against outliers."
            ),
            BOTH: tr("Run the two side by side."),
        }
        self.algorithm = widgets.Segments(tr("Algorithm"), choices.algorithm_names(), hints)
        self.algorithm.chosen.connect(self._choose_algorithm)
        self.k = widgets.spin(tr("Number of clusters, k"), 1, MAX_K)
        self.k.valueChanged.connect(self._choose_k)
        self.columns = ColumnPicker(self._session)
        self.distance = Choice(tr("Distance"), choices.metric_names())
        self.p = widgets.NumberBox(
            "p", 1, 1e6, 0.5, tr("Minkowski's power: 1 is Manhattan, 2 is Euclidean.")
        )
        hint = tr("Auto uses z-scores when the columns' spreads differ more than threefold.")
        self.scale = Choice(tr("Scaling"), hint=hint)
        self._main = _form(
            (tr("Clusters, k"), self.k),
            (tr("Columns"), self.columns),
            (tr("Distance"), self.distance),
            ("p", self.p),
            (tr("Scaling"), self.scale),
        )
        self.distance.chosen.connect(lambda name: self._document.change(metric=name))
        self.p.valueChanged.connect(lambda p: self._document.change(p=p))
        self.scale.chosen.connect(lambda name: self._document.change(scale=name))

    def _make_run_row(self) -> None:
        hints = {
            "best": tr("Search for the lowest cost that can be found."),
            "textbook": tr("The plain method of the textbooks, from one random or given start."),
        }
        self.mode = widgets.Segments(
            tr("Method"), {"best": tr("Best"), "textbook": tr("Textbook")}, hints
        )
        self.mode.chosen.connect(
            lambda mode: self._document.set_settings(self._settings.with_mode(mode))
        )
        self.dice = widgets.icon_button("dice", tr("Run from a new random start"), self.run_anew)
        self.run_button = widgets.button(
            tr("Run"), self._run_or_cancel, tr("Cluster the rows (Ctrl+R)"), "primary"
        )
        self.run_button.setMinimumHeight(32)
        self.live = QCheckBox(tr("Live"))
        widgets.describe(
            self.live,
            tr("Live"),
            tr("Cluster again after every change, even while you drag a point."),
        )
        self.live.clicked.connect(self._session.set_live)
        self.more_button = widgets.icon_button("next", tr("More"), self._toggle_more)
        self.more_button.setText(tr("More"))
        self.more_button.setIconSize(QSize(14, 14))
        self.more_button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        widgets.describe(self.more_button, tr("More"), tr("Method, start, seed and gaps"))

    def _make_more_fields(self) -> None:
        names = choices.method_names()
        self.methods = {
            algorithm: Choice(
                f"{tr('Method')}, {choices.algorithm_names()[algorithm]}",
                {method: names[method] for method in methods},
            )
            for algorithm, methods in METHODS.items()
        }
        self.methods[KMEANS].chosen.connect(lambda name: self._document.change(kmeans_method=name))
        self.methods[KMEDOIDS].chosen.connect(
            lambda name: self._document.change(kmedoids_method=name)
        )
        self.start = Choice(tr("Start"), hint=tr("Where the centres begin."))
        self.start.chosen.connect(self._choose_start)
        self.seed = widgets.spin(
            tr("Seed"), 0, MAX_SEED, tr("The same seed gives the same result.")
        )
        self.seed.valueChanged.connect(lambda seed: self._document.change(seed=seed))
        self.restarts = widgets.spin(
            tr("Starts"), 1, 1000, tr("Run from this many starts and keep the best.")
        )
        self.restarts.valueChanged.connect(lambda count: self._document.change(restarts=count))
        self.max_iter = widgets.spin(tr("Pass limit"), 1, 10**6, tr("Stop after this many passes."))
        self.max_iter.valueChanged.connect(lambda count: self._document.change(max_iter=count))
        self.gaps = Choice(tr("Gaps"), choices.gap_names(), tr("What to do with an empty cell."))
        self.gaps.chosen.connect(lambda name: self._document.change(gaps=name))
        self._more = _form(
            ("k-means", self.methods[KMEANS]),
            ("k-medoids", self.methods[KMEDOIDS]),
            (tr("Start"), self.start),
            (tr("Seed"), self.seed),
            (tr("Starts"), self.restarts),
            (tr("Pass limit"), self.max_iter),
            (tr("Gaps"), self.gaps),
        )
        self.more = widgets.holder(self._more)
        self.more.hide()

    @property
    def _settings(self) -> Settings:
        return self._document.settings

    def run_anew(self) -> None:
        settings = self._settings
        start = settings.with_init("").with_mode("textbook") if settings.given else settings
        seed = random.choice([seed for seed in range(1, 10_000) if seed != settings.seed])
        self._document.set_settings(replace(start, seed=seed))
        self._session.run()

    def _run_or_cancel(self) -> None:
        if self._session.running:
            self._session.cancel()
        else:
            self._session.run()

    def _toggle_more(self) -> None:
        self._show_more(self.more.isHidden())
        user_settings.keep("more", not self.more.isHidden())

    def _show_more(self, shown: bool) -> None:
        self.more.setVisible(shown)
        self.more_button.setIcon(theme.icon("down" if shown else "next"))

    def _choose_algorithm(self, algorithm: str) -> None:
        init = (
            ""
            if algorithm == KMEANS and self._settings.init not in STARTS[KMEANS]
            else self._settings.init
        )
        self._document.change(algorithm=algorithm, init=init)

    def _choose_k(self, k: int) -> None:
        self._document.set_settings(self._settings.with_k(k))

    def _choose_start(self, name: str) -> None:
        if name == _GIVEN:
            self._session.panel_wanted.emit("steps")
            self._session.set_tool(Tool.START)
        else:
            self._document.set_settings(self._settings.with_init(name))

    def _changed(self, change: Change) -> None:
        if Change.SETTINGS in change:
            self._refresh()

    def _refresh(self) -> None:
        settings = self._settings
        self.algorithm.set_value(settings.algorithm)
        self.mode.set_value(settings.mode)
        self.live.setChecked(self._session.live)
        for box, value in (
            (self.k, settings.k),
            (self.seed, settings.seed),
            (self.restarts, settings.restarts),
            (self.max_iter, settings.max_iter),
        ):
            if box.value() != value:
                with QSignalBlocker(box):
                    box.setValue(value)
        if self.p.value() != settings.p:
            with QSignalBlocker(self.p):
                self.p.setValue(settings.p)
        self._refresh_distance()
        for algorithm, choice in self.methods.items():
            choice.set_value(settings.method(algorithm))
            self._more.setRowVisible(choice, algorithm in settings.algorithms)
        names, offered = choices.start_names(), ("", *STARTS[settings.algorithms[-1]])
        self.start.set_options(
            {name: names[name] for name in offered} | {_GIVEN: tr("Given by me…")}
        )
        self.start.set_value(_GIVEN if settings.given else settings.init)
        self.restarts.setEnabled(not settings.given)
        self.gaps.set_value(settings.gaps)
        self._refresh_run_button()

    def _refresh_distance(self) -> None:
        settings = self._settings
        metric = settings.distance(settings.algorithms[-1]).name
        self.distance.set_value(metric)
        self.distance.setEnabled(settings.algorithm != KMEANS)
        why = tr(
            "k-means is Euclidean only: the mean is the best centre for no other distance. "
            "Choose k-medoids for another."
        )
        hint = tr("The distance for k-medoids. Gower mixes numbers and categories.")
        self.distance.setToolTip(widgets.tip(why if settings.algorithm == KMEANS else hint))
        self._main.setRowVisible(self.p, metric == "minkowski")
        names = choices.scale_names()
        auto = tr("Auto: {scale}", scale=names[settings.auto_scale])
        self.scale.set_options(
            {"auto": auto} | {key: name[0].upper() + name[1:] for key, name in names.items()}
        )
        own_scale = metric == "gower" and settings.algorithm == KMEDOIDS
        self.scale.set_value("minmax" if own_scale else settings.scale)
        self.scale.setEnabled(not own_scale)

    def _refresh_run_button(self) -> None:
        self.run_button.setText(tr("Cancel") if self._session.running else tr("Run"))


def _form(*fields: tuple[str, QWidget]) -> QFormLayout:
    form = QFormLayout(horizontalSpacing=10, verticalSpacing=6)
    form.setContentsMargins(0, 0, 0, 0)
    form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    for name, field in fields:
        label = widgets.label(name, "muted")
        label.setObjectName("field name")
        form.addRow(label, field)
    return form
