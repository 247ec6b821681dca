"""What a command does with each document, in a form that can be sent to a worker."""

import gc
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import antecede
from antecede.batch import Input, find_inputs
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, refuse
from antecede.corpus.reading import read_paths

if TYPE_CHECKING:
    from antecede.api.resolver import Resolver
    from antecede.api.result import Result


@dataclass(frozen=True, slots=True)
class Job:
    """Small enough to send with each document. A worker loads the model only for the first."""

    model: Path | None
    choices: tuple[tuple[str, Any], ...]
    features: tuple[Path, ...]
    reparse: bool
    gold_mentions: bool
    explains: bool
    gold: Path | None = None

    def result(self, document: Document) -> "Result":
        return resolver_for(self)._resolve(
            document,
            reparse=self.reparse,
            gold_mentions=self.gold_mentions,
            to_explain=self.explains,
        )

    def __call__(self, document: Document) -> Any:
        """The resolved document, or with explanations its section of a page."""
        result = self.result(document)
        _settle()
        if not self.explains:
            return result._document
        return result._section(_gold_for(document, self.gold) if self.gold else None)


@cache
def resolver_for(job: Job) -> "Resolver":
    from antecede.batch.own_features import define_features

    define_features(job.features)
    return antecede.load(job.model, **dict(job.choices))


@cache
def _settle() -> None:
    """Once the models are loaded, spare them the full collection that joblib runs each second."""
    gc.freeze()


@cache
def _gold(path: Path) -> list[Document]:
    return list(read_paths([path]))


def _gold_for(document: Document, path: Path) -> Document:
    letters = "".join(document.text.split())
    found = next(
        (gold for gold in _gold(path) if gold.words and "".join(gold.text.split()) == letters), None
    )
    if found is None:
        raise InputError(
            f"{path}: no annotated document here has the text of {document.id}. Give its gold file."
        )
    return found


def inputs_of(
    paths: list[str] | None,
    text: str | None,
    format: str | None,
    text_field: str | None,
    is_output: Callable[[Path], bool] = lambda _: False,
) -> list[Input]:
    refuse(
        {
            "give either a PATH or --text, not both.": paths and text is not None,
            "there is nothing to read. Give a PATH, or - for standard input.": not paths
            and text is None
            and sys.stdin.isatty(),
        }
    )
    return find_inputs(paths or ["-"], text, format, text_field, is_output)
