"""Elo ratings of many entrants at once, with errors that know that games come in pairs."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.arena.score import PairedScore, Z

ELO_PER_LOGIT = 400 / math.log(10)
# Each entrant is credited with this many pairs won and as many lost, shared among its opponents.
# That keeps the rating of one that wins everything finite.
PRIOR_PAIRS = 0.5
_MAX_STEPS = 200
_SETTLED_LOGITS = 1e-10
# Newton's method can overshoot when the scores are near 0 or 1.
_MAX_STEP_LOGITS = 1.0


@dataclass(frozen=True)
class Rating:
    elo: float
    """Their mean is 0."""
    error: float
    """Half the width of the interval."""


def ratings(meetings: Mapping[tuple[int, int], PairedScore]) -> list[Rating]:
    """The Bradley-Terry fit to each meeting's score for its first entrant, a draw being half.

    The covariance is the sandwich estimate, with pairs as the samples, so it assumes neither that
    the games of a pair are independent nor that strength is transitive.
    """
    opponents = Counter(entrant for meeting in meetings for entrant in meeting)
    signs = np.zeros((len(meetings), len(opponents)))
    for row, (first, second) in zip(signs, meetings, strict=True):
        row[first], row[second] = 1, -1
    scores = list(meetings.values())
    prior = np.array([PRIOR_PAIRS / min(opponents[a], opponents[b]) for a, b in meetings])
    pairs = np.array([score.games / 2 for score in scores]) + 2 * prior
    won = np.array([score.points / 2 for score in scores]) + prior

    logits = np.zeros(len(opponents))
    for _ in range(_MAX_STEPS):
        expected = 1 / (1 + np.exp(-signs @ logits))
        sensitivity = _centred_inverse(_summed(signs, pairs * expected * (1 - expected)))
        step = sensitivity @ signs.T @ (won - pairs * expected)
        if (longest := np.abs(step).max()) < _SETTLED_LOGITS:
            break
        logits += step * min(1.0, _MAX_STEP_LOGITS / longest)

    misses = np.array([each.squared_error(p) for each, p in zip(scores, expected, strict=True)])
    misses += prior * (expected**2 + (1 - expected) ** 2)
    # As n / (n - 1) does for a variance: the fit has used up some of the spread.
    misses *= pairs.sum() / max(pairs.sum() - len(logits) + 1, 1)
    variances = np.diag(sensitivity @ _summed(signs, misses) @ sensitivity)
    return [
        Rating(ELO_PER_LOGIT * float(logit), ELO_PER_LOGIT * Z * math.sqrt(variance))
        for logit, variance in zip(logits, variances, strict=True)
    ]


def _summed(signs: NDArray[np.float64], weights: NDArray[np.float64]) -> NDArray[np.float64]:
    return signs.T @ (weights[:, None] * signs)


def _centred_inverse(information: NDArray[np.float64]) -> NDArray[np.float64]:
    """Games say nothing of the ratings' mean, so the matrix has no plain inverse."""
    mean = 1 / len(information)
    return np.asarray(np.linalg.inv(information + mean) - mean, np.float64)
