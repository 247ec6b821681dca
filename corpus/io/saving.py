"""Open an output file, compressed as its name says."""

import bz2
import gzip
import lzma
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import IO, Any

from antecede.corpus.errors import UsageError
from antecede.corpus.io.atomic import replacing

_NOT_WRITTEN = (
    ".zip",
    ".zst",
    ".7z",
    ".tar",
    ".xlsx",
    ".xls",
    ".docx",
    ".doc",
    ".odt",
    ".rtf",
    ".pdf",
    ".epub",
    ".parquet",
)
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
