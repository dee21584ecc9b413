"""What a game tells the agent, and what the agent answers. The same on the wire and in process."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hairspring.game.result import MatchResult, Provenance
from hairspring.game.ruleset import Ruleset
from hairspring.game.strategy import Strategy

Outcome = Literal["won", "lost", "draw", "abandoned"]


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
class Ended:
    outcome: Outcome
    game_seconds: float

    @classmethod
    def of(cls, result: MatchResult, team: int) -> "Ended":
        if result.winning_alliance is None:
            return cls("draw", result.game_seconds)
        won = result.winning_alliance == result.provenance.setup.teams[team].alliance
        return cls("won" if won else "lost", result.game_seconds)


@dataclass(frozen=True)
class Decision:
    strategy: Strategy
    reason: str
    """One sentence, for people."""
    phase: int = 0
    evidence: dict[str, Any] = field(default_factory=dict)
    """Plain values behind the reason, such as the precedent and the fitness expected."""
    plan: dict[str, Any] | None = None
    """A map plan, in plain values. It travels with the strategy."""
