"""The player by itself, for a game that Python drives: fill the view, and ask for orders."""

from typing import Any

from numpy.typing import NDArray

from hairspring.game.compiled import by_address, callable_from_python, compiled, is_cached
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.plan import Plan
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.records import allocate, as_array
from hairspring.game.restraint import Restraint
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup
from hairspring.game.strategy import Strategy
from hairspring.game.survey import connect_terrain, terrain_of
from hairspring.game.terrain import Terrain
from hairspring.player.briefing import brief, give_plan, restrain, steer
from hairspring.player.mind import Mind
from hairspring.player.think import take_readings, think


@compiled
def _turn(mind: Mind, terrain: Terrain) -> int:
    think(mind, terrain)
    return mind.orders.count


def compile_player() -> None:
    for function in (connect_terrain, _turn, take_readings):
        callable_from_python(function)


def player_is_compiled() -> bool:
    return all(is_cached(function) for function in (connect_terrain, _turn, take_readings))


class Seat:
    def __init__(
        self, setup: MatchSetup, team: int, ruleset: Ruleset, game_map: GameMap, seed: int
    ) -> None:
        self.mind = allocate(Mind)
        brief(self.mind, setup, team, ruleset, game_map, seed)
        self.view, self._map = self.mind.now, game_map
        self._arguments = by_address(self.mind), by_address(terrain_of(game_map, ruleset))
        self._orders = as_array(self.mind.orders.rows)
        self._readings = as_array(self.mind.readings.values)

    def set_strategy(self, strategy: Strategy) -> None:
        steer(self.mind, strategy)

    def set_restraint(self, restraint: Restraint) -> None:
        restrain(self.mind, restraint)

    def set_plan(self, plan: Plan) -> None:
        give_plan(self.mind, plan, self._map)

    def think(self) -> NDArray[Any]:
        """Rows of `Order`, valid until the next call."""
        return self._orders[: callable_from_python(_turn)(*self._arguments)]

    def observe(self) -> Observation:
        """Of the view last thought about."""
        callable_from_python(take_readings)(*self._arguments)
        return Observation(zip(FIELDS, self._readings.tolist(), strict=True))
