"""Write a file or a folder so that it appears whole, or not at all."""

import os
import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A new path to write to, which takes that one's name and permissions once it is written.

    If nothing is left under the new path, the old file stays.
    """
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".antecede-{uuid.uuid4().hex}")
    try:
        yield unfinished
        if unfinished.exists():
            if path.exists():
                shutil.copymode(path, unfinished)
            unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


@contextmanager
def new_folder(path: Path, *, overwrite: bool = False) -> Iterator[Path]:
    """A folder to fill, which then takes that name. Only an empty one gives way, by default."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".") as scratch:
        (folder := Path(scratch, "new")).mkdir()
        yield folder
        if path.exists() and overwrite:
            path.rename(Path(scratch, "old"))
        elif path.exists():
            path.rmdir()
        folder.rename(path)


def check_writable(folder: Path) -> None:
    """Raise now the OSError that making a file in the folder would raise after the work."""
    nearest = next(
        place for place in (folder, *folder.absolute().parents) if os.path.lexists(place)
    )
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(nearest)) from None
