"""What a command reads: files, folders, standard input or a text."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from pathlib import Path

from antecede.corpus.errors import InputError, UsageError
from antecede.corpus.io.folders import files_under, names_of
from antecede.corpus.reading import COLUMNS, Entries, Reader
from antecede.corpus.records.fields import Entry, Header, record_for

_STANDARD_INPUT = 0


@dataclass(frozen=True, slots=True)
class Input:
    name: Path
    """What its output is called in a folder."""
    read: Callable[[], Entries]
    path: Path | None = None
    rereadable: bool = True
    folder: Path | None = None
    """The one that it was found under."""

    @property
    def may_wait(self) -> bool:
        """The writer of a pipe may want an answer before it sends more."""
        return bool(self.path and not self.path.is_file())

    def sound_entries(self) -> Entries:
        """A corpus file with a fault gives only that, which is found before any work is done."""
        entries = self.read()
        first = list(islice(entries, 1))
        if self.rereadable and any(map(_is_in_columns, first)):
            first += islice(entries, 1)
            if len(first) > 1 and (fault := self._fault()):
                return iter([fault])
        return chain(iter(first), entries)

    def _fault(self) -> InputError | None:
        return next((entry for entry in self.read() if isinstance(entry, InputError)), None)

    def headers(self) -> Iterator[Header]:
        """The fields of all its records, where it can be read twice."""
        for entry in self.read() if self.rereadable else ():
            if isinstance(entry, InputError):
                continue
            if entry.record is None and entry.document:
                yield Header(tuple(record_for(entry.document).fields))
                return
            if entry.record and entry.record.header:
                yield entry.record.header
                return
            yield Header(tuple(entry.record.fields if entry.record else ()))


def _is_in_columns(entry: Entry | InputError) -> bool:
    return isinstance(entry, Entry) and bool(entry.document and entry.document.format in COLUMNS)


def inputs_of(
    paths: Sequence[str] | None,
    text: str | None,
    format: str | None,
    text_field: str | None = None,
    encoding: str | None = None,
    is_output: Callable[[Path], bool] = lambda _: False,
) -> list[Input]:
    """`is_output` says which files and folders inside a folder are not to be read."""
    if paths and text is not None:
        raise UsageError("give either a PATH or --text, not both. A text needs quotation marks.")
    if not paths and text is None and sys.stdin.isatty():
        raise UsageError("there is nothing to read. Give a PATH, or - for standard input.")
    paths = paths or ["-"]
    if text is not None:
        reader = Reader("text", "text", format or "text", text_field)
        return [Input(Path("text"), partial(reader.entries, [text]))]

    def read(file: Path | int, source: str, name: str) -> Entries:
        return Reader(source, name, format, text_field, encoding).entries_in(file)

    def inputs_under(given: str) -> Iterator[Input]:
        path, files = Path(given), found[given]
        if given == "-":
            from_pipe = partial(read, _STANDARD_INPUT, "stdin", "stdin")
            yield Input(Path("stdin"), from_pipe, Path("/dev/stdin"), rereadable=False)
        elif isinstance(files, InputError):
            yield Input(Path(path.name or "input"), partial(iter, [files]))
        else:
            for file in files:
                folder = None if file == path else path
                from_file = partial(read, file, str(file), names[file])
                name = file.relative_to(folder or file.parent)
                yield Input(name, from_file, file, file.is_file(), folder)

    found = {given: [] if given == "-" else _files(Path(given), is_output) for given in paths}
    names = names_of([f for files in found.values() if isinstance(files, list) for f in files])
    return [source for given in paths for source in inputs_under(given)]


def _files(path: Path, is_output: Callable[[Path], bool]) -> list[Path] | InputError:
    """A fault is kept, to be reported in its turn."""
    if " " in str(path) and not os.path.lexists(path):
        return InputError(f"{path}: there is no such file or folder. Check it, or add --text.")
    try:
        return files_under(path, is_output=is_output, warn=True)
    except InputError as error:
        return error
    except OSError as error:
        return InputError(f"{path}: cannot be read ({error.strerror}). Check its permissions.")
