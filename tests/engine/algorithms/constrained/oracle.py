"""The assignment as a linear programme, which may split rows."""

import numpy as np
from scipy.optimize import linprog
from scipy.sparse import eye, kron, vstack


def least_cost(costs, low, high, loads=None):
    n, k = costs.shape
    loads = np.ones(n) if loads is None else loads
    sizes = kron(np.ones((1, n)), eye(k))
    limits = vstack([sizes, -sizes]), [high] * k + [-low] * k
    return linprog(costs.ravel(), *limits, kron(eye(n), np.ones((1, k))), loads).fun
