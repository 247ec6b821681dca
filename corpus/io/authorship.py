"""Remember which files Antecede wrote, since a name that it chooses may replace no other.

The mark is a checksum, so a file that has been edited is the user's. It is an extended attribute
where the system has those, and otherwise a file in a hidden folder beside the output.
"""

import hashlib
import os
import sys
from contextlib import suppress
from pathlib import Path

_ATTRIBUTE = "user.antecede.sha256"
_FOLDER = ".antecede-written"


def mark_as_written(
    path: Path, content: Path, *, partial: bool = False, needed: bool = True
) -> None:
    """`content` is about to take that path. Only a mark that is `needed` may add a file."""
    mark = _mark(content, partial)
    if sys.platform == "linux":
        with suppress(OSError):
            return os.setxattr(content, _ATTRIBUTE, mark)
    if needed:
        (path.parent / _FOLDER).mkdir(exist_ok=True)
        (path.parent / _FOLDER / path.name).write_bytes(mark)


def was_written(path: Path, *, partial: bool = False) -> bool:
    """`partial` asks for an output that was set aside, and for no other."""
    if path.is_symlink() or not path.is_file():
        return False
    if sys.platform == "linux":
        with suppress(OSError):
            return os.getxattr(path, _ATTRIBUTE) == _mark(path, partial)
    stored = path.parent / _FOLDER / path.name
    return stored.is_file() and stored.read_bytes() == _mark(path, partial)


def is_free(path: Path, *, partial: bool = False) -> bool:
    """Nothing of the user's would be lost by writing there."""
    return not os.path.lexists(path) or was_written(path, partial=partial)


def _mark(path: Path, partial: bool) -> bytes:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest().encode() + b" partial" * partial
