"""The spectator that keeps all that a replay shows."""

from dataclasses import dataclass, field

from hairspring.arena.engines import Spectator
from hairspring.arena.replay.film import Film
from hairspring.bridge.events import Decision
from hairspring.game.observation import Observation


@dataclass
class Diary:
    """What one side saw and decided. A stock AI's or a person's stays empty."""

    observations: list[Observation] = field(default_factory=list)
    decisions: list[tuple[float, Decision]] = field(default_factory=list)
    """Each with its game seconds."""


class Recorder(Spectator):
    """Passes on what it is told to `companion`."""

    film: Film

    def __init__(self, companion: Spectator | None = None) -> None:
        self.film, self.diaries = Film(), (Diary(), Diary())
        self._companion = companion or Spectator()

    def on_observation(self, team: int, observation: Observation) -> None:
        self.diaries[team].observations.append(observation)
        self._companion.on_observation(team, observation)

    def on_decision(self, team: int, game_seconds: float, decision: Decision) -> None:
        self.diaries[team].decisions.append((game_seconds, decision))
        self._companion.on_decision(team, game_seconds, decision)
