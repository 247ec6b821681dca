"""Send each document through the job, and write the outcomes in the inputs' order."""

import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import IO, Any

from tqdm import tqdm

from antecede.api.batching import CHARACTERS, RetryWarning, in_batches
from antecede.batch import destinations
from antecede.batch.inputs import Input
from antecede.batch.resuming import Journal
from antecede.batch.targets import (
    discard_partial,
    further_targets,
    keep_earlier,
    refuse_foreign,
    targets_in,
)
from antecede.batch.workers import mapped
from antecede.console import say
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, InputWarning
from antecede.corpus.formats.view import printable
from antecede.corpus.io.atomic import check_writable, replacing
from antecede.corpus.io.authorship import mark_as_written
from antecede.corpus.io.saving import check_file_name, created, is_device
from antecede.corpus.records.fields import Entry, Record

Item = tuple[int, Any]
"""An input's number, with an entry, an outcome or an `InputError`; or with `_END` after its last,
so that its own file is complete without waiting for the next input."""
_END = ...


@dataclass(frozen=True, slots=True)
class Work:
    """What is done with each document, and where."""

    job: Callable[[list[Document]], Iterator[Any]]
    """Gives a result for each document, and can go on after an `InputError`."""
    write: Callable[[Any, int], str]
    """Takes an outcome and its place in the output."""
    settings: str
    """Differs wherever the output would, so that a stopped batch is resumed only by its like."""
    workers: int = 1
    scheduler: str | None = None
    finish: Callable[[Any, Record | None], Any] | None = None
    """Makes the outcome of the job's result and the document's record. A table's header comes
    with None for a result. An outcome of None is not written."""


class Batch:
    def __init__(self, inputs: list[Input], format: str, output: str | None) -> None:
        self.inputs, self.output = inputs, destinations.path_of(output)
        self.folder: Path | None = None
        self.targets = [self.output] * len(inputs)
        self._faults = 0
        self._holds_one = format == "webanno"  # INCEpTION imports one document from a file.
        chosen = []
        if self.output and destinations.names_a_folder(output or "", many_inputs=len(inputs) > 1):
            self.folder, chosen = self.output, targets_in(self.output, inputs, format)
            self.targets = [*chosen]
        destinations.refuse_overwriting(self.targets, (i.path for i in inputs if i.path))
        self._is_draft = format == "marked"  # It is written to be corrected in place.
        if self._is_draft and self.output and self.output.is_file() and self.output.stat().st_size:
            refuse_foreign([self.output.resolve()])
        refuse_foreign(chosen)
        own = [*chosen, *(source.path for source in inputs if source.path)] * self._holds_one
        self._taken = {str(path.resolve()).casefold() for path in own}
        if self.folder:
            check_writable(self.folder)
        elif self.output and not is_device(self.output):
            check_file_name(self.output)
            check_writable(self.output.resolve().parent)

    @property
    def failed(self) -> bool:
        return self._faults > 0

    def run(self, work: Work) -> None:
        journal = Journal(self.folder, work.settings) if self.folder else None
        batches = self._batches(self._unfinished(journal))
        done = mapped(
            partial(_attempt, work.job, work.finish),
            batches,
            work.workers,
            work.scheduler,
            _has_text,
        )
        to_terminal = not self.output and sys.stdout.isatty()
        with ExitStack() as stack:
            stack.enter_context(closing(done))
            bar = tqdm(unit=" documents", delay=2, leave=False, disable=to_terminal or None)
            outcomes = _with_warnings_said(chain.from_iterable(done), stack.enter_context(bar))
            if not journal:
                texts = self._texts((outcome for _, outcome in outcomes), work)
                self._write(map(printable, texts) if to_terminal else texts, self.output)
                return
            for number, group in groupby(outcomes, key=lambda item: item[0]):
                source, target = self.inputs[number].path, self.targets[number]
                own = iter((outcome for _, outcome in group).__next__, _END)
                if self._holds_one and target:
                    self._write_apart(own, work, target)
                elif self._write(self._texts(own, work), target) and source and target:
                    journal.add(source, target)
            journal.discard()

    def _write_apart(self, outcomes: Iterable[Any], work: Work, first: Path) -> None:
        targets = chain([first], further_targets(first, self._taken))
        for outcome in (outcome for outcome in outcomes if outcome is not None):
            self._write(self._texts([outcome], work), next(targets))

    def _unfinished(self, journal: Journal | None) -> list[int]:
        numbers = [
            number
            for number, (source, target) in enumerate(zip(self.inputs, self.targets, strict=True))
            if not (journal and source.path and target and journal.has(source.path, target))
        ]
        if finished := len(self.inputs) - len(numbers):
            say(f"Resuming: {finished} of the {len(self.inputs)} files are already written.")
        return numbers

    def _batches(self, numbers: list[int]) -> Iterator[list[Item]]:
        for may_wait, group in groupby(numbers, lambda number: self.inputs[number].may_wait):
            yield from in_batches(self._entries(group), _size, 0 if may_wait else CHARACTERS)

    def _entries(self, numbers: Iterable[int]) -> Iterator[Item]:
        for number in numbers:
            yield from ((number, entry) for entry in self.inputs[number].sound_entries())
            if self.folder:
                yield number, _END

    def _texts(self, outcomes: Iterable[Any], work: Work) -> Iterator[str]:
        position = 0
        for outcome in outcomes:
            try:
                if isinstance(outcome, InputError):
                    raise outcome
                if outcome is not None and (text := work.write(outcome, position)):
                    position += 1
                    yield text
            except InputError as error:
                say(str(error))
                self._faults += 1

    def _write(self, texts: Iterable[str], target: Path | None) -> bool:
        """Whether the output is complete. One that is not never replaces an earlier one."""
        before = self._faults
        if target is None or is_device(target):
            with destinations.opened(target) as stream:
                _pour(texts, stream, flush=True)
            return self._faults == before
        with replacing(target) as new:
            with created(new, target.suffix) as file:
                has_text = _pour(texts, file, flush=False)
            if complete := self._faults == before:
                discard_partial(target)
            else:
                keep_earlier(target, new, has_text)
            if new.exists():
                needed = bool(self.folder) or self._is_draft or self._is_read(target)
                mark_as_written(target, new, needed=needed)
        return complete

    def _is_read(self, target: Path) -> bool:
        """It lies in an input folder, where the next run must tell it from the inputs."""
        folders = {source.folder for source in self.inputs if source.folder}
        return not {*target.resolve().parents}.isdisjoint(map(Path.resolve, folders))


