"""Where a command's output goes: standard output, one file, or a file for each input."""

import os
from collections.abc import Iterable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import IO

from antecede.console import standard_output
from antecede.corpus.errors import UsageError
from antecede.corpus.io.folders import files_under
from antecede.corpus.io.saving import atomically, check_file_name


def opened(path: Path | None) -> AbstractContextManager[IO[bytes]]:
    return atomically(path) if path else standard_output()


def file_for(output: str | None, inputs: Iterable[Path]) -> Path | None:
    """The one file that a command may write, or None for standard output."""
    refuse_overwriting([target := path_of(output)], inputs)
    if target:
        check_file_name(target)
    return target


def path_of(output: str | None) -> Path | None:
    """None for standard output."""
    return None if output is None or output == "-" else Path(output)


def names_a_folder(output: str, *, many_inputs: bool) -> bool:
    """An existing folder, a name that ends in a slash, or a new bare name for several inputs."""
    path = Path(output)
    bare = many_inputs and not path.suffix and not path.exists()
    return path.is_dir() or output.endswith(("/", os.sep)) or bare


def refuse_overwriting(outputs: Iterable[Path | None], inputs: Iterable[Path]) -> None:
    """Compares the files themselves, so that a link or another spelling hides nothing."""

    def identity(path: Path) -> tuple[int, int]:
        status = path.stat()
        return status.st_dev, status.st_ino

    read = {identity(file) for path in inputs for file in files_under(path) if file.is_file()}
    for path in outputs:
        if path and path.is_file() and identity(path) in read:
            raise UsageError(f"{path} is an input, and would be overwritten. Give another -o.")
