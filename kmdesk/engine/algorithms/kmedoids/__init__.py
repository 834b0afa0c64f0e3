"""k-medoids: centres that are rows, under any distance."""

from kmdesk import engine
from kmdesk.engine.core.metrics import METRICS
from kmdesk.engine.core.spec import BEST, STARTS, Algorithm, Centre, Method
from kmdesk.text import later

SEARCH = "fasterpam+search"
SAMPLE = "sample+refine"

KMEDOIDS = Algorithm(
    "kmedoids",
    "k-medoids",
    later("Each centre is one of the rows. Any distance, and steady against outliers."),
    methods={
        BEST: Method(later("Best (auto)"), ""),
        "pam": Method("PAM".format, "O(i·k·(n−k)²)", start="build"),
        "fasterpam": Method("FasterPAM".format, "O(i·n²)"),
        "random-swap": Method(later("Random swap"), "O(i·k·(n−k)²)"),
        "alternate": Method(later("Alternate"), "O(i·(k·n + n²/k))"),
        "clara": Method("CLARA".format, "O(i·k·(s² + n))"),
        SEARCH: Method(later("FasterPAM with search"), "O(i·n²)", offered=False),
        SAMPLE: Method(later("Sample, then refine"), "O(s² + i·k·n)", "k-means++", False, "clara"),
    },
    textbook="random-swap",
    metrics=tuple(METRICS),
    starts=tuple(STARTS),
    centre=Centre(
        move=later("Pass {n}: each cluster's most central row becomes its medoid."),
        move_title=later("Pass {n}: new medoids"),
        moved=later("medoid moved {distance}"),
        is_row=True,
    ),
    cost=later("The sum of distances to each cluster's medoid. Lower is better."),
    steps=lambda X, spec: engine.kmedoids_steps(X, spec),
    objective=lambda X, labels, metric: engine.medoid_cost(X, labels, metric),
    rough=lambda X, spec, _: engine.rough_fit(X, spec, "fasterpam"),
    best_for=lambda X, spec: engine.best_kmedoids(X, spec),
)
