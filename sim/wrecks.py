"""What the dead leave behind, and builders taking the metal out of it."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance, distance, within
from hairspring.game.rules import Kind
from hairspring.game.view import MAX_WRECKS_IN_VIEW, RECLAIM_TIME, SALVAGE_ELMOS
from hairspring.sim.world import NOBODY, TICK_SECONDS, Unit, World

# In the engine, overkill and stray shots turn wrecks into heaps, and heaps into nothing.
SHARE_LEFT = 0.8
WRECK_RADIUS = 16.0


@compiled
def leave_wreck(world: World, unit: Unit, metal: float) -> None:
    """When there is no room, it takes the place of any other."""
    place = world.wreck_count
    if place == MAX_WRECKS_IN_VIEW:
        place = int(chance(world.seed, world.tick, unit.cell) * MAX_WRECKS_IN_VIEW)
    else:
        world.wreck_count += 1
    wreck = world.wrecks[place]
    wreck.x, wreck.z, wreck.metal = unit.x, unit.z, SHARE_LEFT * metal
    wreck.known_to = unit.seen_by | 1 << unit.alliance


@compiled
def next_wreck(world: World, unit: Unit) -> int:
    """The nearest to the builder, of those round the place that it was sent to."""
    best, least = NOBODY, math.inf
    for index in range(world.wreck_count):
        wreck = world.wrecks[index]
        if within(wreck.x, wreck.z, unit.site_x, unit.site_z, SALVAGE_ELMOS):
            gap = distance(wreck.x, wreck.z, unit.x, unit.z)
            if gap < least:
                best, least = index, gap
    return best


@compiled
def salvage(world: World, unit: Unit, kind: Kind, index: int) -> None:
    wreck, store = world.wrecks[index], world.sides[unit.team].metal
    taken = min(kind.build_speed * TICK_SECONDS / RECLAIM_TIME, wreck.metal)
    wreck.metal -= taken
    store.stored += taken
    store.gained += taken
    store.produced += taken
    if wreck.metal <= 0:
        world.wreck_count -= 1
        world.wrecks[index] = world.wrecks[world.wreck_count]
