"""`nlp.add_pipe("antecede")`. spaCy imports this for every pipeline, so it stays light."""

from functools import cached_property
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

import antecede

if TYPE_CHECKING:
    from antecede.result import Mention, Result

_KEY = "antecede"


@Language.factory(
    _KEY,
    default_config={"model": None, "integration": "post-filter", "style": "gum", "reparse": False},
)
def make_component(
    nlp: Language, name: str, model: str | None, integration: str, style: str, reparse: bool
) -> "Component":
    return Component(nlp, antecede.load(model, integration=integration, style=style), reparse)


class Component:
    """Resolves the user's own tokens. Without a parse, or with `reparse`, it parses them."""

    def __init__(self, nlp: Language, resolver: Any, reparse: bool) -> None:
        self._nlp, self._resolver, self._reparse = nlp, resolver, reparse

    @cached_property
    def _is_clear(self) -> bool:
        from antecede.parsing.spacy_parser import follows_clear

        return follows_clear(self._nlp)

    def __call__(self, doc: Doc) -> Doc:
        from antecede.parsing.pipelines import document_of_spacy

        document = document_of_spacy(doc, self._is_clear, self._reparse)
        result = self._resolver._resolve(document)
        # Plain data, so that the document can be stored and sent between processes.
        doc.user_data[_KEY] = result.to_dict()
        doc.user_data[f"{_KEY}-text"] = result.resolved_text()
        doc.spans[_KEY] = [_span(doc, mention) for mention in result.mentions]
        for entity in (entity for entity in result.entities if len(entity.mentions) > 1):
            doc.spans[f"{_KEY}_{entity.id}"] = [_span(doc, mention) for mention in entity.mentions]
        return doc


def _span(doc: Doc, mention: "Mention") -> Span:
    entity = str(mention.entity.id) if mention.entity else ""
    span = doc.char_span(
        mention.start,
        mention.end,
        mention.type or mention.status,
        span_id=entity,
        alignment_mode="expand",
    )
    assert span is not None
    return span


_READ: "WeakKeyDictionary[Doc, tuple[Any, Result, dict[Any, Mention]]]" = WeakKeyDictionary()


def _read(doc: Doc) -> "tuple[Result | None, dict[Any, Mention]]":
    """The result, and its mentions by their offsets and by their heads'."""
    from antecede.corpus.formats.native import from_record
    from antecede.result import Result

    if (record := doc.user_data.get(_KEY)) is None:
        return None, {}
    if doc not in _READ or _READ[doc][0] is not record:
        result = Result(from_record(record))
        places: dict[Any, Mention] = {(m.start, m.end): m for m in result.mentions}
        _READ[doc] = record, result, places | {m.head: m for m in result.mentions}
    return _READ[doc][1:]


def _extend() -> None:
    Doc.set_extension(_KEY, getter=lambda doc: _read(doc)[0], force=True)
    Doc.set_extension(
        "resolved_text", getter=lambda doc: doc.user_data.get(f"{_KEY}-text"), force=True
    )
    Span.set_extension(
        _KEY,
        getter=lambda span: _read(span.doc)[1].get((span.start_char, span.end_char)),
        force=True,
    )
    Token.set_extension(_KEY, getter=lambda token: _read(token.doc)[1].get(token.idx), force=True)


_extend()
