"""What the workings share."""

from collections.abc import Sequence
from functools import partial

from kmdesk.arrays import Floats, Rows
from kmdesk.data.table.table import Table as Data
from kmdesk.data.table.table import listing
from kmdesk.model.explain.attributes import Attribute, Category
from kmdesk.model.explain.known_classes import KnownClasses
from kmdesk.model.output.solution.distances import Place, substituted
from kmdesk.model.output.solution.wording import given
from kmdesk.model.page.page import Blocks, Formula, Paragraph, Table, excerpt
from kmdesk.model.page.sheets import Cell, Field, Sheet, listed, tabulated
from kmdesk.model.plot.row_names import row_name
from kmdesk.model.settings import SCALES
from kmdesk.text import number, tr

MOST_LINES = 60  # of a table
_MOST_COLUMNS = 30  # of the data
_IN_LEGEND = 8


def first_lines(length: int, fields: Sequence[Field]) -> Blocks:
    """The fields need only the first `MOST_LINES` of the `length` lines."""
    return excerpt(Sheet("", length, fields), MOST_LINES, ruled=True)


def names_field(head: str, table: Data, rows: Rows) -> Field:
    return listed(head, [row_name(table, row) for row in rows[:MOST_LINES]], left=True)


def weight_fields(target: Attribute, rows: Rows) -> list[Field]:
    weights = target.weights_of(rows) if isinstance(target, Category) else None
    return [] if weights is None else [listed(tr("Counts as"), [*map(number, weights)])]


def data_table(table: Data, rows: Rows, columns: Sequence[Attribute]) -> Blocks:
    fields = [listed(c.name, [*map(c.cell, rows[:MOST_LINES])], left=True) for c in columns]
    fields += weight_fields(columns[-1], rows[:MOST_LINES])
    return first_lines(len(rows), [names_field(tr("Point"), table, rows), *fields])


def points_table(known: KnownClasses) -> Blocks:
    """As they were given, with their classes."""
    table, first = known.table, known.rows[:MOST_LINES].tolist()
    fields = [
        listed(table.names[at], [table.cell(row, at) for row in first])
        for at in known.features.columns[:_MOST_COLUMNS]
    ]
    classes = listed(known.classes.name, [*map(known.classes.cell, first)], left=True)
    return first_lines(
        len(known.rows),
        [
            names_field(tr("Point"), table, known.rows),
            *fields,
            classes,
            *weight_fields(known.classes, known.rows[:MOST_LINES]),
        ],
    )


def legend(known: KnownClasses) -> Table:
    levels = range(min(len(known.classes.levels), _IN_LEGEND))
    cells = [Cell(known.classes.title(level), marker=level) for level in levels]
    return Table(tabulated([""] * len(cells), [cells], len(cells)))


def space_note(known: KnownClasses) -> Paragraph:
    if known.metric.traits.is_matrix:
        return Paragraph(tr("The distances are those of the matrix."))
    features = known.features
    names = listing(features.names, 6)
    text = tr("Distance: {metric}, on {names}.", metric=known.metric.title, names=names)
    if (scale := features.recipe.scale) != "none":
        text += " " + tr("The values are scaled first: {scale}.", scale=SCALES[scale]())
    elif any(feature.log for feature in features.recipe.features):
        text += " " + tr("Logarithms are taken first.")
    if reduction := features.recipe.reduction:
        text += " " + reduction.note
    return Paragraph(text)


def spell(known: KnownClasses, value: float) -> str:
    recipe = known.features.recipe
    raw = (
        recipe.scale == "none"
        and not recipe.reduction
        and not any(f.log or f.weight != 1 for f in recipe.features)
    )
    return given(value) if raw else number(value)


def distance(
    known: KnownClasses, one: tuple[str, Floats], other: tuple[str, Floats], found: float
) -> Formula:
    """Between two named places."""
    ends = (Place(name, values, partial(spell, known)) for name, values in (one, other))
    return substituted(known.metric, next(ends), next(ends), found)
