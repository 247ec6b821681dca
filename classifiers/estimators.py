"""The detectors as scikit-learn estimators. Their `X` is a list of mentions."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import copysign, isnan, log1p
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, TransformerMixin, clone
from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import make_scorer
from sklearn.model_selection import GridSearchCV, KFold, TunedThresholdClassifierCV
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.metaestimators import available_if
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from antecede.classifiers.boosting import learner as boosting
from antecede.classifiers.systems import SYSTEMS, System
from antecede.classifiers.tree_kernel import TreeKernel
from antecede.corpus.errors import InputError
from antecede.features.context import Context
from antecede.features.phrase import Phrase
from antecede.features.registry import mention_features, users_columns
from antecede.features.tables import MentionTable

Array = NDArray[Any]

LEARNERS = ("lightgbm", "tree", "logistic", "maxent", "svm", "mlp", "knn", "tree-kernel")


class _OfMentions(BaseEstimator):  # type: ignore[misc]
    def __sklearn_tags__(self) -> Any:
        """It takes no array of numbers, so scikit-learn's checks do not give it one."""
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = False
        return tags


def _mentions(X: Iterable[Phrase]) -> list[Phrase]:
    mentions = list(X)
    if not all(isinstance(own, Phrase) for own in mentions):
        raise ValueError("X is not a list of mentions. Get one from antecede.instances.")
    return mentions


class MentionFeatures(TransformerMixin, _OfMentions):  # type: ignore[misc]
    """Turns mentions into a sparse matrix with named columns, for any scikit-learn learner.

    A number is put on a logarithmic scale, and a missing one gets a column of its own. A category
    or a word of a bag is a column of zeros and ones.
    """

    def __init__(self, features: Sequence[str] = ("form", "syntax")) -> None:
        self.features = features

    def fit(self, X: Sequence[Phrase], y: Any = None) -> "MentionFeatures":
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Sequence[Phrase], y: Any = None) -> Any:
        self.pipeline_ = make_pipeline(DictVectorizer(), MaxAbsScaler())
        return _small_indices(self.pipeline_.fit_transform(self._values(_mentions(X))))

    def transform(self, X: Sequence[Phrase]) -> Any:
        check_is_fitted(self)
        return _small_indices(self.pipeline_.transform(self._values(_mentions(X))))

    def get_feature_names_out(self, input_features: Any = None) -> Array:
        check_is_fitted(self)
        return self.pipeline_[0].get_feature_names_out()

    def _values(self, mentions: Sequence[Phrase]) -> list[dict[str, Any]]:
        rows: list[dict[str, Any]] = [{} for _ in mentions]
        table = MentionTable.of(mentions)
        for name in mention_features(self.features):
            values, kind = table.column(name).tolist(), boosting.kind_of(name)
            strings = list(table.symbols)
            for row, value in zip(rows, values, strict=True):
                if kind == "bag":
                    row[name] = sorted(set(value))
                elif kind == "category":
                    row[name] = strings[value]
                else:
                    row[name] = "missing" if isnan(value) else copysign(log1p(abs(value)), value)
        return rows


def _small_indices(matrix: Any) -> Any:
    """Several learners refuse a sparse matrix with 64-bit indices."""
    matrix.indices, matrix.indptr = matrix.indices.astype(np.int32), matrix.indptr.astype(np.int32)
    return matrix


class Detector(ClassifierMixin, _OfMentions):  # type: ignore[misc]
    """One of the papers' detectors or Antecede's own, by name, with any part of it changed.

    `features` are names of features or groups. `learner` is a name or any scikit-learn classifier.

    >>> Detector("poesio", learner="maxent").get_params()["learner"]
    'maxent'
    """

    def __init__(
        self,
        system: str = "expletive",
        *,
        features: Sequence[str] | None = None,
        learner: Any = None,
        random_state: int = 0,
    ) -> None:
        self.system = system
        self.features = features
        self.learner = learner
        self.random_state = random_state

    def fit(self, X: Sequence[Phrase], y: Any) -> "Detector":
        if self.system not in SYSTEMS:
            raise ValueError(f'"{self.system}" is no system. Choose one of: {", ".join(SYSTEMS)}.')
        system, X, y = SYSTEMS[self.system], _mentions(X), column_or_1d(y, warn=True)
        check_consistent_length(X, y)
        check_classification_targets(y)
        if not len(y):
            raise ValueError("there is nothing to learn from. Give at least one mention.")
        self.classes_ = np.unique(y)
        if system.rule:
            self.model_: Any = _Rule(system, self.classes_)
            return self
        own = users_columns("mention") if system.is_open else []
        features = [*system.features, *own] if self.features is None else self.features
        learner = system.learner if self.learner is None else self.learner
        if learner == "lightgbm":
            recipe = replace(system.recipe, features=mention_features(features), level=None)
            self.model_ = _Boosted(recipe, X, y, self.random_state)
            return self
        first = TreeKernel() if learner == "tree-kernel" else MentionFeatures(features)
        if isinstance(learner, str):
            last = _fitted(learner, first.fit_transform(X), y, self.random_state)
            self.model_ = make_pipeline(first, last)
        else:
            self.model_ = make_pipeline(first, clone(learner)).fit(X, y)
        return self

    def predict(self, X: Sequence[Phrase]) -> Array:
        check_is_fitted(self)
        return np.asarray(self.model_.predict(_mentions(X)))

    def _has_probabilities(self) -> bool:
        """A user's learner may have none."""
        return isinstance(self.learner, str | None) or hasattr(self.learner, "predict_proba")

    @available_if(_has_probabilities)  # type: ignore[untyped-decorator]
    def predict_proba(self, X: Sequence[Phrase]) -> Array:
        """A column for each of `classes_`."""
        check_is_fitted(self)
        return np.asarray(self.model_.predict_proba(_mentions(X)))


