"""Spread serial kernels over the cores, with results that do not depend on how many there are.

Work is cut into pieces by its size alone, and results come back in the order of the pieces.
"""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from itertools import count
from typing import Any, TypeVar

from kmdesk.progress import checkpoint

A = TypeVar("A")
R = TypeVar("R")

# Arithmetic operations in a chunk: enough to dwarf the cost of handing it to a thread.
CHUNK_WORK = 2_000_000


def _available() -> int:
    wanted = os.environ.get("KMDESK_THREADS", "")
    if wanted.isdecimal() and int(wanted) > 0:
        return int(wanted)
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


_CORES = _available()
_threads = ContextVar("threads", default=_CORES)
_pool: ThreadPoolExecutor


def _new_pool() -> None:
    global _pool
    # Threads start on demand, so the ceiling costs nothing.
    _pool = ThreadPoolExecutor(max(_CORES, 8), thread_name_prefix="kmdesk-engine")


_new_pool()
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_new_pool)  # a child inherits no threads


@contextmanager
def threads(number: int) -> Iterator[None]:
    """Use this many threads for the work started inside the block."""
    token = _threads.set(number)
    try:
        yield
    finally:
        _threads.reset(token)


def map_tasks(function: Callable[[A], R], items: Sequence[A]) -> list[R]:
    """`[function(item) for item in items]`, on all cores, with a checkpoint before each item.

    The caller works too and never waits for a helper that has not begun, so calls may nest or
    come from several threads at once. No call of `function` outlives this one.
    """
    results: list[Any] = [None] * len(items)
    tickets = count()
    failures: list[BaseException] = []

    def work() -> None:
        try:
            while not failures and (i := next(tickets)) < len(items):
                checkpoint()
                results[i] = function(items[i])
        except BaseException as failure:
            failures.append(failure)

    wanted = min(_threads.get(), len(items)) - 1
    helpers = [_pool.submit(copy_context().run, work) for _ in range(wanted)]
    work()
    for helper in helpers:
        if not helper.cancel():
            helper.result()
    if failures:
        raise failures[0]
    return results


def map_chunks(function: Callable[[int, int], R], n: int, size: int) -> list[R]:
    """`function(start, stop)` for each run of `size` of the `n` rows. One chunk runs inline."""
    if 0 < n <= size:
        checkpoint()
        return [function(0, n)]
    return map_tasks(lambda start: function(start, min(start + size, n)), range(0, n, size))


def chunk_size(work_per_row: float, multiple: int = 1) -> int:
    """Rows in a chunk, given roughly how many arithmetic operations a row takes."""
    return max(1, int(CHUNK_WORK / max(work_per_row, 1) / multiple)) * multiple
