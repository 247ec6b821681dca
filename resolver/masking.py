"""What the stages see of a document, and the way back from their answers to the document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from antecede.corpus.document import Document, Markable, move, text_order
from antecede.corpus.replacement import Proposals
from antecede.parsing.spelling import EMOJI
from antecede.resolver.stages.answers import Answer


@dataclass(frozen=True, slots=True)
class Masked:
    whole: Document
    """The input without its annotation."""
    seen: Document
    """Without empty nodes and emoji too, and with the input's mentions if they are to be used."""
    kept: Sequence[bool]
    """For each word of the input, whether it is seen."""
    given: Sequence[Markable] | None
    """The input's spans in text order, if they are to be used."""

    @classmethod
    def of(cls, document: Document, *, gold_mentions: bool = False) -> "Masked":
        bare, kept = document.without_annotation(), [not word.empty for word in document.words]
        if gold_mentions:
            seen = document.keeping(kept)
            spans = sorted({mention.spans for mention in seen.mentions})
            return cls(bare, seen, kept, sorted(map(Markable, spans), key=text_order))
        if EMOJI.search(document.text):
            heads = {word.head for word in document.words}
            for index, word in enumerate(document.words):
                kept[index] &= index in heads or not EMOJI.fullmatch(word.form)
        return cls(bare, bare.keeping(kept), kept, None)

    def marked(self, answer: Answer) -> Document:
        """The seen words with that answer. A given mention gets its own gaps and head back."""
        mentions = answer.mentions
        if self.given is not None:
            heads = {mention.spans: mention.head for mention in self.seen.mentions}
            mentions = [
                replace(
                    found,
                    spans=own.spans,
                    head=found.head if heads[own.spans] is None else heads[own.spans],
                )
                for found, own in zip(mentions, self.given, strict=True)
            ]
        return replace(self.seen, mentions=mentions, **_others(answer))

    def restored(self, found: Document, proposals: Proposals) -> Document:
        """What was found in the seen words, over all of the input's."""
        mentions = found.mentions
        if not all(self.kept):
            starts = [index for index, kept in enumerate(self.kept) if kept]
            ends = [0, *(index + 1 for index in starts)]
            mentions = [move(mention, starts, ends) for mention in mentions]
        whole = replace(self.whole, mentions=mentions, proposals=proposals, **_others(found))
        return whole.without_verbatim_mentions()


def _others(found: Answer | Document) -> dict[str, Any]:
    return {
        name: getattr(found, name)
        for name in ("members", "profiles", "quotations", "names", "bridges", "bridging")
    }
