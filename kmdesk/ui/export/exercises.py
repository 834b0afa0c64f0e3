"""The command that makes exercises, and saves their question sheet and their key."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLabel, QWidget

from kmdesk.data.write.replacing import same_file
from kmdesk.model.output.exercises.kind import Wish
from kmdesk.model.output.exercises.kinds import KINDS
from kmdesk.model.output.exercises.sheets import sheets
from kmdesk.model.output.solution.frame import Detail
from kmdesk.model.page.page import Page
from kmdesk.text import tr
from kmdesk.ui.export import pages
from kmdesk.ui.export.solution import DetailDialog
from kmdesk.ui.kit import confirm, widgets
from kmdesk.ui.session.session import Session


def ask_and_save(parent: QWidget, session: Session) -> None:
    ExercisesDialog(parent, session).open()


class ExercisesDialog(DetailDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        kind = widgets.Choice(tr("Kind of exercise"), {k: v.title() for k, v in KINDS.items()})
        kind.setSizeAdjustPolicy(kind.SizeAdjustPolicy.AdjustToContents)
        count = widgets.spin(tr("Exercises"), 1, 9999)
        count.setValue(5)
        numbers = [widgets.spin("", 0, 0) for _ in range(3)]
        seed = widgets.spin(tr("Seed"), 0, 2**31 - 1, tr("The same seed gives the same exercises."))
        super().__init__(parent, tr("Make exercises"), self._save, kind, count, *numbers, seed)
        self.kind, self.count, self.numbers, self.seed = kind, count, numbers, seed
        self._window, self._session = parent, session
        kind.chosen.connect(self._offer)
        self._offer(kind.value())

    def _offer(self, name: str) -> None:
        kind = KINDS[name]
        spans = kind.size, kind.k, kind.passes
        titles = kind.size_title(), kind.k_title(), kind.passes_title()
        for box, span, title in zip(self.numbers, spans, titles, strict=True):
            box.setRange(*((span.low, span.high) if span else (0, 0)))
            box.setValue(span.usual if span else 0)
            widgets.describe(box, title)
            label = self.form.labelForField(box)
            assert isinstance(label, QLabel)
            label.setText(title)
            self.form.setRowVisible(box, span is not None)

    def _save(self, detail: Detail) -> None:
        session, seed = self._session, self.seed.value()
        stem = f"exercises_{self.kind.value()}_{seed}"
        questions = pages.ask_where(self._window, tr("Save the question sheet"), stem, ".pdf")
        if not questions or not (key := _ask_for_key(self._window, questions)):
            return

        def save(both: tuple[Page, Page]) -> None:
            for page, path in zip(both, (questions, key), strict=True):
                pages.save_page(session, page, path)

        wish = Wish(*(box.value() for box in self.numbers))
        work = partial(sheets, KINDS[self.kind.value()], wish, self.count.value(), seed, detail)
        label = tr("Making exercises…")
        session.jobs.start(session, f"exercises {key}", work, save, label=label, output=questions)


def _ask_for_key(parent: QWidget, questions: Path) -> Path | None:
    title, stem = tr("Save the answer key"), f"{questions.stem}_key"
    while key := pages.ask_where(parent, title, stem, questions.suffix.lower()):
        if not same_file(key, questions):
            return key
        problem = tr("{name} is for the question sheet.", name=key.name)
        detail, choices = (
            tr("The key needs a file of its own."),
            {"save": tr("Choose another name…")},
        )
        if confirm.ask(parent, problem, detail, choices) != "save":
            break
    return None
