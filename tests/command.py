"""Run the `antecede` command in this process, as a process of its own would run it."""

import os
import runpy
import signal
import sys
import threading
import warnings
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryFile
from unittest.mock import patch

from antecede.batch import jobs, own_features
from antecede.features.registry import FEATURES

HIDDEN_BY_PYTHON = (DeprecationWarning, PendingDeprecationWarning, ImportWarning, ResourceWarning)
IN_SMALL_BATCHES = [
    sys.executable,
    "-c",
    "from antecede.batch import running; running.CHARACTERS = 4_000\n"
    "from antecede.cli.main import main; main()",
]
"""A process that has many batches still to do after a small input's first."""


def in_process(module, arguments, stdin, folder):
    with TemporaryFile() as out, TemporaryFile() as err:
        with (
            _piped(stdin) as pipe,
            _standing_for("stdin", 0, pipe),
            _standing_for("stdout", 1, out),
            _standing_for("stderr", 2, err, errors="backslashreplace"),
            _leaving_no_trace(folder),
            patch.object(sys, "argv", ["antecede", *arguments]),
        ):
            try:
                runpy.run_module(module, run_name="__main__")
                status = 0
            except SystemExit as end:
                status = end.code
        out.seek(0), err.seek(0)
        return CompletedProcess(arguments, status or 0, out.read(), err.read())


@contextmanager
def _piped(data):
    reading, writing = os.pipe()

    def feed():
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
            pipe.write(data)

    threading.Thread(target=feed, daemon=True).start()
    with os.fdopen(reading, "rb") as pipe:
        yield pipe


@contextmanager
def _standing_for(name, descriptor, file, errors=None):
    """The descriptor too, since the command reads it, and libraries and workers write to it."""
    mode, original = "w" if descriptor else "r", os.dup(descriptor)
    os.dup2(file.fileno(), descriptor)
    try:
        with (
            open(descriptor, mode, 1, encoding="utf-8", errors=errors, closefd=False) as stream,
            patch.object(sys, name, stream),
        ):
            yield
    finally:
        os.dup2(original, descriptor)
        os.close(original)


@contextmanager
def _leaving_no_trace(folder):
    """The command changes these for good, since its process is about to end."""
    with warnings.catch_warnings(), ExitStack() as undo:
        warnings.resetwarnings()
        for category in HIDDEN_BY_PYTHON:
            warnings.simplefilter("ignore", category)
        warnings.filterwarnings("ignore", ".*found in sys.modules")  # A new process has none.
        for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
            undo.callback(signal.signal, stop, signal.getsignal(stop))
        undo.callback(forget_the_users_files)
        undo.callback(os.chdir, Path.cwd())
        os.chdir(folder)
        yield


def forget_the_users_files():
    for cached in (*vars(jobs).values(), *vars(own_features).values()):
        if hasattr(cached, "cache_clear") and cached.__module__.startswith("antecede.batch"):
            cached.cache_clear()
    for name in [name for name, feature in FEATURES.items() if feature.is_users]:
        del FEATURES[name]
