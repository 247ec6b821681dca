"""A bootstrap interval for a figure that is one sum over documents divided by another."""

from collections.abc import Sequence

import numpy as np

from antecede.evaluation.metrics.counts import percent

_RESAMPLES = 1_000


def interval_of_ratio(by_document: Sequence[tuple[float, float]]) -> list[float]:
    """The ends of the 95% interval, as percentages."""
    draws = np.random.default_rng(0).choice(np.array(by_document), (_RESAMPLES, len(by_document)))
    above, below = draws.sum(axis=1).T
    return list(map(percent, np.percentile(above / np.maximum(below, 1), [2.5, 97.5]).tolist()))
