"""What the hills let a unit see from each place. Worked out when first needed, and kept."""

from typing import Annotated

from hairspring.game.compiled import compiled, inlined
from hairspring.game.gamemap import MAX_AREA_ELMOS
from hairspring.game.records import Bits32, Record, Table
from hairspring.game.terrain import Terrain, cell_at
from hairspring.sim.world import SIGHT_CELL_ELMOS

# Sight is limited to this many cells each way, which is 960 elmos, so a row fits in 31 bits.
HORIZON_CELLS = 15
HORIZON_ROWS = 2 * HORIZON_CELLS + 1
EYE_ELMOS = 40.0
TARGET_ELMOS = 24.0
_MAX_SIGHT_CELLS = MAX_AREA_ELMOS // SIGHT_CELL_ELMOS**2 + 1024


class Horizon(Record):
    is_known: bool
    rows: Annotated[Table[Bits32], HORIZON_ROWS]


class Horizons(Record):
    discs: Annotated[Table[Horizon], 4 * (HORIZON_CELLS + 1)]  # by radius, in quarter cells
    cells: Annotated[Table[Horizon], _MAX_SIGHT_CELLS]


@compiled
def sight_cell(elmos: float) -> int:
    return int(elmos * (1 / SIGHT_CELL_ELMOS))


@inlined
def disc(horizons: Horizons, radius_elmos: float) -> Horizon:
    quarters = min(int(radius_elmos * (4 / SIGHT_CELL_ELMOS) + 0.5), 4 * HORIZON_CELLS + 3)
    shape = horizons.discs[quarters]
    if not shape.is_known:
        shape.is_known = True
        for down in range(-HORIZON_CELLS, HORIZON_CELLS + 1):
            for across in range(-HORIZON_CELLS, HORIZON_CELLS + 1):
                if 16 * (down * down + across * across) <= quarters * quarters:
                    shape.rows[down + HORIZON_CELLS] |= 1 << (across + HORIZON_CELLS)
    return shape


@compiled
def horizon_at(horizons: Horizons, terrain: Terrain, column: int, row: int) -> Horizon:
    horizon = horizons.cells[row * (sight_cell(terrain.width) + 1) + column]
    if not horizon.is_known:
        _look(horizon, terrain, (column + 0.5) * SIGHT_CELL_ELMOS, (row + 0.5) * SIGHT_CELL_ELMOS)
    return horizon


@compiled
def _ground(terrain: Terrain, x: float, z: float) -> float:
    """The mean of two cells that touch the point corner to corner, which has no lean."""
    total = terrain.height[cell_at(terrain, x - 1, z - 1)] + 0.0
    return max((total + terrain.height[cell_at(terrain, x + 1, z + 1)]) / 2, 0.0)


@compiled
def _look(horizon: Horizon, terrain: Terrain, x: float, z: float) -> None:
    """Casts a ray to each cell of the square's edge, keeping the steepest rise met so far."""
    horizon.is_known = True
    horizon.rows[HORIZON_CELLS] = 1 << HORIZON_CELLS
    eye = _ground(terrain, x, z) + EYE_ELMOS
    for edge in range(4 * HORIZON_ROWS):
        along, sign = edge // 4 - HORIZON_CELLS, HORIZON_CELLS * (1 if edge & 1 else -1)
        end_x, end_z = (along, sign) if edge & 2 else (sign, along)
        steepest = -1e9
        for step in range(1, HORIZON_CELLS + 1):
            across, down = round(end_x * step / HORIZON_CELLS), round(end_z * step / HORIZON_CELLS)
            height = _ground(terrain, x + across * SIGHT_CELL_ELMOS, z + down * SIGHT_CELL_ELMOS)
            if (height + TARGET_ELMOS - eye) / step >= steepest:
                horizon.rows[down + HORIZON_CELLS] |= 1 << (across + HORIZON_CELLS)
            steepest = max(steepest, (height - eye) / step)


@compiled
def is_in_line_of_fire(
    horizons: Horizons, terrain: Terrain, x: float, z: float, target_x: float, target_z: float
) -> bool:
    column, row = sight_cell(x), sight_cell(z)
    across, down = sight_cell(target_x) - column, sight_cell(target_z) - row
    if max(abs(across), abs(down)) > HORIZON_CELLS:
        return True
    bits = horizon_at(horizons, terrain, column, row).rows[down + HORIZON_CELLS] + 0
    return bits >> (across + HORIZON_CELLS) & 1 == 1
