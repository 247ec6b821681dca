"""Training documents on their way through the stages, with held-out scores."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from typing import Any, TypeVar

import numpy as np

from antecede.classifiers.boosting.bags import folds_of
from antecede.classifiers.boosting.learner import Learner, Recipe, Scores, fit
from antecede.corpus.document import Markable
from antecede.features.mentions.scores import LinkSource
from antecede.features.results import StageResult
from antecede.features.tables import Column, Indices, MentionTable
from antecede.resolver.training.data.known_links import KnownLinks
from antecede.resolver.training.data.labels import Example, is_left_open

FOLDS = 3
_MOST_ASIDE = 100
"""Documents. They are for fitting a few weights, which more would hardly change."""
Learned = TypeVar("Learned")


@dataclass(frozen=True, slots=True)
class Alignment:
    """The mentions found in a document, each with the gold one that it matches."""

    example: Example
    table: MentionTable
    counterparts: list[Markable | None]
    less_marked: bool = False
    """Its corpus leaves out mentions that another marks, so an unmatched row may be one."""

    @property
    def has_all_links(self) -> bool:
        return not self.less_marked or self.example.is_marked_text

    def after(self, *results: StageResult) -> "Alignment":
        return replace(self, table=self.table.after(*results))

    def entities(self) -> Column:
        """Each row's gold entity. A row that is no gold mention has one to itself."""
        labels = [counterpart.entity if counterpart else None for counterpart in self.counterparts]
        first: dict[str, int] = {}
        return np.array(
            [row if e is None else first.setdefault(e, row) for row, e in enumerate(labels)],
            np.intp,
        )

    def links(self) -> KnownLinks:
        """A candidate that corefers with a marked mention would be marked itself."""
        size = len(self.table)
        table = self.table.after(LinkSource(np.full(size, float(not self.has_all_links))))
        matched, everyone = np.not_equal(self.counterparts, None), np.ones(size, bool)  # type: ignore[call-overload]
        if not self.example.is_marked_text:
            return KnownLinks(table, self.entities(), matched | (not self.less_marked), everyone)
        entities = self.entities()
        known = matched | ~np.fromiter(map(is_left_open, table.mentions), bool, size)
        # Only those for a noun phrase are marked, which would teach that none is for a clause.
        known &= ~table.among("head_form", "this", "that")
        is_linked = known & (entities < np.arange(size))
        return KnownLinks(table, entities, known, known, is_linked & table.column("is_pronoun"))


def held_out(
    learn: Callable[..., Learned], texts: Sequence[str], *sides: Sequence[Any], folds: int = FOLDS
) -> list[Learned]:
    """For each document, what `learn` makes of other texts. A side has an item for each."""
    places = folds_of(texts, folds)
    learned = {
        fold: learn(*([*compress(side, [own != fold for own in places])] for side in sides))
        for fold in set(places)
    }
    return [learned[fold] for fold in places]


def set_aside(examples: Sequence[Example]) -> tuple[list[Example], list[Example]]:
    """Those to learn from, and a tenth of the annotated texts, if that leaves two."""
    marked = (e for e in examples if e.is_annotated and not e.auxiliary and e.marking != "some")
    texts = [*{example.wording: example for example in marked}.values()]
    aside = texts[2 :: max(10, len(texts) // _MOST_ASIDE)][:_MOST_ASIDE]
    wordings = {example.wording for example in aside}
    return [example for example in examples if example.wording not in wordings], aside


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
