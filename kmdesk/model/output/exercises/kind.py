"""What a kind of exercise declares of itself."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from numpy.random import Generator

from kmdesk.model.output.solution.frame import Writer
from kmdesk.model.page.page import Block
from kmdesk.text import Words, later


@dataclass(frozen=True)
class Wish:
    """What the teacher asks of each exercise. A number that its kind lacks is 0."""

    size: int
    k: int = 0
    passes: int = 0


@dataclass(frozen=True)
class Exercise:
    identity: Hashable  # equal for two that are the same problem
    question: Sequence[Block]  # without a heading
    answer: Writer  # the key prints it after the question, so it does not repeat that


@dataclass(frozen=True)
class Span:
    """A number for the teacher to choose."""

    low: int
    usual: int
    high: int


@dataclass(frozen=True)
class Kind:
    title: Words
    # One try, which gives None if it has a tie or misses the wish. It is tried again, often.
    draw: Callable[[Generator, Wish], Exercise | None]
    size: Span
    k: Span | None = None
    passes: Span | None = None
    size_title: Words = later("Points")  # noqa: RUF009
    k_title: Words = later("Clusters, k")  # noqa: RUF009
    passes_title: Words = later("Passes")  # noqa: RUF009
