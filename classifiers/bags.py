"""A bag of words as one number: its score under a logistic regression.

Trees cannot split on thousands of rare words, and a linear model can weigh them all.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np
from numpy.typing import NDArray

from antecede.features.tables import Column

_FOLDS = 5
_SMALLEST_WEIGHT = 0.04


@dataclass(frozen=True, slots=True)
class BagWeights:
    bias: float
    weights: dict[str, float]

    def scores(self, bags: Column) -> NDArray[np.float64]:
        weights = np.fromiter(map(self.weights.get, chain.from_iterable(bags), repeat(0.0)), float)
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
    bags = np.concatenate(documents)
    folds = np.repeat(folds_of(texts, _FOLDS), [len(column) for column in documents])
    held_out = np.zeros(len(bags))
    for fold in np.unique(folds):
        unseen = folds == fold
        held_out[unseen] = _fit(bags[~unseen], labels[~unseen]).scores(bags[unseen])
    return _fit(bags, labels), held_out


def _fit(bags: Column, labels: Column) -> BagWeights:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    vectorizer = CountVectorizer(analyzer=list, min_df=3)
    try:
        matrix = vectorizer.fit_transform(bags)
        model = LogisticRegression(C=0.35, solver="liblinear", random_state=0).fit(matrix, labels)
    except ValueError:  # Too little data: no item recurs, or there is only one class.
        return BagWeights(0.0, {})
    pairs = zip(vectorizer.get_feature_names_out(), model.coef_[0].tolist(), strict=True)
    weights = {item: round(weight, 2) for item, weight in pairs if abs(weight) >= _SMALLEST_WEIGHT}
    return BagWeights(round(float(model.intercept_[0]), 2), weights)
