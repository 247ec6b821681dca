"""The neural-free scorer: rank each entity as a member, then each set of the best ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import Any, NamedTuple, Protocol

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Recipe, Scores, fit, probability
from antecede.classifiers.boosting.ranking import group_totals, normalised, starts_of
from antecede.features.registry import names_in
from antecede.features.split.set_table import SetTable, subsets
from antecede.features.tables import Column, PairTable
from antecede.resolver.split.questions import FEWEST, Groups, Question, decode
from antecede.resolver.training.split.datasets import Lessons
from antecede.resolver.training.split.strategies import MAIN, Plan, phases, shares

PAIRS = Recipe(
    [
        *names_in("membership", "entity-salience"),
        *("entity_plural_share", "entity_personhood", "entity_is_people", "entity_speech_share"),
        *("entity_type_fit", "entity_head_share", "entity_class_match", "word_overlap", "nested"),
        *("anaphor.anaphor_role", "anaphor.people_score", "anaphor.abstract_score"),
        *("candidate.relation", "candidate.phrase_type", "candidate.depth", "candidate.length"),
        *("candidate.abstract_score", "candidate.enclosing_phrases", "paragraphs_apart"),
        *("entity_age", "candidate_is_local_subject", "same_clause", "anaphor.opening"),
        *("anaphor.relation", "candidate.preposition", "candidate.pronoun_lemma"),
        *("candidate.likely_type", "candidate.collective", "candidate.words_into_sentence"),
    ],
    rounds=200,
    settings={
        "extra_trees": True,
        "learning_rate": 0.1,
        "num_leaves": 16,
        "min_data_in_leaf": 20,
        "feature_fraction": 0.4,
        "lambda_l2": 5,
        "max_delta_step": 2,
        "max_bin": 31,
        "cat_smooth": 50,
    },
    increasing=[
        *("entity_salience", "entity_size", "entity_type_fit", "entity_head_share", "word_overlap"),
        *("named_in_anaphor", "has_anaphor_word_class", "entity_class_match", "fellow_conjuncts"),
    ],
    decreasing=[
        *("recency_rank", "salience_rank", "salience_rank_in_type", "fitting_entities_between"),
        *("sentences_since_entity", "paragraphs_apart", "nested", "candidate.enclosing_phrases"),
    ],
    level="entity",
)
SETS = Recipe(
    [
        *names_in("set-size", "set-likeness", "set-fit", "set-syntax"),
        *("weakest_member_score", "likelier_left_out", "anaphor.anaphor_role"),
    ],
    rounds=200,
    settings={
        "extra_trees": True,
        "learning_rate": 0.08,
        "num_leaves": 10,
        "min_data_in_leaf": 1,
        "min_sum_hessian_in_leaf": 1,
        "feature_fraction": 0.5,
        "lambda_l2": 3,
        "max_delta_step": 2,
        "max_bin": 15,
    },
    increasing=[
        *("alike_in_type", "alike_in_form", "alike_in_head", "alike_in_meaning", "alike_in_role"),
        *("fit_to_head", "co_arguments", "joined_by_with", "grouped_before"),
        *("alike_in_words", "alike_in_setting", "one_possesses_another"),
        *("subject_and_other", "subject_and_partner", "all_were_subjects"),
    ],
    decreasing=[
        *("number_misfit", "unlike_in_animacy", "unlike_in_number", "unlike_in_length"),
        *("we_without_speaker", "they_with_speaker", "conjuncts_left_out", "one_inside_another"),
        *("sentences_spanned", "likeness_left_out", "unlike_in_depth", "unlike_in_naming"),
    ],
    level="set",
)
"""Its trees add to `members_score`, so that with no trees the members are independent."""

_KEPT = 8
"""Entities that the sets are made from."""
_COST_OF_A_MEMBER = 0.3
"""Half of the lenient F1: a likelier member is expected to raise it."""
_FOR_EXACTNESS = 0.2
_FOLDS = 2
_TEACH_SETS = (MAIN, "cluster-mates", "splits")
"""The kinds of data whose answers are whole sets, in natural surroundings."""


def member_pairs(question: Question) -> PairTable:
    return question.pairs([question.latest(anaphor) for anaphor in question.anaphors])


@dataclass(frozen=True, slots=True)
class PairScorer:
    """Each entity by itself, decoded as in Yu et al."""

    ranker: Learner

    def members(self, question: Question) -> Groups:
        pairs = member_pairs(question)
        return decode(question, pairs, self.ranker.probabilities(pairs))


class Choice(NamedTuple):
    anaphor: int
    members: list[int]
    row: int
    """Of the table of sets."""
    score: float
    precision: float
    """The mean probability of the members, if the anaphor is split."""


class Ranker(Protocol):
    def scores(self, pairs: PairTable, /) -> Scores:
        """The log odds that each candidate's entity is a member."""
        ...


