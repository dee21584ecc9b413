"""Building, assisting, repairing and reclaiming."""

from hairspring.game.compiled import compiled, inlined
from hairspring.game.roles import AIR, STATIC
from hairspring.game.rules import Kind
from hairspring.game.sites import facing_direction
from hairspring.game.terrain import Terrain, cell_at, clearance_at, on_map
from hairspring.game.view import BUILD, GUARD, RECLAIM, REPAIR
from hairspring.sim.movement import is_in_build_range
from hairspring.sim.roster import FRAME_HEALTH, complete, is_vacant, plot_at, spawn
from hairspring.sim.world import IDLE, NOBODY, TICK_SECONDS, Unit, World

EXIT_STEP_ELMOS = 24.0
# The time that a new unit takes to leave the pad.
ROLL_OFF_TICKS = 3
ALMOST = 0.999999


@compiled
def ask_for_resources(world: World, terrain: Terrain) -> None:
    """Each builder finds what it works on in this tick, and adds its wants to the team's pull."""
    for index in range(world.building.count):
        unit = world.units[world.building.ids[index]]
        kind = world.rules.kinds[unit.type]
        unit.work_on = NOBODY
        if kind.domain == STATIC:
            unit.work_on = _factory_work(world, terrain, unit, kind)
        elif BUILD <= unit.order <= RECLAIM and not unit.has_moved:
            unit.work_on = _builder_work(world, terrain, unit, kind)
        if unit.work_on == NOBODY or unit.order == RECLAIM:
            continue
        work = world.units[unit.work_on]
        if work.progress < ALMOST:
            product, side = world.rules.kinds[work.type], world.sides[unit.team]
            share = kind.build_speed * TICK_SECONDS / product.build_time
            side.metal.pull += share * product.metal
            side.energy.pull += share * product.energy


@inlined
def _builder_work(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> int:
    if unit.order == BUILD:
        product, x, z = world.rules.kinds[unit.target], unit.site_x, unit.site_z
        if not is_in_build_range(unit, kind, x, z, product.radius):
            return NOBODY
        made = NOBODY
        if is_vacant(world, terrain, product, x, z, unit.facing):
            made = spawn(world, terrain, unit.team, unit.target, x, z, unit.facing)
        unit.order, unit.target = IDLE if made == NOBODY else REPAIR, made
        return made
    other = world.units[unit.target]
    other_kind = world.rules.kinds[other.type]
    if not other.alive or not is_in_build_range(unit, kind, other.x, other.z, other_kind.radius):
        return NOBODY
    if unit.order == RECLAIM or other.progress < 1 or other.health < other_kind.health:
        return unit.target
    if unit.order == GUARD:
        return other.target if other_kind.domain == STATIC else NOBODY
    unit.order = IDLE
    return NOBODY


@compiled
def _factory_work(world: World, terrain: Terrain, unit: Unit, kind: Kind) -> int:
    if unit.target != NOBODY:
        product = world.units[unit.target]
        if product.alive and (
            product.progress < ALMOST or not _roll_off(world, terrain, unit, kind)
        ):
            return unit.target
        unit.queue_length -= 1
        for place in range(unit.queue_length):
            unit.queue[place] = unit.queue[place + 1]
        unit.target, unit.way_ticks = NOBODY, ROLL_OFF_TICKS
    unit.way_ticks -= 1
    if unit.queue_length > 0 and unit.way_ticks < 0:
        unit.target = spawn(world, terrain, unit.team, unit.queue[0], unit.x, unit.z, unit.facing)
    return unit.target


@compiled
def _roll_off(world: World, terrain: Terrain, factory: Unit, kind: Kind) -> bool:
    """False while a building or the ground blocks the exit, which stops the factory."""
    unit = world.units[factory.target]
    product = world.rules.kinds[unit.type]
    if product.domain != AIR:
        out_x, out_z = facing_direction(factory.facing)
        reach = kind.radius + EXIT_STEP_ELMOS
        x, z = on_map(terrain, factory.x + out_x * reach, factory.z + out_z * reach)
        cell = cell_at(terrain, x, z)
        if world.built_on[plot_at(terrain, x, z)] or clearance_at(terrain, product.gait, cell) == 0:
            return False
        world.crowd[unit.cell] -= 1
        world.crowd[cell] += 1
        unit.x, unit.z, unit.cell = x, z, cell
    complete(world, unit)
    return True


@compiled
def do_work(world: World) -> None:
    for index in range(world.building.count):
        unit = world.units[world.building.ids[index]]
        if unit.work_on == NOBODY:
            continue
        work, side = world.units[unit.work_on], world.sides[unit.team]
        product = world.rules.kinds[work.type]
        share = world.rules.kinds[unit.type].build_speed * TICK_SECONDS / product.build_time
        if unit.order == RECLAIM:
            _reclaim(world, unit, work, product, share)
        elif work.progress >= 1:
            work.health = min(work.health + share * product.health, product.health)
        elif work.progress < ALMOST:
            # A stall slows only what needs the missing resource.
            supply = min(side.metal.supply, side.energy.supply if product.energy > 1 else 1.0)
            share = min(share * supply, 1 - work.progress)
            side.metal.stored -= share * product.metal
            side.metal.spent += share * product.metal
            side.energy.stored = max(side.energy.stored - share * product.energy, 0.0)
            side.energy.spent += share * product.energy
            work.health += share * (1 - FRAME_HEALTH) * product.health
            work.progress = min(work.progress + share, ALMOST)
            if work.progress >= ALMOST:
                work.health = min(work.health + 1, product.health)
                if product.domain == STATIC:
                    complete(world, work)


@compiled
def _reclaim(world: World, unit: Unit, work: Unit, product: Kind, share: float) -> None:
    if work.health > 0:
        work.health -= share * product.health
        if work.health <= 0:
            world.sides[unit.team].metal.stored += product.metal * work.progress
            world.anyone_died = True