def _accuracy(right: Array, found: Array) -> float:
    """scikit-learn's checks its input at every threshold, which is most of a small fit's time."""
    return float(np.mean(right == found))


def _fitted(name: str, matrix: Any, labels: Array, seed: int) -> Any:
    # Unshuffled folds keep most of a document's mentions together.
    inner, is_binary = KFold(3), len(set(labels)) == 2
    logistic = LogisticRegression(max_iter=1_000)
    learners = {
        "tree": DecisionTreeClassifier(min_samples_leaf=20, max_depth=8, random_state=seed),
        "logistic": logistic,
        "maxent": TunedThresholdClassifierCV(logistic, scoring=make_scorer(_accuracy), cv=inner)
        if is_binary
        else logistic,
        "svm": _TunedSvm(),
        "mlp": MLPClassifier(
            (32,),
            early_stopping=is_binary,
            max_iter=100,
            learning_rate_init=0.003,
            random_state=seed,
        ),
        "knn": KNeighborsClassifier(min(5, len(labels)), weights="distance", metric="cosine"),
        "tree-kernel": CalibratedClassifierCV(
            SVC(kernel="precomputed", C=3), cv=inner, ensemble=False
        ),
    }
    if name not in learners:
        raise ValueError(f'"{name}" is no learner. Choose one of: {", ".join(LEARNERS)}.')
    try:
        return learners[name].fit(matrix, labels)
    except ValueError as error:
        rarest = np.unique(labels, return_counts=True)[1].min()
        raise InputError(
            f"the {name} learner cannot learn from {len(labels)} mentions, with {rarest} in the "
            "rarest class. Give more documents, with examples of each class throughout."
        ) from error


class _TunedSvm(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """An RBF machine whose settings, and then its probabilities, come from inner folds."""

    def fit(self, X: Any, y: Array) -> "_TunedSvm":
        grid = {"C": [1, 10], "gamma": [0.01, 0.1]}
        step = len(y) // 1_500 + 1  # The time grows with the square of the rows.
        search = GridSearchCV(SVC(), grid, cv=KFold(3), refit=False).fit(X[::step], y[::step])
        self.model_ = CalibratedClassifierCV(SVC(**search.best_params_), cv=KFold(3)).fit(X, y)
        self.classes_ = self.model_.classes_
        return self

    def predict(self, X: Any) -> Array:
        return np.asarray(self.model_.predict(X))

    def predict_proba(self, X: Any) -> Array:
        return np.asarray(self.model_.predict_proba(X))


class _Rule:
    def __init__(self, system: System, classes: Array) -> None:
        self.rule: Any = system.rule
        self.classes = classes

    def predict(self, mentions: list[Phrase]) -> Array:
        return np.array([self.rule(mention) for mention in mentions])

    def predict_proba(self, mentions: list[Phrase]) -> Array:
        return np.equal.outer(self.predict(mentions), self.classes).astype(float)


class _Boosted:
    """The resolver's own learner: one for two classes, and else one for each class."""

    def __init__(
        self, recipe: boosting.Recipe, mentions: list[Phrase], labels: Array, seed: int
    ) -> None:
        self.classes = np.unique(labels)
        documents: dict[Context, list[int]] = {}
        for row, mention in enumerate(mentions):
            documents.setdefault(mention.context, []).append(row)
        tables = [MentionTable.of([mentions[row] for row in rows]) for rows in documents.values()]
        self.learners = [
            boosting.fit(
                recipe, tables, [labels[rows] == label for rows in documents.values()], seed=seed
            )
            for label in self.classes[len(self.classes) == 2 :]
        ]

    def predict(self, mentions: list[Phrase]) -> Array:
        return self.classes[self.predict_proba(mentions).argmax(axis=1)]

    def predict_proba(self, mentions: list[Phrase]) -> Array:
        table = MentionTable.of(mentions)
        columns = [learner.probabilities(table) for learner in self.learners]
        found = np.column_stack([1 - columns[0], *columns] if len(self.classes) == 2 else columns)
        return found / found.sum(axis=1, keepdims=True)