@dataclass(frozen=True, slots=True)
class SetScorer:
    ranker: Ranker
    sets: Learner

    def members(self, question: Question) -> Groups:
        sets = likely_sets(question, self.ranker)
        return {choice.anaphor: choice.members for choice in self.choices(sets)} if sets else {}

    def choices(self, sets: SetTable) -> Iterator[Choice]:
        """No set is larger than its anaphor says. One may be smaller, if a member is plural."""
        pairs, scores = sets.members.pairs, sets.column("members_score") + self.sets.scores(sets)
        stated = sets.anaphor.stated_number
        barred = np.where((stated > 0) & (sets.members.size > stated), -np.inf, 0)
        shares = np.split(normalised(scores + barred, sets.starts), sets.starts[1:])
        for rows, start, own in zip(pairs.by_anaphor(), sets.starts, shares, strict=True):
            gains = _credit(len(rows)) @ own + barred[start : start + len(own)]
            best, flags = gains.argmax(), subsets(len(rows))
            yield Choice(
                int(pairs.anaphors[rows[0]]),
                pairs.candidates[rows[flags[best]]].tolist(),
                start + best,
                scores[start + best],
                (own @ flags)[flags[best]].mean(),
            )


@cache
def _credit(count: int) -> Column:
    """For choosing one set where another is right: their common members, less a cost for each
    one chosen, and a little more if the two are one.
    """
    flags = subsets(count).astype(float)
    costs = _COST_OF_A_MEMBER * flags.sum(axis=1, keepdims=True)
    return flags @ flags.T - costs + _FOR_EXACTNESS * np.identity(len(flags))


def likely_sets(question: Question, ranker: Ranker) -> SetTable | None:
    """The sets of each anaphor's best entities, if any anaphor has two."""
    pairs = member_pairs(question)
    scores = ranker.scores(pairs)
    best = [
        np.sort(rows[np.argsort(-scores[rows], kind="stable")[:_KEPT]])
        for rows in pairs.by_anaphor()
        if len(rows) >= FEWEST
    ]
    if not best:
        return None
    pairs.supply("member_score", scores)
    kept = pairs.select(np.concatenate(best))
    kept.supply_entities(question.entities)
    return SetTable(kept)


