"""Intervals and paired tests, by document."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from antecede.evaluation.metrics.bootstrap import f1, interval, resampled
from antecede.evaluation.tasks.tallies import Tally


def with_interval(name: str, value: float, samples: NDArray[Any]) -> dict[str, float]:
    """The value and its 95% interval, as three columns."""
    low, high = interval(samples)
    return {name: float(value), f"{name}_low": low, f"{name}_high": high}


def score_columns(name: str, tallies: Tally, seed: int) -> dict[str, float]:
    return with_interval(name, f1(tallies.sum(axis=0)), f1(resampled(tallies, seed)))


def difference_columns(name: str, one: Tally, other: Tally, seed: int) -> dict[str, float]:
    samples = f1(resampled(one, seed)) - f1(resampled(other, seed))
    return with_interval(name, f1(one.sum(axis=0)) - f1(other.sum(axis=0)), samples)


def t_test(one: Tally, other: Tally) -> float:
    differences = _differences(one, other)
    if len(differences) < 2 or not np.ptp(differences) > 1e-9:
        return float(len(differences) < 2 or abs(differences[0]) < 1e-9)
    return float(stats.ttest_1samp(differences, 0).pvalue)


def sign_test(better: int, worse: int) -> float:
    return float(stats.binomtest(better, better + worse).pvalue) if better + worse else 1.0


def paired_tests(one: Tally, other: Tally, seed: int) -> dict[str, float]:
    """Two-sided p values: for each document's own score, and for the pooled score."""
    differences = _differences(one, other)
    samples = f1(resampled(one, seed)) - f1(resampled(other, seed))
    rarer = min((samples <= 0).sum(), (samples >= 0).sum())
    return {
        "t": t_test(one, other),
        "sign": sign_test(int((differences > 0).sum()), int((differences < 0).sum())),
        "bootstrap": min(1.0, float(2 * (rarer + 1) / (len(samples) + 1))),
    }


def _differences(one: Tally, other: Tally) -> NDArray[Any]:
    return (f1(one) - f1(other))[one[..., 3].sum(axis=-1) > 0]


def holm(p_values: Sequence[float]) -> list[float]:
    """Corrected for the number of comparisons (Holm 1979)."""
    order = np.argsort(p_values, kind="stable")
    adjusted = np.maximum.accumulate(np.array(p_values)[order] * np.arange(len(order), 0, -1))
    return np.minimum(adjusted, 1)[np.argsort(order)].tolist()
