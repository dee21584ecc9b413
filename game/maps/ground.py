"""Where one kind of unit can go, and how far it is, on the coarse grid of the analysis."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from hairspring.game.gamemap import METAL_CELL_ELMOS, GameMap
from hairspring.game.maps.footing import Mobility, footing
from hairspring.game.setup import Position

CELL_ELMOS = 2 * METAL_CELL_ELMOS
# A point on bad ground counts as being on good ground this near.
SNAP_CELLS = 6
# Patches smaller than this are ledges and rocks: no place for an army, and no obstacle to one.
SPECK_CELLS = 24
REMEMBERED_ORIGINS = 32

Cell = tuple[int, int]
"""Row and column."""


def centre_of(cell: Cell) -> Position:
    return (int(cell[1]) + 0.5) * CELL_ELMOS, (int(cell[0]) + 0.5) * CELL_ELMOS


def without_specks(mask: NDArray[np.bool_], diagonals_join: bool = False) -> NDArray[np.bool_]:
    labels, _ = ndimage.label(mask, np.ones((3, 3)) if diagonals_join else None)
    return np.asarray(mask & (np.bincount(labels.ravel()) >= SPECK_CELLS)[labels])


class Ground:
    def __init__(self, game_map: GameMap, mobility: Mobility) -> None:
        fine = footing(game_map, mobility).astype(np.uint8)
        fine = fine[: fine.shape[0] // 2 * 2, : fine.shape[1] // 2 * 2]
        good_quarters = fine[::2, ::2] + fine[1::2, ::2] + fine[::2, 1::2] + fine[1::2, 1::2]
        self.name = mobility.name
        self.passable = without_specks(good_quarters >= 3)
        self.islands: NDArray[np.int32] = ndimage.label(self.passable)[0]
        """Cells with the same number are joined by land; 0 is impassable."""
        self._distances: dict[Cell | None, NDArray[np.float32]] = {}

    def cell_at(self, point: Position) -> Cell | None:
        """The nearest passable cell, or None if the point is far from any."""
        row, column = int(point[1] // CELL_ELMOS), int(point[0] // CELL_ELMOS)
        top, left = max(row - SNAP_CELLS, 0), max(column - SNAP_CELLS, 0)
        nearby = self.passable[top : row + SNAP_CELLS + 1, left : column + SNAP_CELLS + 1]
        cells = [(top + int(down), left + int(across)) for down, across in np.argwhere(nearby)]
        return min(cells, key=lambda cell: math.dist(centre_of(cell), point), default=None)

    def island_at(self, point: Position) -> int:
        cell = self.cell_at(point)
        return 0 if cell is None else int(self.islands[cell])

    def joins(self, first: Position, second: Position) -> bool:
        return self.island_at(first) == self.island_at(second) != 0

    def distances_from(self, point: Position) -> NDArray[np.float32]:
        """The length in elmos of the shortest path to each cell, infinite where there is none."""
        origin = self.cell_at(point)
        if origin not in self._distances:
            if len(self._distances) == REMEMBERED_ORIGINS:
                self._distances.clear()
            shape = self.passable.shape
            if origin is None:
                flat = np.full(self.passable.size, np.inf)
            else:
                flat = dijkstra(self._steps, indices=np.ravel_multi_index(origin, shape))
            self._distances[origin] = flat.reshape(shape).astype(np.float32)
        return self._distances[origin]

    def path_distance(self, first: Position, second: Position) -> float:
        there = self.cell_at(second)
        return math.inf if there is None else float(self.distances_from(first)[there])

    @cached_property
    def _steps(self) -> csr_array:
        """The graph of moves to the eight neighbours, none of which cuts a corner."""
        rows, columns = self.passable.shape
        padded = np.pad(self.passable, 1)

        def open_at(down: int, across: int) -> NDArray[np.bool_]:
            return padded[1 + down : 1 + down + rows, 1 + across : 1 + across + columns]

        moves = [(down, across) for down in (-1, 0, 1) for across in (-1, 0, 1) if down or across]
        allowed = np.stack(
            [self.passable & open_at(d, a) & open_at(d, 0) & open_at(0, a) for d, a in moves], -1
        ).reshape(-1, len(moves))
        offsets = np.array([down * columns + across for down, across in moves], np.int32)
        lengths = np.array([CELL_ELMOS * math.hypot(*move) for move in moves])
        targets = np.arange(rows * columns, dtype=np.int32)[:, None] + offsets
        first_of_row = np.concatenate([[0], allowed.sum(axis=1).cumsum()]).astype(np.int32)
        return csr_array(
            (np.broadcast_to(lengths, allowed.shape)[allowed], targets[allowed], first_of_row),
            shape=(rows * columns, rows * columns),
        )
