"""Sorts each alliance's units into squares, so that a search looks only where someone is."""

from hairspring.game.compiled import compiled, inlined
from hairspring.sim.world import BUCKETS_ACROSS, RUN_LENGTHS, Camp, World


@compiled
def bucket_of(world: World, elmos: float) -> int:
    return min(max(int(elmos * world.buckets_per_elmo), 0), BUCKETS_ACROSS - 1)


@compiled
def fill_buckets(world: World) -> None:
    for alliance in range(world.alliance_count):
        for row in range(world.bucket_rows):
            world.camps[alliance].bucket_rows[row] = 0
    for index in range(world.living.count):
        unit_id = world.living.ids[index]
        unit = world.units[unit_id]
        camp = world.camps[unit.alliance]
        column, row = bucket_of(world, unit.x), bucket_of(world, unit.z)
        unit.next_in_bucket = first_in(camp, column, row)
        camp.bucket_heads[row * BUCKETS_ACROSS + column] = unit_id
        camp.bucket_rows[row] |= 1 << column
    for alliance in range(world.alliance_count):
        _note_hostile_buckets(world, alliance)


@compiled
def _note_hostile_buckets(world: World, alliance: int) -> None:
    runs, rows = world.camps[alliance].hostile_runs, world.bucket_rows
    for row in range(rows):
        runs[row] = 0
    for other in range(world.alliance_count):
        for row in range(rows if other != alliance else 0):
            runs[row] |= world.camps[other].bucket_rows[row]
    for doubling in range(RUN_LENGTHS - 1):
        first, half = doubling * BUCKETS_ACROSS, 1 << doubling
        for run in range(first, first + rows - 2 * half + 1):
            runs[run + BUCKETS_ACROSS] = runs[run] | runs[run + half]


@compiled
def first_in(camp: Camp, column: int, row: int) -> int:
    is_occupied = camp.bucket_rows[row] >> column & 1
    return camp.bucket_heads[row * BUCKETS_ACROSS + column] | is_occupied - 1  # or NOBODY


@compiled
def buckets_round(world: World, x: float, z: float, reach: float) -> tuple[int, int, int, int]:
    """Left, top, and the column and row past the right and the bottom."""
    left, top = bucket_of(world, x - reach), bucket_of(world, z - reach)
    return left, top, bucket_of(world, x + reach) + 1, bucket_of(world, z + reach) + 1


@inlined
def is_enemy_near(world: World, alliance: int, x: float, z: float, reach: float) -> bool:
    left, top, right, bottom = buckets_round(world, x, z, reach)
    bottom = min(bottom, world.bucket_rows)
    # Two runs of a power of two cover the rows. A loop over them would be mispredicted.
    rows = bottom - top
    doubling = (rows >= 2) + (rows >= 4) + (rows >= 8) + (rows >= 16) + (rows >= 32)
    runs, first = world.camps[alliance].hostile_runs, doubling * BUCKETS_ACROSS
    occupied = runs[first + top] | runs[first + bottom - (1 << doubling)]
    return occupied & ((1 << right) - (1 << left)) != 0
