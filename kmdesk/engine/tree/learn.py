"""Learn a tree, and measure it by cross-validation."""

from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from kmdesk.arrays import Labels
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.tree.examples import GAP, Examples
from kmdesk.engine.tree.fitted import Tree, finish
from kmdesk.engine.tree.grow import grow
from kmdesk.engine.tree.prune import prune_by_estimate, prune_by_held_out
from kmdesk.errors import refused
from kmdesk.memory import need
from kmdesk.progress import checkpoint, quietly
from kmdesk.text import tr

FOLDS = 10
# Cross-validation learns from about this many cells in all, so a large table skips some folds;
# but it tests at least this many rows, which fixes the accuracy to within about a point.
VALIDATION_CELLS = 20_000_000
VALIDATION_ROWS = 5000


class Pruning(StrEnum):
    ESTIMATE = "estimate"
    REDUCED_ERROR = "reduced-error"
    NONE = "none"


@dataclass(frozen=True)
class TreeOptions:
    pruning: Pruning = Pruning.ESTIMATE
    confidence: float = 0.25
    min_leaf: int = 2  # at least two branches of a test get this many rows
    max_depth: int | None = None
    seed: int = 0  # draws the folds and the held-out rows

    def __post_init__(self) -> None:
        if not 0.0001 <= self.confidence <= 0.5:
            raise refused("The pruning confidence must be between 0.0001 and 0.5.")
        if self.min_leaf < 1:
            raise refused("A leaf needs at least 1 row.")
        if self.max_depth is not None and self.max_depth < 1:
            raise refused("The depth of the tree must be at least 1.")
        if self.seed < 0:
            raise refused("The seed must be 0 or more.")


@dataclass(frozen=True, eq=False)
class Learnt:
    grown: Tree
    pruned: Tree


@dataclass(frozen=True)
class Validation:
    """Accuracy on rows that a tree has not seen, over `tested` of the `folds` folds."""

    grown: float
    pruned: float
    folds: int
    tested: int


def labelled_rows(examples: Examples) -> Labels:
    return np.flatnonzero(examples.classes != GAP).astype(np.int32)


def learn(examples: Examples, options: TreeOptions, rows: Labels | None = None) -> Learnt:
    """Reduced-error pruning holds out a third of the rows; otherwise the tree learns from all."""
    rows = labelled_rows(examples) if rows is None else rows
    if options.pruning is Pruning.REDUCED_ERROR:
        aside = deal_folds(examples.classes[rows], 3, options.seed) == 2
        rows, held_out = rows[~aside], rows[aside]
    need(8 * len(rows) * (len(examples.codes) + 4))
    grown = finish(grow(examples, rows, options.min_leaf, options.max_depth), examples, rows)
    if options.pruning is Pruning.NONE:
        return Learnt(grown, grown)
    checkpoint(text=tr("Pruning the tree…"))
    if options.pruning is Pruning.ESTIMATE:
        nodes = prune_by_estimate(grown.nodes, examples, rows, options.confidence)
    else:
        nodes = prune_by_held_out(grown, examples, held_out)
    return Learnt(grown, finish(nodes, examples, rows))


def count_right(tree: Tree, examples: Examples, rows: Labels) -> int:
    return int(np.count_nonzero(tree.predict(examples, rows) == examples.classes[rows]))


def deal_folds(classes: Labels, folds: int, seed: int) -> Labels:
    """A fold for each row, at random, with every class spread evenly."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = np.empty(len(classes), np.int32)
    dealt[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return dealt


def cross_validate(examples: Examples, options: TreeOptions) -> Validation:
    """Stratified; each fold's tree is grown and pruned without that fold. Needs two rows."""
    rows = labelled_rows(examples)
    folds = min(FOLDS, len(rows))
    cells = len(rows) * max(len(examples.codes), 1)
    tested = min(folds, max(VALIDATION_CELLS // cells, -(-VALIDATION_ROWS * folds // len(rows))))
    fold_of = deal_folds(examples.classes[rows], folds, options.seed)
    finished = []

    def test(fold: int) -> tuple[int, int, int]:
        with quietly():
            learnt = learn(examples, options, rows[fold_of != fold])
        unseen = rows[fold_of == fold]
        finished.append(fold)
        checkpoint(len(finished) / tested)
        grown, pruned = (count_right(t, examples, unseen) for t in (learnt.grown, learnt.pruned))
        return grown, pruned, len(unseen)

    grown, pruned, seen = map(sum, zip(*map_tasks(test, range(tested)), strict=True))
    return Validation(grown / seen, pruned / seen, folds, tested)
