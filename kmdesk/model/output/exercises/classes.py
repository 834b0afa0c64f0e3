"""Exercises on decision trees, k-NN and the silhouette."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from kmdesk import engine
from kmdesk.arrays import Floats, Rows
from kmdesk.data.table.table import Column, Table, as_text
from kmdesk.data.table.table import Kind as ColumnKind
from kmdesk.model.explain.attributes import attributes_of, classes_of
from kmdesk.model.explain.known_classes import KnownClasses, known_classes
from kmdesk.model.explain.tree import DecisionTree, build_tree
from kmdesk.model.output.exercises.kind import Exercise, Kind, Span, Wish
from kmdesk.model.output.solution.classes import solutions
from kmdesk.model.output.solution.classes.gain import work_node
from kmdesk.model.output.solution.classes.neighbours import classify
from kmdesk.model.output.solution.classes.silhouette import SilhouetteWorking
from kmdesk.model.settings import Settings
from kmdesk.model.snapshot import snapshot_of
from kmdesk.text import later, tr

_HELD_OUT = 6
_TESTS = range(2, 6)  # in a tree
_HIGHEST = 12  # coordinate


def _column(name: str, cells: Iterable[str], kind: ColumnKind = ColumnKind.CATEGORY) -> Column:
    return Column(name, as_text(list(cells))).changed(kind=kind, used=False)


def _names(head: str, letter: str, n: int) -> Column:
    return _column(head, (f"{letter}{row + 1}" for row in range(n)), ColumnKind.TEXT)


def _is_clear(tree: DecisionTree) -> bool:
    """Small, with pure leaves, no empty branch, and no tie between tests or between classes."""
    nodes = tree.tree.nodes
    inner = np.flatnonzero(nodes["branches"])
    if len(inner) not in _TESTS or not nodes["weight"].all():
        return False
    if nodes["errors"][nodes["branches"] == 0].any():
        return False
    if tree.learnt.cuts and (2 * nodes["errors"] == nodes["weight"]).any():
        return False
    for node in inner.tolist():
        gains = sorted(each.gain for each in work_node(tree, node).candidates)
        if len(gains) > 1 and gains[-1] - gains[-2] < 0.01:
            return False
    return True


def _cuts_are_clear(tree: DecisionTree, cuts: engine.Cuts) -> bool:
    """Each cut is the one best and a gain, and a test is left."""
    for count in range(len(cuts.order)):
        now, if_cut = cuts.right(count)
        best = if_cut[[*tree.showing(cuts.after(count)).walk()]]
        if best.max() == now or np.count_nonzero(best == best.max()) > 1:
            return False
    return len(cuts.order) > 0 and tree.tree.size > 1


def _tree(rng: Generator, wish: Wish, held_out: int = 0) -> Exercise | None:
    n = wish.size + held_out
    levels = rng.permutation([3, 2, 2, 3, 2][: wish.k])
    codes = rng.integers(levels, size=(n, wish.k))
    # The class follows a hidden tree of two tests, so that the tree found is small.
    first, second = rng.integers(wish.k), rng.integers(wish.k, size=3)
    rule = rng.integers(2, size=(3, 3))
    classes = rule[codes[:, first], codes[np.arange(n), second[codes[:, first]]]]
    classes[0] ^= bool(held_out)  # the noise that pruning is to remove
    if len(np.unique(codes[: wish.size], axis=0)) < min(wish.size, levels.prod()) * 2 // 3:
        return None
    columns = [
        _column(letter, (f"{letter.lower()}{code + 1}" for code in cells))
        for letter, cells in zip("EFGHK", codes.T, strict=False)
    ]
    target = _column(tr("Class"), ((tr("no"), tr("yes"))[each] for each in classes))
    table = Table((_names(tr("Row"), "R", n), *columns, target), n)
    options = engine.ID3
    if held_out:
        options = replace(
            options, pruning=engine.Pruning.REDUCED_ERROR, held_out=np.arange(n) >= wish.size
        )
    tree = build_tree(attributes_of(table, range(1, wish.k + 1)), classes_of(target), options)
    if tree.learnt.cuts and not _cuts_are_clear(tree, tree.learnt.cuts):
        return None
    if not _is_clear(tree.showing(tree.learnt.grown)):
        return None
    identity = tuple(sorted(map(tuple, np.column_stack([codes, classes]).tolist())))
    question = list(solutions.tree_problem(table, tree))
    return Exercise(identity, question, partial(solutions.tree_answer, table, tree))


def _points(rng: Generator, n: int) -> Floats:
    places = rng.choice(_HIGHEST**2, n, replace=False)
    return np.asarray(np.column_stack(np.divmod(places, _HIGHEST)) + 1, np.float64)


def _groups(rng: Generator, points: Floats, k: int) -> Rows:
    """Roughly by place, so that the classes are neither random nor perfect."""
    blurred = points + rng.normal(0, 1.5, points.shape)
    return engine.nearest(blurred, points[:k])[0].astype(np.int64)


def _known(points: Floats, classes: Column, metric: str) -> KnownClasses:
    n, numbers = len(points), Table.from_numbers(["x", "y"], points).columns
    table = Table((_names(tr("Point"), "P", n), *numbers, classes), n)
    return known_classes(snapshot_of(table, Settings(scale="none")), classes.name, metric)


def _neighbours(rng: Generator, wish: Wish) -> Exercise | None:
    every = _points(rng, wish.size + 1)
    points, groups = every[:-1], _groups(rng, every[:-1], 2)
    if np.bincount(groups, minlength=2).min() < 2:
        return None
    known = _known(points, _column(tr("Class"), ("AB"[each] for each in groups)), "euclidean")
    working = classify(known, Table.from_numbers(["x", "y"], every[-1:]), wish.k)
    nearest = working.distances[working.ranked[: wish.k + 1]]
    unanimous = wish.k > 2 and working.votes.max() == wish.k
    if np.diff(nearest).min() < 0.01 or working.vote_is_tied or unanimous:
        return None
    identity = frozenset(map(tuple, points.tolist())), tuple(every[-1])
    question = list(solutions.neighbours_problem(working))
    return Exercise(identity, question, partial(solutions.neighbours_answer, working))


def _silhouette(rng: Generator, wish: Wish) -> Exercise | None:
    points = _points(rng, wish.size)
    groups = _groups(rng, points, wish.k)
    if np.bincount(groups, minlength=wish.k).min() < 2:
        return None
    order = np.argsort(groups, kind="stable")
    clusters = _column(tr("Cluster"), (str(each + 1) for each in groups[order]))
    working = SilhouetteWorking(_known(points[order], clusters, "manhattan"))
    means, _, _, values = working.parts(np.arange(wish.size))
    if np.diff(np.sort(means)).min() < 0.01 or np.diff(np.sort(values))[0] < 0.01:
        return None
    question = list(solutions.silhouette_problem(working))
    answer = partial(solutions.silhouette_answer, working, 0)
    return Exercise(frozenset(map(tuple, points.tolist())), question, answer)


_TREE = Kind(
    later("Decision tree, ID3"),
    _tree,
    Span(8, 12, 20),
    Span(3, 3, 5),
    size_title=later("Rows"),
    k_title=later("Attributes"),
)
KINDS = {
    "tree": _TREE,
    "pruning": replace(
        _TREE, title=later("Reduced-error pruning"), draw=partial(_tree, held_out=_HELD_OUT)
    ),
    "neighbours": Kind(
        "k-NN".format, _neighbours, Span(8, 8, 30), Span(1, 3, 7), k_title=later("Neighbours")
    ),
    "silhouette": Kind(later("Silhouette"), _silhouette, Span(6, 6, 12), Span(2, 2, 3)),
}
