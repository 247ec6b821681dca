"""What the command prints, and how it ends."""

import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import IO

from tqdm import tqdm

from antecede.corpus.errors import AntecedeError, InputWarning, UsageError
from antecede.corpus.formats.view import printable

FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
_SIGNALLED = 128
_REMEMBERED = 100_000


def say(message: str) -> None:
    """Messages quote the user's files, so they are made safe for a terminal."""
    tqdm.write(printable(message), file=sys.stderr)


@contextmanager
def standard_output() -> Iterator[IO[bytes]]:
    try:
        yield sys.stdout.buffer
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)


def print_result(text: str) -> None:
    with standard_output() as stream:
        stream.write(f"{printable(text)}\n".encode())
        stream.flush()


def guarded(command: Callable[[], object]) -> None:
    """Run a command so that a fault of the input or the machine is a message, not a traceback."""
    warnings.simplefilter("always", InputWarning)
    say_once = lru_cache(_REMEMBERED)(say)  # Some files are read twice.
    warnings.showwarning = lambda message, *_: say_once(f"warning: {message}")
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) == signal.SIG_DFL:  # An exit removes the unfinished files.
            signal.signal(stop, lambda number, _: sys.exit(_SIGNALLED + number))
    try:
        command()
    except AntecedeError as error:
        say(str(error))
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except OSError as error:
        say(_explained(error))
        sys.exit(FAILED)
    except MemoryError:
        say(
            "there is not enough memory. A document near the limit needs 4 GB for each of -j's "
            "processes. Split long documents, or use fewer processes."
        )
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


def _explained(error: OSError) -> str:
    if error.errno is not None:
        place = error.filename or "output"
        return f"{place}: {error.strerror}. Check the path, its permissions and the free space."
    if "libgomp" in str(error) or "libomp" in str(error):
        return (
            "LightGBM needs the OpenMP library, which is not installed. On Debian or Ubuntu, run: "
            "apt install libgomp1\nOn macOS, run: brew install libomp"
        )
    return str(error)
