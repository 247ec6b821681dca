"""Guess the type of entity that a mention is of, so that *Norway* can be *the country*."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from antecede.classifiers.boosting.lookup import Lookup
from antecede.features.mentions.scores import EntityTypes
from antecede.features.tables import Column, MentionTable, in_blocks

ENTITY_TYPES = (
    *("person", "place", "organization", "time", "event"),
    *("abstract", "object", "substance", "animal", "plant"),
)
"""GUM's."""


@dataclass(frozen=True)
class TypeGuesser:
    """A logistic regression on `type_clues`. Without clues, every type is as likely as another."""

    clues: dict[str, int] = field(default_factory=dict)
    """Each clue's row of the weights, in order. Row 0 is for any other clue, and is zero."""
    weights: NDArray[np.float16] = field(
        default_factory=lambda: np.zeros((1, len(ENTITY_TYPES)), np.float16)
    )

    def __reduce__(self) -> tuple[type, tuple[dict[str, int], NDArray[np.float16]]]:
        """Without its lookup."""
        return TypeGuesser, (self.clues, self.weights)

    @cached_property
    def _single(self) -> NDArray[np.float32]:
        return self.weights.astype(np.float32)

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.clues)

    def probabilities(self, table: MentionTable) -> Column:
        if not len(table):
            return np.zeros((0, len(ENTITY_TYPES)))
        bags = table.column("type_clues")
        rows = self._lookup.numbers(bags)
        starts = np.cumsum([0, *map(len, bags[:-1])])
        scores = np.add.reduceat(self._single.take(rows, axis=0), starts)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def guess(self, table: MentionTable) -> EntityTypes:
        scores = in_blocks(self.probabilities, table)
        of = dict(zip(ENTITY_TYPES, scores.T, strict=True))
        symbols = np.array([table.symbols[name] for name in ENTITY_TYPES])
        return EntityTypes(
            type_scores=scores,
            people_score=of["person"],
            abstract_score=of["abstract"] + of["event"],
            animal_score=of["animal"],
            organisation_score=of["organization"],
            likely_type=symbols[scores.argmax(axis=1)],
        )


def fit_types(tables: Sequence[MentionTable], labels: Sequence[Sequence[str]]) -> TypeGuesser:
    """A label that is none of `ENTITY_TYPES` is unknown."""
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    known = [
        (bag, ENTITY_TYPES.index(label))
        for table, own in zip(tables, labels, strict=True)
        for bag, label in zip(table.column("type_clues"), own, strict=True)
        if label in ENTITY_TYPES
    ]
    if len({label for _, label in known}) < 3 or len(known) < 100:
        return TypeGuesser()
    bags, types = zip(*known, strict=True)
    vectorizer = CountVectorizer(analyzer=list, min_df=3)
    # A loose tolerance stops early, which costs no accuracy.
    model = LogisticRegression(C=0.5, fit_intercept=False, tol=2e-4, max_iter=500)
    model.fit(vectorizer.fit_transform(bags), types)
    clues = {clue: row for row, clue in enumerate(vectorizer.get_feature_names_out(), 1)}
    weights = np.zeros((len(clues) + 1, len(ENTITY_TYPES)), np.float16)
    weights[1:] = -1  # For a type that the corpus lacks.
    weights[1:, model.classes_] = model.coef_.T
    return TypeGuesser(clues, weights)
