import numpy as np
import pytest

from kmdesk.engine.core.metrics import Metric
from kmdesk.engine.distance import neighbours
from kmdesk.engine.distance.measure import distances
from kmdesk.engine.distance.neighbours import find_neighbours, vote
from kmdesk.errors import Refusal


@pytest.mark.parametrize("name", ["euclidean", "manhattan", "cosine", "gower"])
@pytest.mark.parametrize("decimals", [1, 9])  # with and without ties
def test_neighbours_match_sorting_every_distance(name, decimals):
    rng = np.random.default_rng(0)
    known, new = (rng.random((n, 3)).round(decimals) for n in (1500, 700))
    if name == "gower" and decimals == 1:
        known[rng.random(known.shape) < 0.2] = np.nan
    every = distances(new, known, Metric(name))
    found = find_neighbours(known, new, 7, Metric(name))
    assert np.array_equal(found.rows, np.argsort(every, axis=1, kind="stable")[:, :7])
    assert np.array_equal(found.distances, np.sort(every, axis=1)[:, :7])


def test_fewer_known_rows_than_neighbours():
    found = find_neighbours(np.array([[0.0], [3.0]]), np.array([[2.0]]), 5, Metric())
    assert found.rows.tolist() == [[1, 0]]


def test_a_tied_vote_goes_to_the_nearer_neighbour():
    winners, votes = vote(np.array([[0, 1, 1, 1], [2, 0, 0, 2], [3, 2, 1, 0]], np.int32))
    assert (winners.tolist(), votes.tolist()) == ([1, 2, 3], [3, 2, 1])


def test_an_endless_search_is_refused(monkeypatch):
    monkeypatch.setattr(neighbours, "MAX_WORK", 1000)
    points = np.random.default_rng(0).random((200, 2))
    with pytest.raises(Refusal, match="nearest centre"):
        find_neighbours(points, points, 3, Metric())
