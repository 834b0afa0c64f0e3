"""What sets two runs apart in name, and the two algorithms apart as courses state it."""

from kmdesk.model.page.sheets import Cell, Sheet, listed
from kmdesk.model.run import Run
from kmdesk.model.settings import algorithm_names, method_names, metric_name, scale_names
from kmdesk.text import figure, tr

_PAM = "O(i·k·(n−k)²)"
_LLOYD = "O(i·k·n)"
_COMPLEXITY = {
    "pam": _PAM,
    "random-swap": _PAM,
    "fasterpam": "O(i·n²)",
    "fasterpam+search": "O(i·n²)",
    "alternate": "O(i·(k·n + n²/k))",
    "clara": "O(i·k·(s² + n))",
    "sample+refine": "O(s² + i·k·n)",
}


def complexity(run: Run) -> str:
    return _LLOYD if run.raw.medoids is None else _COMPLEXITY[run.raw.method]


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
        algorithm_names()[run.algorithm],
        f"k = {run.k}",
        metric_name(run.metric),
        tr("scaling: {scale}", scale=scale_names()[run.features.recipe.scale]),
        method_names()[run.raw.method],
        tr("given start") if settings.given else tr("seed {seed}", seed=settings.seed),
    ]


def strengths() -> Sheet:
    """The stronger side of each line is marked."""
    lines: list[tuple[str, str | Cell, str | Cell]] = [
        (tr("Centre"), tr("the mean"), tr("one of the rows")),
        (tr("Work"), Cell(_LLOYD, strong=True), tr("{work} for PAM", work=_PAM)),
        (tr("Outliers"), tr("pull the centre"), Cell(tr("hardly move it"), strong=True)),
        (tr("Data"), tr("needs a mean"), Cell(tr("needs only a distance"), strong=True)),
        (tr("Suits"), tr("many clean rows"), tr("noisy or mixed data")),
    ]
    heads = ("", "k-means", "k-medoids")
    fields = [listed(head, [line[i] for line in lines], left=True) for i, head in enumerate(heads)]
    return Sheet(tr("Strengths and weaknesses"), len(lines), fields)


def shared_weaknesses() -> str:
    return tr(
        "Both need k, depend on the start, and miss non-convex shapes. "
        "The Examples menu shows outliers, a bad start and such shapes at work."
    )
