"""Start the k-means method that a spec names."""

import numpy as np

from kmdesk.arrays import Floats
from kmdesk.engine.algorithms.kmeans.auto import auto
from kmdesk.engine.algorithms.kmeans.lloyd import lloyd
from kmdesk.engine.algorithms.starts import starting_rows
from kmdesk.engine.core.spec import Spec
from kmdesk.engine.core.steps import Steps


def steps(X: Floats, spec: Spec) -> Steps:
    """`X` and `spec` have been checked."""
    if isinstance(spec.init, np.ndarray):
        return lloyd(X, np.asarray(spec.init, np.float64), spec.max_iter)
    # The search does not need a good start, and a random one leaves something to watch.
    start = spec.init or ("random" if spec.method == "auto" else "k-means++")
    centers = X[starting_rows(X, spec.k, start, spec.metric, spec.seed)]
    if spec.method == "auto":
        return auto(X, centers, spec.max_iter, spec.seed)
    return lloyd(X, centers, spec.max_iter)
