"""Decides, from its order, whether and where each unit moves in a tick."""

from hairspring.game.compiled import compiled, inlined
from hairspring.game.geometry import distance, towards, within
from hairspring.game.roles import AIR
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain, cell_at, on_map
from hairspring.game.view import ATTACK, BUILD, DGUN, FIGHT, MOVE, SALVAGE
from hairspring.sim.commands import head_for, set_course
from hairspring.sim.roster import is_detected_by
from hairspring.sim.walking import step_towards, walk_to_goal
from hairspring.sim.world import IDLE, NOBODY, TICK_SECONDS, Unit, World
from hairspring.sim.wrecks import WRECK_RADIUS, next_wreck, salvage

ARRIVED_ELMOS = 20.0
# A unit that is jostled this near to its goal settles where it is.
NEAR_ENOUGH_ELMOS = 110.0
TARGET_MOVED_ELMOS = 120.0
BOMBER_TURN_ELMOS = 350.0


@compiled
def is_in_build_range(unit: Unit, kind: Kind, x: float, z: float, radius: float) -> bool:
    return within(unit.x, unit.z, x, z, kind.build_range + radius)


@compiled
def move_units(world: World, terrain: Terrain) -> None:
    for index in range(world.moving.count):
        unit = world.units[world.moving.ids[index]]
        unit.has_moved = False
        if unit.order == IDLE and unit.quarry == NOBODY:
            continue
        kind = world.rules.kinds[unit.type]
        if unit.order == SALVAGE:
            _comb_for_wrecks(world, terrain, unit, kind)
        elif unit.order > FIGHT:
            if _must_approach(world, unit, kind):
                _travel(world, terrain, unit, kind)
        elif unit.order != MOVE and unit.quarry != NOBODY:
            _close_in(world, terrain, unit, kind)
        elif unit.order == MOVE or not unit.is_engaged or kind.domain == AIR:
            _travel(world, terrain, unit, kind)
            near = NEAR_ENOUGH_ELMOS if unit.blocked_ticks > 0 else ARRIVED_ELMOS
            if within(unit.x, unit.z, unit.goal_x, unit.goal_z, near):
                unit.order = IDLE


@compiled
def _comb_for_wrecks(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> None:
    index = next_wreck(world, unit)
    if index == NOBODY:
        unit.order = IDLE
        return
    wreck = world.wrecks[index]
    if not is_in_build_range(unit, kind, wreck.x, wreck.z, WRECK_RADIUS):
        if not within(wreck.x, wreck.z, unit.goal_x, unit.goal_z, kind.build_range / 2):
            head_for(unit, wreck.x, wreck.z)
        _travel(world, terrain, unit, kind)
    else:
        salvage(world, unit, kind, index)


@compiled
def _travel(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> None:
    if kind.domain == AIR:
        _fly(world, terrain, unit, kind, unit.goal_x, unit.goal_z)
    elif not walk_to_goal(world, terrain, unit, kind):
        unit.order = IDLE


@compiled
def _fly(world: World, terrain: Terrain, unit: Unit, kind: Kind, x: float, z: float) -> None:
    """A bomber that has dropped its load stands off, and comes back as the next is ready."""
    step = kind.speed * TICK_SECONDS
    wait = unit.ground.ready_seconds - world.tick * TICK_SECONDS
    gap = distance(unit.x, unit.z, x, z)
    is_on_a_run = kind.ground.dropped and (unit.order == ATTACK or unit.quarry != NOBODY)
    if is_on_a_run and wait * kind.speed > gap:
        step, x = -step if gap < BOMBER_TURN_ELMOS else 0.0, x + unit.swerve
    x, z = towards(unit.x, unit.z, x, z, min(step, gap))
    unit.x, unit.z = on_map(terrain, x, z)
    unit.cell, unit.has_moved = cell_at(terrain, unit.x, unit.z), True


@compiled
def _close_in(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> None:
    quarry = world.units[unit.quarry]
    if not quarry.alive:
        unit.quarry = NOBODY
    elif kind.domain == AIR:
        if kind.ground.dropped or not unit.is_engaged or quarry.has_moved:
            _fly(world, terrain, unit, kind, quarry.x, quarry.z)
    elif not unit.is_engaged:
        step_towards(world, terrain, unit, kind, quarry.x, quarry.z, False)


@inlined
def _must_approach(world: World, unit: Unit, kind: Kind) -> bool:
    """For orders that act on something: whether it is still out of reach. Ends a void order."""
    if unit.order == BUILD:
        radius = world.rules.kinds[unit.target].radius
        return not is_in_build_range(unit, kind, unit.site_x, unit.site_z, radius)
    other = world.units[unit.target]
    has_slipped_away = other.has_moved and not is_detected_by(other, unit.alliance)
    if not other.alive or (unit.order == ATTACK and has_slipped_away):
        unit.order = IDLE
        return False
    if unit.order == ATTACK:
        if kind.domain == AIR:
            unit.goal_x, unit.goal_z = other.x, other.z
        elif unit.is_engaged and unit.target in (unit.ground.target, unit.air.target):
            return False
    elif unit.order == DGUN:
        if within(unit.x, unit.z, other.x, other.z, kind.dgun.range_elmos):
            return False
    elif is_in_build_range(unit, kind, other.x, other.z, world.rules.kinds[other.type].radius):
        return False
    if not within(other.x, other.z, unit.site_x, unit.site_z, TARGET_MOVED_ELMOS):
        set_course(unit, other.x, other.z)
    return True
