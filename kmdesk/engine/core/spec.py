"""What to run: algorithm, method, metric and start."""

from dataclasses import dataclass

from kmdesk.arrays import Floats, Rows

KMEANS = "kmeans"
KMEDOIDS = "kmedoids"

METHODS = {
    KMEANS: ("auto", "lloyd"),
    KMEDOIDS: ("auto", "pam", "fasterpam", "random-swap", "alternate", "clara"),
}
TEXTBOOK = {KMEANS: "lloyd", KMEDOIDS: "random-swap"}
STARTS = {
    KMEANS: ("k-means++", "random", "farthest"),
    KMEDOIDS: ("k-means++", "random", "farthest", "build"),
}
METRICS = ("euclidean", "manhattan", "minkowski", "chebyshev", "cosine", "gower", "precomputed")


@dataclass(frozen=True)
class Metric:
    """A distance. `p` matters to Minkowski alone.

    Gower is the mean of min(|a - b|, 1) over the columns where neither value is NaN. It expects
    numbers and ranks scaled to a range of 1, and categories as whole-number codes.
    """

    name: str = "euclidean"
    p: float = 2.0


EUCLIDEAN = Metric()


@dataclass(frozen=True, eq=False)
class Spec:
    """One run. `init` is a name in `STARTS`, centres (k-means), rows (k-medoids) or the default.

    With the same seed, `init="random"` gives both algorithms the same rows.
    """

    algorithm: str
    k: int
    method: str = "auto"
    metric: Metric = EUCLIDEAN
    init: str | Floats | Rows | None = None
    max_iter: int = 300
    seed: int = 0
    restarts: int = 1
