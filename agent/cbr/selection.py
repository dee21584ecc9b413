"""Choosing a precedent: at the start by the opponent, and later in the paper's three steps."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Columns
from hairspring.agent.cbr.features import Features, distances
from hairspring.agent.cbr.fitness import WIN, fitness_of
from hairspring.agent.cbr.index import UNKNOWN_BAND, CaseIndex
from hairspring.agent.settings import Selection
from hairspring.game.strategy import BANDS, Strategy

Games = NDArray[np.int64]
"""Rows of the index, best first."""
GAMES_AT_A_TIME = 256
# In fitness. Far more than summing in another order can change a mean.
ROUNDING_MARGIN = 0.01


@dataclass(frozen=True)
class GameSoFar:
    steps: NDArray[np.int64]
    fitness: NDArray[np.float64]
    """At each of `steps`."""
    latest: Features

    @classmethod
    def of(cls, observations: Columns, index: CaseIndex) -> "GameSoFar":
        features = index.features_of(observations)
        return cls(
            steps=index.steps_at(observations["frame"]),
            fitness=fitness_of(features, index.weights),
            latest=features.at(slice(-1, None)),
        )


@dataclass(frozen=True)
class Precedent:
    """A moment of a stored game, whose strategy is to be played."""

    game: int
    frame: int
    distance: float | None
    """By equation 1, or at the start in bands between the opponents. None for a blind start."""
    expected_fitness: float


@dataclass(frozen=True)
class Selector:
    index: CaseIndex
    settings: Selection
    goal: float

    def initialise(self, opponent: Strategy | None) -> Precedent:
        """The game that best met the goal against the most similar opponents, or against any."""
        if opponent:
            gaps = self.band_distances(opponent)
            near = np.argsort(gaps, kind="stable")[: self.settings.near_opponents]
            game = int(self.closest_to_goal(near, step=0, count=1)[0])
        else:
            game = _blind_opening(self)
        expected = self._reached(np.array([game]), step=0)[0]
        return Precedent(game, 0, float(gaps[game]) if opponent else None, float(expected))

    def select(self, game: GameSoFar) -> Precedent:
        step, fitness = int(game.steps[-1]), float(game.fitness[-1])
        similar = self.closest_games(game, count=self.settings.preselected)
        promising = self.closest_to_goal(similar, step, self.settings.shortlisted, fitness)
        return self.most_similar_observation(promising, game)

    def band_distances(self, opponent: Strategy) -> NDArray[np.int64]:
        """From each game's opponent. One that is not known is as far away as can be."""
        bands = self.index.opponent_bands
        gaps = np.where(bands == UNKNOWN_BAND, len(BANDS) - 1, np.abs(bands - opponent.bands()))
        return np.asarray(gaps.sum(axis=1))

    def closest_games(self, game: GameSoFar, count: int) -> Games:
        """Step 1: those with the least accumulated fitness difference so far."""
        return self.closest_among(self.in_order_of_ties(), game, count)

    def closest_among(self, games: Games, game: GameSoFar, count: int) -> Games:
        """`games` are in the order of their ties, so the search can stop early."""
        games = self._within_reach(games, game, count)
        tolerance, ties = self.settings.fitness_tolerance, self.ties(games)
        differences, end = np.empty(len(games), np.float32), 0
        while end < len(games):
            batch = slice(end, min(end + GAMES_AT_A_TIME, len(games)))
            end = batch.stop
            differences[batch] = self.index.mean_gaps(games[batch], game.steps, game.fitness)
            close = ties[:end][differences[:end] <= tolerance]
            if end < len(games) and len(close) >= count and close[count - 1] < ties[end]:
                break
        differences = differences[:end]
        # Fitness is a rough estimate, so games closer than its error are equally close.
        telling = np.maximum(differences, tolerance)
        return games[np.lexsort((differences, ties[:end], telling))[:count]]

    def _within_reach(self, games: Games, game: GameSoFar, count: int) -> Games:
        """Without those that a rough look shows cannot be among the `count` closest."""
        if len(games) <= max(count, GAMES_AT_A_TIME):
            return games
        least = self.index.least_gaps(game.steps, game.fitness)[games]
        likely = games[np.argpartition(least, count)[:count]]
        enough = self.index.mean_gaps(likely, game.steps, game.fitness).max()
        return games[least <= max(enough, self.settings.fitness_tolerance) + ROUNDING_MARGIN]

    def closest_to_goal(self, games: Games, step: int, count: int, fitness: float = 0) -> Games:
        """Step 2: those that best met the goal, from `step` on, where we now stand at `fitness`."""
        reached = self._reached(games, step)
        if not self._goal_is_a_result:
            reached += fitness - self.index.fitness[games, step]
        return games[np.lexsort((self.ties(games), np.abs(reached - self.goal)))[:count]]

    def most_similar_observation(self, games: Games, game: GameSoFar) -> Precedent:
        """Step 3: the nearest of these games' clusters, and then their nearest member of it."""
        index = self.index
        rows = np.concatenate([np.arange(*index.bounds[each : each + 2]) for each in games])
        clusters = np.unique(index.clusters[rows])
        nearest = clusters[distances(game.latest, index.centres(clusters)).argmin()]
        members = rows[index.clusters[rows] == nearest]
        gaps = distances(game.latest, index.observed(members))
        row = members[gaps.argmin()]

        chosen = np.searchsorted(index.bounds, [row], side="right") - 1
        step = int(index.steps_at(index.frames[[row]])[0])
        # The paper's linear extrapolation: what it reached, shifted by the present difference.
        shift = game.fitness[-1] - float(index.fitness[chosen[0], step])
        expected = np.clip(self._reached(chosen, step)[0] + shift, -WIN, WIN)
        return Precedent(int(chosen[0]), int(index.frames[row]), float(gaps.min()), float(expected))

    def in_order_of_ties(self) -> Games:
        return _in_order_of_ties(Selector(self.index, self.settings, self.goal))

    def ties(self, games: Games) -> NDArray[np.float64]:
        """The order of games that are otherwise equal, least first."""
        if self.settings.tie_break != "record":
            return np.zeros(len(games))
        # A record is linear and may pass 100, which must not count against it.
        records = self.index.records[games]
        return -self.goal * records if self._goal_is_a_result else abs(records - self.goal)

    @property
    def _goal_is_a_result(self) -> bool:
        """A win or a loss is met at the end. Any other goal is a level to hold on the way."""
        return abs(self.goal) == WIN

    def _reached(self, games: Games, step: int) -> NDArray[np.float64]:
        if self._goal_is_a_result:
            return self.index.results[games]
        return np.asarray(self.index.fitness[games, step:].mean(axis=1, dtype=np.float64))


@lru_cache(maxsize=8)
def _in_order_of_ties(selector: Selector) -> Games:
    return np.argsort(selector.ties(np.arange(len(selector.index.results))), kind="stable")


@lru_cache(maxsize=8)
def _blind_opening(selector: Selector) -> int:
    return int(selector.closest_to_goal(np.arange(len(selector.index.results)), step=0, count=1)[0])
