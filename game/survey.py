"""Fills a `Terrain` from a map and a ruleset's move classes."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hairspring.game.compiled import callable_from_python, compiled
from hairspring.game.gamemap import SQUARE_ELMOS, GameMap, slope_limit
from hairspring.game.maps.metal import metal_sites
from hairspring.game.records import allocate, as_array
from hairspring.game.rules import gaits
from hairspring.game.ruleset import Ruleset
from hairspring.game.terrain import (
    CELL_ELMOS,
    MAX_METAL_SITES,
    NO_SITE,
    SPIRAL_RINGS,
    SPIRAL_STEP_ELMOS,
    Terrain,
)

# Zones grow on large maps, so that their distance fields fit in the pool.
SMALL_ZONE_CELLS = 8
CELLS_OF_A_LARGE_MAP = 30_000


@lru_cache(maxsize=4)
def terrain_of(game_map: GameMap, ruleset: Ruleset) -> Terrain:
    """Shared by every match on that map in this process, so routes are found only once."""
    terrain = allocate(Terrain)
    lowest, highest = _height_range(game_map.heights)
    rows, columns = lowest.shape
    terrain.width, terrain.depth = columns * CELL_ELMOS, rows * CELL_ELMOS
    terrain.stride = columns + 2
    terrain.cell_count = (rows + 2) * (columns + 2)
    terrain.zone_cells = SMALL_ZONE_CELLS * (1 if rows * columns < CELLS_OF_A_LARGE_MAP else 2)
    terrain.min_wind, terrain.max_wind = game_map.min_wind, game_map.max_wind
    terrain.mean_wind = game_map.mean_wind
    _store(as_array(terrain.lowest), lowest)
    _store(as_array(terrain.highest), highest)
    _store(as_array(terrain.height), (lowest + highest) / 2)

    slopes = game_map.slopes[: 2 * rows, : 2 * columns]
    steepest = np.maximum.reduce([slopes[z::2, x::2] for z in (0, 1) for x in (0, 1)])
    terrain.gait_count = len(gaits(ruleset))
    for gait, moves in enumerate(gaits(ruleset)):
        if moves.min_water_depth > 0:
            passable = highest <= -moves.min_water_depth
        else:
            passable = (steepest <= slope_limit(moves.max_slope)) & (
                lowest >= -moves.max_water_depth
            )
        _store(as_array(terrain.clearance)[gait * terrain.cell_count :], passable * 255)
        terrain.passable_cells[gait] = int(passable.sum())
    _place_sites(terrain, metal_sites(game_map)[:MAX_METAL_SITES], rows, columns)
    _wind_spiral(terrain)
    callable_from_python(connect_terrain)(terrain)
    return terrain


def _height_range(corners: NDArray[np.float32]) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    side = CELL_ELMOS // SQUARE_ELMOS
    rows, columns = ((length - 1) // side for length in corners.shape)
    samples = [
        corners[z::side, x::side][:rows, :columns] for z in range(side + 1) for x in range(side + 1)
    ]
    return np.minimum.reduce(samples), np.maximum.reduce(samples)


def _store(table: NDArray[Any], grid: NDArray[Any], border: int = 0) -> None:
    padded = np.pad(grid, 1, constant_values=border)
    table[: padded.size] = padded.ravel()


def _place_sites(terrain: Terrain, sites: NDArray[np.float64], rows: int, columns: int) -> None:
    terrain.site_count = len(sites)
    table = as_array(terrain.sites)[: len(sites)]
    table["x"], table["z"], table["metal"] = sites.T
    near = np.full((rows, columns), NO_SITE, np.int16)
    for number, (column, row) in enumerate((sites[:, :2] // CELL_ELMOS).astype(int)):
        near[max(row - 1, 0) : row + 2, max(column - 1, 0) : column + 2] = number
    _store(as_array(terrain.site_near), near, border=NO_SITE)


def _wind_spiral(terrain: Terrain) -> None:
    steps = np.arange(-SPIRAL_RINGS, SPIRAL_RINGS + 1) * float(SPIRAL_STEP_ELMOS)
    x, z = (axis.ravel() for axis in np.meshgrid(steps, steps))
    elmos = np.sqrt(x * x + z * z)
    order = np.argsort(elmos, kind="stable")[: np.count_nonzero(elmos <= steps[-1])]
    terrain.spiral_count = len(order)
    table = as_array(terrain.spiral)[: len(order)]
    table["x"], table["z"], table["elmos"] = x[order], z[order], elmos[order]


@compiled
def connect_terrain(terrain: Terrain) -> None:
    for gait in range(terrain.gait_count):
        layer = gait * terrain.cell_count
        _measure_clearance(terrain, layer, 1)
        _measure_clearance(terrain, layer + terrain.cell_count - 1, -1)
        for cell in range(terrain.cell_count):
            if terrain.clearance[layer + cell] > 0:
                if terrain.region[layer + cell] == 0:
                    _flood(terrain, layer, cell, False)
                if terrain.zone[layer + cell] == 0:
                    _flood(terrain, layer, cell, True)


@compiled
def _measure_clearance(terrain: Terrain, first: int, direction: int) -> None:
    """One sweep of a chessboard distance transform."""
    row = direction * terrain.stride
    for step in range(terrain.cell_count):
        at = first + direction * step
        if terrain.clearance[at] > 0:
            beside = min(terrain.clearance[at - direction], terrain.clearance[at - row])
            diagonal = min(terrain.clearance[at - row - 1], terrain.clearance[at - row + 1])
            terrain.clearance[at] = min(terrain.clearance[at] + 0, min(beside, diagonal) + 1)


@compiled
def _square(terrain: Terrain, cell: int) -> int:
    row, column = cell // terrain.stride - 1, cell % terrain.stride - 1
    return row // terrain.zone_cells * terrain.stride + column // terrain.zone_cells


@compiled
def _flood(terrain: Terrain, layer: int, first: int, as_zone: bool) -> None:
    """Labels all that joins `first` with that cell's own index, which is unique across gaits."""
    labels = terrain.zone if as_zone else terrain.region
    labels[layer + first] = layer + first
    terrain.queue[0] = first
    square = _square(terrain, first)
    count = 1
    while count > 0:
        count -= 1
        cell = terrain.queue[count] + 0
        for beside in (cell - 1, cell + 1, cell - terrain.stride, cell + terrain.stride):
            if terrain.clearance[layer + beside] == 0 or labels[layer + beside] != 0:
                continue
            if not as_zone or _square(terrain, beside) == square:
                labels[layer + beside] = layer + first
                terrain.queue[count] = beside
                count += 1
