"""Train the neural-free scorer: the ranker of members, and then that of sets."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Scores, fit, probability
from antecede.classifiers.boosting.ranking import group_totals, normalised, starts_of
from antecede.features.split.set_table import SetTable
from antecede.features.tables import PairTable
from antecede.resolver.split.questions import FEWEST, Question
from antecede.resolver.split.scorers import SetScorer, likely_sets, member_pairs
from antecede.resolver.training.split.datasets import Datasets
from antecede.resolver.training.split.recipes import PAIRS, SETS
from antecede.resolver.training.split.strategies import MAIN, Plan, phases, shares

_FOLDS = 2
_TEACH_SETS = (MAIN, "cluster-mates", "splits")
"""The kinds of data whose answers are whole sets, in natural surroundings."""


def train_scorer(
    datasets: Datasets, plan: Plan, most: int, seed: int, *, with_sets: bool
) -> tuple[Learner, Learner, dict[str, SetScorer]]:
    """The learners of members and of sets; and by the text of a document with sets to learn, a
    scorer whose ranker never saw it.

    The sets learn from the scores of those rankers.
    """
    if MAIN not in datasets:
        return Learner.certain(False), Learner.certain(False), {}
    chance = np.random.default_rng(seed)
    datasets = {k: own if k == MAIN else _sample(own, most, chance) for k, own in datasets.items()}
    taught = [(kind, q, member_pairs(q)) for kind, own in datasets.items() for q in own]
    *early, last = phases({kind: plan[kind] for kind in plan if kind in datasets})
    start = _fit_pairs(taught, early[0], None, seed) if early else None
    if not with_sets:
        return _fit_pairs(taught, last, start, seed), Learner.certain(False), {}
    asked = [question for kind in _TEACH_SETS for question in datasets.get(kind, [])]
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
