"""k-means as a textbook gives it, in plain float64."""

import numpy as np


def squares(X, centers):
    return sum((X[:, None, column] - centers[:, column]) ** 2 for column in range(X.shape[1]))


def plain_labels(X, centers):
    return squares(X, centers).argmin(axis=1)


def plain_lloyd(X, centers, max_iter=300):
    """The labels of each pass, and the last centres."""
    passes = [plain_labels(X, centers)]
    while len(passes) <= max_iter and (len(passes) < 2 or (passes[-1] != passes[-2]).any()):
        centers = np.array([X[passes[-1] == j].mean(axis=0) for j in range(len(centers))])
        passes.append(plain_labels(X, centers))
    return passes, centers


def plain_cost(X, centers, labels):
    return ((X - centers[labels]) ** 2).sum()


def blobs(n, d, k, spread=1.0, seed=0):
    """Rows around k points of a grid whose step is 10, and their labels."""
    rng = np.random.default_rng(seed)
    side = int(np.ceil(k ** (1 / d))) + 1
    cells = rng.choice(side**d, k, replace=False)
    centers = 10.0 * np.column_stack(np.unravel_index(cells, (side,) * d))
    labels = np.arange(n) % k
    return centers[labels] + spread * rng.standard_normal((n, d)), labels
