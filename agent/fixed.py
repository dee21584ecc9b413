"""Policies that choose once, at the start."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from hairspring.agent.policy import Policy
from hairspring.bridge.events import Decision, Started
from hairspring.game.strategy import Strategy, random_strategy


@dataclass(frozen=True)
class Unchanging(Policy):
    """Plays `strategy`, or with none a random one: the paper's game with adaptation disabled."""

    strategy: Strategy | None
    reason: str

    def __call__(self) -> Self:
        """It keeps no state, so it is its own maker."""
        return self

    @property
    def is_settled(self) -> bool:
        return True

    def opening(self, generator: np.random.Generator) -> Strategy:
        return random_strategy(generator) if self.strategy is None else self.strategy

    def on_start(self, started: Started, generator: np.random.Generator) -> Decision:
        return Decision(self.opening(generator), self.reason)
