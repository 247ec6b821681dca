"""Load a model, and resolve texts and files with it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from antecede import shipped
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError
from antecede.corpus.formats.plain import from_text, warn_unless_english
from antecede.corpus.reading import read_paths
from antecede.files import AnyPath, Paths, as_paths
from antecede.options import check_choice, check_method
from antecede.resolver.model import Model
from antecede.resolver.pipeline import resolve
from antecede.result import Result


def with_trees(document: Document, parser: str, *, reparse: bool = False) -> Document:
    """The parser is loaded only once a document needs it."""
    if not document.text.strip() or (document.has_trees and not reparse):
        return document
    return shipped.load_parser(parser).parse(document)


def resolve_document(
    model: Model,
    document: Document,
    parser: str,
    *,
    reparse: bool = False,
    gold_mentions: bool = False,
) -> Document:
    if gold_mentions and document.text.strip() and not document.words:
        raise InputError(
            f"{document.source or document.id}: plain text has no gold mentions. Give an annotated "
            "file, or leave --gold-mentions out."
        )
    warn_unless_english(document)
    document = document.with_heads() if gold_mentions else document
    return resolve(
        model, with_trees(document, parser, reparse=reparse), gold_mentions=gold_mentions
    )


class Resolver:
    """Says what each noun phrase of a text refers to. Get one from `load` or `train`."""

    def __init__(self, model: Model, parser: str) -> None:
        check_choice(parser, shipped.PARSERS, "parser")
        self._model, self._parser = model, parser

    def resolve(self, text: str, *, id: str = "text") -> Result:
        """Resolve one text.

        >>> load().resolve("The pilot lost her map.").find("her").entity.name
        'The pilot'
        """
        if not isinstance(text, str):
            raise TypeError(
                f"resolve takes a string, not {type(text).__name__}. For several texts use "
                "resolve_many, and for files resolve_files."
            )
        return Result(resolve_document(self._model, from_text(text, id), self._parser))

    def resolve_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """Resolve each text when its result is asked for. The ids count from "0"."""
        if isinstance(texts, str):
            raise TypeError("resolve_many takes several texts. For one, use resolve.")
        return (self.resolve(text, id=str(number)) for number, text in enumerate(texts))

    def resolve_files(
        self,
        paths: Paths,
        *,
        format: str | None = None,
        reparse: bool = False,
        gold_mentions: bool = False,
    ) -> Iterator[Result]:
        """Resolve each document of the files and folders when its result is asked for."""
        options = {"reparse": reparse, "gold_mentions": gold_mentions}
        for document in read_paths(as_paths(paths), format):
            yield Result(resolve_document(self._model, document, self._parser, **options))

    def save(self, folder: AnyPath) -> None:
        """Write the model as a folder that `load` opens."""
        self._model.save(Path(folder))

    def __repr__(self) -> str:
        data = [source["name"] for source in self._model.provenance["training_data"]]
        return f"Resolver(trained on {data}, parser={self._parser!r})"


def load_model(
    folder: AnyPath | None, integration: str = "post-filter", rules: str | None = None
) -> Model:
    check_method(integration, rules)
    model = Model.load(shipped.RESOLVER if folder is None else Path(folder))
    return replace(model, integration=integration, rules=rules)


def load(
    model: AnyPath | None = None,
    *,
    parser: str = "builtin",
    integration: str = "post-filter",
    rules: str | None = None,
) -> Resolver:
    """The shipped resolver, or the one in the folder `model`.

    `integration` is how the detectors steer the ranker. `rules` replaces every learner.
    """
    return Resolver(load_model(model, integration, rules), parser)
