"""CPU time to analyse a loaded map: slopes, metal sites, regions, roads, features and positions.

python benchmarks/map_analysis.py [MAP ...]
"""

import sys
import time
from dataclasses import replace
from statistics import median

import numpy as np

from hairspring.game.gamemap import METAL_CELL_ELMOS, SQUARE_ELMOS, GameMap
from hairspring.game.maps.features import map_features
from hairspring.game.maps.positions import planned_positions
from hairspring.sim.maps.catalogue import load_map

REPEATS = 5
SIZES = (8, 16, 24, 32, 40)
# It has mountains, passes, mesas and metal in spots.
TILE = "random:5"


def mirrored(tile: GameMap, size: int) -> GameMap:
    """The same kind of terrain over a larger area."""
    side = size * 512
    more = side - tile.width
    return replace(
        tile,
        name=f"{TILE} mirrored",
        heights=np.pad(tile.heights, (0, more // SQUARE_ELMOS), "reflect"),
        metal=np.pad(tile.metal, (0, more // METAL_CELL_ELMOS), "symmetric"),
        starts=((1200.0, 2900.0), (side - 1200.0, side - 2900.0)),
    )


def analysis_seconds(game_map: GameMap) -> float:
    fresh = replace(game_map)  # a copy has nothing cached
    began = time.process_time()
    map_features(fresh, *fresh.starts[:2])
    planned_positions(fresh, *fresh.starts[:2])
    return time.process_time() - began


def main() -> None:
    maps = [load_map(name) for name in sys.argv[1:]]
    for game_map in maps or [mirrored(load_map(TILE), size) for size in SIZES]:
        milliseconds = 1000 * median(analysis_seconds(game_map) for _ in range(REPEATS))
        width, depth = game_map.width // 512, game_map.depth // 512
        each = milliseconds / (width * depth)
        print(
            f"{game_map.name:30} {width:2}x{depth:<2} {milliseconds:5.0f} ms  {each:.2f} ms a block"
        )


if __name__ == "__main__":
    main()
