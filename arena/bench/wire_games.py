"""Simulated games on tape, so that one process can stand in for hundreds of them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from hairspring.arena.histories import record_game
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Ended, Started
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.setup import duel
from hairspring.game.strategy import random_strategy

OPPONENTS = 50


@dataclass(frozen=True)
class Tape:
    """What one side of a game told its agent."""

    started: Started
    observations: list[Observation]
    ended: Ended

    def as_match(self, number: int, opponents: int = OPPONENTS) -> "Tape":
        """With a seed of its own, and one of so many opponents."""
        setup = duel("us", f"opponent {number % opponents}")
        provenance = replace(self.started.provenance, setup=setup)
        return replace(self, started=replace(self.started, provenance=provenance, seed=number))

    def thinned(self, observations: int) -> "Tape":
        """The same course in about so many observations."""
        step = max(len(self.observations) // observations, 1)
        return replace(self, observations=self.observations[step - 1 :: step])


def recorded_tapes(venues: Iterable[Venue], first_seed: int = 0) -> list[Tape]:
    """A game between random strategies at each venue."""
    tapes = []
    for seed, venue in enumerate(venues, first_seed):
        generator = np.random.default_rng(seed)
        result, (rows, _) = record_game(venue, seed, [random_strategy(generator) for _ in (0, 1)])
        started = Started(result.provenance, 0, venue.ruleset, seed, venue.enemy_starts(0))
        observations = [Observation(zip(FIELDS, row, strict=True)) for row in rows.tolist()]
        tapes.append(Tape(started, observations, Ended.of(result, 0)))
    return tapes
