"""What the stages see of a document, and the way back from their answers to the document."""

from dataclasses import replace

import numpy as np

from antecede.corpus.document import Document, Markable, move, text_order
from antecede.corpus.vocabulary import Flags
from antecede.parsing.spelling import EMOJI

_FOUND = ("members", "profiles", "quotations", "names", "bridges", "bridging", "proposals")


def are_seen(document: Document, *, gold_mentions: bool = False) -> Flags:
    """For each word: not an empty node, nor an emoji unless the input's mentions may hold it."""
    words = document.words
    if gold_mentions or not EMOJI.search(document.text):
        return ~words.empty
    is_head = np.isin(np.arange(len(words)), words.head)
    return ~words.empty & (is_head | ~words.form.map(_is_emoji))


def _is_emoji(form: str) -> bool:
    return bool(EMOJI.fullmatch(form))


def masked(document: Document, *, gold_mentions: bool = False) -> Document:
    """The seen words without annotation, but for the spans and heads of `gold_mentions`."""
    given = [Markable(own.spans, head=own.head) for own in document.mentions if gold_mentions]
    bare = replace(document.without_annotation(), mentions=given)
    seen = bare.keeping(are_seen(document, gold_mentions=gold_mentions))
    distinct = {mention.spans: mention for mention in seen.mentions}
    return replace(
        seen, mentions=sorted(map(distinct.__getitem__, sorted(distinct)), key=text_order)
    )


def with_given_spans(found: Document, given: Document) -> Document:
    """A given mention gets its own gaps and head back."""
    mentions = [
        replace(mention, spans=own.spans, head=mention.head if own.head is None else own.head)
        for mention, own in zip(found.mentions, given.mentions, strict=True)
    ]
    return replace(found, mentions=mentions)


def unmasked(document: Document, found: Document, *, gold_mentions: bool = False) -> Document:
    """What was `found` in the seen words, over all of the document's."""
    if any(sentence.aside for sentence in found.sentences):
        ordered = sorted(found.mentions, key=lambda mention: mention.start)
        found = replace(found, mentions=ordered, bridges=found.bridges_among(ordered))
    mentions = found.mentions
    if len(found.words) < len(document.words):
        starts = np.flatnonzero(are_seen(document, gold_mentions=gold_mentions)).tolist()
        ends = [0, *(index + 1 for index in starts)]
        mentions = [move(mention, starts, ends) for mention in mentions]
    others = {name: getattr(found, name) for name in _FOUND}
    whole = replace(document.without_annotation(), mentions=mentions, **others)
    return whole.without_verbatim_mentions()
