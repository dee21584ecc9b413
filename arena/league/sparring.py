"""Who plays in the league: `adaptive`, which explores, and its sparring partners."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats
from hairspring.game.strategy import Strategy, random_strategy


class Kind(IntEnum):
    ADAPTIVE = 0
    RIVAL = 1
    """A find of the search, a little varied."""
    RANDOM = 2
    """As the entrant, from seeds of its own. `default` and the named strategies never play."""
    RESTLESS = 3
    """Now and then it switches to a find from any map, much varied."""


# `adaptive`'s opponents. It learns little from those that it nearly always beats.
OPPONENTS = {Kind.RIVAL: 0.66, Kind.ADAPTIVE: 0.14, Kind.RESTLESS: 0.14, Kind.RANDOM: 0.06}
# In points.
LEAST_TEMPERATURE, MOST_TEMPERATURE = 0.2, 1.0
# Of choices. Otherwise a level that was once misjudged would never be tried again.
BLIND_SHARE = 0.025
RESTLESSNESS = 0.2
# In positions: the least and the most by which a find is varied.
LEAST_VARIATION, MOST_VARIATION = 0.05, 0.35
SHARE_OF_STRANGERS = 0.15


@dataclass(frozen=True)
class Choice:
    strategy: Strategy
    positions: Floats
    novelty: Floats
    """For each output of the network: what the choice has of it, less what was to be expected."""


class Sparrer:
    """One side of a pair of games."""

    def __init__(
        self, kind: Kind, model: Model, school: str, generator: np.random.Generator
    ) -> None:
        self.kind, self._model, self._generator = kind, model, generator
        self._findings = model.schooling.findings[school]
        self.rashness = generator.random()
        self._held: Choice | None = None

    def choose(self, situation: Floats) -> Choice:
        if self.kind == Kind.ADAPTIVE:
            return self._explore(self._model.adaptive(situation))
        is_restless = self.kind == Kind.RESTLESS and self._generator.random() < RESTLESSNESS
        if not self._held or is_restless:
            strategy = (
                random_strategy(self._generator) if self.kind == Kind.RANDOM else self._find()
            )
            nothing = np.zeros(levels.OUTPUTS, np.float32)
            self._held = Choice(strategy, levels.positions_of(strategy), nothing)
        return self._held

    def _find(self) -> Strategy:
        generator, findings = self._generator, self._findings
        if self.kind == Kind.RESTLESS or generator.random() < SHARE_OF_STRANGERS:
            everywhere = list(self._model.schooling.findings.values())
            findings = everywhere[generator.integers(len(everywhere))]
        # The later finds are the stronger.
        find = findings.rivals[int(len(findings.rivals) * generator.random() ** 1.5)]
        variation = LEAST_VARIATION * (MOST_VARIATION / LEAST_VARIATION) ** self.rashness
        variation += MOST_VARIATION * (self.kind == Kind.RESTLESS)
        return levels.strategy_of(generator.normal(find, variation).tolist())

    def _explore(self, outputs: Floats) -> Choice:
        temperature = LEAST_TEMPERATURE * (MOST_TEMPERATURE / LEAST_TEMPERATURE) ** self.rashness
        liked = levels.preferences(levels.gains_from(outputs), self._findings.anchor, temperature)
        weights = np.exp((liked - liked.max(axis=1, keepdims=True)) / temperature)
        chances = weights / weights.sum(axis=1, keepdims=True)
        chances += BLIND_SHARE * (1 / levels.LEVELS - chances)
        chosen = (np.log(chances) + self._generator.gumbel(size=chances.shape)).argmax(axis=1)
        at = levels.EVERY_PARAMETER, chosen
        novelty = levels.SHAPES[at] - (chances[:, None] @ levels.SHAPES)[:, 0]
        return Choice(levels.strategy_at(chosen), levels.POSITIONS[at], novelty.ravel())
