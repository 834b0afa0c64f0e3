"""The offer to restore work that a crash left unsaved. It stays until it is answered."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QMainWindow, QSizePolicy, QToolBar

from kmdesk.model.project.file import Project, saved_name
from kmdesk.text import tr
from kmdesk.ui.files.files import Files, read_project
from kmdesk.ui.files.recovery.keeper import Keeper
from kmdesk.ui.kit import confirm, widgets
from kmdesk.ui.session.session import Session


class RecoveryBar(QToolBar):
    def __init__(self, window: QMainWindow, session: Session, files: Files, keeper: Keeper) -> None:
        super().__init__(tr("Recovered work"), window, movable=False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self._window, self._session, self._files, self._keeper = window, session, files, keeper
        self.message = widgets.Line()
        self.restore = widgets.button(
            tr("&Restore"), self._restore, tr("Open this work as it was"), "primary"
        )
        self.restore.setAccessibleName(self.restore.text().replace("&", ""))
        self.discard = widgets.button(tr("Discard…"), self._discard, tr("Delete this work"))
        self.later = widgets.icon_button("close", tr("Ask again at the next launch"), self._later)
        self.later.setIconSize(QSize(12, 12))
        row = widgets.row(
            self.message, self.restore, self.discard, self.later, margins=(10, 4, 4, 4)
        )
        row.setStretch(0, 1)
        body = widgets.holder(row, "notice")
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.addWidget(body)
        window.addToolBarBreak()
        window.addToolBar(self)
        keeper.offers_changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        offers = self._keeper.offers
        self.setVisible(bool(offers))
        if offers:
            text = tr(
                "kmdesk closed with unsaved work on “{name}”, last changed {time}.",
                name=saved_name(offers[0].path) or tr("Untitled"),
                time=f"{written:%Y-%m-%d %H:%M}" if (written := offers[0].written) else "?",
            )
            self.message.setText(f"{text}  (1/{len(offers)})" if len(offers) > 1 else text)

    def _restore(self) -> None:
        session, files, slot = self._session, self._files, self._keeper.offers[0]

        def show(project: Project) -> None:
            if slot in self._keeper.offers:
                # With no path, Save asks where: the original may have moved on since the crash.
                contents = replace(project.contents, name=saved_name(slot.path), path=None)
                files.show(contents, saved=False)
                self._keeper.adopt(slot)
                files.restore(project.showing)
                session.say(tr("Restored, but not saved yet."), (tr("Save"), files.save))

        def done(project: Project) -> None:
            files.unless_work_is_lost(lambda: show(project))

        jobs = session.jobs
        jobs.start(self, "restore", lambda: read_project(slot.path), done, label=tr("Restoring…"))

    def _discard(self) -> None:
        question, detail = tr("Discard the recovered work?"), tr("This cannot be undone.")
        slot = self._keeper.offers[0]
        answer = confirm.ask(self._window, question, detail, {"discard": tr("Discard")})
        if answer == "discard" and slot in self._keeper.offers:
            self._keeper.discard(slot)

    def _later(self) -> None:
        self._keeper.postpone(self._keeper.offers[0])
