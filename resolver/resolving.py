"""Resolve parsed documents: mask each, run the stages or a classic algorithm, and unmask it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from antecede.corpus.collector import release_memory
from antecede.corpus.document import Document
from antecede.features.phrase import Phrase
from antecede.features.syntax.nodes import MOST_REMEMBERED
from antecede.resolver.asides import parts_of, rejoined
from antecede.resolver.classic.by_rules import resolve_by_rules
from antecede.resolver.describing.styles import as_in_ontonotes
from antecede.resolver.masking import masked, unmasked, with_given_spans
from antecede.resolver.model import Model
from antecede.resolver.options import DEFAULTS, Options
from antecede.resolver.pipeline import Resolution, run_stages
from antecede.resolver.stages.mentions import mention_table
from antecede.resolver.stages.splits import scorer_name
from antecede.rewriting.proposals import by_weakest_link


def resolve(model: Model, document: Document, options: Options = DEFAULTS) -> Document:
    """The document with predicted mentions and entities in place of any that it had."""
    if options.rules:
        return finished(document, _by_rules(model, document, options), options)
    return finished(document, resolution_of(model, document, options).seen, options)


def resolve_all(
    model: Model, documents: Sequence[Document], options: Options = DEFAULTS
) -> list[Document]:
    """Each result is what `resolve` gives. Methods that would mix the documents get them singly."""
    mixes = options.integration == "ilp" or scorer_name(model, options) in ("neural", "random")
    if mixes or options.rules or options.stand_ins:
        return [resolve(model, document, options) for document in documents]
    found = [own.seen for own in resolutions_of(model, documents, options, to_explain=False)]
    if sum(len(own.mentions) for own in found) > MOST_REMEMBERED:
        release_memory(collect=True)
    return [finished(*pair, options) for pair in zip(documents, found, strict=True)]


def resolution_of(model: Model, document: Document, options: Options = DEFAULTS) -> Resolution:
    return resolutions_of(model, [document], options)[0]


def resolutions_of(
    model: Model, documents: Sequence[Document], options: Options, *, to_explain: bool = True
) -> list[Resolution]:
    seen = [masked(document, gold_mentions=options.gold_mentions) for document in documents]
    reads_one_text = scorer_name(model, options) == "neural" or options.stand_ins
    parts = [[own] if reads_one_text else parts_of(own) for own in seen]
    found = iter(run_stages(model, [*chain(*parts)], options, to_explain=to_explain))
    return [
        replace(own[0], seen=rejoined(document, [each.seen for each in own]))
        for document, own in zip(seen, ([*islice(found, len(p))] for p in parts), strict=True)
    ]


def finished(document: Document, found: Document, options: Options) -> Document:
    """What was `found` in the masked document, as a result in the style that is asked for."""
    whole = unmasked(document, found, gold_mentions=options.gold_mentions)
    return as_in_ontonotes(whole) if options.style == "ontonotes" else whole


def phrases_for_rules(model: Model, seen: Document, options: Options) -> list[Phrase]:
    given = seen.mentions if options.gold_mentions else None
    phrases = mention_table(seen, model.knowledge, given).mentions
    return [phrase for phrase in phrases if options.gold_mentions or not phrase.is_clause]


def _by_rules(model: Model, document: Document, options: Options) -> Document:
    seen = masked(document, gold_mentions=options.gold_mentions)
    mentions = resolve_by_rules(
        phrases_for_rules(model, seen, options), options.rules or "", model.types
    )
    found = replace(seen, mentions=mentions, profiles={})
    found = with_given_spans(found, seen) if options.gold_mentions else found
    return replace(found, proposals=by_weakest_link(found, model.knowledge.lexicon.is_person))
