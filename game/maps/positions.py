"""Where a plan puts a side's units."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hairspring.game.gamemap import GameMap
from hairspring.game.maps.ground import CELL_ELMOS, Cell, Ground, centre_of
from hairspring.game.maps.regions import Road
from hairspring.game.maps.terrain import Front, front_between
from hairspring.game.setup import Position

# More posts than these would each be too weak to hold.
MAX_HOLDS = 4
MAX_CLIFFS = 4
# Defenders stand a road's width behind it, within these limits, so they can spread out while
# attackers arrive in file.
SETBACK_ELMOS = (250.0, 450.0)
# Of equally narrow roads, those this far along the route are best: they keep half the map ours.
BEST_PLACE_SHARE = 0.48
# A road counts as wider by this share for each route's length before that place, and beyond it.
EARLY_COST = 1.5
LATE_COST = 8.0
# A road on a route over this many times as long as the shortest is not worth a post.
ROAD_DETOUR = 1.8
# Where no road lies between the bases, the post is this far along the route.
OPEN_GROUND_SHARE = 0.35
BASE_POST_ELMOS = 450.0


@dataclass(frozen=True)
class PlannedPositions:
    """Rows of x and z, on ground that the main army can reach from our base."""

    holds: NDArray[np.float64]
    """On our side of each road to hold, the most direct route first. Empty with no land route."""
    roads: NDArray[np.float64]
    """What each of `holds` faces."""
    cliffs: NDArray[np.float64]
    """In our half, nearest to a hold first. May be empty."""
    bot_cliffs: NDArray[np.float64]
    """The same for bots, which climb where vehicles cannot."""
    base_post: Position
    """Just outside our base, towards the enemy."""


@lru_cache(maxsize=16)
def planned_positions(game_map: GameMap, own: Position, enemy: Position) -> PlannedPositions:
    front = front_between(game_map, own, enemy)
    if not front.has_land_route:
        return PlannedPositions(_rows([]), _rows([]), _rows([]), _rows([]), own)
    holds: list[Position] = []
    faced: list[Position] = []
    for road in _frontier(front):
        hold = _behind(road, front)
        if len(holds) < MAX_HOLDS and all(math.dist(hold, h) > SETBACK_ELMOS[0] for h in holds):
            holds.append(hold)
            faced.append(road.position)
    if not holds:
        holds = [_along_route(front, OPEN_GROUND_SHARE * front.path_elmos)]
        faced = [_along_route(front, front.path_elmos / 2)]
    base_post = _along_route(front, min(BASE_POST_ELMOS, OPEN_GROUND_SHARE * front.path_elmos))
    return PlannedPositions(
        holds=_rows(holds),
        roads=_rows(faced),
        cliffs=_our_cliffs(front, front.ground, holds),
        bot_cliffs=_our_cliffs(front, front.terrain.bots, holds),
        base_post=base_post,
    )


def _rows(points: list[Position]) -> NDArray[np.float64]:
    return np.array(points, np.float64).reshape(-1, 2)


def _frontier(front: Front) -> list[Road]:
    """The roads that close our half of the map, or as much of it as can be held."""

    def route_elmos(road: Road) -> float:
        return float(front.from_own[road.cell] + front.from_enemy[road.cell])

    def cost(road: Road) -> float:
        if math.isinf(route_elmos(road)):
            return 0
        late = float(front.from_own[road.cell]) / route_elmos(road) - BEST_PLACE_SHARE
        return road.width_elmos * (1 + max(LATE_COST * late, -EARLY_COST * late))

    roads = sorted(front.narrowest_cut(cost), key=route_elmos)
    return [road for road in roads if route_elmos(road) <= ROAD_DETOUR * front.path_elmos]


def _our_cliffs(front: Front, ground: Ground, holds: list[Position]) -> NDArray[np.float64]:
    from_own, from_enemy = ground.distances_from(front.own), ground.distances_from(front.enemy)
    ours = [c.position for c in front.cliffs(ground) if from_own[c.cell] <= from_enemy[c.cell]]
    ours.sort(key=lambda cliff: min(math.dist(cliff, hold) for hold in holds))
    return _rows(ours[:MAX_CLIFFS])


def _behind(road: Road, front: Front) -> Position:
    """The most open place at the setback from the road, on the way to our base."""
    setback = float(np.clip(road.width_elmos, *SETBACK_ELMOS))
    rows, columns = np.ogrid[: front.from_own.shape[0], : front.from_own.shape[1]]
    away = np.hypot(rows - road.cell[0], columns - road.cell[1]) * CELL_ELMOS
    nearer_home = front.from_own <= max(front.from_own[road.cell] - setback / 2, 0)
    close_by_path = front.from_enemy <= front.from_enemy[road.cell] + 1.5 * setback
    candidates = (abs(away - setback) <= CELL_ELMOS) & nearer_home & close_by_path
    return _most_open(candidates, front) if candidates.any() else road.position


def _along_route(front: Front, distance_elmos: float) -> Position:
    """Paths on a grid tie over a wide band, so the middle of that band is taken."""
    on_route = front.from_own + front.from_enemy <= front.path_elmos + CELL_ELMOS
    cells = np.argwhere(on_route & (abs(front.from_own - distance_elmos) <= CELL_ELMOS))
    row, column = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()]
    return centre_of((row, column))


def _most_open(candidates: NDArray[np.bool_], front: Front) -> Position:
    best = int(np.where(candidates, front.layout.clearance, 0).argmax())
    cell: Cell = divmod(best, candidates.shape[1])
    return centre_of(cell)
