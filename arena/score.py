"""A score, and an interval that knows that games come in pairs."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

CONFIDENCE = 0.95
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


@dataclass
class PairedScore:
    """The two games of a pair share a seed, so the pair is the independent sample."""

    games: int = 0
    points: float = 0.0
    _squared_means: float = 0.0

    @classmethod
    def of(cls, pairs: Iterable[list[float]]) -> Self:
        score = cls()
        for pair in pairs:
            score.add_pair(pair)
        return score

    def add_pair(self, points: list[float]) -> None:
        """1, 0.5 or 0 for each game. The last pair may have only one."""
        self.games += len(points)
        self.points += sum(points)
        self._squared_means += sum(points) ** 2 / len(points)

    @property
    def score(self) -> float:
        return self.points / self.games

    def squared_error(self, expected: float) -> float:
        """Of the pairs' mean scores about `expected`, summed. Half a pair counts half."""
        return (self._squared_means - 2 * expected * self.points + expected**2 * self.games) / 2

    @property
    def interval(self) -> tuple[float, float]:
        """The normal interval of the pairs' mean, after adding z^2 / 2 pairs won and as many lost.

        That is Agresti and Coull's correction for a proportion. Without it, a few pairs that all
        end alike would claim certainty.
        """
        whole_pairs = self.games / 2
        weight = whole_pairs + Z**2
        centre = (self.points / 2 + Z**2 / 2) / weight
        variance = (self._squared_means / 2 + Z**2 / 2) / weight - centre**2
        margin = Z * math.sqrt(variance / weight)
        return max(0.0, centre - margin), min(1.0, centre + margin)
