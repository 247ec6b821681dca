"""What a command does with each document, in a form that can be sent to a worker."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import antecede
from antecede.batch.resuming import stamp
from antecede.corpus.collector import spare_models
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, UsageError
from antecede.shipped import RESOLVER

if TYPE_CHECKING:
    from antecede.api.resolver import Resolver
    from antecede.api.result import Result


Pairs = tuple[tuple[str, str], ...]


@dataclass(frozen=True, slots=True)
class Job:
    """Small enough to send with each batch. A worker loads the model only for the first."""

    model: Path | None
    choices: tuple[tuple[str, Any], ...]
    features: tuple[Path, ...]
    reparse: bool
    gold_mentions: bool
    explains: bool
    gold: Path | None = None
    stated: tuple[Pairs, Pairs] = ((), ())
    """The genders and the aliases of names."""
    encoding: str | None = None
    """That of the gold files."""

    def stamps(self) -> list[object]:
        """They change when the model or the user's features do."""
        return [*map(stamp, [(self.model or RESOLVER) / "manifest.json", *self.features])]

    def results(self, documents: Iterable[Document]) -> "Iterator[Result]":
        return resolver_for(self).resolve_documents(
            documents,
            reparse=self.reparse,
            gold_mentions=self.gold_mentions,
            to_explain=self.explains,
        )

    def __call__(self, documents: Iterable[Document]) -> Iterator[Any]:
        """Each resolved document, or with explanations its section of a page."""
        return map(self._outcome, self.results(documents))

    def _outcome(self, result: "Result") -> Any:
        spare_models()
        if not self.explains:
            return result.document
        from antecede.viewer.page import section_of

        gold = _gold_for(result.document, self.gold, self.encoding) if self.gold else None
        return section_of(result.document, result.resolution, gold, result.traces)


@cache
def resolver_for(job: Job) -> "Resolver":
    from antecede.batch.own_features import define_features

    define_features(job.features)
    genders, pairs = job.stated
    aliases = {name: [alias for own, alias in pairs if own == name] for name, _ in pairs}
    return antecede.load(job.model, genders=dict(genders), aliases=aliases, **dict(job.choices))


def stated(genders: list[str] | None, aliases: list[str] | None) -> tuple[Pairs, Pairs]:
    def pairs(typed: list[str] | None, example: str) -> Iterator[tuple[str, str]]:
        for item in typed or []:
            name, _, value = map(str.strip, item.partition("="))
            if not name or not value:
                raise UsageError(f'"{item}" lacks one side of its "=". Write it as in {example}.')
            yield name, value

    return (*pairs(genders, '--gender "Robin=feminine"'),), (*pairs(aliases, '--alias "Ann=Nan"'),)


@cache
def _gold(path: Path, encoding: str | None) -> dict[str, Document]:
    documents = [own.document for own in antecede.read(path, encoding=encoding)]
    return {gold.letters: gold for gold in reversed(documents) if gold.words}


def _gold_for(document: Document, path: Path, encoding: str | None) -> Document:
    if (found := _gold(path, encoding).get(document.letters)) is None:
        raise InputError(
            f"{path}: no annotated document here has the text of {document.id}. Give its gold file."
        )
    return found
