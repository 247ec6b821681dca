"""What the command says on standard error, and how it ends."""

import signal
import sys
import warnings
from collections.abc import Callable

from tqdm import tqdm

from antecede.batch.destinations import opened
from antecede.corpus.errors import AntecedeError, InputWarning, UsageError
from antecede.corpus.formats.view import printable

FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130
_SIGNALLED = 128


def say(message: str) -> None:
    """Messages quote the user's files, so they are made safe for a terminal."""
    tqdm.write(printable(message), file=sys.stderr)


def print_result(text: str) -> None:
    with opened(None) as stream:
        stream.write(f"{printable(text)}\n".encode())
        stream.flush()


def guarded(command: Callable[[], object]) -> None:
    """Run a command so that a fault of the input or the machine is a message, not a traceback."""
    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = lambda message, *_: say(f"warning: {message}")
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) == signal.SIG_DFL:  # An exit removes the unfinished files.
            signal.signal(stop, lambda number, _: sys.exit(_SIGNALLED + number))
    try:
        command()
    except AntecedeError as error:
        say(str(error))
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except OSError as error:
        place = error.filename or "output"
        say(f"{place}: {error.strerror}. Check the path, its permissions and the free space.")
        sys.exit(FAILED)
    except MemoryError:
        say(
            "there is not enough memory. A document near the limit needs 4 GB for each of -j's "
            "processes. Split long documents, or use fewer processes."
        )
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
