"""Which number columns rise and fall together, and which columns say the same thing."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from kmdesk.arrays import Floats, Rows
from kmdesk.data.table.table import Kind, Table
from kmdesk.memory import need
from kmdesk.model.review.finding import Finding, names_of, unticking
from kmdesk.progress import checkpoint
from kmdesk.text import marked, tr

MOST_PARTNERS = 5
_STRONG, _SAME, _EXACT = 0.7, 0.98, 0.99999
_MOST_COLUMNS, _MOST_CELLS, _BLOCK = 2500, 2_000_000, 256
_FEWEST_ROWS = 10


class Partners(NamedTuple):
    """The columns that one is strongly correlated with, strongest first."""

    columns: Rows
    r: Floats


def sample(rows: Rows, columns: int) -> Rows:
    """All the rows, or a random few of very many. Every nth might follow a rhythm of the table."""
    size = max(1000, min(50_000, _MOST_CELLS // max(columns, 1)))
    if len(rows) <= size:
        return rows
    return np.sort(np.random.default_rng(0).choice(rows, size, replace=False))


def correlations(table: Table, rows: Rows, columns: list[int]) -> dict[int, Partners]:
    """Pearson's r of number columns, over the rows where both have a value."""
    columns = [i for i in columns if table[i].extent.low < table[i].extent.high][:_MOST_COLUMNS]
    rows = sample(rows, len(columns))
    if len(columns) < 2 or len(rows) < _FEWEST_ROWS:
        return {}
    need(40 * len(columns) * (len(rows) + 2 * _BLOCK))
    found = {}
    positions = np.array(columns)
    for own, r in enumerate(_pearson(np.array([table[i].numbers[rows] for i in columns]))):
        r[own] = 0
        strong = np.flatnonzero(np.abs(r) >= _STRONG)
        # Every near copy is wanted, but only a few of the others.
        most = max(MOST_PARTNERS, int(np.count_nonzero(np.abs(r) >= _SAME)))
        strong = strong[np.argsort(-np.abs(r[strong]).round(9), kind="stable")[:most]]
        found[columns[own]] = Partners(positions[strong], r[strong])
    return found


def _pearson(values: Floats) -> Iterator[Floats]:
    """The lines of the correlation matrix of these lines. An r that chance could give is 0."""
    present = ~np.isnan(values)
    x, has = np.where(present, values, 0), present.astype(np.float64)
    x /= np.maximum(np.abs(x).max(axis=1, keepdims=True), 1e-300)
    x -= has * (x.sum(axis=1) / np.maximum(has.sum(axis=1), 1))[:, None]
    squares, whole = x * x, present.all()
    for start in range(0, len(x), _BLOCK):
        checkpoint()
        part = slice(start, start + _BLOCK)
        products = x[part] @ x.T
        with np.errstate(divide="ignore", invalid="ignore"):
            if whole:
                n, spreads = has[:1].sum(), np.outer(squares[part].sum(1), squares.sum(1))
            else:
                n, own, other = has[part] @ has.T, x[part] @ has.T, has[part] @ x.T
                products -= own * other / n
                spreads = _spread(squares[part] @ has.T, own, n)
                spreads *= _spread(has[part] @ squares.T, other, n)
            r = products / np.sqrt(spreads)
            sure = (n >= _FEWEST_ROWS) & np.isfinite(r) & (r * r * (n - 2) > 16 * (1 - r * r))
        yield from np.where(sure, r.clip(-1, 1), 0)


def _spread(squares: Floats, sums: Floats, n: Floats) -> Floats:
    spread = squares - sums * sums / n
    return np.where(spread > 1e-9 * squares, spread, 0)


def twins(table: Table, rows: Rows, partners: dict[int, Partners]) -> Iterator[Finding]:
    """Ticked columns that say what an earlier one does, so that it counts more than once."""
    rows, taken = sample(rows, 1000), set[int]()
    # Two columns alone are a picture, in which groups may well lie along a line.
    least = _SAME if len(table.used) > 2 and len(rows) >= 2 * _FEWEST_ROWS else _EXACT
    ranks: dict[int, Floats] = {}

    def in_same_order(*pair: int) -> bool:
        """One far row is enough to make r high."""
        for index in set(pair) - set(ranks):
            numbers = pl.Series(table[index].numbers[rows], nan_to_null=True)
            ranks[index] = numbers.rank().to_numpy()
        return bool(abs(next(_pearson(np.array([ranks[index] for index in pair])))[1]) >= _SAME)

    for index in table.used:
        if index in taken or index not in partners:
            continue
        taken.add(index)
        columns, r = partners[index]
        near = np.abs(r) >= least
        same = {
            other: float(strength)
            for other, strength in zip(columns[near].tolist(), r[near], strict=True)
            if other not in taken and table[other].used and in_same_order(index, other)
        }
        if same:
            taken.update(same)
            yield _twins(
                table, index, sorted(same), marked(f" (r = {min(same.values(), key=abs):.2f})")
            )
    for first, *others in _same_categories(table, rows):
        yield _twins(table, first, others, "")


def _same_categories(table: Table, rows: Rows) -> list[list[int]]:
    """Such as a country and its code: they split the rows alike."""
    splits = defaultdict(list)
    for index in table.used:
        if table[index].kind is Kind.CATEGORY:
            checkpoint()
            codes = table[index].categories.codes
            _, first, place = np.unique(codes[rows], return_index=True, return_inverse=True)
            if len(first) > 1 and len(rows) - np.bincount(place).max() >= len(first) + _FEWEST_ROWS:
                splits[first[place].tobytes()].append(index)
    return [columns for columns in splits.values() if len(columns) > 1]


def _twins(table: Table, first: int, others: list[int], proof: str) -> Finding:
    names = names_of(table, others)
    text = tr(
        "{name} is repeated by {names}{proof}, so it counts more than once.",
        name=table[first].name,
        names=names,
        proof=proof,
    )
    mend = unticking(tr("Untick the repeats"), others)
    return Finding("same", text, (mend,), (first, *others))
