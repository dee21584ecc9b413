"""The two kinds of land unit that the analysis knows, and the ground that they can stand on."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.game.gamemap import GameMap, slope_limit


@dataclass(frozen=True)
class Mobility:
    name: str
    max_slope_degrees: float
    max_water_depth: float

    def climbs(self, game_map: GameMap) -> NDArray[np.bool_]:
        return game_map.slopes <= slope_limit(self.max_slope_degrees)


# The usual limits of Spring games. They are fixed so that a map has the same features in any game.
BOTS = Mobility("bots", 36, 22)
VEHICLES = Mobility("vehicles", 18, 12)
BUILDINGS = Mobility("buildings", 18, 0)


def footing(game_map: GameMap, mobility: Mobility) -> NDArray[np.bool_]:
    """For each 16-elmo cell, whether it is gentle and shallow enough."""
    shallow = game_map.heights[1::2, 1::2] >= -mobility.max_water_depth
    return shallow & mobility.climbs(game_map)


def square_sums(mask: NDArray[np.bool_], reach: int) -> NDArray[np.int32]:
    """How many cells are set within `reach` of each, both ways. Off the map, none is."""
    side = 2 * reach + 1
    sums = np.pad(mask, (reach + 1, reach)).cumsum(0, np.int32).cumsum(1, np.int32)
    by_rows: NDArray[np.int32] = sums[side:] - sums[:-side]
    return by_rows[:, side:] - by_rows[:, :-side]
