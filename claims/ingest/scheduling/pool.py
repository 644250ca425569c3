"""Run the store-free steps on every core, in order, with a bounded amount in flight."""

import atexit
import gc
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Generic, TypeVar

T = TypeVar("T")
R = TypeVar("R")

MOST_WORKERS = 4  # more only wait for the one writer
_NICENESS = 3  # everything waits for the one writer, so it gets a core before they do
_BETWEEN_COLLECTIONS = 100_000  # new objects; this work makes many, and next to no cycles
# A thread takes each result from a pipe in small pieces, and waits this long for the interpreter
# before each. The workers stand still meanwhile.
_BETWEEN_SWITCHES = 0.0003  # seconds


@dataclass(frozen=True, slots=True)
class Ready(Generic[R]):
    """A task whose result is known, so that no other process is troubled with it."""

    result: R

    def __call__(self) -> R:
        return self.result


@contextmanager
def workers(wanted: bool) -> Iterator[Executor | None]:
    """Starting processes takes about a second, so small work does without."""
    count = min(os.cpu_count() or 1, MOST_WORKERS)
    if not wanted or count < 2:
        yield None
        return
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _follow_parent)
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_BETWEEN_SWITCHES)
    try:
        with collecting_seldom():
            yield pool
    finally:
        sys.setswitchinterval(usual)
        pool.shutdown(cancel_futures=True)


@contextmanager
def collecting_seldom() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


def in_order(
    pool: Executor | None,
    items: Iterable[T],
    task: Callable[[T], Callable[[], R]],
    ahead: int = MOST_WORKERS,
    weight: Callable[[T], int] = lambda _: 1,
) -> Iterator[tuple[T, R]]:
    """Each item with the result of its task, which must be picklable.

    Tasks are handed out until the weights of those that wait add up to more than `ahead`.
    """
    if pool is None:
        yield from ((item, task(item)()) for item in items)
        return
    waiting: deque[tuple[T, Callable[[], R]]] = deque()
    load = 0
    for item in items:
        work, load = task(item), load + weight(item)
        waiting.append((item, work if isinstance(work, Ready) else pool.submit(work).result))
        while waiting and (load > ahead or isinstance(waiting[0][1], Ready)):
            first, result = waiting.popleft()
            load -= weight(first)
            yield first, result()
    for item, result in waiting:
        yield item, result()


def _follow_parent() -> None:
    """A worker would otherwise outlive a killed parent."""
    import multiprocessing

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    gc.set_threshold(_BETWEEN_COLLECTIONS)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread for each core
    atexit.register(gc.freeze)  # the parent would wait while it looks for garbage at its end
    os.nice(_NICENESS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()
