"""One scheduled match: who takes which side, and every seed."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from hairspring.agent.fixed import Unchanging
from hairspring.agent.maptree.planned import WithPlan
from hairspring.agent.policy import PolicyMaker
from hairspring.arena.seeds import derived_seed, measured_seed
from hairspring.bridge.address import Address
from hairspring.bridge.events import Ended
from hairspring.bridge.failure import DEADLINE_SECONDS
from hairspring.game.result import MatchResult
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import Strategy


@dataclass(frozen=True)
class StockAi:
    """Another AI of the Spring engine."""

    short_name: str
    options: Mapping[str, Any]


@dataclass(frozen=True)
class Person:
    """Plays in the Spring engine's graphical client."""


Control = PolicyMaker | Address | StockAi | Person


@dataclass(frozen=True)
class Side:
    name: str
    control: Control
    seed: int
    """For its policy."""
    revealed_opponent: Strategy | None = None
    over_sockets: bool = False
    """Its policy is to be served by a real agent, even where it could be called directly."""

    @property
    def fixed_strategy(self) -> Strategy | None:
        """What it plays all match, if that is known beforehand."""
        control = self.control.policies if isinstance(self.control, WithPlan) else self.control
        if isinstance(control, Unchanging):
            return control.opening(np.random.default_rng(self.seed))
        return None


@dataclass(frozen=True)
class Fixture:
    seed: int
    sides: tuple[Side, ...]
    """By team."""
    speed: float | None = None
    """Game seconds to a second, in real time. None is lock step."""
    deadline_seconds: float = DEADLINE_SECONDS
    """For each answer of an agent, in lock step."""

    def named(self, setup: MatchSetup) -> MatchSetup:
        """The set-up, with its teams called after the entrants."""
        teams = zip(setup.teams, self.sides, strict=True)
        named = tuple(team.model_copy(update={"name": side.name}) for team, side in teams)
        return setup.model_copy(update={"teams": named})


@dataclass(frozen=True)
class Pairing:
    """Two entrants' games. Games 2n and 2n + 1 differ only in who has which start."""

    names: tuple[str, str]
    controls: tuple[Control, Control]
    master_seed: int
    reveal_opponent: bool = False
    first_over_sockets: bool = False
    speed: float | None = None
    deadline_seconds: float = DEADLINE_SECONDS

    def fixture(self, game: int) -> Fixture:
        seed = measured_seed(self.master_seed, game // 2)
        first, second = (
            Side(self.names[n], self.controls[n], derived_seed(seed, "policy", n)) for n in (0, 1)
        )
        first = replace(first, over_sockets=self.first_over_sockets)
        if self.reveal_opponent:
            first = replace(first, revealed_opponent=second.fixed_strategy)
            second = replace(second, revealed_opponent=first.fixed_strategy)
        sides = (first, second) if first_entrants_team(game) == 0 else (second, first)
        return Fixture(seed, sides, self.speed, self.deadline_seconds)


def first_entrants_team(game: int) -> int:
    return game % 2


def first_entrants_outcome(result: MatchResult, game: int) -> str:
    return Ended.of(result, first_entrants_team(game)).outcome
