"""Everything the user chooses about a run, and what each choice is called."""

from dataclasses import dataclass, replace

from kmdesk.data.table.table import Kind
from kmdesk.engine.core.spec import EUCLIDEAN, KMEANS, KMEDOIDS, TEXTBOOK, Metric
from kmdesk.text import figure, tr

BOTH = "both"
MAX_K = 10_000
MAX_SEED = 2**31 - 1


@dataclass(frozen=True)
class Settings:
    algorithm: str = KMEANS  # or KMEDOIDS, or BOTH
    k: int = 3
    kmeans_method: str = "auto"
    kmedoids_method: str = "auto"
    metric: str = "euclidean"  # of k-medoids
    p: float = 2.0
    init: str = ""  # a name from the engine's STARTS; empty for the method's own
    # A given start, which overrules `init`. At most one of the two is not empty.
    start_rows: tuple[int, ...] = ()  # rows of the table
    start_centers: tuple[tuple[float, ...], ...] = ()  # in the user's units, a value a feature
    seed: int = 0
    restarts: int = 1
    max_iter: int = 300
    scale: str = "auto"
    auto_scale: str = "none"  # what `auto` stands for; the document decides it
    gaps: str = "median"

    @property
    def algorithms(self) -> tuple[str, ...]:
        return (KMEANS, KMEDOIDS) if self.algorithm == BOTH else (self.algorithm,)

    @property
    def scaling(self) -> str:
        return self.auto_scale if self.scale == "auto" else self.scale

    @property
    def given(self) -> int:
        """How many centres the user has placed."""
        return len(self.start_rows) or len(self.start_centers)

    def method(self, algorithm: str) -> str:
        return self.kmeans_method if algorithm == KMEANS else self.kmedoids_method

    def distance(self, algorithm: str) -> Metric:
        if algorithm == KMEANS:
            return EUCLIDEAN
        return Metric(self.metric, self.p) if self.metric == "minkowski" else Metric(self.metric)

    @property
    def mode(self) -> str:
        """`best`, `textbook`, or empty for another method."""
        methods = {each: self.method(each) for each in self.algorithms}
        if not self.given and set(methods.values()) == {"auto"}:
            return "best"
        plain = ("auto",) if self.given else ()
        return "textbook" if all(m in (TEXTBOOK[a], *plain) for a, m in methods.items()) else ""

    def with_mode(self, mode: str) -> "Settings":
        if mode == "best":
            return replace(self.with_init(""), kmeans_method="auto", kmedoids_method="auto")
        return replace(
            self, kmeans_method=TEXTBOOK[KMEANS], kmedoids_method=TEXTBOOK[KMEDOIDS], init="random"
        )

    def with_init(self, init: str) -> "Settings":
        return replace(self, init=init, start_rows=(), start_centers=())

    def with_k(self, k: int) -> "Settings":
        """A given start holds for its own k only."""
        return self if k == self.k else replace(self.with_init(self.init), k=k)


def algorithm_names() -> dict[str, str]:
    return {KMEANS: "k-means", KMEDOIDS: "k-medoids", BOTH: tr("Both")}


def method_names() -> dict[str, str]:
    return {
        "auto": tr("Best (auto)"),
        "lloyd": "Lloyd",
        "pam": "PAM",
        "fasterpam": "FasterPAM",
        "random-swap": tr("Random swap"),
        "alternate": tr("Alternate"),
        "clara": "CLARA",
        # What k-medoids' auto turns out to be.
        "fasterpam+search": tr("FasterPAM with search"),
        "sample+refine": tr("Sample, then refine"),
    }


def start_names() -> dict[str, str]:
    return {
        "": tr("Automatic"),
        "k-means++": "k-means++",
        "random": tr("Random rows"),
        "farthest": tr("Farthest first"),
        "build": "BUILD",
    }


def metric_names() -> dict[str, str]:
    return {
        "euclidean": tr("Euclidean"),
        "manhattan": "Manhattan",
        "minkowski": "Minkowski",
        "chebyshev": "Chebyshev",
        "cosine": tr("Cosine"),
        "gower": "Gower",
    }


def metric_name(metric: Metric) -> str:
    name = metric_names()[metric.name]
    return f"{name} (p = {figure(metric.p)})" if metric.name == "minkowski" else name


def scale_names() -> dict[str, str]:
    return {
        "none": tr("none"),
        "zscore": tr("z-score"),
        "minmax": tr("min-max"),
        "robust": tr("robust"),
    }


def gap_names() -> dict[str, str]:
    return {"median": tr("Fill with the median"), "drop": tr("Leave the row out")}


def kind_names() -> dict[Kind, str]:
    return {
        Kind.NUMBER: tr("number"),
        Kind.CATEGORY: tr("category"),
        Kind.IDENTIFIER: tr("identifier"),
        Kind.DATE: tr("date"),
        Kind.TEXT: tr("text"),
    }
