"""The bootstrap. A document is the unit, since its mentions are not independent."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from antecede.evaluation.metrics.counts import percent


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


def interval_of_ratio(by_document: Sequence[tuple[float, float]]) -> list[float]:
    """For one sum over documents divided by another, as percentages."""
    above, below = resampled(np.array(by_document), 0, 1_000).T
    return list(map(percent, interval(above / np.maximum(below, 1))))
