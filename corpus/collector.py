"""All steering of Python's garbage collector."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache


@contextmanager
def collector_paused() -> Iterator[None]:
    """While many objects are made that all stay in use, its passes would walk them in vain."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@cache
def spare_models() -> None:
    """Without psutil, joblib's workers collect fully each second, which takes a tenth of it."""
    gc.freeze()