def _pour(texts: Iterable[str], stream: IO[bytes], *, flush: bool) -> bool:
    size = 0
    for text in texts:
        size += stream.write(text.encode(errors="replace"))
        if flush:
            stream.flush()
    return size > 0


def _with_warnings_said(done: Iterable[tuple[Item, list[str]]], bar: Any) -> Iterator[Item]:
    for item, messages in done:
        for message in messages:
            say(f"warning: {message}")
        bar.update(item[1] is not _END)
        yield item


def _size(item: Item) -> int:
    """A record's other fields take memory too, though they take no work."""
    if not isinstance(entry := item[1], Entry) or not entry.document:
        return 0
    return len(entry.document.text) + len(entry.record.written if entry.record else "") // 100


def _documents(items: list[Item]) -> list[Document]:
    return [entry.document for _, entry in items if isinstance(entry, Entry) and entry.document]


def _has_text(items: list[Item]) -> bool:
    return any(document.text for document in _documents(items))


def _attempt(
    job: Callable[[list[Document]], Iterator[Any]],
    finish: Callable[[Any, Record | None], Any] | None,
    items: list[Item],
) -> list[tuple[Item, list[str]]]:
    """Warnings come back with each outcome, since a worker has no say on standard error."""
    done, ends = [], [0]
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", InputWarning)
        results = job(_documents(items))
        for number, outcome in items:
            try:
                if isinstance(entry := outcome, Entry):
                    outcome = entry.document and next(results)
                    outcome = finish(outcome, entry.record) if finish else outcome
            except InputError as error:
                outcome = error
            done.append((number, outcome))
            ends.append(len(caught))
    ends[-1] = len(caught)  # The thread that reads ahead may have added one.
    return [
        (item, [str(w.message) for w in caught[a:b] if w.category in (InputWarning, RetryWarning)])
        for item, (a, b) in zip(done, pairwise(ends), strict=True)
    ]
