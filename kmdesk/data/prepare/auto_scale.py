"""What the scaling `auto` stands for in a table."""

from itertools import chain

from kmdesk.data.prepare.coordinates import is_on_map
from kmdesk.data.prepare.features import describe, knee_of
from kmdesk.data.prepare.recipe import LARGEST, NOMINAL, TAMED
from kmdesk.data.prepare.shape import UNEVEN, by_weight, sample, spread_within_groups
from kmdesk.data.table.table import Kind, Table
from kmdesk.data.table.weights import known_weights

_ONE_HOT_DEVIATION = 0.5
_LARGEST_EXERCISE = 200  # rows
_BY_HAND = 20  # so few typed or pasted rows are worked with as they are


def suggest_scale(table: Table) -> str:
    """Tamed if a column has a long tail; else z-scores if the spreads differ more than threefold.

    A wide column must be so within its own groups too. One that is wide only because it holds
    the clusters would be squeezed until they touch.
    """
    if all(is_on_map(table[index].name) for index in table.used):
        return "none"
    is_exercise = not table.dialect.format and table.n_rows <= _LARGEST_EXERCISE
    if is_exercise and table.n_rows <= _BY_HAND:
        return "none"
    measures, one_hot, rows = [], [], by_weight(known_weights(table))
    for column in map(table.counted, table.used):
        plain = column.kind in (Kind.CATEGORY, Kind.TEXT) and not column.ordinal
        if plain or (feature := describe(column)).role == NOMINAL:
            one_hot = [_ONE_HOT_DEVIATION]
            continue
        values = feature.values(column)[rows]
        if not is_exercise and knee_of(feature, values):
            return TAMED
        values = sample(values)
        if len(values) and values.min() < values.max():
            measures.append(values.clip(-LARGEST, LARGEST))
    deviations = [float(values.std()) for values in measures]
    most = UNEVEN * min(deviations + one_hot, default=0)
    wide = (values for values, spread in zip(measures, deviations, strict=True) if spread > most)
    spreads = chain(one_hot, map(spread_within_groups, wide))
    return "zscore" if any(spread > most for spread in spreads) else "none"
