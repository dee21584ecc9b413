"""Where extractors should stand, whether metal lies in spots, thinly or everywhere."""

import math
from statistics import median

import numpy as np
from numpy.typing import NDArray

from hairspring.game.gamemap import METAL_CELL_ELMOS, GameMap
from hairspring.game.maps.footing import BUILDINGS, footing, square_sums

MAX_SITES = 1024
FOOTPRINT_CELLS = 3
# On a field of metal, sites are this far apart so that a base fits between them.
LATTICE_CELLS = 24
# Ground is a field where this share of a square with sides of 13 cells holds metal.
FIELD_REACH_CELLS = 6
FIELD_SHARE = 0.8
MIN_FIELD_SHARE = 0.02
# Old maps often have spots on a faint field. A spot pays this many times what most of it does.
SPOT_ON_FIELD_RATIO = 2.5
BACKGROUND_QUANTILE = 0.85
# A site is left out if it pays under this share of the typical one, or the larger share if it only
# gleans beside another. `WORTHWHILE_METAL` keeps ordinary spots on a map with very rich ones.
CRUMB_SHARE = 0.15
GLEANING_SHARE = 0.35
WORTHWHILE_METAL = 1000.0
# Steep or flooded ground is chosen only where good ground nearby pays under this share of it.
BAD_GROUND_WEIGHT = 0.6
# Of the positions that pay this share of the best, the one in the middle of the metal is taken.
NEARLY_BEST = 0.99

Cell = tuple[int, int]
"""Row and column."""


def metal_sites(game_map: GameMap) -> NDArray[np.float64]:
    """Rows of x, z and metal. A site pays its metal x the extractor's depth, each second.

    No cell pays twice, so the rows add up to what all the sites pay together.
    """
    if not game_map.metal.any() or min(game_map.max_metal, game_map.extractor_radius) <= 0:
        return np.empty((0, 3))
    deposit = _Deposit(game_map)
    if (field := _field(deposit)) is not None:
        background = np.quantile(deposit.yields(deposit.whole_map)[field], BACKGROUND_QUANTILE)
        _take_richest_first(deposit, least=SPOT_ON_FIELD_RATIO * float(background))
        _take_lattice(deposit, field)
    _take_richest_first(deposit, least=0)
    rows = [
        ((column + 0.5) * METAL_CELL_ELMOS, (row + 0.5) * METAL_CELL_ELMOS, metal)
        for (row, column), metal in deposit.sites
    ]
    return np.array(rows, np.float64).reshape(-1, 3)


class _Deposit:
    """The sites so far, and the metal that none of them has claimed."""

    def __init__(self, game_map: GameMap) -> None:
        self.metal = game_map.metal.astype(np.int32)
        self.max_metal = game_map.max_metal
        self.radius_cells = min(game_map.extractor_radius / METAL_CELL_ELMOS, max(self.metal.shape))
        self.reach = max(math.ceil(self.radius_cells) - 1, 0)
        self.buildable = footing(game_map, BUILDINGS)
        self.weights = np.where(self.buildable, np.float32(1), np.float32(BAD_GROUND_WEIGHT))
        self.weights[[0, -1], :] = self.weights[:, [0, -1]] = 0  # a footprint would leave the map
        self.whole_map = self.window((0, 0), max(self.metal.shape))
        self.sites: list[tuple[Cell, float]] = []
        self.mirrors = [
            axes
            for axes in ((0, 1), (0,), (1,))
            if np.array_equal(game_map.metal, np.flip(game_map.metal, axes))
            and np.array_equal(game_map.heights, np.flip(game_map.heights, axes))
        ]

    def window(self, cell: Cell, reach: int) -> tuple[slice, slice]:
        rows, columns = self.metal.shape
        return (
            slice(max(cell[0] - reach, 0), min(cell[0] + reach + 1, rows)),
            slice(max(cell[1] - reach, 0), min(cell[1] + reach + 1, columns)),
        )

    def within_reach(self, cell: Cell) -> tuple[tuple[slice, slice], NDArray[np.int32]]:
        window = self.window(cell, self.reach)
        rows, columns = np.ogrid[window]
        squared = (rows - cell[0]) ** 2 + (columns - cell[1]) ** 2
        return window, self.metal[window] * (squared < self.radius_cells**2)

    def claim(self, cell: Cell) -> float:
        window, taken = self.within_reach(cell)
        self.metal[window] -= taken
        self.weights[self.window(cell, FOOTPRINT_CELLS - 1)] = 0
        return float(taken.sum()) * self.max_metal

    def typical_metal(self) -> float:
        return median(metal for _, metal in self.sites) if self.sites else 0.0

    def crumb_metal(self) -> float:
        return min(CRUMB_SHARE * self.typical_metal(), WORTHWHILE_METAL)

    def with_twins(self, cell: Cell) -> list[Cell]:
        """The cell and its mirror images, except those that would stand on the same metal."""
        rows, columns = self.metal.shape
        cells = [cell]
        for axes in self.mirrors:
            twin = (
                rows - 1 - cell[0] if 0 in axes else cell[0],
                columns - 1 - cell[1] if 1 in axes else cell[1],
            )
            apart = max(self.radius_cells, FOOTPRINT_CELLS * math.sqrt(2))
            if all(math.dist(twin, other) >= apart for other in cells):
                cells.append(twin)
        return cells

    def yields(self, window: tuple[slice, slice]) -> NDArray[np.int32]:
        """What an extractor would take at each cell of the window: the disc is summed by rows."""
        reach = self.reach
        rows, columns = window
        height, width = rows.stop - rows.start, columns.stop - columns.start
        top, left = max(rows.start - reach, 0), max(columns.start - reach, 0)
        source = self.metal[top : rows.stop + reach, left : columns.stop + reach]
        padded = np.zeros((height + 2 * reach, width + 2 * reach + 1), np.int32)
        top, left = top - rows.start + reach, left - columns.start + reach + 1
        padded[top : top + source.shape[0], left : left + source.shape[1]] = source
        running = padded.cumsum(axis=1, dtype=np.int32)
        total = np.zeros((height, width), np.int32)
        for offset in range(-reach, reach + 1):
            half = math.ceil(math.sqrt(self.radius_cells**2 - offset**2)) - 1
            band = running[reach + offset : reach + offset + height]
            total += band[:, reach + half + 1 : reach + half + 1 + width]
            total -= band[:, reach - half : reach - half + width]
        return total


