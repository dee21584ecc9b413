"""What a game tells the agent, and what the agent answers. The same on the wire and in process."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hairspring.game.observation import Observation
from hairspring.game.result import Provenance
from hairspring.game.ruleset import Ruleset
from hairspring.game.strategy import Strategy


@dataclass(frozen=True)
class Started:
    provenance: Provenance
    """Its set-up names the teams, and leaves out the enemies' starts."""
    team: int
    ruleset: Ruleset
    seed: int
    """For the policy's generator. It says nothing of the match's own seed or the opponent's."""
    map_features: dict[str, str] = field(default_factory=dict)
    revealed_opponent: Strategy | None = None
    """The opponent's true parameters, in experiments that ask for them."""


@dataclass(frozen=True)
class History:
    """Every observation so far, oldest first, for an agent that joined late or missed some."""

    observations: tuple[Observation, ...]


@dataclass(frozen=True)
class Ended:
    outcome: Literal["won", "lost", "draw", "abandoned"]
    game_seconds: float


@dataclass(frozen=True)
class Decision:
    strategy: Strategy
    reason: str
    """One sentence, for people."""
    phase: int = 0
    evidence: dict[str, Any] = field(default_factory=dict)
    """Plain values behind the reason, such as the precedent and the fitness expected."""
