"""What the command says on standard error, and how it ends."""

import os
import sys
import warnings
from collections.abc import Callable

from tqdm import tqdm

from antecede.corpus.errors import AntecedeError, InputWarning
from antecede.corpus.formats.view import printable
from antecede.options import UsageError

FAILED, WRONG_USAGE, INTERRUPTED = 1, 2, 130


def say(message: str) -> None:
    """Messages quote the user's files, so they are made safe for a terminal."""
    tqdm.write(printable(message), file=sys.stderr)


def guarded(command: Callable[[], object]) -> None:
    """Run a command so that a fault of the input or the machine is a message, not a traceback."""
    warnings.simplefilter("always", InputWarning)
    warnings.showwarning = lambda message, *_: say(f"warning: {message}")  # type: ignore[assignment]
    try:
        try:
            command()
        finally:
            sys.stdout.flush()
    except AntecedeError as error:
        say(str(error))
        sys.exit(WRONG_USAGE if isinstance(error, UsageError) else FAILED)
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)
    except OSError as error:
        say(
            f"{error.filename or 'output'}: {error.strerror}. Check the path, its permissions and the free space."
        )
        sys.exit(FAILED)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
