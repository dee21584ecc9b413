"""What a game tells the agent, and what the agent answers. The same on the wire and in process."""

from dataclasses import dataclass, field
from typing import Any, Literal

from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.maps.plan import Plan
from hairspring.game.restraint import Restraint
from hairspring.game.result import MatchResult, Provenance
from hairspring.game.ruleset import Ruleset
from hairspring.game.strategy import Strategy

Outcome = Literal["won", "lost", "draw", "abandoned"]
POINTS = {"won": 1.0, "draw": 0.5, "lost": 0.0}


@dataclass(frozen=True)
class Started:
    provenance: Provenance
    """Its set-up names the teams, and leaves out the enemies' starts."""
    team: int
    ruleset: Ruleset
    seed: int
    """For the policy's generator. It says nothing of the match's own seed or the opponent's."""
    enemy_starts: tuple[EnemyStart, ...] = ()
    """Every place where the enemy may be, the likeliest first."""
    revealed_opponent: Strategy | None = None
    """The opponent's true parameters, in experiments that ask for them."""

    @property
    def map_features(self) -> dict[str, str]:
        """If the enemy is at the likeliest place."""
        return self.enemy_starts[0].features if self.enemy_starts else {}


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
    plan: Plan = field(default_factory=Plan)
    """A decision is whole: one with no plan ends the plan in force."""
    restraint: Restraint = field(default_factory=Restraint)
