"""Decide which plurals are split, and find their members."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from antecede.classifiers.boosting.learner import Scores
from antecede.features.links.first_pass import can_be_plural
from antecede.features.phrase import Phrase
from antecede.features.split.plurals import only_quantifies
from antecede.features.tables import MentionTable
from antecede.resolver.model import Model
from antecede.resolver.options import Options
from antecede.resolver.split.baselines import BASELINES
from antecede.resolver.split.detection import (
    WORTH_A_READING,
    WORTH_A_SEARCH,
    Plurals,
    judge_plurals,
)
from antecede.resolver.split.questions import Groups, Question, Scorer
from antecede.resolver.split.scorers import PairScorer, SetScorer
from antecede.resolver.stages.entities import Partition
from antecede.resolver.stages.linking import NO_ANTECEDENT, Limits, Links, link
from antecede.resolver.stages.ranking import Ranking

SPLIT, SAME_MEMBERS = "split", "same_members"
_AGAINST_A_PRONOUN = 5
"""The ranker links nearly every *we* to the last one, whoever is meant."""
_SURE = 0.25
"""A group with this score takes in every later plural that has its members."""


@dataclass(frozen=True, slots=True)
class Splits:
    partition: Partition
    """In it, a plural that only names an earlier group again has joined that group."""
    groups: Groups
    scores: Mapping[int, float]
    question: Question
    """What the scorer of members was asked."""


def scorer_name(model: Model, options: Options) -> str:
    return options.scorer or ("neural" if model.neural else "sets")


def member_scorer(model: Model, options: Options) -> Scorer:
    name, sets = scorer_name(model, options), SetScorer(model.split_ranker, model.split_sets)
    if name == "neural" and model.neural:
        return model.neural.scorer(sets)
    scorers: dict[str, Scorer] = {"sets": sets, "pairs": PairScorer(model.split_ranker)}
    return (scorers | BASELINES)[name]


def detect_splits(model: Model, options: Options, table: MentionTable) -> Plurals:
    """A torch scorer of the kind that reads plurals gives a second opinion."""
    sets = SetScorer(model.split_ranker, model.split_sets)
    reader = (
        model.neural.reader if model.neural and scorer_name(model, options) == "neural" else None
    )
    least = WORTH_A_READING if reader else WORTH_A_SEARCH
    plurals = judge_plurals(table, model.split_gate, least, model.split_detector, sets)
    return (
        replace(plurals, scores=reader.splits(table, sets, plurals.scores)) if reader else plurals
    )


def likely_splits(
    model: Model, scores: Scores, table: MentionTable, links: Links
) -> dict[int, float]:
    """By row, the scores that reach the threshold and outweigh any plural antecedent."""
    agrees, splits = can_be_plural(table), {}
    if model.split_ranker.forest is None:
        return {}
    for row in np.flatnonzero(scores >= model.thresholds.split).tolist():
        antecedent = links.antecedents[row]
        weight = _AGAINST_A_PRONOUN if table.mentions[antecedent].is_pronoun else 1
        if antecedent < 0 or not agrees[antecedent] or links.strengths[row] < weight * scores[row]:
            splits[row] = float(scores[row])
    return splits


def unlink_splits(
    ranking: Ranking, limits: Limits, links: Links, splits: Mapping[int, float]
) -> Links:
    """A split anaphor has no single antecedent, which may change the later links too."""
    if all(links.antecedents[row] == NO_ANTECEDENT for row in splits):
        return links
    closed = dict.fromkeys(splits, SPLIT) | dict(limits.closed)
    return link(ranking.pairs, ranking.probabilities, replace(limits, closed=closed))


def find_members(scorer: Scorer, partition: Partition, splits: Mapping[int, float]) -> Splits:
    table, entities = partition.table, partition.links.entities
    question = Question(table, np.array(entities, np.intp), [r for r in splits if entities[r] == r])
    gathered = with_wholes_agreeing(scorer.members(question), table.mentions)
    groups, links = join_repeats(gathered, splits, partition.conjuncts, partition.links)
    return Splits(replace(partition, links=links), groups, splits, question)


def with_wholes_agreeing(gathered: Groups, mentions: Sequence[Phrase]) -> Groups:
    """In "the three of *them*", the pronoun has the members of the phrase that counts it."""
    return gathered | {
        row: gathered[row - 1]
        for row in gathered
        if row - 1 in gathered and _counts(mentions[row - 1], mentions[row])
    }


def _counts(whole: Phrase, part: Phrase) -> bool:
    return only_quantifies(whole.head) and part.is_pronoun and part.head.parent is whole.head


def join_repeats(
    gathered: Groups, scores: Mapping[int, float], conjuncts: Mapping[int, list[int]], links: Links
) -> tuple[Groups, Links]:
    """The groups that are new, and links in which each of the others joins the earlier one.

    A doubtful group does not take in a likelier one.
    """
    antecedents, strengths, made_by = (
        list(links.antecedents),
        list(links.strengths),
        dict(links.made_by),
    )
    entities = np.array(links.entities, np.intp)
    new: Groups = {}
    known: dict[frozenset[int], int] = {}
    for row, parts in sorted({**conjuncts, **gathered}.items()):
        members = frozenset(entities[parts].tolist())
        earlier = parts[-1] if row in gathered and len(members) == 1 else known.get(members)
        if row not in gathered:
            known[members] = row
        elif earlier is None or (
            len(members) > 1 and earlier in new and scores[earlier] < min(scores[row], _SURE)
        ):
            known[members], new[row] = row, parts
        else:
            antecedents[row], made_by[row] = earlier, SAME_MEMBERS
            strengths[row] = max(strengths[row], scores[row])
            entities[entities == row] = entities[earlier]
    return new, Links(
        antecedents, strengths, entities.tolist(), made_by, links.overruled, links.barred
    )
