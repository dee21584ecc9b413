"""What is drawn on a map, the same in the terminal and in a picture."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hairspring.arena.survey import Survey
from hairspring.game.maps.footing import BOTS, VEHICLES, footing
from hairspring.game.maps.plan import Action


@dataclass(frozen=True)
class Symbol:
    character: str
    colour: str
    meaning: str


GROUNDS = (
    Symbol(" ", "#7f9c63", "open"),
    Symbol("^", "#b39a5e", "bots only"),
    Symbol("#", "#5c4638", "wall"),
    Symbol("~", "#3f6f9f", "water"),
)
METAL = Symbol(".", "#ffffff", "metal")
ROAD = Symbol("=", "#ffd23f", "narrow road")
CLIFF = Symbol("c", "#d9b3ff", "cliff")
HOLD = Symbol("H", "#ff7a45", "hold")
GUN = Symbol("G", "#ff7a45", "artillery")
POST = Symbol("P", "#ff7a45", "base post")
OWN = Symbol("A", "#5ce1ff", "our start")
ENEMY = Symbol("B", "#ff6b81", "enemy start")


def ground_kinds(survey: Survey) -> NDArray[np.intp]:
    """An index into `GROUNDS` for each 16-elmo cell."""
    game_map = survey.game_map
    flooded = game_map.heights[1::2, 1::2] < -VEHICLES.max_water_depth
    return np.select([footing(game_map, VEHICLES), flooded, footing(game_map, BOTS)], [0, 3, 1], 2)


def marks(survey: Survey) -> dict[Symbol, NDArray[np.float64]]:
    """Rows of x and z for each symbol that is needed. Later ones are drawn over earlier ones."""
    front, positions, plan = survey.front, survey.positions, survey.verdict.plan
    places: dict[Symbol, ArrayLike] = {
        METAL: front.terrain.sites[:, :2],
        ROAD: [road.position for road in survey.narrow_roads],
        CLIFF: [cliff.position for cliff in front.cliffs(front.ground)],
        POST: [positions.base_post] if Action.GUARD_BASE in plan else [],
        GUN: positions.cliffs if Action.CLIFF_ARTILLERY in plan else [],
        HOLD: positions.holds if Action.HOLD_ROADS in plan else [],
        OWN: [front.own],
        ENEMY: [front.enemy],
    }
    return {symbol: np.array(rows, np.float64) for symbol, rows in places.items() if np.size(rows)}
