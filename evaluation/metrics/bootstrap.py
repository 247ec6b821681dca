"""The bootstrap. A document is the unit, since its mentions are not independent."""

from collections.abc import Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.evaluation.metrics.counts import Counts, percent


def resampled(values: NDArray[Any], seed: int, count: int = 2_000) -> NDArray[Any]:
    """Sums over documents drawn with replacement. One seed draws the same for every system."""
    size = len(values)
    draws = np.random.default_rng(seed).integers(size, size=(count, size))
    places = draws + size * np.arange(count)[:, None]
    times_drawn = np.bincount(places.ravel(), minlength=count * size).reshape(count, size)
    return np.tensordot(times_drawn, values, 1)


def interval(samples: NDArray[Any]) -> list[float]:
    """The ends of the 95% interval."""
    return np.percentile(samples, [2.5, 97.5]).tolist()


def f1(tally: NDArray[np.float64]) -> Any:
    """The mean F1, as a percentage, of the rows of `Counts` that the key has."""
    right_in_response, response, right_in_key, key = np.moveaxis(tally, -1, 0)
    precision, recall = (
        right_in_response / np.maximum(response, 1e-9),
        right_in_key / np.maximum(key, 1e-9),
    )
    each = 2 * precision * recall / np.maximum(precision + recall, 1e-9)
    return 100 * each.sum(axis=-1) / np.maximum((key > 0).sum(axis=-1), 1)


def interval_of_f1(by_document: Sequence[Sequence[Counts]]) -> list[float]:
    """For the mean F1 of each document's several counts."""
    tallies = np.array([[astuple(counts) for counts in own] for own in by_document], float)
    return (
        [round(end, 4) for end in interval(f1(resampled(tallies, 0, 1_000)))]
        if len(tallies)
        else [0, 0]
    )


def interval_of_ratio(by_document: Sequence[tuple[float, float]]) -> list[float]:
    """For one sum over documents divided by another, as percentages."""
    above, below = resampled(np.array(by_document), 0, 1_000).T
    return list(map(percent, interval(above / np.maximum(below, 1))))
