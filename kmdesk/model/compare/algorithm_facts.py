"""What sets two runs apart in name, and the two algorithms apart as courses state it."""

from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.engine.algorithms.kmedoids import KMEDOIDS
from kmdesk.model.page.sheets import Cell, Sheet, listed
from kmdesk.model.run import Run
from kmdesk.model.settings import SCALES
from kmdesk.text import figure, tr


def long_title(run: Run) -> str:
    return tr(
        "{method}, k = {k}, cost {cost}", method=run.title, k=run.k, cost=figure(run.raw.cost, 5)
    )


def short_titles(*runs: Run) -> list[str]:
    """The algorithm, or for two runs of the same one the first thing in which they differ."""
    traits = [_traits(run) for run in runs]
    for column in zip(*traits, strict=True):
        if len(set(column)) == len(runs):
            return list(column)
    return [tr("Left run"), tr("Right run")]


def _traits(run: Run) -> list[str]:
    settings = run.settings
    return [
        run.algorithm.title,
        f"k = {run.k}",
        run.metric.title,
        tr("scaling: {scale}", scale=SCALES[run.features.recipe.scale]()),
        run.method.title(),
        tr("given start") if settings.given else tr("seed {seed}", seed=settings.seed),
    ]


def strengths() -> Sheet:
    """The stronger side of each line is marked."""
    lines: list[tuple[str, str | Cell, str | Cell]] = [
        (tr("Centre"), tr("the mean"), tr("one of the rows")),
        (
            tr("Work"),
            Cell(KMEANS.methods["lloyd"].complexity, strong=True),
            tr("{work} for PAM", work=KMEDOIDS.methods["pam"].complexity),
        ),
        (tr("Outliers"), tr("pull the centre"), Cell(tr("hardly move it"), strong=True)),
        (tr("Data"), tr("needs a mean"), Cell(tr("needs only a distance"), strong=True)),
        (tr("Suits"), tr("many clean rows"), tr("noisy or mixed data")),
    ]
    heads = ("", KMEANS.title, KMEDOIDS.title)
    fields = [listed(head, [line[i] for line in lines], left=True) for i, head in enumerate(heads)]
    return Sheet(tr("Strengths and weaknesses"), len(lines), fields)


def shared_weaknesses() -> str:
    return tr(
        "Both need k, depend on the start, and miss non-convex shapes. "
        "The Examples menu shows outliers, a bad start and such shapes at work."
    )
