"""Let a batch that was stopped go on from where it was."""

import hashlib
from pathlib import Path

_FILE = ".antecede-finished"


class Journal:
    """The inputs that a batch has finished, kept in its output folder until it ends.

    An entry holds only for the same settings, and while the input and the output are unchanged.
    """

    def __init__(self, folder: Path, settings: str) -> None:
        self._path, self._settings = folder / _FILE, settings
        self._entries = set(self._path.read_bytes().split()) if self._path.is_file() else set()

    def has(self, source: Path, target: Path) -> bool:
        return (
            source.is_file() and target.is_file() and self._entry(source, target) in self._entries
        )

    def add(self, source: Path, target: Path) -> None:
        if source.is_file() and target.is_file():
            with self._path.open("ab") as file:
                file.write(b"\n" + self._entry(source, target))

    def discard(self) -> None:
        self._path.unlink(missing_ok=True)

    def _entry(self, source: Path, target: Path) -> bytes:
        facts = ascii([self._settings, stamp(source), stamp(target)])
        return hashlib.sha256(facts.encode()).hexdigest().encode()


def stamp(path: Path) -> tuple[str, int, int]:
    """Changes when the file does."""
    status = path.stat()
    return str(path.resolve()), status.st_size, status.st_mtime_ns
