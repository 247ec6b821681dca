"""Where a command's output goes: standard output, one file, or a file for each input."""

import os
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from antecede.corpus.replacing import replacing
from antecede.options import UsageError


@contextmanager
def atomically(path: Path) -> Iterator[IO[bytes]]:
    """A file that appears whole, or not at all."""
    if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
        with path.open("wb") as device:
            yield device
        return
    with replacing(path) as unfinished, unfinished.open("xb") as file:
        yield file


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


def file_for(relative: Path, folder: Path, suffix: str, taken: set[Path]) -> Path:
    """The input's name with the format's suffix, and a number if another input has that name."""
    stem = relative.with_suffix("") if relative.suffix in (".gz", ".bz2", ".xz") else relative
    path, number = folder / stem.with_suffix(suffix), 1
    while path in taken:
        number += 1
        path = folder / stem.with_name(f"{stem.stem}-{number}{suffix}")
    taken.add(path)
    return path


def refuse_overwriting(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Compares the files themselves, so that a link or another spelling hides nothing."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    read = {identity(path) for path in inputs if path.is_file()}
    for path in outputs:
        if path.is_file() and identity(path) in read:
            raise UsageError(f"{path} is an input, and would be overwritten. Give another -o.")
