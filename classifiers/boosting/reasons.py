"""Why a learner gave a row its score: each feature's share, in words."""

from dataclasses import dataclass
from math import isnan, log

import numpy as np

from antecede.classifiers.boosting.learner import Learner, Table, kind_of
from antecede.features.registry import describe

_WORDS_OF_A_BAG = 3


@dataclass(frozen=True, slots=True)
class Reason:
    """A feature, what it means, its value here, and the log odds that it added."""

    feature: str
    description: str
    value: str
    contribution: float


@dataclass(frozen=True, slots=True)
class Judgement:
    """A learner's answer. With every reason, `base` and the contributions add up to `score`."""

    probability: float
    score: float
    """Log odds."""
    base: float
    reasons: list[Reason]
    """The strongest first."""


def judge(
    learner: Learner, table: Table, probabilities: list[float], most: int | None = None
) -> list[Judgement]:
    """For each row, with the `most` strongest of its SHAP values."""
    matrix, names = learner.encoder.matrix(table), learner.encoder.features
    scores = learner.scores_of(matrix).tolist()
    if learner.forest is None or most == 0 or not len(table):
        return [Judgement(p, s, s, []) for p, s in zip(probabilities, scores, strict=True)]
    shares = np.asarray(learner.forest.booster.predict(matrix, pred_contrib=True, num_threads=1))
    strings = list(table.symbols)

    def value(place: int, row: int) -> str:
        name = names[place]
        if kind_of(name) == "category":
            return strings[table.column(name)[row]] or "none"
        if kind_of(name) == "bag":
            weights = learner.encoder.bags[name].weights
            known = sorted(
                {*table.column(name)[row]} & weights.keys(), key=lambda i: (-abs(weights[i]), i)
            )
            return (
                "; ".join(" ".join(item.split()) for item in known[:_WORDS_OF_A_BAG])
                or "none known"
            )
        number = float(matrix[row, place])
        return "unknown" if isnan(number) else f"{round(number, 2):g}"

    judgements = []
    for row, own in enumerate(shares):
        places = np.argsort(-np.abs(own[:-1]), kind="stable")[:most].tolist()
        reasons = [
            Reason(names[p], describe(names[p]), value(p, row), float(own[p]))
            for p in places
            if own[p]
        ]
        judgements.append(Judgement(probabilities[row], scores[row], float(own[-1]), reasons))
    return judgements


def revised(judgement: Judgement, probability: float, name: str, description: str) -> Judgement:
    """With another probability, and the difference as one more reason."""
    score = log(probability / (1 - probability))
    change = Reason(name, description, f"{round(probability, 2):g}", score - judgement.score)
    reasons = sorted([*judgement.reasons, change], key=lambda reason: -abs(reason.contribution))
    return Judgement(probability, score, judgement.base, reasons)
