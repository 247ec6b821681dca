"""Take many inputs through one job. A bad input is reported, and the others are still written."""

import sys
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any

from tqdm import tqdm

from antecede import destinations
from antecede.console import say
from antecede.corpus.decoding import read_stream
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats.plain import from_text
from antecede.corpus.reading import files_under, read_paths, read_string
from antecede.corpus.writing import SUFFIXES, Writer, losses

Job = Callable[[Document], Document]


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


class Batch:
    def __init__(
        self, inputs: list[Input], format: str, writer: Writer, output: str | None
    ) -> None:
        self.inputs, self.format, self.writer = inputs, format, writer
        self.failed = False
        self.lost: Counter[str] = Counter()
        self.targets: list[Path | None] = [
            None if output in (None, "-") else Path(output or "")
        ] * len(inputs)
        if output and destinations.names_a_folder(
            output, many_inputs=len(inputs) > 1 and output != "-"
        ):
            taken: set[Path] = set()
            suffix = SUFFIXES[format]
            self.targets = [
                destinations.file_for(i.name, Path(output), suffix, taken) for i in inputs
            ]
        destinations.refuse_overwriting(
            filter(None, self.targets), (i.path for i in inputs if i.path)
        )

    def run(self, job: Job, *, workers: int = 1, count_losses: bool = False) -> None:
        done = _mapped(job, self._documents(), workers)
        quiet = None if self.targets[0] or not sys.stdout.isatty() else True
        progress = tqdm(done, unit=" documents", delay=2, leave=False, disable=quiet)
        for target, group in groupby(
            self._successes(progress), key=lambda item: self.targets[item[0]]
        ):
            with destinations.opened(target) as file:
                for position, (_, document) in enumerate(group):
                    text = self.writer(document, position)
                    file.write(text.encode(errors="replace"))
                    file.flush()
                    if count_losses:
                        self.lost.update(losses(document, text, self.format))

    def _documents(self) -> Iterator[tuple[int, Document | InputError]]:
        """A file is read to its end first, so that a bad one yields no half result."""
        for number, source in enumerate(self.inputs):
            try:
                documents = list(source.read())
            except InputError as error:
                yield number, error
            else:
                yield from ((number, document) for document in documents)

    def _successes(self, done: Any) -> Iterator[tuple[int, Document]]:
        for number, outcome in done:
            if isinstance(outcome, InputError):
                say(str(outcome))
                self.failed = True
            else:
                yield number, outcome


Item = tuple[int, Document | InputError]


def _mapped(job: Job, items: Iterator[Item], workers: int) -> Iterator[Item]:
    """The job's outcomes in input order, whatever the number of workers."""
    if workers == 1:
        outcomes = (_attempt(job, item) for item in items)
    else:
        from joblib import Parallel, delayed

        parallel = Parallel(workers, return_as="generator", batch_size=1)
        outcomes = parallel(delayed(_attempt)(job, item) for item in items)
    try:
        for item, messages in outcomes:
            for message in messages:
                say(f"warning: {message}")
            yield item
    finally:
        with warnings.catch_warnings():  # joblib warns of the tasks that an early end cancels.
            warnings.simplefilter("ignore")
            outcomes.close()


def _attempt(job: Job, item: Item) -> tuple[Item, list[str]]:
    """Warnings come back with the outcome, since a worker has no say on standard error."""
    number, outcome = item
    with warnings.catch_warnings(record=True) as caught:
        try:
            outcome = outcome if isinstance(outcome, InputError) else job(outcome)
        except InputError as error:
            outcome = error
    return (number, outcome), [str(warning.message) for warning in caught]
