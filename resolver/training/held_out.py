"""Training documents on their way through the stages, with held-out scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from antecede.classifiers.boosting.bags import folds_of
from antecede.classifiers.boosting.learner import Learner, Recipe, Scores, fit
from antecede.corpus.document import Markable
from antecede.features.results import StageResult
from antecede.features.tables import Column, Indices, MentionTable, PairTable
from antecede.resolver.training.labels import Example

FOLDS = 3
Learned = TypeVar("Learned")


@dataclass(frozen=True, slots=True)
class Alignment:
    """The mentions found in a document, each with the gold one that it matches."""

    example: Example
    table: MentionTable
    counterparts: list[Markable | None]
    less_marked: bool = False
    """Its corpus leaves out mentions that another marks, so an unmatched row has no label."""

    def after(self, *results: StageResult) -> "Alignment":
        return replace(self, table=self.table.after(*results))

    def known(self) -> Indices:
        """The rows whose labels are known."""
        return np.flatnonzero(
            [counterpart is not None or not self.less_marked for counterpart in self.counterparts]
        )

    def known_pairs(self, pairs: PairTable) -> PairTable:
        """Those of known anaphors. A candidate that corefers with one of them would be marked."""
        if not self.less_marked:
            return pairs
        return pairs.select(np.flatnonzero(np.isin(pairs.anaphors, self.known())))

    def entities(self) -> Column:
        """Each row's gold entity. A row that is no gold mention has one to itself."""
        labels = [counterpart.entity if counterpart else None for counterpart in self.counterparts]
        first: dict[str, int] = {}
        return np.array(
            [row if e is None else first.setdefault(e, row) for row, e in enumerate(labels)]
        )

    def corefer(self, pairs: PairTable) -> Column:
        entities = self.entities()
        return np.equal(entities[pairs.anaphors], entities[pairs.candidates])


def held_out(
    learn: Callable[..., Learned], texts: Sequence[str], *sides: Sequence[Any]
) -> list[Learned]:
    """For each document, what `learn` makes of other texts. A side has an item for each."""
    folds = folds_of(texts, FOLDS)
    learned = {
        fold: learn(*([*compress(side, [own != fold for own in folds])] for side in sides))
        for fold in set(folds)
    }
    return [learned[fold] for fold in folds]


def fit_with_held_out_scores(
    recipe: Recipe,
    tables: list[MentionTable],
    labels: list[Column],
    seed: int,
    weights: list[float] | None = None,
    known: Sequence[Indices | None] = (),
) -> tuple[Learner, list[Scores]]:
    """Every row gets a score. Where `known` has rows for a table, only those are learned from."""

    def learn(tables: list[MentionTable], labels: list[Column], weights: list[float]) -> Learner:
        return fit(recipe, tables, labels, seed=seed, weights=weights)

    taught, answers = list(tables), list(labels)
    for n, rows in enumerate(known):
        if rows is not None:
            taught[n], answers[n] = tables[n].select(rows), labels[n][rows]
    sides = taught, answers, weights or [1.0] * len(tables)
    unseen = held_out(learn, [table.text for table in tables], *sides)
    return learn(*sides), [u.probabilities(t) for u, t in zip(unseen, tables, strict=True)]


def best_threshold(scores: list[Scores], labels: list[Column], default: float) -> float:
    """The threshold with the best F1, smoothed over its neighbours because the curve is noisy."""
    predicted, right = np.concatenate(scores), np.concatenate(labels).astype(bool)
    if right.sum() < 20:
        return default
    cuts = np.arange(0.05, 0.8, 0.025)
    f1 = [
        2 * (right & (predicted >= c)).sum() / (right.sum() + (predicted >= c).sum()) for c in cuts
    ]
    return round(float(cuts[np.argmax(np.convolve(f1, np.ones(5), "same"))]), 3)
