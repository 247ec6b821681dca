"""Resolve one parsed document."""

from dataclasses import replace

from antecede.corpus.document import Document, Mention, move, text_order
from antecede.parsing.spelling import EMOJI
from antecede.resolver import split
from antecede.resolver.decisions import NO_ENTITY, decide
from antecede.resolver.evidence import gather, mention_table
from antecede.resolver.model import Model


def resolve(model: Model, document: Document, *, gold_mentions: bool = False) -> Document:
    """The document with predicted mentions and entities in place of any that it had."""
    heads = {word.head for word in document.words}
    keep = [
        not word.empty and (gold_mentions or index in heads or not EMOJI.fullmatch(word.form))
        for index, word in enumerate(document.words)
    ]
    plain = document.keeping(keep)
    heads_of = {mention.spans: mention.head for mention in plain.mentions}
    given = sorted(map(Mention, sorted(heads_of)), key=text_order) if gold_mentions else None
    prediction = decide(model, gather(model, plain, given), model.thresholds)
    mentions = prediction.mentions
    for found, gold in zip(mentions, given or [], strict=False):
        # A given mention is reported with its own gaps and head, which no feature has seen.
        head = heads_of[gold.spans]
        found.spans, found.head = gold.spans, found.head if head is None else head
    if plain is not document:
        starts = [index for index, kept in enumerate(keep) if kept]
        ends = [0, *(index + 1 for index in starts)]
        mentions = [move(mention, starts, ends) for mention in mentions]
    return replace(document.without_annotation(), mentions=mentions, members=prediction.members)


def gold_entities(mentions: list[Mention]) -> list[int]:
    """Each mention's entity, named by the number of its first mention."""
    first: dict[str, int] = {}
    return [
        NO_ENTITY if mention.entity is None else first.setdefault(mention.entity, row)
        for row, mention in enumerate(mentions)
    ]


def resolve_gold_anaphors(model: Model, document: Document) -> Document:
    """Find the members of the split anaphors, given those and the document's gold entities."""
    document = document.without_empty_nodes()
    given = sorted(document.mentions, key=text_order)
    anaphors = [row for row, mention in enumerate(given) if mention.status == "split"]
    table = mention_table(document, model.knowledge, given if anaphors else [])
    pairs = split.member_pairs(table, anaphors, gold_entities(given))
    members = {
        given[anaphor].entity or "": [given[row].entity or "" for row in rows]
        for anaphor, rows in split.choose_members(pairs, model.split_ranker).items()
    }
    return replace(document, members=members)
