"""Scores for a detector's answers, and for how well its probabilities are calibrated."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from antecede.evaluation.metrics.bootstrap import interval_of_f1
from antecede.evaluation.metrics.counts import Counts, percent
from antecede.evaluation.metrics.scoring import Report

_BINS = 10


def classification(gold: Sequence[Any], found: Sequence[Any]) -> Report:
    """For yes and no, the scores of yes. For named classes, each one's and their mean F1."""
    wanted, answers = np.array(gold), np.array(found)

    def counts(label: Any) -> Counts:
        in_key, in_response = wanted == label, answers == label
        right = int((in_key & in_response).sum())
        return Counts.of(right, response=int(in_response.sum()), key=int(in_key.sum()))

    report: Report = {
        "accuracy": percent(float((wanted == answers).mean())),
        "instances": len(gold),
    }
    if wanted.dtype == bool:
        return counts(True).report() | report | {"positives": int(wanted.sum())}
    classes = {str(label): counts(label) for label in np.unique(wanted)}
    report["macro_f1"] = percent(float(np.mean([c.f1 for c in classes.values()])))
    return report | {"classes": {name: c.report() | {"key": c.key} for name, c in classes.items()}}


def classification_by_document(answers: Sequence[Sequence[tuple[Any, Any]]]) -> Report:
    """From each document's gold and found labels, with a 95% interval for the F1 or its mean."""
    gold, found = zip(*(pair for own in answers for pair in own), strict=True)
    report = classification(gold, found)
    classes = [True] if "positives" in report else np.unique(gold).tolist()

    def counts(own: Sequence[tuple[Any, Any]], label: Any) -> Counts:
        key, response = (sum(pair[side] == label for pair in own) for side in (0, 1))
        return Counts.of(sum(a == b == label for a, b in own), response=response, key=key)

    return report | {
        "interval": interval_of_f1([[counts(own, c) for c in classes] for own in answers])
    }


def calibration(gold: Sequence[bool], probabilities: Sequence[float]) -> Report:
    """The Brier score, and the mean gap between probability and frequency over ten equal bins."""
    predicted = np.array(probabilities)
    errors = predicted - np.array(gold)
    bins = np.minimum((predicted * _BINS).astype(int), _BINS - 1)
    gap = np.abs(np.bincount(bins, errors)).sum() / len(errors)
    return {"brier": percent(float((errors**2).mean())), "calibration_error": percent(float(gap))}
