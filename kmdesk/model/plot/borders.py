"""Where one region of the plane meets another, under any distance: marching squares."""

from collections.abc import Callable

import numpy as np

from kmdesk.arrays import Floats, Labels

_HALVINGS = 5


def borders(
    x: Floats, y: Floats, owners: Labels, owner_at: Callable[[Floats, Floats], Labels]
) -> Floats:
    """(n, 2, 2): the ends of short lines. `owners` has a line for each `y` of the grid."""
    across = np.argwhere(owners[:, 1:] != owners[:, :-1])
    down = np.argwhere(owners[1:] != owners[:-1])
    near = np.vstack([across, down])
    if not len(near):
        return np.zeros((0, 2, 2))
    way = np.repeat([(0, 1), (1, 0)], [len(across), len(down)], axis=0)
    inner, outer = (np.column_stack([x[at[:, 1]], y[at[:, 0]]]) for at in (near, near + way))
    own = owners[near[:, 0], near[:, 1]]
    for _ in range(_HALVINGS):
        middle = (inner + outer) / 2
        inside = (owner_at(middle[:, 0], middle[:, 1]) == own)[:, None]
        inner, outer = np.where(inside, middle, inner), np.where(inside, outer, middle)
    # A crossing is on the side of two squares, and is joined to the others of each.
    crossings = np.tile((inner + outer) / 2, (2, 1))
    squares = np.vstack([near, near - way[:, ::-1]]) @ (len(x) + 1, 1)
    order = np.argsort(squares, kind="stable")
    crossings = crossings[order]
    _, first, counts = np.unique(squares[order], return_index=True, return_counts=True)
    hubs = np.add.reduceat(crossings, first) / counts[:, None]
    meeting = np.repeat(counts > 2, counts)
    plain = first[counts == 2]
    starts = np.vstack([crossings[plain], crossings[meeting]])
    ends = np.vstack([crossings[plain + 1], np.repeat(hubs, counts, axis=0)[meeting]])
    return np.stack([starts, ends], axis=1)
