"""What a gun can reach, and which enemy it picks."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.geometry import within
from hairspring.game.guns import Gun
from hairspring.game.paths import is_clear_between
from hairspring.game.roles import AIR, BUILDER, STATIC
from hairspring.game.terrain import Terrain
from hairspring.game.view import ATTACK, FIGHT
from hairspring.sim.buckets import buckets_round, first_in
from hairspring.sim.horizons import Horizons, is_in_line_of_fire
from hairspring.sim.roster import is_detected_by
from hairspring.sim.world import IDLE, NOBODY, PURSUIT_ELMOS, Unit, World

# Elmos of range for each elmo of height above the target, up to a share of the range.
LOBBED_HEIGHT_GAIN = 0.8
DIRECT_HEIGHT_GAIN = 0.2
MOST_HEIGHT_GAIN = 0.25
# What cannot shoot back is picked as if it were this many times as far away, squared.
HARMLESS = 4.0


@compiled
def can_hit(
    world: World, terrain: Terrain, horizons: Horizons, unit: Unit, gun: Gun, other: Unit
) -> bool:
    theirs = world.rules.kinds[other.type]
    reach = gun.range_elmos
    if theirs.domain == AIR or world.rules.kinds[unit.type].domain == AIR:
        return within(unit.x, unit.z, other.x, other.z, reach)
    above = terrain.height[unit.cell] - terrain.height[other.cell] + 0.0
    most = MOST_HEIGHT_GAIN * gun.range_elmos
    reach += min(
        max(above * (LOBBED_HEIGHT_GAIN if gun.lobbed else DIRECT_HEIGHT_GAIN), -most), most
    )
    if not within(unit.x, unit.z, other.x, other.z, reach):
        return False
    return gun.lobbed or is_in_line_of_fire(horizons, terrain, unit.x, unit.z, other.x, other.z)


@compiled
def is_fair_game(unit: Unit, other: Unit) -> bool:
    return other.alive and other.health > 0 and is_detected_by(other, unit.alliance)


@compiled
def acquire(
    world: World, terrain: Terrain, horizons: Horizons, unit: Unit, gun: Gun, at_air: bool
) -> int:
    """The best enemy in range. Failing that, one a little further off becomes its quarry."""
    kind = world.rules.kinds[unit.type]
    may_pursue = (
        kind.domain != STATIC
        and kind.role > BUILDER
        and (unit.order == IDLE or unit.order == FIGHT)
    )
    reach = gun.range_elmos + PURSUIT_ELMOS
    left, top, right, bottom = buckets_round(world, unit.x, unit.z, reach)
    best, least, nearest, nearest_gap = NOBODY, math.inf, NOBODY, reach * reach
    for alliance in range(world.alliance_count):
        camp = world.camps[alliance]
        for row in range(top, bottom if alliance != unit.alliance else top):
            if camp.bucket_rows[row] & ((1 << right) - (1 << left)) == 0:
                continue
            for column in range(left, right):
                next_id = first_in(camp, column, row)
                while next_id != NOBODY:
                    other_id, other = next_id, world.units[next_id]
                    next_id = other.next_in_bucket
                    gap = (other.x - unit.x) ** 2 + (other.z - unit.z) ** 2
                    if gap >= min(least, reach * reach) or not is_fair_game(unit, other):
                        continue
                    theirs = world.rules.kinds[other.type]
                    if (theirs.domain == AIR and other.progress >= 1) != at_air:
                        continue
                    if gap < nearest_gap:
                        nearest, nearest_gap = other_id, gap
                    gap *= 1.0 if theirs.ground.power > 0 and other.progress >= 1 else HARMLESS
                    if gap < least and can_hit(world, terrain, horizons, unit, gun, other):
                        best, least = other_id, gap
    if may_pursue and (best == NOBODY or kind.domain == AIR) and nearest != NOBODY:
        other = world.units[nearest]
        if kind.domain == AIR or (
            not at_air and is_clear_between(terrain, kind.gait, unit.x, unit.z, other.x, other.z)
        ):
            unit.quarry = nearest
    return best


@compiled
def ordered_target(
    world: World, terrain: Terrain, horizons: Horizons, unit: Unit, gun: Gun, at_air: bool
) -> int:
    if unit.order != ATTACK:
        return NOBODY
    other = world.units[unit.target]
    if not is_fair_game(unit, other) or (world.rules.kinds[other.type].domain == AIR) != at_air:
        return NOBODY
    return unit.target if can_hit(world, terrain, horizons, unit, gun, other) else NOBODY