def _field(deposit: _Deposit) -> NDArray[np.bool_] | None:
    """Where metal is everywhere, unless extractors reach so far that they keep themselves apart."""
    has_metal = deposit.metal > 0
    spacing = max(LATTICE_CELLS, math.sqrt(2 * has_metal.sum() / MAX_SITES))
    # Anything smaller is a large spot.
    least_cells = max(LATTICE_CELLS**2, MIN_FIELD_SHARE * has_metal.size)
    if 2 * deposit.radius_cells > spacing or has_metal.sum() < least_cells:
        return None
    enough = FIELD_SHARE * (2 * FIELD_REACH_CELLS + 1) ** 2
    field = has_metal & (square_sums(has_metal, FIELD_REACH_CELLS) >= enough)
    return field if field.sum() >= least_cells else None


def _take_lattice(deposit: _Deposit, field: NDArray[np.bool_]) -> None:
    """Sites all over the field, which is then taken out of the deposit."""
    level = square_sums(deposit.buildable, 1) == FOOTPRINT_CELLS**2
    free = field & (deposit.metal > 0) & (deposit.weights > 0)
    usable = free & level if (free & level).any() else free
    spacing = LATTICE_CELLS
    while len(cells := _lattice(usable, spacing)) > MAX_SITES - len(deposit.sites):
        spacing += 1
    crumb = deposit.crumb_metal()
    deposit.sites += [(cell, metal) for cell in cells if (metal := deposit.claim(cell)) > crumb]
    deposit.metal[square_sums(field, LATTICE_CELLS) > 0] = 0


def _lattice(usable: NDArray[np.bool_], spacing: int) -> list[Cell]:
    """Points laid outwards from the centre, so that they share the map's symmetry."""
    lines = []
    for size in usable.shape:
        upper = np.arange(size // 2 + spacing // 2, size - 1, spacing)
        lines.append([*(size - 1 - upper[::-1]).tolist(), *upper.tolist()])
    cells = [(row, column) for row in lines[0] for column in lines[1] if usable[row, column]]
    if 2 * len(cells) * spacing**2 >= usable.sum():
        return cells
    # The field is a lane that runs between the lines: it is filled from its own corner instead.
    free, cells = usable.copy(), []
    for row, column in np.argwhere(usable).tolist():
        if free[row, column]:
            cells.append((row, column))
            free[row : row + spacing, max(column - spacing + 1, 0) : column + spacing] = False
    return cells


def _take_richest_first(deposit: _Deposit, least: float) -> None:
    """`least` is in the metal map's own units."""
    scores = deposit.yields(deposit.whole_map).astype(np.float32) * deposit.weights
    best_in_row = scores.max(axis=1)
    while best_in_row.max() > least:
        row = int(best_in_row.argmax())
        cells = deposit.with_twins(_centred((row, int(scores[row].argmax())), scores, deposit))
        metal = sum(deposit.claim(cell) for cell in cells) / len(cells)
        if metal < deposit.crumb_metal() or len(deposit.sites) + len(cells) > MAX_SITES:
            return
        if metal >= GLEANING_SHARE * deposit.typical_metal() or all(
            math.dist(cells[0], other) >= 2 * deposit.radius_cells for other, _ in deposit.sites
        ):
            deposit.sites += [(cell, metal) for cell in cells]
        for cell in cells:
            changed = deposit.window(cell, max(2 * deposit.reach, FOOTPRINT_CELLS))
            scores[changed] = deposit.yields(changed) * deposit.weights[changed]
            best_in_row[changed[0]] = scores[changed[0]].max(axis=1)


def _centred(best: Cell, scores: NDArray[np.float32], deposit: _Deposit) -> Cell:
    window, metal = deposit.within_reach(best)
    rows, columns = np.ogrid[window]
    middle = (metal * rows).sum() / metal.sum(), (metal * columns).sum() / metal.sum()
    squared = (rows - middle[0]) ** 2 + (columns - middle[1]) ** 2
    squared[scores[window] < NEARLY_BEST * scores[best]] = np.inf
    row, column = np.unravel_index(squared.argmin(), squared.shape)
    return window[0].start + int(row), window[1].start + int(column)
