"""Load a model, and resolve texts and files with it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import compress, count, starmap
from pathlib import Path
from typing import Any

from antecede import shipped
from antecede.api.batching import CHARACTERS, outcomes
from antecede.api.conversation import Conversation
from antecede.api.files import AnyPath, Paths, as_paths
from antecede.api.result import Result
from antecede.choices import DEVICES
from antecede.corpus import limits
from antecede.corpus.builder import from_sentences
from antecede.corpus.collector import collector_paused
from antecede.corpus.document import Document
from antecede.corpus.errors import InputError, ModelError, check_choice, refuse
from antecede.corpus.formats.plain import from_text, warn_unless_english
from antecede.corpus.reading import read_paths
from antecede.features.resources.cast import Cast
from antecede.resolver.model import Model
from antecede.resolver.options import DEFAULTS, Options
from antecede.resolver.resolving import finished, resolution_of, resolve_all
from antecede.resolver.storage import check_destination as check_destination
from antecede.resolver.storage import read_model, with_stored_network, write_model

_LONG = 500_000
"""Characters. Such a text needs the parser's room, and dwarfs the time to load it again."""


def with_trees(document: Document, parser: str, *, reparse: bool = False) -> Document:
    return _all_with_trees([document], parser, reparse)[0]


def _all_with_trees(documents: list[Document], parser: str, reparse: bool) -> list[Document]:
    """The parser is loaded only once a document needs it."""
    needs = [bool(d.text.strip()) and (reparse or not d.has_trees) for d in documents]
    wanted = list(compress(documents, needs))
    parsed = iter(shipped.load_parser(parser).parse_all(wanted) if wanted else ())
    if parser == "builtin" and any(len(document.text) > _LONG for document in wanted):
        shipped.load_parser.cache_clear()
    return [next(parsed) if need else d for d, need in zip(documents, needs, strict=True)]


class Resolver:
    """Says what each noun phrase of a text refers to. Get one from `load` or `train`."""

    comparison: dict[str, Any] | None = None
    """From `train`: the held-out scores of this model, and of its parent or the shipped one."""

    def __init__(self, model: Model, parser: str, options: Options = DEFAULTS) -> None:
        if options.bridging and model.bridge_anchor.forest is None:
            raise ModelError(
                "this model has not learned bridging. Make one with `antecede train --bridging`."
            )
        self._model, self._parser, self._options = model, shipped.check_parser(parser), options

    def resolve(self, text: str, *, id: str = "text") -> Result:
        """Resolve one text.

        >>> load().resolve("The pilot lost her map.").find("her").entity.name
        'The pilot'
        """
        return next(self.resolve_documents([_from_string(text, id)]))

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
        return next(self.resolve_documents([from_sentences(sentences, speakers, id)]))

    def resolve_many(self, texts: Iterable[str]) -> Iterator[Result]:
        """A result for each text, reading only a little ahead. The ids count from "0".

        A missing text, None or NaN, has an empty result, so that each result stays beside its row.
        """
        if isinstance(texts, str):
            raise TypeError("resolve_many takes several texts. For one, use resolve.")
        return self.resolve_documents(map(_from_item, texts, map(str, count())))

    def resolve_files(
        self,
        paths: Paths,
        *,
        format: str | None = None,
        text_field: str | None = None,
        encoding: str | None = None,
        reparse: bool = False,
        gold_mentions: bool = False,
    ) -> Iterator[Result]:
        """A result for each document of the files and folders, reading only a little ahead."""
        given = as_paths(paths)
        return self.resolve_documents(
            read_paths(given, format, text_field, encoding),
            reparse=reparse,
            gold_mentions=gold_mentions,
            read_ahead=all(path.is_file() or path.is_dir() for path in given),
        )

    def resolve_documents(
        self,
        documents: Iterable[Document],
        *,
        reparse: bool = False,
        gold_mentions: bool = False,
        read_ahead: bool = True,
        to_explain: bool = False,
    ) -> Iterator[Result]:
        """Resolve in batches. A fault is raised in its turn, and the iterator can then go on.

        With `to_explain`, a result keeps its evidence, which is many times its size.
        """
        options = replace(self._options, gold_mentions=gold_mentions)
        together = partial(self._resolve_together, options, reparse, to_explain)
        most = CHARACTERS if read_ahead and not to_explain else 0
        return starmap(_handed_over, outcomes(together, documents, most))

    @collector_paused()
    def _resolve_together(
        self, options: Options, reparse: bool, to_explain: bool, documents: list[Document]
    ) -> list[Result]:
        ready = [_checked(document, options.gold_mentions) for document in documents]
        parsed = _all_with_trees(ready, self._parser, reparse)
        if options.rules:
            found = zip(resolve_all(self._model, parsed, options), parsed, strict=True)
            return [
                Result(own, None, partial(_traces, self._model, d, options)) for own, d in found
            ]
        alone = [partial(resolution_of, self._model, document, options) for document in parsed]
        if to_explain:
            return [
                Result(finished(document, kept().seen, options), kept)
                for document, kept in zip(parsed, map(cache, alone), strict=True)
            ]
        return list(map(Result, resolve_all(self._model, parsed, options), alone))

    def conversation(self) -> Conversation:
        """Something to add turns to, one at a time.

        >>> chat = load().conversation()
        >>> _ = chat.add("I bought a kite.", speaker="Ann")
        >>> chat.add("Does it fly?", speaker="Bo").find("it").entity.name
        'a kite'
        """
        return Conversation(
            lambda text: with_trees(_checked(_from_string(text, "turn"), False), self._parser),
            lambda document: self._resolve_together(self._options, False, False, [document])[0],
        )

    def save(self, folder: AnyPath) -> None:
        """Write the model as a folder that `load` opens."""
        write_model(self._model, Path(folder))

    def __repr__(self) -> str:
        data = [source["name"] for source in self._model.provenance["training_data"]]
        return f"Resolver(trained on {data}, parser={self._parser!r})"


