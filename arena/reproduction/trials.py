"""One game of a cell, boiled down in the worker to what the experiments measure."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import as_columns
from hairspring.agent.cbr.features import FEATURE_FIELDS
from hairspring.agent.cbr.index import CaseIndex
from hairspring.agent.cbr.selection import GameSoFar
from hairspring.agent.policy import Policy, PolicyMaker
from hairspring.arena.engines import Spectator, play_fixture
from hairspring.arena.fixture import Pairing, first_entrants_team
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.game.observation import Observation

RELATIVE_TIMES = np.linspace(0, 1, 51)
# The paper's draw is a fitness of zero "with a small variance". This is a chance of 45% to 55%.
DRAWN_FITNESS = 10.0


@dataclass(frozen=True)
class Contest:
    venue: Venue
    pairing: Pairing
    yardstick: CaseIndex | None
    """Whose fitness function follows the first entrant through each game."""


@dataclass(frozen=True)
class Trial:
    """For the first entrant."""

    outcome: str
    minutes: float
    even_minutes: float
    map_row: str | None
    """Of the table behind its tree, once it knew where the enemy was."""
    plan: str
    fitness: NDArray[np.float64]
    """At each of `RELATIVE_TIMES`; empty without a yardstick."""
    upheld_minutes: float


def play_trial(contests: list[Contest], task: tuple[int, int]) -> Trial:
    contest, game = contests[task[0]], task[1]
    pairing, team = contest.pairing, first_entrants_team(game)
    if contest.yardstick:
        ours, theirs = pairing.controls
        assert callable(ours)
        pairing = replace(pairing, controls=(lambda: _Attentive(ours), theirs))
    diary = _Diary(team)
    result = play_fixture(contest.venue, pairing.fixture(game), diary).result
    course, upheld = np.zeros(0), 0.0
    if contest.yardstick:
        columns = as_columns(diary.observations, FEATURE_FIELDS)
        fitness = GameSoFar.of(columns, contest.yardstick).fitness
        minutes = np.array([each.game_seconds / 60 for each in diary.observations])
        course = np.interp(RELATIVE_TIMES * minutes[-1], minutes, fitness)
        upheld = upheld_minutes(minutes, fitness)
    return Trial(
        outcome=Ended.of(result, team).outcome,
        minutes=result.game_seconds / 60,
        even_minutes=result.even_seconds / 60,
        map_row=diary.map_row,
        plan=diary.plan,
        fitness=course,
        upheld_minutes=upheld,
    )


def upheld_minutes(minutes: NDArray[np.float64], fitness: NDArray[np.float64]) -> float:
    """Until the game was last a draw, as every game is at its first observation."""
    return float(minutes[np.abs(fitness) <= DRAWN_FITNESS].max(initial=minutes[0]))


class _Diary(Spectator):
    def __init__(self, team: int) -> None:
        self._team = team
        self.observations: list[Observation] = []
        self.map_row: str | None = None
        self.plan = ""

    def on_observation(self, team: int, observation: Observation) -> None:
        if team == self._team:
            self.observations.append(observation)

    def on_decision(self, team: int, game_seconds: float, decision: Decision) -> None:
        if team == self._team:
            self.map_row = decision.evidence.get("map_row", self.map_row)
            self.plan = str(decision.plan)


class _Attentive(Policy):
    """Plays as the policy does, but is never settled, so its side observes to the end."""

    def __init__(self, policies: PolicyMaker) -> None:
        self._policy = policies()

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision | None:
        return self._policy.on_start(started, generator)

    def on_observation(self, observation: Observation) -> Decision | None:
        return self._policy.on_observation(observation)

    def on_end(self, ended: Ended) -> None:
        self._policy.on_end(ended)
