"""Setting up a process of the command line, and sharing a long job among several."""

import atexit
import gc
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain, islice
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")

# With fewer items, starting the processes takes longer than they save.
FEWEST_SHARED = 100
_BATCH = 20
_MOST_PROCESSES = 8


def tune_process() -> None:
    # Collecting garbage while modules load, and again at exit, took a fifth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    from pyrules import prebuilt
    from pyrules.site.cache import prebuilt_folder

    with suppress(OSError):  # Without a cache we are only slower.
        prebuilt.keep_in(prebuilt_folder())


@contextmanager
def on_all_cores(
    work: Callable[[Iterable[T]], Iterable[R]], items: Iterator[T], prepare: Callable[[], None]
) -> Iterator[Iterable[R]]:
    """The results of `work(items)`, in order. Many items go in batches to other processes.

    Each of those calls `prepare` first. Both functions, the items and the results must pickle.
    """
    first = list(islice(items, FEWEST_SHARED))
    items, cores, pool = chain(first, items), min(os.cpu_count() or 1, _MOST_PROCESSES), None
    if len(first) == FEWEST_SHARED and cores > 1:
        from concurrent.futures import ProcessPoolExecutor

        with suppress(NotImplementedError, OSError):  # Some systems have no semaphores.
            pool = ProcessPoolExecutor(cores, initializer=_start_worker, initargs=(prepare,))
    if pool is None:
        yield work(items)
        return
    try:
        batches = iter(lambda: list(islice(items, _BATCH)), [])
        futures = [pool.submit(_results, work, batch) for batch in batches]
        yield chain.from_iterable(future.result() for future in futures)
    finally:
        pool.shutdown(cancel_futures=True)


def _results(work: Callable[[Iterable[T]], Iterable[R]], batch: list[T]) -> list[R]:
    return list(work(batch))


def _start_worker(prepare: Callable[[], None]) -> None:
    import signal
    from threading import Thread

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C.
    Thread(target=_exit_with_parent, daemon=True).start()
    tune_process()
    prepare()


def _exit_with_parent() -> None:
    """A worker whose parent was killed would otherwise wait for work for ever."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)
