"""Learn a tree, and measure it by cross-validation."""

from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np

from kmdesk.arrays import Labels, Mask
from kmdesk.engine.compute.parallel import map_tasks
from kmdesk.engine.tree.examples import GAP, Examples
from kmdesk.engine.tree.fitted import Tree, finish
from kmdesk.engine.tree.grow import grow
from kmdesk.engine.tree.held_out import Cuts, prune_by_held_out
from kmdesk.engine.tree.prune import prune_by_estimate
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
    plain: bool = False  # ID3, not C4.5
    held_out: Mask | None = field(default=None, compare=False)  # in place of a random third

    def __post_init__(self) -> None:
        if not 0.0001 <= self.confidence <= 0.5:
            raise refused("The pruning confidence must be between 0.0001 and 0.5.")
        if self.min_leaf < 1:
            raise refused("A leaf needs at least 1 row.")
        if self.max_depth is not None and self.max_depth < 1:
            raise refused("The depth of the tree must be at least 1.")
        if self.seed < 0:
            raise refused("The seed must be 0 or more.")


ID3 = TreeOptions(Pruning.NONE, min_leaf=1, plain=True)


@dataclass(frozen=True, eq=False)
class Learnt:
    grown: Tree
    pruned: Tree
    rows: Labels  # learnt from
    cuts: Cuts | None = None  # of reduced-error pruning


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
    """Reduced-error pruning holds out some of the rows; otherwise the tree learns from all."""
    rows = labelled_rows(examples) if rows is None else rows
    if options.pruning is Pruning.REDUCED_ERROR:
        aside = _set_aside(examples, options, rows)
        rows, held_out = rows[~aside], rows[aside]
    need(8 * len(rows) * (len(examples.codes) + 4))
    grown = finish(
        grow(examples, rows, options.min_leaf, options.max_depth, options.plain), examples, rows
    )
    if options.pruning is Pruning.NONE:
        return Learnt(grown, grown, rows)
    checkpoint(text=tr("Pruning the tree…"))
    if options.pruning is Pruning.ESTIMATE:
        nodes = prune_by_estimate(grown.nodes, examples, rows, options.confidence)
        return Learnt(grown, finish(nodes, examples, rows), rows)
    cuts = prune_by_held_out(grown, examples, held_out)
    return Learnt(grown, finish(cuts.after(len(cuts.order)).nodes, examples, rows), rows, cuts)


def _set_aside(examples: Examples, options: TreeOptions, rows: Labels) -> Mask:
    if options.held_out is None:
        return np.asarray(deal_folds(examples.classes[rows], 3, options.seed) == 2)
    aside = options.held_out[rows]
    if not aside.any():
        raise refused("No row with a class is held out. Choose the rows to prune on.")
    if aside.all():
        raise refused("Every row is held out. Leave some to grow the tree on.")
    return aside


def count_right(tree: Tree, examples: Examples, rows: Labels) -> float:
    return examples.total(rows[tree.predict(examples, rows) == examples.classes[rows]])


def deal_folds(classes: Labels, folds: int, seed: int) -> Labels:
    """A fold for each row, at random, with every class spread evenly."""
    shuffled = np.random.default_rng(seed).permutation(len(classes))
    dealt = np.empty(len(classes), np.int32)
    dealt[shuffled[np.argsort(classes[shuffled], kind="stable")]] = np.arange(len(classes)) % folds
    return dealt


def cross_validate(examples: Examples, options: TreeOptions) -> Validation:
    """Stratified; each fold's tree is grown and pruned without that fold. Needs two rows.

    A row's whole weight goes to one fold, or the tree would be tested on rows that it has seen.
    """
    options = replace(options, held_out=None)  # a fold might take all of the rows chosen
    rows = labelled_rows(examples)
    folds = min(FOLDS, len(rows))
    cells = len(rows) * max(len(examples.codes), 1)
    tested = min(folds, max(VALIDATION_CELLS // cells, -(-VALIDATION_ROWS * folds // len(rows))))
    fold_of = deal_folds(examples.classes[rows], folds, options.seed)
    finished = []

    def test(fold: int) -> tuple[float, float, float]:
        with quietly():
            learnt = learn(examples, options, rows[fold_of != fold])
        unseen = rows[fold_of == fold]
        finished.append(fold)
        checkpoint(len(finished) / tested)
        grown, pruned = (count_right(t, examples, unseen) for t in (learnt.grown, learnt.pruned))
        return grown, pruned, examples.total(unseen)

    grown, pruned, seen = map(sum, zip(*map_tasks(test, range(tested)), strict=True))
    return Validation(grown / seen, pruned / seen, folds, tested)
