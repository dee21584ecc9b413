"""The paper's two tests, which take games as independent, and intervals that know their pairs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import stats

from hairspring.arena.score import CONFIDENCE, PairedScore


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Significance:
    statistic: float
    p: float


def chi_square(wins: int, baseline_wins: int, games: int) -> Significance | None:
    """Pearson's, on won against not won, without a correction. None if no game differs."""
    if wins + baseline_wins in (0, 2 * games):
        return None
    table = [[each, games - each] for each in (wins, baseline_wins)]
    test = stats.chi2_contingency(table, correction=False)
    return Significance(float(test.statistic), float(test.pvalue))


def t_test(values: Sequence[float], baseline: Sequence[float]) -> Significance | None:
    """Welch's, two-sided. None if neither sample varies."""
    if np.ptp(values) == np.ptp(baseline) == 0:
        return None
    summaries = [(np.mean(each), np.std(each, ddof=1), len(each)) for each in (values, baseline)]
    test = stats.ttest_ind_from_stats(*summaries[0], *summaries[1], equal_var=False)
    return Significance(float(test.statistic), float(test.pvalue))


def share(won: Sequence[bool]) -> Estimate:
    """Of games in the order played, here and below: two by two, they share a seed."""
    paired = PairedScore.of(np.reshape(won, (-1, 2)).tolist())
    return Estimate(paired.score, *paired.interval)


def published_share(wins: int, games: int) -> Estimate:
    """Wilson's interval: the papers' games were not paired."""
    low, high = stats.binomtest(wins, games).proportion_ci(CONFIDENCE, "wilson")
    return Estimate(wins / games, float(low), float(high))


def mean(values: Sequence[float]) -> Estimate:
    pairs = _pair_means(values)
    return _around(float(pairs.mean()), pairs)


def gain(values: Sequence[float], baseline: Sequence[float]) -> Estimate:
    """Over a baseline that played the same seeds."""
    return mean(np.subtract(values, baseline, dtype=float).tolist())


def ratio(values: Sequence[float], baseline: Sequence[float]) -> Estimate:
    """Of the means, to a baseline that played the same seeds, by the delta method."""
    above, below = _pair_means(values), _pair_means(baseline)
    value = float(above.mean() / below.mean())
    return _around(value, (above - value * below) / below.mean())


def _pair_means(values: Sequence[float]) -> NDArray[np.float64]:
    return np.asarray(np.reshape(values, (-1, 2)).mean(axis=1))


def _around(value: float, samples: NDArray[np.float64]) -> Estimate:
    t = stats.t.ppf((1 + CONFIDENCE) / 2, len(samples) - 1)
    margin = float(t * samples.std(ddof=1) / math.sqrt(len(samples)))
    return Estimate(value, value - margin, value + margin)
