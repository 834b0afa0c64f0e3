"""A small table's own distance matrix."""

from functools import partial

import numpy as np

from kmdesk import engine
from kmdesk.arrays import Mask
from kmdesk.data.table.table import listing
from kmdesk.errors import refused
from kmdesk.model.page.sheets import Cell, Field, Sheet
from kmdesk.model.plot.row_names import row_name
from kmdesk.model.snapshot import Snapshot
from kmdesk.text import number, tr

MOST_ROWS = 500


def distance_matrix(snapshot: Snapshot) -> tuple[Sheet, list[str]]:
    """Under the distance that is chosen, with lines on the farthest and the nearest pair."""
    if snapshot.table.n_rows - len(snapshot.table.left_out) > MOST_ROWS:
        raise refused("The distance matrix is shown for up to {n} rows.", n=MOST_ROWS)
    algorithm = snapshot.settings.algorithms[-1]
    features = snapshot.features(algorithm)
    metric = snapshot.settings.distance(algorithm, features.recipe)
    found = engine.distances(features.matrix, features.matrix, metric)
    names = [row_name(snapshot.table, row) for row in features.rows.tolist()]
    pairs = np.triu(np.ones(found.shape, bool), 1)
    far, near = (
        pairs & np.isclose(found, end, rtol=engine.TIE, atol=0)
        for end in (found[pairs].max(initial=0), found[pairs].min(initial=np.inf))
    )

    def item(column: int, row: int) -> Cell:
        pair = min(row, column), max(row, column)
        return Cell(
            number(found[row, column]), strong=bool(far[pair] or near[pair]), muted=row == column
        )

    def told(which: Mask) -> dict[str, str]:
        named = [f"{names[one]}–{names[other]}" for one, other in np.argwhere(which)]
        return {"pairs": listing(named), "distance": number(found[which][0])}

    fields = [Field(Cell(metric.title), lambda row: Cell(names[row]), left=True)]
    fields += [Field(Cell(name), partial(item, at)) for at, name in enumerate(names)]
    sheet = Sheet(tr("Distance matrix"), len(names), fields, features.rows)
    if not pairs.any():
        return sheet, []
    return sheet, [
        tr("Farthest: {pairs}, at {distance}.", **told(far)),
        tr("Nearest: {pairs}, at {distance}.", **told(near)),
    ]
