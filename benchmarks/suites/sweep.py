"""Choose k: every k from 2 to 20, with silhouettes."""

from functools import partial

from benchmarks.harness import KINDS, Table, dataset, peer, seconds, timed, times
from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.kmeans import KMEANS
from kmdesk.engine.choose_k.sweep import sweep
from kmdesk.engine.core.spec import Spec


def run() -> None:
    table = Table(
        "A sweep of k = 2 to 20 at 20,000 x 10 (kmdesk also works out the gap statistic)",
        *("Data", "kmdesk", "scikit-learn, ten restarts", "Ratio"),
    )
    _ours(dataset("blobs", 100, 2, 3))
    for kind in KINDS:
        X = dataset(kind, 20_000, 10, 10)
        ours, theirs = timed(partial(_ours, X), 1)[0], timed(partial(_theirs, X), 1)[0]
        cells = kind, seconds(ours), seconds(theirs), times(theirs / ours)
        table.row(*cells, target="5x", met=theirs >= 5 * ours)


def _ours(X: Floats) -> list[float]:
    return [trial.silhouette.mean for trial in sweep(X, Spec(KMEANS, 1), 2, 20)]


def _theirs(X: Floats) -> list[float]:
    model, score = peer("sklearn.cluster").KMeans, peer("sklearn.metrics").silhouette_score
    return [score(X, model(k, n_init=10, random_state=0).fit_predict(X)) for k in range(2, 21)]
