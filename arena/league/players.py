"""Who plays in the league: the two learners, which explore, and sparring partners."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from hairspring.agent.adaptive import levels
from hairspring.agent.adaptive.model import Model
from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.situation import MAP_COLUMNS, NAMED_MAPS, map_inputs
from hairspring.game.maps.bands import BANDS
from hairspring.game.maps.candidates import EnemyStart
from hairspring.game.strategy import Strategy, random_strategy


class Kind(IntEnum):
    ADAPTIVE = 0
    FIXED = 1
    RANDOM = 2
    """As the entrant, from seeds of its own. `default` and the named strategies never play."""
    RESTLESS = 3
    """Now and then it switches to what `FIXED` would play on some other map."""


# The two learners have the same number of games, against the same mix of opponents.
PAIRINGS = {
    (Kind.ADAPTIVE, Kind.ADAPTIVE): 4,
    (Kind.FIXED, Kind.FIXED): 4,
    (Kind.ADAPTIVE, Kind.FIXED): 12,
    (Kind.ADAPTIVE, Kind.RANDOM): 1,
    (Kind.FIXED, Kind.RANDOM): 1,
    (Kind.ADAPTIVE, Kind.RESTLESS): 3,
    (Kind.FIXED, Kind.RESTLESS): 3,
}
# In points, the least and the most. A choice held for a whole game moves more of them.
TEMPERATURES = {Kind.ADAPTIVE: (0.2, 1.0), Kind.FIXED: (0.7, 5.0), Kind.RESTLESS: (1.0, 6.0)}
# Of choices. Otherwise a level that was once misjudged would never be tried again.
BLIND_SHARE = 0.035
RESTLESSNESS = 0.2


@dataclass(frozen=True)
class Choice:
    strategy: Strategy
    positions: Floats
    novelty: Floats
    """For each output of the network: what the choice has of it, less what was to be expected."""


class Player:
    """One side of a pair of games."""

    def __init__(self, kind: Kind, model: Model, generator: np.random.Generator) -> None:
        self.kind, self._model, self._generator = kind, model, generator
        least, most = TEMPERATURES.get(kind, (1.0, 1.0))
        self.rashness = generator.random()
        self._temperature = least * (most / least) ** self.rashness
        self._held: Choice | None = None

    def choose(self, situation: Floats) -> Choice:
        if self.kind == Kind.ADAPTIVE:
            return self._explore(self._model.advice(situation))
        is_restless = self.kind == Kind.RESTLESS and self._generator.random() < RESTLESSNESS
        if self._held and not is_restless:
            return self._held
        if self.kind == Kind.RANDOM:
            strategy, nothing = random_strategy(self._generator), np.zeros(levels.OUTPUTS, "f")
            self._held = Choice(strategy, levels.positions_of(strategy), nothing)
        elif self.kind == Kind.RESTLESS:
            self._held = self._explore(self._model.fixed(_any_map(self._generator)))
        else:
            self._held = self._explore(self._model.fixed(situation[MAP_COLUMNS]))
        return self._held

    def _explore(self, outputs: Floats) -> Choice:
        liked = levels.preferences(levels.gains_from(outputs), self._temperature)
        weights = np.exp((liked - liked.max(axis=1, keepdims=True)) / self._temperature)
        chances = weights / weights.sum(axis=1, keepdims=True)
        chances += BLIND_SHARE * (1 / levels.LEVELS - chances)
        chosen = (np.log(chances) + self._generator.gumbel(size=chances.shape)).argmax(axis=1)
        at = levels.EVERY_PARAMETER, chosen
        novelty = levels.SHAPES[at] - (chances[:, None] @ levels.SHAPES)[:, 0]
        return Choice(levels.strategy_at(chosen), levels.POSITIONS[at], novelty.ravel())


def _any_map(generator: np.random.Generator) -> Floats:
    features = {feature: str(generator.choice(bands)) for feature, bands in BANDS.items()}
    return map_inputs(None, EnemyStart((0, 0), features), int(generator.integers(NAMED_MAPS)))
