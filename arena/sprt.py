"""A sequential test of which entrant is stronger, on pairs of games.

It is the generalised sequential probability ratio test that fastchess and Fishtest use, with the
pentanomial model and logistic Elo: a pair scores 0, 1/4, 1/2, 3/4 or 1, and each hypothesis is
given the likeliest distribution over those five that has its mean.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from hairspring.game.errors import BadInputError

PAIR_SCORES = (0.0, 0.25, 0.5, 0.75, 1.0)
# Stands in for a count of zero, so that a distribution with any mean can be fitted.
UNSEEN_COUNT = 1e-3
MAX_ELO = 1000
_HALVINGS = 50


def expected_score(elo: float) -> float:
    return 1 / (1 + math.pow(10, -elo / 400))


@dataclass
class SequentialTest:
    """H0 is that the first entrant is `elo0` stronger than the second, and H1 that it is `elo1`."""

    elo0: float
    elo1: float
    alpha: float
    """The chance of accepting H1 if H0 is true."""
    beta: float
    """The chance of accepting H0 if H1 is true."""
    pentanomial: list[int] = field(default_factory=lambda: [0] * len(PAIR_SCORES))

    def __post_init__(self) -> None:
        if not -MAX_ELO <= self.elo0 < self.elo1 <= MAX_ELO:
            raise BadInputError(f"elo0 must be less than elo1, and both within {MAX_ELO} of 0")
        if not (0 < self.alpha < 0.5 and 0 < self.beta < 0.5):
            raise BadInputError("alpha and beta must be above 0 and below 0.5")

    def add_pair(self, points: float) -> None:
        """The first entrant's, from 0 to 2."""
        self.pentanomial[round(2 * points)] += 1

    @property
    def bounds(self) -> tuple[float, float]:
        """Wald's, on the log-likelihood ratio."""
        return math.log(self.beta / (1 - self.alpha)), math.log((1 - self.beta) / self.alpha)

    @property
    def log_likelihood_ratio(self) -> float:
        counts = [count or UNSEEN_COUNT for count in self.pentanomial]
        cost_of_h0, cost_of_h1 = (
            _log_likelihood_lost(counts, expected_score(elo)) for elo in (self.elo0, self.elo1)
        )
        return cost_of_h0 - cost_of_h1

    @property
    def accepted(self) -> Literal["H0", "H1"] | None:
        ratio, (lower, upper) = self.log_likelihood_ratio, self.bounds
        return "H1" if ratio >= upper else "H0" if ratio <= lower else None


def _log_likelihood_lost(counts: Sequence[float], mean: float) -> float:
    """By holding the distribution to this mean.

    The likeliest one is the observed frequencies, each over 1 + tilt x (its score - mean), with the
    tilt at which they sum to one.
    """
    terms = [(count, score - mean) for count, score in zip(counts, PAIR_SCORES, strict=True)]
    low, high = -1 / (1 - mean), 1 / mean
    for _ in range(_HALVINGS):
        tilt = (low + high) / 2
        if sum(count * excess / (1 + tilt * excess) for count, excess in terms) > 0:
            low = tilt
        else:
            high = tilt
    return sum(count * math.log1p(tilt * excess) for count, excess in terms)
