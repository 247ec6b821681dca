"""Turn probabilities into entities: link, post-filter, find split antecedents, and report."""

from collections import Counter
from dataclasses import dataclass, field

import numpy as np

from antecede.classifiers.boosting.learner import Scores
from antecede.corpus.document import Markable
from antecede.resolver.model import Model, Thresholds
from antecede.resolver.split.questions import Question
from antecede.resolver.stages import constraints
from antecede.resolver.stages.detection import Evidence
from antecede.resolver.stages.integration import INTEGRATIONS, Flags
from antecede.resolver.stages.ranking import Links, link
from antecede.resolver.stages.splits import join_repeats, likely_splits, with_wholes_agreeing
from antecede.resolver.stages.statuses import describe, located
from antecede.resolver.training.labels import NO_ENTITY


@dataclass(frozen=True, slots=True)
class Prediction:
    mentions: list[Markable]
    members: dict[str, list[str]]
    rows: list[int] = field(default_factory=list)
    """Each mention's row in the evidence. The fields below go by those rows."""
    antecedents: list[int] = field(default_factory=list)
    entities: list[int] = field(default_factory=list)
    groups: dict[int, list[int]] = field(default_factory=dict)
    """A mention of each member of each split anaphor."""


def _linked(
    model: Model, evidence: Evidence, thresholds: Thresholds
) -> tuple[Links, Scores, Scores, Flags]:
    """The links, the probabilities and thresholds behind them, and which mentions are expletive."""
    least, expletive = INTEGRATIONS[model.integration](evidence, thresholds)
    barred = expletive[evidence.pairs.candidates] | constraints.ruled_out(evidence.pairs)
    probabilities = np.where(barred, 0, evidence.antecedent)
    return link(evidence.pairs, probabilities, least), probabilities, least, expletive


def chains_only(model: Model, evidence: Evidence) -> list[Markable]:
    """What the CoNLL score counts, without the time that describing every mention takes."""
    links, _, _, expletive = _linked(model, evidence, model.thresholds)
    constraints.bind(evidence.table.mentions, links)
    sizes, found = Counter(links.entities), []
    for mention, entity, is_expletive in zip(
        evidence.table.mentions, links.entities, expletive.tolist(), strict=True
    ):
        if is_expletive or sizes[entity] > 1:
            found.append(located(mention, NO_ENTITY if is_expletive else entity))
    return found


def decide(model: Model, evidence: Evidence, thresholds: Thresholds) -> Prediction:
    links, probabilities, least, expletive = _linked(model, evidence, thresholds)
    splits: dict[int, float] = {}
    if model.split_ranker.forest:
        splits = likely_splits(evidence.table, evidence.split, links, thresholds.split)
    if any(links.antecedents[row] >= 0 for row in splits):
        least[list(splits)] = np.inf
        links = link(evidence.pairs, probabilities, least)
    constraints.bind(evidence.table.mentions, links)
    splits = {row: score for row, score in splits.items() if links.entities[row] == row}
    reported = _reported(evidence, links, thresholds.singleton) | expletive
    reported[list(splits)] = True
    labels = np.where(reported & ~expletive, links.entities, NO_ENTITY).astype(np.intp)
    coordinations = _conjuncts(evidence, labels.tolist())
    gathered = model.member_scorer.members(Question(evidence.table, labels, list(splits)))
    gathered = with_wholes_agreeing(gathered, evidence.table.mentions)
    gathered = join_repeats(gathered, evidence.split, coordinations, links, labels)
    entities, splits = labels.tolist(), {row: splits[row] for row in gathered}
    members_of_splits = {entities[row] for rows in gathered.values() for row in rows}
    rows = np.flatnonzero(reported).tolist()
    mentions = describe(model, evidence, links, entities, rows, splits, members_of_splits)
    known = {mention.entity for mention in mentions}
    members: dict[str, list[str]] = {}
    for row, parts in sorted((coordinations | gathered).items()):
        found = dict.fromkeys(str(entities[r]) for r in parts if entities[r] != entities[row])
        if len(kept := [entity for entity in found if entity in known]) > 1:
            members.setdefault(str(entities[row]), kept)
    return Prediction(mentions, members, rows, links.antecedents, entities, gathered)


def _reported(evidence: Evidence, links: Links, threshold: float) -> Flags:
    """Linked mentions, likely singletons, and the conjuncts of a coordination that is reported."""
    mentions = evidence.table.mentions
    if evidence.mentions_given:
        return np.ones(len(mentions), dtype=bool)
    sizes = Counter(links.entities)
    # The filter doubts a name whose head it doubts, but a name that a verb takes is a mention.
    named = [m.is_name and m.head.relation in ("nsubj", "obj") for m in mentions]
    likely = (
        (evidence.table.column("mention_score") >= threshold) | np.array(named, bool)
    ).tolist()
    reported = [
        sizes[entity] > 1 or (is_likely and not mention.is_clause) or mention.text == "it"
        for mention, entity, is_likely in zip(mentions, links.entities, likely, strict=True)
    ]
    for row, conjuncts in _conjuncts(evidence, links.entities).items():
        for conjunct in conjuncts if reported[row] else []:
            reported[conjunct] = True
    return np.array(reported, dtype=bool)


def _conjuncts(evidence: Evidence, entities: list[int]) -> dict[int, list[int]]:
    mentions = evidence.table.mentions
    by_head = {
        mentions[row].position: row
        for row in reversed(range(len(mentions)))
        if not mentions[row].is_coordination and entities[row] != NO_ENTITY
    }
    return {
        row: [by_head[word.index] for word in mention.conjuncts if word.index in by_head]
        for row, mention in enumerate(mentions)
        if mention.is_coordination and entities[row] != NO_ENTITY
    }
