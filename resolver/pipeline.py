"""Resolve one parsed document."""

from dataclasses import replace

from antecede.corpus.document import Document, Mention, move, text_order
from antecede.parsing.spelling import EMOJI
from antecede.resolver import split
from antecede.resolver.by_rules import resolve_by_rules
from antecede.resolver.decisions import decide
from antecede.resolver.evidence import gather, mention_table
from antecede.resolver.model import Model
from antecede.resolver.reporting import NO_ENTITY


def resolve(
    model: Model, document: Document, *, gold_mentions: bool = False, oracle: Document | None = None
) -> Document:
    """The document with predicted mentions and entities in place of any that it had.

    An `oracle` is a gold document over the same words, which answers for the detectors.
    """
    heads = {word.head for word in document.words}
    keep = [
        not word.empty and (gold_mentions or index in heads or not EMOJI.fullmatch(word.form))
        for index, word in enumerate(document.words)
    ]
    plain = document.keeping(keep)
    heads_of = {mention.spans: mention.head for mention in plain.mentions}
    given = sorted(map(Mention, sorted(heads_of)), key=text_order) if gold_mentions else None
    if model.rules:
        found = mention_table(plain, model.knowledge, given).mentions
        prediction = resolve_by_rules(
            [m for m in found if gold_mentions or not m.is_clause], model.rules
        )
    else:
        evidence = gather(model, plain, given, oracle and oracle.keeping(keep))
        prediction = decide(model, evidence, model.thresholds)
    mentions = prediction.mentions
    for mention, gold in zip(mentions, given or [], strict=False):
        # A given mention is reported with its own gaps and head, which no feature has seen.
        head = heads_of[gold.spans]
        mention.spans, mention.head = gold.spans, mention.head if head is None else head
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
