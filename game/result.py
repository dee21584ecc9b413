"""How a match ended, on either engine."""

from dataclasses import dataclass
from typing import Literal

from hairspring.game.setup import MatchSetup

Engine = Literal["sim", "spring"]

# Raised whenever the player or the simulator plays differently, so old cases are told from new.
BEHAVIOUR_VERSION = 3


@dataclass(frozen=True)
class Provenance:
    """The conditions of a match. Measured runs only use experience whose conditions are equal."""

    engine: Engine
    setup: MatchSetup
    map_name: str
    map_hash: str
    ruleset_name: str
    ruleset_hash: str
    behaviour_version: int = BEHAVIOUR_VERSION


@dataclass(frozen=True)
class UnitTally:
    built: int
    lost: int
    damage_dealt: float


@dataclass(frozen=True)
class MatchResult:
    provenance: Provenance
    seed: int
    winning_alliance: int | None
    """None for a draw: the time ran out, or the last commanders died together."""
    ended_by: Literal["kill", "time"]
    game_seconds: float
    even_seconds: float
    """While the first team's alliance held 40% to 60% of all living unit value."""
    peak_units: int
    unit_ticks: int
    digest: str
    """Of the whole course of the match. Equal digests mean the same match."""
    tallies: tuple[dict[str, UnitTally], ...]
    """For each team, by unit type."""
