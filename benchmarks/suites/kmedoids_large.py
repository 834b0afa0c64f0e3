"""k-medoids' default method on large data, against OneBatchPAM.

The peer gets float32 rows, which halves its memory; it still needs about 7 GB for a million.
"""

import subprocess
import sys
from functools import partial

import kmdesk
from benchmarks.harness import KINDS, Table, dataset, peer, seconds, timed, times
from kmdesk.engine.distance.measure import nearest

CASES = [(100_000, 10, 10), (1_000_000, 10, 10)]
ALONE = """
import kmdesk
from benchmarks.harness import dataset
kmdesk.kmedoids(dataset(*{case}), {k})
"""


def _peak_bytes(kind: str, case: tuple[int, int, int]) -> int:
    """Of a whole process that makes the data and clusters it, polled every few milliseconds."""
    psutil, peak = peer("psutil"), 0
    process = psutil.Popen([sys.executable, "-c", ALONE.format(case=(kind, *case), k=case[2])])
    while True:
        peak = max(peak, process.memory_info().rss)
        try:
            if process.wait(0.003):
                raise subprocess.CalledProcessError(process.returncode, sys.executable)
        except psutil.TimeoutExpired:
            continue
        return peak


def run() -> None:
    theirs = partial(peer("onebatch").OneBatchPAM, distance="euclidean", random_state=0)
    warm = dataset("uniform", 60_000, 10, 3)
    kmdesk.kmedoids(warm, 3)
    theirs(3).fit(warm[:2000])
    columns = "Data", "n, d, k", "kmdesk", "onebatch", "Ratio", "Cost", "Peak memory"
    table = Table("k-medoids, auto, against onebatch", *columns)
    for case in CASES:
        for kind in KINDS:
            X, k = dataset(kind, *case), case[2]
            time, result = timed(partial(kmdesk.kmedoids, X, k))
            their_time, model = timed(partial(theirs(k).fit, X.astype("float32")))
            excess = result.cost / nearest(X, X[model.medoid_indices_])[1].sum() - 1
            del model
            ratio, peak = their_time / time, _peak_bytes(kind, case)
            cells = seconds(time), seconds(their_time), times(ratio), f"{excess:+.2%}"
            met = ratio >= 10 and excess <= 1e-3 and peak < 1e9
            table.row(
                kind, case, *cells, f"{peak / 1e6:.0f} MB", target="10x, +0.1%, 1 GB", met=met
            )
