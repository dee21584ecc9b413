"""A map as compiled code sees it: 32-elmo cells, who can cross them, and where the metal is."""

from typing import Annotated

from hairspring.game.compiled import compiled
from hairspring.game.gamemap import MAX_AREA_ELMOS, MAX_SIDE_ELMOS
from hairspring.game.records import Byte, Float32, Int32, Record, Short, Table, Word
from hairspring.game.rules import MAX_GAITS

CELL_ELMOS = 32
# An impassable border one cell wide saves every bounds check on a neighbour.
MAX_CELLS = MAX_AREA_ELMOS // CELL_ELMOS**2 + 4 * (MAX_SIDE_ELMOS // CELL_ELMOS + 1)
MAX_METAL_SITES = 1024
NO_SITE = -1
# Room for 8,000 distance fields on an 8x8 map, and 200 on the largest.
FIELD_POOL_CELLS = 1 << 27
MAX_FIELDS = 16384
SPIRAL_STEP_ELMOS = 64
SPIRAL_RINGS = 40
MAX_SPIRAL_POINTS = (2 * SPIRAL_RINGS + 1) ** 2


class MetalSite(Record):
    x: float
    z: float
    metal: float  # times an extractor's depth, a second


class Offset(Record):
    x: float
    z: float
    elmos: float


class Terrain(Record):
    """Tables of `MAX_GAITS * MAX_CELLS` hold one layer of `cell_count` for each gait."""

    width: float
    depth: float
    stride: int
    cell_count: int
    gait_count: int
    zone_cells: int
    min_wind: float
    max_wind: float
    mean_wind: float
    site_count: int
    spiral_count: int
    fields_made: int
    passable_cells: Annotated[Table[int], MAX_GAITS]
    sites: Annotated[Table[MetalSite], MAX_METAL_SITES]
    spiral: Annotated[Table[Offset], MAX_SPIRAL_POINTS]  # nearest first
    site_near: Annotated[Table[Short], MAX_CELLS]
    height: Annotated[Table[Float32], MAX_CELLS]
    lowest: Annotated[Table[Float32], MAX_CELLS]
    highest: Annotated[Table[Float32], MAX_CELLS]
    clearance: Annotated[Table[Byte], MAX_GAITS * MAX_CELLS]  # cells to an obstacle; 0 in one
    region: Annotated[
        Table[Int32], MAX_GAITS * MAX_CELLS
    ]  # equal where a route joins; 0 if blocked
    zone: Annotated[Table[Int32], MAX_GAITS * MAX_CELLS]  # the same, within a small square
    field_of_zone: Annotated[Table[Int32], MAX_GAITS * MAX_CELLS]  # the field's slot + 1
    zone_of_field: Annotated[Table[Int32], MAX_FIELDS]
    queue: Annotated[Table[Int32], MAX_CELLS]
    queued: Annotated[Table[Byte], MAX_CELLS]
    fields: Annotated[Table[Word], FIELD_POOL_CELLS]
    downhill: Annotated[Table[Short], FIELD_POOL_CELLS]  # each cell's step; 0 until needed


@compiled
def on_map(terrain: Terrain, x: float, z: float) -> tuple[float, float]:
    return min(max(x, 8.0), terrain.width - 8.0), min(max(z, 8.0), terrain.depth - 8.0)


@compiled
def cell_at(terrain: Terrain, x: float, z: float) -> int:
    x, z = on_map(terrain, x, z)
    return (int(z * (1 / CELL_ELMOS)) + 1) * terrain.stride + int(x * (1 / CELL_ELMOS)) + 1


@compiled
def cell_centre(terrain: Terrain, cell: int) -> tuple[float, float]:
    row = int(cell / terrain.stride)
    return (cell - row * terrain.stride - 0.5) * CELL_ELMOS, (row - 0.5) * CELL_ELMOS


@compiled
def clearance_at(terrain: Terrain, gait: int, cell: int) -> int:
    return terrain.clearance[gait * terrain.cell_count + cell]


@compiled
def region_at(terrain: Terrain, gait: int, cell: int) -> int:
    return terrain.region[gait * terrain.cell_count + cell]
