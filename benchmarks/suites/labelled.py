"""How well the defaults find the known classes of real tables, given their number."""

import numpy as np

from benchmarks.harness import Table, peer, shared
from kmdesk.data.read.reader import read_table
from kmdesk.data.table.edits import ChangeColumns
from kmdesk.model.run import compute
from kmdesk.model.snapshot import snapshot_of

TARGET = 0.60


def run() -> None:
    rand = peer("sklearn.metrics").adjusted_rand_score
    scaler, kmeans = peer("sklearn.preprocessing").StandardScaler, peer("sklearn.cluster").KMeans
    report = Table(
        "Adjusted Rand index against the known classes",
        *("Table", "k", "Scaling chosen", "kmdesk", "StandardScaler and KMeans"),
    )
    scores = []
    for path in sorted(shared("labelled").glob("*.csv")):
        table = read_table(path)
        table = ChangeColumns({table.index("class"): {"used": False}}).apply(table)[0]
        classes = table["class"].categories
        k = len(classes.names)
        ours = compute(snapshot_of(table).changed(k=k))[0]
        # The peer gets the same rows and columns, with the same gaps filled.
        filled = ours.snapshot.changed(scale="none").features(ours.algorithm).matrix
        theirs = kmeans(k, n_init=10, random_state=0).fit_predict(scaler().fit_transform(filled))
        truth = classes.codes[ours.features.rows]
        scores.append((rand(truth, ours.result.labels), rand(truth, theirs)))
        report.row(path.stem, k, ours.settings.scaling, *(f"{each:.3f}" for each in scores[-1]))
    means = np.mean(scores, axis=0)
    figures = (f"{each:.3f}" for each in means)
    report.row("Mean", "", "", *figures, target=f"{TARGET:.2f} or more", met=means[0] >= TARGET)
