import numpy as np

from kmdesk.model.plot.borders import borders


def test_borders_lie_on_the_bisectors_and_have_no_gaps():
    centers = np.array([[20.0, 30], [80, 17], [55, 90]])

    def distances(x, y):
        return np.hypot(x[:, None] - centers[:, 0], y[:, None] - centers[:, 1])

    def owner_at(x, y):
        return distances(x, y).argmin(axis=1)

    marks = np.arange(0.0, 101, 4)
    owners = owner_at(*(each.ravel() for each in np.meshgrid(marks, marks))).reshape(26, 26)
    ends, uses = np.unique(
        borders(marks, marks, owners, owner_at).reshape(-1, 2), axis=0, return_counts=True
    )
    nearest = np.sort(distances(*ends.T))
    assert (nearest[:, 1] - nearest[:, 0])[uses < 3].max() < 0.15
    assert sorted(uses[uses != 2]) == [1, 1, 1, 3]  # three lines meet, and leave the grid
    assert not borders(marks, marks, owners * 0, owner_at).size
