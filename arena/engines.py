"""What the arena asks of an engine."""

from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Protocol, cast

from hairspring.arena.fixture import Fixture
from hairspring.arena.pool import core_count, remote_crews
from hairspring.arena.replay.film import Film
from hairspring.arena.venue import Venue
from hairspring.bridge.events import Decision
from hairspring.bridge.spring.process import engines_that_fit
from hairspring.game.errors import BadInputError
from hairspring.game.observation import Observation
from hairspring.game.result import Engine, MatchResult

# By name, so that only the one in use is imported.
ENGINES = {
    "sim": "hairspring.arena.simulated:Simulator",
    "spring": "hairspring.arena.in_spring:Spring",
}


@dataclass(frozen=True)
class Played:
    result: MatchResult
    cpu_seconds: float
    details: dict[str, Any] = field(default_factory=dict)
    """What else this engine reports, in plain values."""


class Spectator:
    """Is told what each side sees and decides, as it happens. This one looks away."""

    film: Film | None = None
    """If it brings one, the referee's stills are added to it."""

    def on_observation(self, team: int, observation: Observation) -> None:
        pass

    def on_decision(self, team: int, game_seconds: float, decision: Decision) -> None:
        pass


class MatchEngine(Protocol):
    def is_compiled(self) -> bool: ...

    def compile(self) -> None:
        """Into the disk cache, from which workers then load."""

    def play(self, venue: Venue, fixture: Fixture, watch: Spectator) -> Played:
        """Raises `MatchFailedError` if the match has no true result."""


def engine_name(text: str) -> Engine:
    if text.lower() not in ENGINES:
        raise BadInputError(f"unknown engine {text!r}: choose {' or '.join(ENGINES)}")
    return cast(Engine, text.lower())


def affordable_jobs(venue: Venue, jobs: int | None) -> int | None:
    """No more of Spring's engines than fit in memory. A cluster's workers set their own limits."""
    if venue.engine != "spring" or remote_crews.get():
        return jobs
    return min(jobs or core_count(), engines_that_fit())


def engine_of(venue: Venue) -> MatchEngine:
    return cast(MatchEngine, resolve_name(ENGINES[venue.engine])())


def play_fixture(venue: Venue, fixture: Fixture, watch: Spectator | None = None) -> Played:
    return engine_of(venue).play(venue, fixture, watch or Spectator())
