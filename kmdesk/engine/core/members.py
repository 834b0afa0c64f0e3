"""From labels to the rows of each cluster."""

import numpy as np

from kmdesk.arrays import Labels, Rows

LONE_ROWS = 2  # so few make no group, however surely they come back as a cluster


def members_of(labels: Labels, k: int) -> list[Rows]:
    """Each cluster's rows, ascending."""
    narrow = labels.astype(np.min_scalar_type(k))  # small integers sort in linear time
    ends = np.cumsum(np.bincount(labels, minlength=k))
    return np.split(np.argsort(narrow, kind="stable"), ends[:-1])
