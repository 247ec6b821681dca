"""The way a parsed document goes through the stages. The learners run first, and decide nothing."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from antecede.corpus.document import Document
from antecede.corpus.rewriting.proposals import by_weakest_link
from antecede.features.tables import MentionTable
from antecede.resolver.classic.by_rules import resolve_by_rules
from antecede.resolver.masking import Masked
from antecede.resolver.model import Model
from antecede.resolver.options import DEFAULTS, Options
from antecede.resolver.split.detection import Plurals
from antecede.resolver.stages.detection import detect_expletives, detect_new
from antecede.resolver.stages.entities import form_entities
from antecede.resolver.stages.integration import filter_links
from antecede.resolver.stages.linking import link
from antecede.resolver.stages.mentions import find_mentions, mention_table
from antecede.resolver.stages.ranking import Ranking, rank_antecedents, shortlist_antecedents
from antecede.resolver.stages.replacements import propose_names
from antecede.resolver.stages.splits import (
    detect_splits,
    find_members,
    likely_splits,
    member_scorer,
    unlink_splits,
)
from antecede.resolver.stages.statuses import Prediction, describe
from antecede.resolver.styles import as_in_ontonotes


@dataclass(frozen=True, slots=True)
class Evidence:
    """The probabilities that decisions are made from, at any thresholds."""

    ranking: Ranking
    plurals: Plurals


def gather(model: Model, phrases: MentionTable, options: Options = DEFAULTS) -> Evidence:
    mentions = find_mentions(model, options, phrases)
    expletives = detect_expletives(model, options, mentions)
    shortlist = shortlist_antecedents(model.first_pass, mentions.after(expletives))
    newness = detect_new(model, options, shortlist.table)
    ranking = rank_antecedents(model, options, shortlist.after(newness))
    return Evidence(ranking, detect_splits(model, options, ranking.table))


def decide(model: Model, evidence: Evidence, options: Options = DEFAULTS) -> Prediction:
    ranking, thresholds = evidence.ranking, model.thresholds
    limits = filter_links(ranking, options, thresholds)
    links = link(ranking.pairs, ranking.probabilities, limits)
    plurals = likely_splits(model, evidence.plurals.scores, ranking.table, links)
    links = unlink_splits(ranking, limits, links, plurals)
    entities = form_entities(ranking.table, options, thresholds, limits, links, plurals)
    splits = find_members(member_scorer(model, options), entities, plurals)
    return describe(model, splits)


@dataclass(frozen=True, slots=True)
class Resolution:
    """A result, and the record of how it came about."""

    document: Document
    model: Model
    options: Options
    seen: Document
    """The words that the evidence is of, with a mention for each of the prediction's."""
    evidence: Evidence
    prediction: Prediction


def resolution_of(model: Model, document: Document, options: Options = DEFAULTS) -> Resolution:
    masked = Masked.of(document, gold_mentions=options.gold_mentions)
    evidence = gather(model, mention_table(masked.seen, model.knowledge, masked.given), options)
    prediction = decide(model, evidence, options)
    found = masked.marked(prediction.mentions, prediction.members)
    proposals = propose_names(model, found, evidence.ranking, prediction.splits.partition)
    result = _styled(masked.restored(replace(found, proposals=proposals)), options)
    return Resolution(result, model, options, found, evidence, prediction)


def resolve(model: Model, document: Document, options: Options = DEFAULTS) -> Document:
    """The document with predicted mentions and entities in place of any that it had."""
    if not options.rules:
        return resolution_of(model, document, options).document
    masked = Masked.of(document, gold_mentions=options.gold_mentions)
    phrases = mention_table(masked.seen, model.knowledge, masked.given).mentions
    nouns = [phrase for phrase in phrases if options.gold_mentions or not phrase.is_clause]
    found = masked.marked(resolve_by_rules(nouns, options.rules), {})
    proposals = by_weakest_link(found, model.knowledge.lexicon.is_person)
    return _styled(masked.restored(replace(found, proposals=proposals)), options)


def resolve_all(
    model: Model, documents: Sequence[Document], options: Options = DEFAULTS
) -> list[Document]:
    return [resolve(model, document, options) for document in documents]


def _styled(document: Document, options: Options) -> Document:
    return as_in_ontonotes(document) if options.style == "ontonotes" else document
