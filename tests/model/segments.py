"""A small customer table with three planted segments."""

import numpy as np

from kmdesk.data.read.reader import read_text
from kmdesk.model.document import snapshot_of
from kmdesk.model.run import compute

# Income, spending and the usual city, for 40, 30 and 20 customers.
SEGMENTS = [(30_000, 20, "Hue"), (90_000, 20, "Hanoi"), (90_000, 80, "Hanoi")]
PLANTED = np.repeat([0, 1, 2], [40, 30, 20])


def customers():
    """Row 6 has no spending, and the last row nothing but a city."""
    rng = np.random.default_rng(0)
    lines = ["CustomerID,Income,Spending,City"]
    for row, segment in enumerate(PLANTED):
        income, spending, city = SEGMENTS[segment]
        city = city if row % 10 else "Vinh"
        spent = "" if row == 5 else f"{rng.normal(spending, 4):.1f}"
        lines.append(f"{row + 1:03},{rng.normal(income, 4000):.0f},{spent},{city}")
    return "\n".join([*lines, "091,,,Hue"]) + "\n"


def run_on(table=None, **settings):
    table = read_text(customers()) if table is None else table
    return compute(snapshot_of(table).changed(**settings))[0]


def cluster_of(run, segment):
    return int(run.labels[np.flatnonzero(segment == PLANTED)[0]])
