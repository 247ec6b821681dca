"""Where a command's output goes: standard output, one file, or a file for each input."""

import bz2
import gzip
import lzma
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

from antecede.corpus.errors import UsageError
from antecede.corpus.io.atomic import replacing

_NOT_WRITTEN = (".zip", ".zst", ".7z", ".tar", ".xlsx", ".xls", ".docx", ".pdf", ".parquet")
_COMPRESSORS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": lambda file: gzip.GzipFile("", "wb", fileobj=file, mtime=0),
    ".bz2": partial(bz2.open, mode="wb"),
    ".xz": partial(lzma.open, mode="wb"),
}


def is_device(path: Path) -> bool:
    """A pipe or a device is written to, and never replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def created(path: Path, suffix: str) -> Iterator[IO[bytes]]:
    """A new file, compressed if the suffix says so."""
    with path.open("xb") as file, _COMPRESSORS.get(suffix.lower(), nullcontext)(file) as stream:
        yield stream


@contextmanager
def atomically(path: Path) -> Iterator[IO[bytes]]:
    """A file that appears whole, or not at all."""
    if is_device(path):
        with path.open("wb") as device:
            yield device
        return
    check_file_name(path)
    with replacing(path) as unfinished, created(unfinished, path.suffix) as file:
        yield file


def check_file_name(path: Path) -> None:
    if path.is_dir():
        raise UsageError(f"{path} is a folder. Give the name of a file.")
    if path.suffix.lower() in _NOT_WRITTEN:
        raise UsageError(
            f"{path}: Antecede writes no {path.suffix} files. Give another suffix, such as .csv or "
            ".json, and add .gz, .bz2 or .xz to have it compressed."
        )


@contextmanager
def new_folder(path: Path) -> Iterator[Path]:
    """A folder that appears whole, or not at all. It may replace only an empty one."""
    if path.is_file() or (path.is_dir() and any(path.iterdir())):
        raise UsageError(f"{path} already holds something. Give a new or empty folder.")
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        (folder := Path(scratch, "new")).mkdir()
        yield folder
        if path.exists():
            path.rmdir()
        folder.rename(path)


@contextmanager
def opened(path: Path | None) -> Iterator[IO[bytes]]:
    if path is not None:
        with atomically(path) as file:
            yield file
        return
    try:
        yield sys.stdout.buffer
    except BrokenPipeError:
        # The reader has what it wanted. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(0)


def path_of(output: str | None) -> Path | None:
    """None for standard output."""
    return None if output is None or output == "-" else Path(output)


def names_a_folder(output: str, *, many_inputs: bool) -> bool:
    """An existing folder, a name that ends in a slash, or a new bare name for several inputs."""
    path = Path(output)
    bare = many_inputs and not path.suffix and not path.exists()
    return path.is_dir() or output.endswith(("/", os.sep)) or bare


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Compares the files themselves, so that a link or another spelling hides nothing."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    read = {identity(path) for path in inputs if path.is_file()}
    for path in outputs:
        if path.is_file() and identity(path) in read:
            raise UsageError(f"{path} is an input, and would be overwritten. Give another -o.")
