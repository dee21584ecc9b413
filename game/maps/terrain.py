"""The analysis of a map, and of the ground between two bases on it. Each part is made on demand."""

import math
from collections.abc import Callable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from hairspring.game.gamemap import SQUARE_ELMOS, GameMap
from hairspring.game.maps.cliffs import Cliff, find_cliffs
from hairspring.game.maps.footing import BOTS, VEHICLES
from hairspring.game.maps.ground import CELL_ELMOS, Cell, Ground
from hairspring.game.maps.metal import metal_sites
from hairspring.game.maps.regions import Layout, Road
from hairspring.game.setup import Position

# A cliff is worth a gun if it overlooks a route up to this many times as long as the shortest.
OVERLOOKED_DETOUR = 1.25
# Beaches and gullies with less room than this round them are not where armies pass.
OVERLOOKED_ROOM_ELMOS = 128


class Terrain:
    def __init__(self, game_map: GameMap) -> None:
        self.game_map = game_map
        self.side_elmos = math.sqrt(game_map.width * game_map.depth)
        """Of a square with the map's area: the scale of the features."""
        self.bots = Ground(game_map, BOTS)
        self.vehicles = Ground(game_map, VEHICLES)
        step = CELL_ELMOS // SQUARE_ELMOS
        rows, columns = self.bots.passable.shape
        self.heights = game_map.heights[step // 2 :: step, step // 2 :: step][:rows, :columns]
        self._layouts: dict[Ground, Layout] = {}

    @cached_property
    def sites(self) -> NDArray[np.float64]:
        return metal_sites(self.game_map)

    def layout(self, ground: Ground) -> Layout:
        if ground not in self._layouts:
            self._layouts[ground] = Layout(ground)
        return self._layouts[ground]


class Front:
    """The terrain as seen from our base, with the enemy at another."""

    def __init__(self, terrain: Terrain, own: Position, enemy: Position) -> None:
        self.terrain, self.own, self.enemy = terrain, own, enemy
        self.travellers = [g.name for g in (terrain.bots, terrain.vehicles) if g.joins(own, enemy)]
        """The kinds of land unit that can get from one base to the other."""
        self.has_land_route = bool(self.travellers)
        by_bots_alone = self.travellers == [BOTS.name]
        self.ground = terrain.bots if by_bots_alone else terrain.vehicles
        """That of the main army: vehicles, unless only bots can get through."""
        self.from_own = self.ground.distances_from(own)
        self.from_enemy = self.ground.distances_from(enemy)
        self.path_elmos = self.ground.path_distance(own, enemy)
        """Infinite with no land route."""

    @property
    def layout(self) -> Layout:
        return self.terrain.layout(self.ground)

    def region_at(self, point: Position) -> int:
        """0 if the point is far from passable ground."""
        cell = self.ground.cell_at(point)
        return 0 if cell is None else int(self.layout.labels[cell])

    def reached_by(self, cell: Cell) -> list[str]:
        """The kinds of land unit that can get there from our base."""
        grounds = self.terrain.bots, self.terrain.vehicles
        return [g.name for g in grounds if g.islands[cell] == g.island_at(self.own) != 0]

    def narrowest_cut(self, cost: Callable[[Road], float]) -> list[Road]:
        """Roads that close every route between the bases. None do if the bases share a region."""
        if not self.has_land_route:
            return []
        return self.layout.narrowest_cut(self.region_at(self.own), self.region_at(self.enemy), cost)

    @cached_property
    def bottleneck(self) -> list[Road]:
        return self.narrowest_cut(lambda road: road.width_elmos)

    @property
    def bottleneck_elmos(self) -> float:
        """The least width that has to be held to keep the enemy out; infinite on open ground."""
        return sum(road.width_elmos for road in self.bottleneck) or math.inf

    def cliffs(self, ground: Ground) -> tuple[Cliff, ...]:
        """Those that such units can reach, and that overlook a route between the bases."""
        through = self.from_own + self.from_enemy
        overlooked = np.isfinite(through) & (through <= OVERLOOKED_DETOUR * self.path_elmos)
        overlooked &= self.layout.clearance >= OVERLOOKED_ROOM_ELMOS
        reachable = ground.passable & (ground.islands == ground.island_at(self.own))
        walls = ~self.terrain.bots.passable & (self.terrain.heights > 0)
        return find_cliffs(self.terrain.heights, walls, reachable, overlooked)


@lru_cache(maxsize=4)
def terrain_of(game_map: GameMap) -> Terrain:
    return Terrain(game_map)


@lru_cache(maxsize=32)
def front_between(game_map: GameMap, own: Position, enemy: Position) -> Front:
    return Front(terrain_of(game_map), own, enemy)