def _traces(model: Model, document: Document, options: Options) -> Any:
    from antecede.resolver.explain.tracing import traces_of

    return traces_of(model, document, options)


def _from_string(text: str, id: str) -> Document:
    if not isinstance(text, str):
        raise TypeError(
            f"resolve takes a string, not {type(text).__name__}. For several texts use "
            "resolve_many, for words resolve_sentences, and for files resolve_files."
        )
    limits.check_markup(text, id)
    return from_text(text, id)


def _from_item(text: object, id: str) -> Document:
    if isinstance(text, str):
        return _from_string(text, id)
    if text is None or str(text) in ("nan", "<NA>"):  # pandas's NA cannot be compared.
        return from_text("", id)
    raise TypeError(
        f"text {id} is {type(text).__name__}, not a string. Make it one, or for lists of words use "
        "resolve_sentences."
    )


def _checked(document: Document, gold_mentions: bool) -> Document:
    if gold_mentions and document.text.strip() and not document.words and document.marks is None:
        raise InputError(
            f"{document.source or document.id}: plain text has no gold mentions. Give an "
            "annotated file, or leave --gold-mentions out."
        )
    limits.check_words(document)
    return document.with_heads() if gold_mentions else document


def _handed_over(document: Document | None, outcome: Result | Exception) -> Result:
    """A warning comes with its document's result, and not with the first of its batch."""
    if isinstance(outcome, Exception):
        raise outcome
    assert document
    warn_unless_english(document)
    return outcome


@collector_paused()
def load_model(
    folder: AnyPath | None,
    scorer: str | None = None,
    device: str = "auto",
    neural: bool = False,
    encoder: AnyPath | None = None,
) -> Model:
    check_choice(device, DEVICES, "device")
    refuse({"the encoder is for the network. Add --neural.": encoder and not neural})
    model = read_model(shipped.RESOLVER if folder is None else Path(folder), scorer, device)
    return with_stored_network(model, device, str(encoder or "")) if neural else model


def load(
    model: AnyPath | None = None,
    *,
    parser: str = "builtin",
    integration: str = "post-filter",
    rules: str | None = None,
    scorer: str | None = None,
    neural: bool = False,
    encoder: AnyPath | None = None,
    device: str = "auto",
    thresholds: Mapping[str, float] | None = None,
    style: str = "gum",
    bridging: bool = False,
    genders: Mapping[str, str] | None = None,
    aliases: Mapping[str, str | Iterable[str]] | None = None,
) -> Resolver:
    """The shipped resolver, or the one in the folder `model`.

    `integration` is how the detectors steer the ranker. `rules` replaces every learner.
    With `neural`, a network on `device` joins in every link. `encoder` is a folder that holds its
    encoder, which is otherwise fetched once. `scorer` finds the members of split antecedents.
    `thresholds` replaces some of the model's own. `style` is the scheme that results follow.
    `bridging` also finds what "the roof" belongs to. `genders` and `aliases` are by name.
    """
    options, cast = (
        Options(integration, rules, scorer, style, bridging=bridging),
        Cast.of(genders or {}, aliases or {}),
    )
    refuse({"the rules use no network. Leave out either --rules or --neural.": rules and neural})
    loaded = load_model(model, scorer, device, neural, encoder).with_thresholds(**thresholds or {})
    return Resolver(
        replace(loaded, knowledge=replace(loaded.knowledge, cast=cast)), parser, options
    )
