"""Cross-validate any scikit-learn detector on a problem's mentions."""

from collections.abc import Sequence

import numpy as np
from sklearn.base import clone

from antecede.classifiers.estimators import Detector
from antecede.evaluation.studies.problems import Problem
from antecede.evaluation.studies.runs import Design, Split
from antecede.evaluation.tasks import tallies
from antecede.features.tables import Column


def cross_validated(problem: Problem, design: Design, detector: Detector) -> list[Column]:
    """The detector's answers for each document, from the fold that left it out."""

    def answer(split: Split) -> dict[int, Column]:
        seen, tested = split
        mentions = [mention for n in seen for mention in problem.tables[n].mentions]
        fitted = clone(detector).fit(mentions, np.concatenate([problem.labels[n] for n in seen]))
        return {
            n: fitted.predict(problem.tables[n].mentions)
            if problem.tables[n]
            else problem.labels[n]
            for n in tested
        }

    found = {n: own for fold in design.each_fold(problem, answer) for n, own in fold.items()}
    return [found[n] for n in sorted(found)]


def tallies_of(problem: Problem, answers: Sequence[Column]) -> tallies.Tally:
    pairs = zip(problem.labels, answers, strict=False)
    return np.array(
        [tallies.of_labels(gold.tolist(), own.tolist(), problem.classes) for gold, own in pairs]
    )
