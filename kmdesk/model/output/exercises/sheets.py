"""Draw a set of different exercises, and write its question sheet and its key."""

from collections.abc import Hashable
from dataclasses import replace

import numpy as np

from kmdesk.errors import refused
from kmdesk.model.output.exercises.kind import Exercise, Kind, Wish
from kmdesk.model.output.solution.frame import Detail, name_line, rounding_note
from kmdesk.model.page.page import Heading, Page, Paragraph
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import rounding, tr

_TRIES = 20_000  # for each exercise


def draw(kind: Kind, wish: Wish, count: int, seed: int) -> list[Exercise]:
    """A longer set from the same seed begins with the shorter."""
    rng = np.random.default_rng(seed)
    found: dict[Hashable, Exercise] = {}
    while len(found) < count:
        for _ in range(_TRIES):
            checkpoint(len(found) / count)
            with quietly():
                exercise = kind.draw(rng, wish)
            if exercise and exercise.identity not in found:
                found[exercise.identity] = exercise
                break
        else:
            raise refused(
                "Exercise {n} could not be made without ties. Ask for fewer passes or exercises, "
                "or for another size.",
                n=len(found) + 1,
            )
    return list(found.values())


def sheets(kind: Kind, wish: Wish, count: int, seed: int, detail: Detail) -> tuple[Page, Page]:
    """The questions, and the key. Only the key tells the seed, from which it can be made."""
    questions = Page(tr("Exercises: {kind}", kind=kind.title()))
    key = Page(tr("Answer key: {kind}", kind=kind.title()))
    questions.append(name_line())
    chosen = [
        (kind.size_title(), wish.size),
        (kind.k_title(), wish.k),
        (kind.passes_title(), wish.passes),
    ]
    made = [f"{name}: {value}" for name, value in chosen if value] + [f"{tr('Seed')}: {seed}"]
    key += [Paragraph(" · ".join(made), muted=True), rounding_note(detail)]
    for number, exercise in enumerate(draw(kind, wish, count, seed), 1):
        checkpoint(number / count)
        asked = [Heading(tr("Exercise {n}", n=number)), *exercise.question]
        with rounding(detail.decimals), quietly():
            answer = list(exercise.answer(detail))
        questions += asked
        key += asked + [replace(b, level=3) if isinstance(b, Heading) else b for b in answer]
    return questions, key
