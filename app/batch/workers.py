"""Map a job over items, in this process, in several, or on a Dask cluster. The order is kept."""

import os
import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from queue import Queue
from typing import Any, TypeVar

from antecede.corpus.errors import AntecedeError, how_to_install

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_TO_CONNECT = 10
_IDLE_SECONDS = 300  # So that the workers of a command that was killed do not stay for ever.
_AHEAD_FOR_EACH = 12
_THREAD_SETTINGS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")


def mapped(
    job: Callable[[Item], Outcome],
    items: Iterator[Item],
    workers: int,
    scheduler: str | None,
    is_heavy: Callable[[Item], bool],
) -> Generator[Outcome, None, None]:
    """Only a few items are taken ahead, and an outcome never waits for a later item to arrive.

    An item that is not heavy is done here.
    """
    if workers == 1 and scheduler is None:
        yield from map(job, items)
        return
    with _cluster(scheduler) if scheduler else _processes(workers) as (executor, size):
        waiting: Queue[Callable[[], Outcome] | BaseException | None] = Queue(size * _AHEAD_FOR_EACH)
        unfinished = threading.Semaphore(2 * size)  # With more, loky cannot be stopped cleanly.

        def submit(item: Item) -> Callable[[], Outcome]:
            unfinished.acquire()
            future = executor.submit(job, item)
            future.add_done_callback(lambda _: unfinished.release())
            return future.result

        def submit_all() -> None:
            try:
                for item in items:
                    waiting.put(submit(item) if is_heavy(item) else partial(job, item))
                waiting.put(None)
            except BaseException as error:
                waiting.put(error)

        threading.Thread(target=submit_all, daemon=True).start()
        while outcome := waiting.get():
            if isinstance(outcome, BaseException):
                raise outcome
            yield outcome()


@contextmanager
def _processes(count: int) -> Iterator[tuple[Executor, int]]:
    from joblib import cpu_count
    from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

    # loky replaces a worker that was idle or has grown, and no document is lost by that.
    warnings.filterwarnings("ignore", "A worker stopped while")
    threads = str(max(cpu_count() // count, 1))
    executor = ProcessPoolExecutor(
        count,
        timeout=_IDLE_SECONDS,
        initializer=signal.signal,
        initargs=(signal.SIGINT, signal.SIG_IGN),
        env={name: os.environ.get(name, threads) for name in _THREAD_SETTINGS},
    )
    try:
        yield executor, count
    except BrokenProcessPool:
        raise AntecedeError(
            "a worker process died, most likely for lack of memory. Give a smaller -j."
        ) from None
    finally:
        # loky's own thread prints a traceback if a task came just before an early end.
        report, threading.excepthook = threading.excepthook, lambda _: None
        executor.shutdown(kill_workers=True)
        threading.excepthook = report


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise AntecedeError(
            f"--scheduler needs Dask, which is not installed. {how_to_install('dask')}"
        ) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise AntecedeError(
            f"{address}: no Dask scheduler answers here ({error}). Start one, or check the address."
        ) from None
    with client:
        yield client.get_executor(pure=False), max(sum(client.nthreads().values()), 4)
