"""Load a model, and resolve texts and files with it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from antecede import shipped
from antecede.api.files import AnyPath, Paths, as_paths
from antecede.api.result import Result
from antecede.choices import DEVICES
from antecede.corpus import limits
from antecede.corpus.builder import from_sentences
from antecede.corpus.collector import collector_paused
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, check_choice
from antecede.corpus.formats.plain import from_text, warn_unless_english
from antecede.corpus.reading import read_paths
from antecede.resolver.model import Model
from antecede.resolver.options import DEFAULTS, Options
from antecede.resolver.pipeline import resolution_of, resolve
from antecede.resolver.storage import read_model, write_model


def with_trees(document: Document, parser: str, *, reparse: bool = False) -> Document:
    """The parser is loaded only once a document needs it."""
    if not document.text.strip() or (document.has_trees and not reparse):
        return document
    return shipped.load_parser(parser).parse(document)


class Resolver:
    """Says what each noun phrase of a text refers to. Get one from `load` or `train`."""

    def __init__(self, model: Model, parser: str, options: Options = DEFAULTS) -> None:
        self._model, self._parser, self._options = model, shipped.check_parser(parser), options

    @collector_paused()
    def _resolve(
        self,
        document: Document,
        *,
        reparse: bool = False,
        gold_mentions: bool = False,
        to_explain: bool = False,
    ) -> Result:
        if gold_mentions and document.text.strip() and not document.words:
            raise InputError(
                f"{document.source or document.id}: plain text has no gold mentions. Give an "
                "annotated file, or leave --gold-mentions out."
            )
        limits.check_words(document.text, document.source or document.id)
        warn_unless_english(document)
        document = document.with_heads() if gold_mentions else document
        parsed = with_trees(document, self._parser, reparse=reparse)
        options = replace(self._options, gold_mentions=gold_mentions)
        if options.rules:
            return Result(resolve(self._model, parsed, options))
        # The evidence is many times the size of the result, so it is dropped until it is asked for.
        again = partial(resolution_of, self._model, parsed, options)
        resolution = again()
        return Result(resolution.document, (lambda: resolution) if to_explain else again)

    def resolve(self, text: str, *, id: str = "text") -> Result:
        """Resolve one text.

        >>> load().resolve("The pilot lost her map.").find("her").entity.name
        'The pilot'
        """
        if not isinstance(text, str):
            raise TypeError(
                f"resolve takes a string, not {type(text).__name__}. For several texts use "
                "resolve_many, for words resolve_sentences, and for files resolve_files."
            )
        return self._resolve(from_text(text, id))

    def resolve_sentences(
        self,
        sentences: Sequence[Sequence[str]],
        *,
        speakers: Sequence[str] | None = None,
        id: str = "text",
    ) -> Result:
        """Resolve sentences that are already lists of words, with a speaker for each if known.

        >>> result = load().resolve_sentences([["I", "won"], ["You", "did"]], speakers=["Al", "Bo"])
        >>> result.find("You").entity is result.find("I").entity
        True
        """
        return self._resolve(from_sentences(sentences, speakers, id))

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
        text_field: str | None = None,
        reparse: bool = False,
        gold_mentions: bool = False,
    ) -> Iterator[Result]:
        """Resolve each document of the files and folders when its result is asked for."""
        each = partial(self._resolve, reparse=reparse, gold_mentions=gold_mentions)
        return map(each, read_paths(as_paths(paths), format, text_field))

    def save(self, folder: AnyPath) -> None:
        """Write the model as a folder that `load` opens."""
        write_model(self._model, Path(folder))

    def __repr__(self) -> str:
        data = [source["name"] for source in self._model.provenance["training_data"]]
        return f"Resolver(trained on {data}, parser={self._parser!r})"


def load_model(folder: AnyPath | None, scorer: str | None = None, device: str = "auto") -> Model:
    check_choice(device, DEVICES, "device")
    return read_model(shipped.RESOLVER if folder is None else Path(folder), scorer, device)


def load(
    model: AnyPath | None = None,
    *,
    parser: str = "builtin",
    integration: str = "post-filter",
    rules: str | None = None,
    scorer: str | None = None,
    device: str = "auto",
    thresholds: Mapping[str, float] | None = None,
    style: str = "gum",
) -> Resolver:
    """The shipped resolver, or the one in the folder `model`.

    `integration` is how the detectors steer the ranker. `rules` replaces every learner.
    `scorer` finds the members of split antecedents; the `neural` one runs on `device`.
    `thresholds` replaces some of the model's own. `style` is the scheme that results follow.
    """
    options = Options(integration, rules, scorer, style)
    loaded = load_model(model, scorer, device).with_thresholds(**thresholds or {})
    return Resolver(loaded, parser, options)
