"""Map a job over items, in this process, in several, or on a Dask cluster. The order is kept."""

import warnings
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from antecede.corpus.errors import AntecedeError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_SECONDS_TO_CONNECT = 10


def mapped(
    job: Callable[[Item], Outcome], items: Iterator[Item], workers: int, scheduler: str | None
) -> Generator[Outcome, None, None]:
    """Only a few items are taken ahead of the outcome that is being waited for."""
    if workers == 1 and scheduler is None:
        yield from map(job, items)
        return
    from joblib import Parallel, delayed

    with ExitStack() as stack:
        if scheduler is not None:
            stack.enter_context(_cluster(scheduler))
        parallel = Parallel(-1 if scheduler else workers, return_as="generator", batch_size=1)
        outcomes = parallel(delayed(job)(item) for item in items)
        try:
            for outcome in outcomes:  # noqa: UP028  `yield from` would close it, and warn.
                yield outcome
        finally:
            with warnings.catch_warnings():  # joblib warns of the tasks that an early end cancels.
                warnings.simplefilter("ignore")
                outcomes.close()


@contextmanager
def _cluster(address: str) -> Iterator[None]:
    from joblib import parallel_config

    try:
        from distributed import Client
    except ImportError:
        raise AntecedeError(
            "--scheduler needs Dask, which is not installed. In Antecede's folder, run: "
            'pip install ".[dask]"'
        ) from None
    connect: Any = Client
    try:
        client = connect(address, timeout=_SECONDS_TO_CONNECT)
    except (OSError, ValueError) as error:
        raise AntecedeError(
            f"{address}: no Dask scheduler answers here ({error}). Start one, or check the address."
        ) from None
    with client, parallel_config("dask"):
        yield
