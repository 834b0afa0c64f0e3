"""Numbers as ranges of about equal numbers of rows."""

import numpy as np

from kmdesk.arrays import Floats, Labels, Rows
from kmdesk.engine.core.members import members_of

_GUIDES = 10_000


def bin_numbers(values: Floats, bins: int, guides: Rows | None = None) -> tuple[Labels, Floats]:
    """Each value's bin, -1 for a gap, and the edges: bin i is above edge i - 1, up to edge i.

    Edges are rounded as far as moves few rows, so that rules read well. Ties make fewer bins.
    With `guides`, it is those rows that the bins share out evenly.
    """
    known = np.isfinite(values)
    ascending = np.sort(values[known] if guides is None else values[guides[known[guides]]])
    edges = np.empty(0)
    if len(ascending):
        places = (np.arange(1, bins) * len(ascending) + bins - 1) // bins - 1
        leeway = len(ascending) // (6 * bins)
        chosen = [_round_edge(ascending, place, leeway) for place in places.tolist()]
        edges = np.unique([edge for edge in chosen if edge is not None])
    codes = np.zeros(len(values), np.int8)
    for edge in edges:
        codes += values > edge
    return np.where(known, codes, -1).astype(np.int32), edges


def evenly(rows: Rows, count: int, weights: Floats | None) -> Rows:
    """So many picks at even steps along `rows`, each as long as its weight."""
    if weights is None:
        return rows[np.arange(count) * len(rows) // count]
    ends = np.cumsum(weights[rows])
    return np.asarray(rows[np.searchsorted(ends, np.arange(count) * ends[-1] / count, "right")])


def balanced_rows(classes: Labels, k: int, weights: Floats | None = None) -> Rows:
    """Half stand for all rows and half for each class alike, so that small classes get bins too."""
    groups = [rows for rows in members_of(classes, k) if len(rows)]
    each = _GUIDES // len(groups) + 1
    picks = [evenly(rows, each, weights) for rows in groups]
    return np.concatenate([evenly(np.arange(len(classes)), _GUIDES, weights), *picks])


def _round_edge(ascending: Floats, place: int, leeway: int) -> float | None:
    value = float(ascending[place])
    if value == ascending[-1]:
        # Nothing lies above the greatest value, so it is set apart from below.
        place = int(np.searchsorted(ascending, value)) - 1
        if place < 0:
            return None
        value = float(ascending[place])
    below = np.searchsorted(ascending, value, "right")
    for digits in range(1, 16):
        edge = float(f"{value:.{digits}g}")
        moved = np.searchsorted(ascending, edge, "right")
        if abs(moved - below) <= leeway and 0 < moved < len(ascending):
            # A short value of the data says more than a rounder number that no row has.
            return value if moved == below and float(f"{value:.3g}") == value else edge
    return value