def train_scorer(
    lessons: Lessons, plan: Plan, most: int, seed: int, *, with_sets: bool
) -> tuple[Learner, Learner, dict[str, SetScorer]]:
    """The learners of members and of sets; and by the text of a document with sets to learn, a
    scorer whose ranker never saw it.

    The sets learn from the scores of those rankers.
    """
    if MAIN not in lessons:
        return Learner.certain(False), Learner.certain(False), {}
    chance = np.random.default_rng(seed)
    lessons = {k: own if k == MAIN else _sample(own, most, chance) for k, own in lessons.items()}
    taught = [(kind, q, member_pairs(q)) for kind, own in lessons.items() for q in own]
    *early, last = phases({kind: plan[kind] for kind in plan if kind in lessons})
    start = _fit_pairs(taught, early[0], None, seed) if early else None
    if not with_sets:
        return _fit_pairs(taught, last, start, seed), Learner.certain(False), {}
    asked = [question for kind in _TEACH_SETS for question in lessons.get(kind, [])]
    documents = list(dict.fromkeys(question.table.text for question in asked))
    rankers: dict[str, Learner] = {}
    for fold in range(_FOLDS):
        unseen = set(documents[fold::_FOLDS])
        others = [item for item in taught if item[1].table.text not in unseen]
        rankers |= dict.fromkeys(unseen, _fit_pairs(others, last, start, seed))
    found = [(q, likely_sets(q, rankers[q.table.text])) for q in asked]
    sets = _fit_sets([(question, table) for question, table in found if table], seed)
    held_out = {document: SetScorer(ranker, sets) for document, ranker in rankers.items()}
    return _fit_pairs(taught, last, start, seed), sets, held_out


def _sample(
    questions: Sequence[Question], most: int, chance: np.random.Generator
) -> list[Question]:
    rate = most / sum(len(question.anaphors) for question in questions)
    return [
        replace(q, anaphors=[a for a in q.anaphors if chance.random() < rate]) for q in questions
    ]


def _fit_pairs(
    taught: list[tuple[str, Question, PairTable]], phase: Plan, start: Learner | None, seed: int
) -> Learner:
    """Each round weighs each kind of data by its share at that point of the training."""
    kinds, taught = list(phase), [item for item in taught if item[0] in phase]
    if not taught:
        return start or Learner.certain(False)
    labels = [question.labels(pairs) for _, question, pairs in taught]
    right = np.concatenate(labels)
    kind_of_row = np.repeat([kinds.index(kind) for kind, _, _ in taught], list(map(len, labels)))
    sizes = np.bincount(kind_of_row, right, len(kinds)) + 1
    if MAIN in kinds:  # A handful of auxiliary examples must not weigh as much as the main corpus.
        sizes = np.maximum(sizes, sizes[kinds.index(MAIN)] / 2)
    rounds = count()

    def objective(scores: Scores, _: Any) -> tuple[Scores, Scores]:
        share = shares(phase, next(rounds) / PAIRS.rounds)
        weights = np.array([share[kind] for kind in kinds]) / sizes
        weights = (weights / weights[np.bincount(kind_of_row, minlength=len(kinds)) > 0].max())[
            kind_of_row
        ]
        predicted = probability(scores)
        return weights * (predicted - right), weights * predicted * (1 - predicted)

    return fit(
        PAIRS,
        [pairs for _, _, pairs in taught],
        labels,
        seed=seed,
        objective=objective,
        start=start,
    )


def _fit_sets(taught: list[tuple[Question, SetTable]], seed: int) -> Learner:
    """The target is the right set, or those nearest to it if it is not among the sets."""
    labels = []
    for question, sets in taught:
        members = sets.members
        right = members.each.total(question.labels(members.pairs))
        wanted = [len(question.answers[anaphor]) for anaphor in members.anaphors.tolist()]
        f1 = 2 * right / (members.size + wanted)
        best = np.repeat(np.maximum.reduceat(f1, sets.starts), np.diff(sets.starts, append=len(f1)))
        labels.append((f1 == best) & (right >= FEWEST))
    if not any(own.any() for own in labels):
        return Learner.certain(False)
    tables = [sets for _, sets in taught]
    starts = starts_of(tables)
    base = np.concatenate([sets.column("members_score") for sets in tables])
    target = np.concatenate(labels).astype(float)
    known = group_totals(target, starts) > 0

    def objective(scores: Scores, _: Any) -> tuple[Scores, Scores]:
        predicted = normalised(base + scores, starts) * known
        wanted = predicted * target / np.maximum(group_totals(predicted * target, starts), 1e-300)
        return predicted - wanted, predicted * (1 - predicted) + 1e-9

    return fit(SETS, tables, labels, seed=seed, objective=objective)
