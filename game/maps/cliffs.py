"""Places at the top of a wall, with passable ground well below them."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from hairspring.game.maps.ground import CELL_ELMOS, Cell, centre_of
from hairspring.game.setup import Position

# About the height of a factory: enough to add to a gun's range and to hide it from below.
MIN_DROP_ELMOS = 70
# The ground overlooked is within this many cells each way. A slope that falls as far in that
# distance is a cliff only if a wall stands within `WALL_REACH_CELLS`.
OVERLOOK_CELLS = 10
WALL_REACH_CELLS = 3
# A long edge counts as one cliff for each stretch of this length, about a gun's range.
SPACING_ELMOS = 640


@dataclass(frozen=True)
class Cliff:
    cell: Cell
    drop_elmos: float

    @property
    def position(self) -> Position:
        return centre_of(self.cell)


def find_cliffs(
    heights: NDArray[np.float32],
    walls: NDArray[np.bool_],
    reachable: NDArray[np.bool_],
    overlooked: NDArray[np.bool_],
) -> tuple[Cliff, ...]:
    """Reachable cliffs above the `overlooked` cells, highest first."""
    below = ndimage.minimum_filter(np.where(overlooked, heights, np.inf), 2 * OVERLOOK_CELLS + 1)
    drops = heights - below
    lowest_wall = ndimage.minimum_filter(np.where(walls, heights, np.inf), 2 * WALL_REACH_CELLS + 1)
    falls_away = lowest_wall < heights - CELL_ELMOS / 2
    roomy = ndimage.binary_erosion(reachable)
    cells = np.argwhere(roomy & falls_away & (drops >= MIN_DROP_ELMOS))
    free = np.ones(heights.shape, bool)
    reach = math.ceil(SPACING_ELMOS / CELL_ELMOS)
    cliffs = []
    for row, column in cells[np.argsort(-drops[tuple(cells.T)], kind="stable")].tolist():
        if free[row, column]:
            cliffs.append(Cliff((row, column), float(drops[row, column])))
            top, left = max(row - reach, 0), max(column - reach, 0)
            free[top : row + reach + 1, left : column + reach + 1] = False
    return tuple(cliffs)
