"""Where the ground lets a building stand."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.rules import Kind
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS
from hairspring.game.terrain import Terrain, cell_at
from hairspring.game.view import EAST, NORTH, SOUTH, WEST


@compiled
def half_extents(kind: Kind, facing: int) -> tuple[float, float]:
    if facing == EAST or facing == WEST:
        return kind.half_depth, kind.half_width
    return kind.half_width, kind.half_depth


@compiled
def facing_direction(facing: int) -> tuple[float, float]:
    return float((facing == EAST) - (facing == WEST)), float((facing == SOUTH) - (facing == NORTH))


@compiled
def snapped(kind: Kind, x: float, z: float, facing: int) -> tuple[float, float]:
    """The nearest centre that puts the footprint's edges on the engine's 16-elmo grid."""
    half_x, half_z = half_extents(kind, facing)
    left = math.floor((x - half_x) / FOOTPRINT_CELL_ELMOS + 0.5) * FOOTPRINT_CELL_ELMOS
    top = math.floor((z - half_z) / FOOTPRINT_CELL_ELMOS + 0.5) * FOOTPRINT_CELL_ELMOS
    return left + half_x, top + half_z


@compiled
def cells_under(
    terrain: Terrain, x: float, z: float, half_x: float, half_z: float
) -> tuple[int, int, int]:
    """A rectangle's top-left cell, the first cell past its bottom row, and its width in cells."""
    corner = cell_at(terrain, x - half_x + 1, z - half_z + 1)
    right = cell_at(terrain, x + half_x - 1, z - half_z + 1)
    return corner, cell_at(terrain, x - half_x + 1, z + half_z - 1) + 1, right - corner + 1


@compiled
def ground_allows(terrain: Terrain, kind: Kind, x: float, z: float, facing: int) -> bool:
    half_x, half_z = half_extents(kind, facing)
    if x < half_x or z < half_z or x + half_x > terrain.width or z + half_z > terrain.depth:
        return False
    lowest, highest = math.inf, -math.inf
    corner, end, across = cells_under(terrain, x, z, half_x, half_z)
    for row in range(corner, end, terrain.stride):
        for cell in range(row, row + across):
            lowest = min(lowest, terrain.lowest[cell] + 0.0)
            highest = max(highest, terrain.highest[cell] + 0.0)
    level = highest - lowest <= 2 * kind.site_height_tolerance
    return level and lowest >= kind.site_lowest and highest <= kind.site_highest
