"""Take many inputs through one job. A bad input is reported, and the others are still written."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import Any

from tqdm import tqdm

from antecede import destinations
from antecede.console import say
from antecede.corpus.decoding import read_stream
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, InputWarning
from antecede.corpus.formats.plain import from_text
from antecede.corpus.formats.view import printable
from antecede.corpus.reading import files_under, read_paths, read_string
from antecede.corpus.writing import SUFFIXES
from antecede.resuming import Journal
from antecede.workers import mapped

Item = tuple[int, Any]
"""An input's number, with a document, an outcome or an `InputError`; or with None after its
last, so that its own file is complete without waiting for the next input."""
_END = ()


@dataclass(frozen=True, slots=True)
class Input:
    name: Path
    """What its output is called in a folder."""
    read: Callable[[], Iterator[Document]]
    path: Path | None = None


def find_inputs(paths: list[str], text: str | None, format: str | None) -> list[Input]:
    if text is not None:
        return [Input(Path("text"), lambda: iter([from_text(text, "text")]))]

    def of_file(name: Path, file: Path) -> Input:
        return Input(name, lambda: read_paths([file], format), file)

    def from_stdin() -> Iterator[Document]:
        return read_string(read_stream(sys.stdin.buffer, "stdin"), "stdin", format)

    inputs = []
    for given in paths:
        if given == "-":
            inputs.append(Input(Path("stdin"), from_stdin, Path("/dev/stdin")))
            continue
        path, files = Path(given), [Path(given)]
        with suppress(InputError, OSError):  # Reading the path reports the fault, in its turn.
            files = files_under(path)
        inputs += [
            of_file(Path(path.name or "input") if f == path else f.relative_to(path), f)
            for f in files
        ]
    return inputs


@dataclass(frozen=True, slots=True)
class Work:
    """What is done with each document, and where."""

    job: Callable[[Document], Any]
    write: Callable[[Any, int], str]
    """Takes the job's outcome and its place in the output."""
    settings: str
    """Differs wherever the output would, so that a stopped batch is resumed only by its like."""
    workers: int = 1
    scheduler: str | None = None


class Batch:
    def __init__(self, inputs: list[Input], format: str, output: str | None) -> None:
        self.inputs = inputs
        self.failed = False
        self.folder: Path | None = None
        self.targets = [destinations.path_of(output)] * len(inputs)
        many_inputs = len(inputs) > 1 and output != "-"
        if output and destinations.names_a_folder(output, many_inputs=many_inputs):
            taken: set[Path] = set()
            self.folder = Path(output)
            self.targets = [
                destinations.file_for(i.name, self.folder, SUFFIXES[format], taken) for i in inputs
            ]
        destinations.refuse_overwriting(
            filter(None, self.targets), (i.path for i in inputs if i.path)
        )

    def run(self, work: Work) -> None:
        journal = Journal(self.folder, work.settings) if self.folder else None
        documents = self._documents(self._unfinished(journal))
        done = mapped(partial(_attempt, work.job), documents, work.workers, work.scheduler)
        to_terminal = not self.targets[0] and sys.stdout.isatty()
        quiet = to_terminal or None
        with closing(done), tqdm(unit=" documents", delay=2, leave=False, disable=quiet) as bar:
            outcomes = self._successes(done)
            for key, group in groupby(outcomes, key=self._target_of):
                if key == _END:
                    continue
                with destinations.opened(key[0]) as file:
                    for position, (number, outcome) in enumerate(group):
                        text = work.write(outcome, position)
                        file.write(
                            (printable(text) if to_terminal else text).encode(errors="replace")
                        )
                        file.flush()
                        bar.update()
                        source = self.inputs[number].path
                if journal and source and key[0]:
                    journal.add(source, key[0])
        if journal:
            journal.discard()

    def _target_of(self, item: Item) -> tuple[Path | None, ...]:
        return _END if item[1] is None else (self.targets[item[0]],)

    def _unfinished(self, journal: Journal | None) -> list[int]:
        numbers = [
            number
            for number, (source, target) in enumerate(zip(self.inputs, self.targets, strict=True))
            if not (journal and source.path and target and journal.has(source.path, target))
        ]
        if finished := len(self.inputs) - len(numbers):
            say(f"Resuming: {finished} of the {len(self.inputs)} files are already written.")
        return numbers

    def _documents(self, numbers: list[int]) -> Iterator[Item]:
        """A file is read to its end first, so that a bad one yields no half result."""
        for number in numbers:
            try:
                documents = list(self.inputs[number].read())
            except InputError as error:
                yield number, error
            else:
                yield from ((number, document) for document in documents)
                if self.folder:
                    yield number, None

    def _successes(self, done: Iterable[tuple[Item, list[str]]]) -> Iterator[Item]:
        for (number, outcome), messages in done:
            for message in messages:
                say(f"warning: {message}")
            if isinstance(outcome, InputError):
                say(str(outcome))
                self.failed = True
            else:
                yield number, outcome


def _attempt(job: Callable[[Document], Any], item: Item) -> tuple[Item, list[str]]:
    """Warnings come back with the outcome, since a worker has no say on standard error."""
    number, outcome = item
    with warnings.catch_warnings(record=True) as caught:
        try:
            outcome = job(outcome) if isinstance(outcome, Document) else outcome
        except InputError as error:
            outcome = error
    return (number, outcome), [str(w.message) for w in caught if w.category is InputWarning]
