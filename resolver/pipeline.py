"""Resolve one parsed document."""

from dataclasses import dataclass, replace

from antecede.corpus.document import Document, Markable, move, text_order
from antecede.parsing.spelling import EMOJI
from antecede.resolver.classic.by_rules import resolve_by_rules
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.split.questions import Question
from antecede.resolver.stages.detection import Evidence, gather, gold_table, mention_table
from antecede.resolver.stages.entities import Prediction, decide
from antecede.resolver.stages.replacements import proposals_for
from antecede.resolver.training.labels import Example, gold_entities


@dataclass(frozen=True, slots=True)
class Resolution:
    """A result, and how it came about."""

    document: Document
    model: Model
    seen: Document
    """The input without the words that were set aside. The evidence and prediction are of this."""
    evidence: Evidence | None
    """None for rules."""
    prediction: Prediction
    kept: list[bool]
    """For each word of the input, whether it was seen."""

    def at(self, thresholds: Thresholds) -> Document:
        """The result that other thresholds give, without gathering the evidence again.

        Given mentions do not get their own gaps and heads back.
        """
        if self.evidence is None:
            return self.document
        bare = replace(self.document, proposals=None)
        return _with(decide(self.model, self.evidence, thresholds), bare, self.kept)


def resolve(
    model: Model, document: Document, *, gold_mentions: bool = False, oracle: Document | None = None
) -> Document:
    """The document with predicted mentions and entities in place of any that it had.

    An `oracle` is a gold document over the same words, which answers for the detectors.
    """
    return resolution_of(model, document, gold_mentions=gold_mentions, oracle=oracle).document


def resolution_of(
    model: Model, document: Document, *, gold_mentions: bool = False, oracle: Document | None = None
) -> Resolution:
    bare, keep = document.without_annotation(), [not word.empty for word in document.words]
    if not gold_mentions and EMOJI.search(document.text):
        heads = {word.head for word in document.words}
        for index, word in enumerate(document.words):
            keep[index] &= index in heads or not EMOJI.fullmatch(word.form)
    plain = (document if gold_mentions else bare).keeping(keep)
    heads_of = {mention.spans: mention.head for mention in plain.mentions}
    given = sorted(map(Markable, sorted(heads_of)), key=text_order) if gold_mentions else None
    evidence = None
    if model.rules:
        phrases = mention_table(plain, model.knowledge, given).mentions
        prediction = resolve_by_rules(
            [m for m in phrases if gold_mentions or not m.is_clause], model.rules
        )
    else:
        evidence = gather(model, plain, given, oracle and oracle.keeping(keep))
        prediction = decide(model, evidence, model.thresholds)
    for mention, gold in zip(prediction.mentions, given or [], strict=False):
        # A given mention is reported with its own gaps and head, which no feature has seen.
        head = heads_of[gold.spans]
        mention.spans, mention.head = gold.spans, mention.head if head is None else head
    found = replace(plain, mentions=prediction.mentions, members=prediction.members)
    bare.proposals = proposals_for(model, found, evidence, prediction)
    return Resolution(_with(prediction, bare, keep), model, plain, evidence, prediction, keep)


def _with(prediction: Prediction, document: Document, keep: list[bool]) -> Document:
    mentions = prediction.mentions
    if not all(keep):
        starts = [index for index, kept in enumerate(keep) if kept]
        ends = [0, *(index + 1 for index in starts)]
        mentions = [move(mention, starts, ends) for mention in mentions]
    found = replace(document, mentions=mentions, members=prediction.members)
    return found.without_verbatim_mentions()


def resolve_gold_anaphors(model: Model, example: Example) -> Document:
    """Find the members of the split anaphors, given those and the document's gold entities."""
    given = example.gold.mentions
    members = {}
    if anaphors := [row for row, mention in enumerate(given) if mention.status == "split"]:
        model.types.supply(table := gold_table(example, model.knowledge))
        groups = model.member_scorer.members(Question(table, gold_entities(given), anaphors))
        for anaphor, rows in groups.items():
            members[given[anaphor].entity or ""] = [given[row].entity or "" for row in rows]
    return replace(example.parsed, mentions=given, members=members)
