"""A bag of words as one number: its score under a logistic regression.

Trees cannot split on thousands of rare words, and a linear model can weigh them all.
"""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.classifiers.boosting.lookup import Lookup
from antecede.features.tables import Column

_FOLDS = 5
_SMALLEST_WEIGHT = 0.04


class BagWeights:
    """A model has some 200,000 items, so they are kept as text until a person asks about them."""

    def __init__(self, bias: float, weights: dict[str, float]) -> None:
        self.bias, self._items = bias, json.dumps(list(weights))
        self._values = np.array([0.0, *weights.values()])
        self._lookup = Lookup(weights)

    def __reduce__(self) -> tuple[type, tuple[float, dict[str, float]]]:
        """Python's hashes differ between processes."""
        return BagWeights, (self.bias, self.weights)

    @cached_property
    def weights(self) -> dict[str, float]:
        return dict(zip(json.loads(self._items), self._values[1:].tolist(), strict=True))

    def scores(self, bags: Column) -> NDArray[np.float64]:
        weights = self._values[self._lookup.numbers(bags)]
        rows = np.arange(len(bags)).repeat(np.fromiter(map(len, bags), np.intp))
        return np.add(self.bias, np.bincount(rows, weights, len(bags)))


def folds_of(texts: Sequence[str], count: int) -> list[int]:
    """Each document's fold. Two parses of one text share theirs."""
    numbers = {text: number for number, text in enumerate(dict.fromkeys(texts))}
    return [numbers[text] % count for text in texts]


def fit_bags(
    documents: Sequence[Column], texts: Sequence[str], labels: Column
) -> tuple[BagWeights, NDArray[np.float64]]:
    """The weights, and each row's score from weights that did not see its document.

    Trees trained on scores that had seen their own labels would trust them far too much.
    """
    from sklearn.feature_extraction.text import CountVectorizer

    bags = np.concatenate(documents)
    vectorizer, held_out = CountVectorizer(analyzer=list, min_df=3), np.zeros(len(bags))
    try:
        matrix = vectorizer.fit_transform(bags)
    except ValueError:  # Too little data: no item recurs.
        return BagWeights(0.0, {}), held_out
    folds = np.repeat(folds_of(texts, _FOLDS), [len(column) for column in documents])
    for fold in np.unique(folds):
        unseen = folds == fold
        bias, weights = _fit(matrix[~unseen], labels[~unseen])
        held_out[unseen] = bias + matrix[unseen] @ weights
    bias, weights = _fit(matrix, labels)
    pairs = zip(vectorizer.get_feature_names_out(), weights.tolist(), strict=True)
    return BagWeights(bias, {item: weight for item, weight in pairs if weight}), held_out


def _fit(matrix: Any, labels: Column) -> tuple[float, NDArray[np.float64]]:
    """A label may be a probability, which counts as so much of a yes and the rest of a no."""
    from sklearn.linear_model import LogisticRegression

    shares = np.stack([1 - labels.astype(float), labels])
    if not shares.any(axis=1).all():
        return 0.0, np.zeros(matrix.shape[1])
    answers, rows = shares.nonzero()
    model = LogisticRegression(C=0.35, solver="liblinear", tol=1e-3, random_state=0)
    weights = model.fit(matrix[rows], answers, shares[answers, rows]).coef_[0]
    kept = np.abs(weights) >= _SMALLEST_WEIGHT
    return round(float(model.intercept_[0]), 2), weights.round(2) * kept
