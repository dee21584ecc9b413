"""Sorts each alliance's units into squares, so that a search looks only where someone is."""

from hairspring.game.compiled import compiled
from hairspring.sim.world import BUCKETS_ACROSS, NOBODY, Camp, World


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
    for row in range(world.bucket_rows):
        for alliance in range(world.alliance_count):
            hostile = 0
            for other in range(world.alliance_count):
                hostile |= world.camps[other].bucket_rows[row] if other != alliance else 0
            world.camps[alliance].hostile_rows[row] = hostile


@compiled
def first_in(camp: Camp, column: int, row: int) -> int:
    if camp.bucket_rows[row] >> column & 1:
        return camp.bucket_heads[row * BUCKETS_ACROSS + column]
    return NOBODY


@compiled
def buckets_round(world: World, x: float, z: float, reach: float) -> tuple[int, int, int, int]:
    """Left, top, and the column and row past the right and the bottom."""
    left, top = bucket_of(world, x - reach), bucket_of(world, z - reach)
    return left, top, bucket_of(world, x + reach) + 1, bucket_of(world, z + reach) + 1


@compiled
def is_enemy_near(world: World, alliance: int, x: float, z: float, reach: float) -> bool:
    left, top, right, bottom = buckets_round(world, x, z, reach)
    occupied = 0
    for row in range(top, bottom):
        occupied |= world.camps[alliance].hostile_rows[row]
    return occupied & ((1 << right) - (1 << left)) != 0
