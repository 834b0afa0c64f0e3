import threading
import time

import pytest

from kmdesk.engine.compute.parallel import map_chunks, map_tasks, threads
from kmdesk.progress import Cancelled, Progress, watched


@pytest.mark.parametrize("number", [1, 2, 5])
def test_chunks_are_the_same_for_any_number_of_threads(number):
    with threads(number):
        assert map_chunks(lambda a, b: (a, b), 10, 4) == [(0, 4), (4, 8), (8, 10)]
        assert map_chunks(lambda a, b: (a, b), 0, 4) == []


def test_tasks_run_side_by_side():
    barrier = threading.Barrier(3, timeout=10)
    with threads(3):
        assert sorted(map_tasks(lambda _: barrier.wait(), range(3))) == [0, 1, 2]


def test_nested_calls_do_not_deadlock():
    with threads(16):
        sums = map_tasks(lambda i: sum(map_tasks(lambda j: i * j, range(30))), range(30))
    assert sums == [i * 435 for i in range(30)]


def test_a_failure_reaches_the_caller():
    with threads(3), pytest.raises(ZeroDivisionError):
        map_tasks(lambda i: 1 / (i - 7), range(20))


def test_cancel_stops_every_thread_before_returning():
    progress, done = Progress(), []

    def task(i):
        progress.cancelled |= i == 5
        time.sleep(0.002)
        done.append(i)

    with threads(3), watched(progress), pytest.raises(Cancelled):
        map_tasks(task, range(1000))
    finished = len(done)
    time.sleep(0.02)
    assert finished == len(done) < 100
