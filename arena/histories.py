"""Keeping every observation that each side of a game makes."""

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.fixed import Unchanging
from hairspring.arena.engines import Spectator, play_fixture
from hairspring.arena.fixture import Fixture, Side
from hairspring.arena.seeds import derived_seed
from hairspring.arena.venue import Venue
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.result import MatchResult
from hairspring.game.strategy import Strategy

Recorded = tuple[MatchResult, list[NDArray[np.int32]]]
"""A game's result, and each team's observations."""


class Histories(Spectator):
    def __init__(self, teams: int) -> None:
        self._rows: list[list[list[int]]] = [[] for _ in range(teams)]

    def on_observation(self, team: int, observation: Observation) -> None:
        self._rows[team].append([observation[name] for name in FIELDS])

    def by_team(self) -> list[NDArray[np.int32]]:
        """Every observation so far, as rows of `FIELDS`."""
        return [np.array(rows, np.int32).reshape(-1, len(FIELDS)) for rows in self._rows]


def record_game(venue: Venue, seed: int, strategies: list[Strategy]) -> Recorded:
    return (_in_simulator if venue.engine == "sim" else _in_engine)(venue, seed, strategies)


def _in_simulator(venue: Venue, seed: int, strategies: list[Strategy]) -> Recorded:
    from hairspring.sim.match import SimMatch  # numba, which a live agent can do without

    match = SimMatch(venue.setup, venue.ruleset, venue.game_map, seed)
    for team, strategy in enumerate(strategies):
        match.set_strategy(team, strategy)
    return match.run(), [match.history(team) for team in range(len(strategies))]


def _in_engine(venue: Venue, seed: int, strategies: list[Strategy]) -> Recorded:
    sides = tuple(
        Side("random", Unchanging(strategy, "A random strategy."), derived_seed(seed, "side", team))
        for team, strategy in enumerate(strategies)
    )
    watch = Histories(len(sides))
    return play_fixture(venue, Fixture(seed, sides), watch).result, watch.by_team()
