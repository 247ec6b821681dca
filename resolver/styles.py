"""Restate a result in OntoNotes's scheme, which most published baselines use."""

from collections import Counter
from dataclasses import replace

from antecede.corpus.document import Document, Markable


def as_in_ontonotes(document: Document) -> Document:
    """Without singletons, non-referring phrases, predicates, or common nouns that modify a noun.

    An apposition is one mention with the phrase that it follows, and no plural has members.
    """
    kept: dict[tuple[str | None, int | None], Markable] = {}
    for mention in document.mentions:
        if mention.entity is None or mention.head is None or mention.type == "predicate":
            continue
        head = document.words[mention.head]
        anchor = kept.get((mention.entity, head.head)) if head.relation == "appos" else None
        if anchor:
            anchor.spans = ((anchor.start, max(anchor.end, mention.end)),)
        elif head.relation != "compound" or head.upos == "PROPN":
            kept[mention.entity, mention.head] = replace(mention, type=None)
    sizes, seen = Counter(entity for entity, _ in kept), set()
    mentions = [mention for mention in kept.values() if sizes[mention.entity] > 1]
    for mention in mentions:
        mention.status = "old" if mention.entity in seen else "new"
        mention.information_status = mention.information_status or "new"
        seen.add(mention.entity)
    return replace(document, mentions=mentions, members={})
