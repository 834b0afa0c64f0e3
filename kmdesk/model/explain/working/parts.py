"""What the workings share."""

from collections.abc import Sequence

from kmdesk.arrays import Floats
from kmdesk.data.prepare.recipe import Features
from kmdesk.data.table.table import listing
from kmdesk.engine.core.metrics import Metric
from kmdesk.model.settings import SCALES
from kmdesk.text import TERMS, number, tr

MOST_LINES = 60  # of a table
_MOST_TERMS = 20


def rounded(value: float) -> str:
    return number(
        round(value, 3) if abs(value) >= 0.01 or abs(value) < 1e-12 else float(f"{value:.2g}")
    )


def joined(terms: Sequence[str], count: int, sign: str = " + ") -> str:
    """`terms` are the first of `count`."""
    if count <= min(len(terms), _MOST_TERMS):
        return sign.join(terms)
    return sign.join(terms[: TERMS // 2]) + tr(" + … ({n:,} terms)", n=count)


def space_note(features: Features, metric: Metric) -> str:
    if metric.traits.is_matrix:
        return tr("The distances are those of the matrix.")
    text = tr(
        "Distance: {metric}, on {names}.", metric=metric.title, names=listing(features.names, 6)
    )
    if (scale := features.recipe.scale) != "none":
        text += " " + tr("The values are scaled first: {scale}.", scale=SCALES[scale]())
    return text


def distance_sum(one: Floats, other: Floats, metric: Metric) -> str:
    """The formula with these values and a closing equals sign; empty where it is no plain sum."""
    pairs = zip(one[:_MOST_TERMS], other[:_MOST_TERMS], strict=True)
    gaps = [f"{rounded(a)} − {rounded(b) if b >= 0 else f'({rounded(b)})'}" for a, b in pairs]
    match metric.kernel:
        case "euclidean":
            return f"√({joined([f'({gap})²' for gap in gaps], len(one))}) = "
        case "manhattan":
            return f"{joined([f'|{gap}|' for gap in gaps], len(one))} = "
    return ""
