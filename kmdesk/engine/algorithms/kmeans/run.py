"""Start the k-means method that a spec names."""

from dataclasses import replace

from numpy.random import Generator

from kmdesk.arrays import Floats, Labels
from kmdesk.engine.algorithms.kmeans.assigner import Packed
from kmdesk.engine.algorithms.kmeans.auto import auto
from kmdesk.engine.algorithms.kmeans.breathing import breathe
from kmdesk.engine.algorithms.kmeans.lloyd import lloyd
from kmdesk.engine.algorithms.kmeans.means import UNWEIGHTED
from kmdesk.engine.algorithms.starts import starting_centers
from kmdesk.engine.core.spec import BEST, Spec
from kmdesk.engine.core.steps import Steps
from kmdesk.engine.distance.measure import nearest


def kmeans_steps(X: Floats, spec: Spec) -> Steps:
    centers = starting_centers(X, spec)
    if spec.method == BEST:
        return auto(X, centers, spec.max_iter, spec.seed)
    return lloyd(X, centers, spec.max_iter)


def rough_kmeans(X: Floats, spec: Spec, rng: Generator) -> tuple[float, Labels]:
    start = starting_centers(X, replace(spec, init="k-means++"))
    best = breathe(Packed(X), UNWEIGHTED, start, rng)[-1]
    return best.cost, nearest(X, best.centers)[0]
