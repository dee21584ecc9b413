"""`cbr`: the basic method of "A CBR-Inspired Approach to Rapid and Reliable Adaption of Video Game
AI" (Bakkes, Spronck and van den Herik)."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from hairspring.agent.cases.case import as_columns
from hairspring.agent.cases.conditions import Conditions
from hairspring.agent.cases.shelves import CaseBase, Shelf
from hairspring.agent.cbr.experience import Experience, experience_of
from hairspring.agent.cbr.features import FEATURE_FIELDS
from hairspring.agent.cbr.fitness import WIN
from hairspring.agent.cbr.selection import GameSoFar, Precedent, Selector
from hairspring.agent.phases import phase_after
from hairspring.agent.policy import Policy
from hairspring.agent.settings import Settings
from hairspring.bridge.events import Decision, Started
from hairspring.game.clock import FRAMES_PER_MINUTE, FRAMES_PER_SECOND
from hairspring.game.observation import Observation
from hairspring.game.strategy import Strategy

_NO_CASES = "No cases to go by, so it plays the default strategy; `hairspring gather` adds some."


class CaseBasedPolicy(Policy):
    """Opens as a past winner did, and chooses again at each phase transition.

    A measured run gives it a `shelf`, and it uses nothing else. Without one it takes the nearest
    experience in the case base when the match starts.
    """

    def __init__(self, settings: Settings, shelf: Shelf | None = None, goal: float = WIN) -> None:
        self._settings, self._shelf, self._goal = settings, shelf, goal
        self._selector: Selector | None = None
        self._observations: list[Observation] = []
        self._phase = 0
        self._inexact: list[str] = []

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        conditions = Conditions.of(started.provenance)
        self._shelf = self._shelf or CaseBase().nearest_shelf(conditions, started.map_features)
        experience = self._shelf and experience_of(self._shelf, self._settings.indexing)
        if not experience:
            return Decision(Strategy(), _NO_CASES)
        self._inexact = conditions.differences(experience.conditions)
        self._selector = Selector(experience.index, self._settings.selection, self._goal)
        precedent = self._selector.initialise(started.revealed_opponent)
        against = (
            "The opponent is unknown, so it opens"
            if precedent.distance is None
            else f"It opens, against an opponent {precedent.distance:.0f} bands from that game's,"
        )
        return self._follow(self._selector, precedent, self._caveat(experience) + against)

    def on_observation(self, observation: Observation) -> Decision | None:
        self._observations.append(observation)
        before, self._phase = self._phase, phase_after(self._phase, observation)
        return None if self._phase == before else self._select()

    def fitness_over(self, observations: Sequence[Observation]) -> list[float]:
        """At each observation of a game, for a replay's chart. Empty with no cases."""
        experience = self._shelf and experience_of(self._shelf, self._settings.indexing)
        if not experience:
            return []
        game = GameSoFar.of(as_columns(observations, FEATURE_FIELDS), experience.index)
        return [float(fitness) for fitness in game.fitness]

    def _select(self) -> Decision:
        if not self._selector:
            return Decision(Strategy(), _NO_CASES, self._phase)
        game = GameSoFar.of(as_columns(self._observations, FEATURE_FIELDS), self._selector.index)
        precedent = self._selector.select(game)
        fitness = float(game.fitness[-1])
        opening = f"At fitness {round(fitness):+}, it plays"
        return self._follow(self._selector, precedent, opening, fitness=round(fitness, 1))

    def _caveat(self, experience: Experience) -> str:
        if not self._inexact:
            return ""
        return (
            f"No exact experience: the nearest is from {experience.map_name}, "
            f"and differs in {', '.join(self._inexact)}. "
        )

    def _follow(
        self, selector: Selector, precedent: Precedent, opening: str, **evidence: Any
    ) -> Decision:
        index, game = selector.index, precedent.game
        name, team, result = str(index.names[game]), int(index.teams[game]), index.results[game]
        outcome = {WIN: "won", -WIN: "lost"}.get(result, "drew")
        moment = f" at minute {precedent.frame / FRAMES_PER_MINUTE:.1f}" if precedent.frame else ""
        return Decision(
            index.strategy(game, precedent.frame),
            f"{opening} as team {team} did{moment} in game {name}, which it {outcome}; "
            f"expected fitness {round(precedent.expected_fitness):+}.",
            self._phase,
            {
                "precedent": {
                    "game": name,
                    "team": team,
                    "game_seconds": round(precedent.frame / FRAMES_PER_SECOND, 1),
                    "final_fitness": round(float(result), 1),
                    "record": round(float(index.records[game]), 1),
                    "distance": precedent.distance and round(precedent.distance, 3),
                },
                "expected_fitness": round(precedent.expected_fitness, 1),
                "goal_fitness": self._goal,
                "cases": len(index.results),
                "experience_differs_in": self._inexact,
                **evidence,
            },
        )
