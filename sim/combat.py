"""Aiming, firing and missing. Shots land in the tick that they are fired."""

from hairspring.game.compiled import compiled, inlined
from hairspring.game.geometry import chance, distance, within
from hairspring.game.guns import Gun
from hairspring.game.roles import AIR, COMMANDER
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain
from hairspring.game.view import ATTACK, DGUN, MOVE
from hairspring.sim.damage import LEAST_BLAST_ELMOS, blast, hurt
from hairspring.sim.horizons import Horizons
from hairspring.sim.targeting import acquire, can_hit, is_fair_game, ordered_target
from hairspring.sim.world import IDLE, NOBODY, TICK_SECONDS, Mount, Unit, World

# A shell or bomb misses a moving target by up to this share of the way that it goes meanwhile.
DODGE_SHARE = 0.45
BOMB_FALL_SECONDS = 1.5
RADAR_ERROR_ELMOS = 70.0


@compiled
def fight(world: World, terrain: Terrain, horizons: Horizons, has_just_sensed: bool) -> None:
    for index in range(world.armed.count):
        unit_id = world.armed.ids[index]
        unit = world.units[unit_id]
        unit.is_engaged = False
        if has_just_sensed:
            unit.quarry = NOBODY
        if not unit.in_contact:
            continue
        kind = world.rules.kinds[unit.type]
        if unit.order == DGUN:
            _fire_dgun(world, unit, kind)
        for at_air in (False, True):
            gun, mount = (kind.air, unit.air) if at_air else (kind.ground, unit.ground)
            if gun.range_elmos > 0 and not (gun.dropped and unit.order == MOVE):
                _aim(world, terrain, horizons, unit, gun, mount, at_air, has_just_sensed)
                if mount.target != NOBODY:
                    unit.is_engaged = True
                    _fire_when_ready(world, unit, unit_id, gun, mount)


@inlined
def _aim(
    world: World,
    terrain: Terrain,
    horizons: Horizons,
    unit: Unit,
    gun: Gun,
    mount: Mount,
    at_air: bool,
    has_just_sensed: bool,
) -> None:
    ordered = ordered_target(world, terrain, horizons, unit, gun, at_air)
    if ordered != NOBODY or (gun.dropped and unit.order == ATTACK):
        mount.target = ordered
        return
    if mount.target != NOBODY:
        other = world.units[mount.target]
        # A unit shooting at something harmless looks up now and then.
        is_settled = world.rules.kinds[other.type].ground.power > 0 or not has_just_sensed
        if is_settled and is_fair_game(unit, other):
            if can_hit(world, terrain, horizons, unit, gun, other):
                return
    elif not has_just_sensed and unit.quarry == NOBODY:
        return
    elif not has_just_sensed:
        other = world.units[unit.quarry]
        is_fit = (
            is_fair_game(unit, other) and (world.rules.kinds[other.type].domain == AIR) == at_air
        )
        if is_fit and can_hit(world, terrain, horizons, unit, gun, other):
            mount.target = unit.quarry
        return
    mount.target = acquire(world, terrain, horizons, unit, gun, at_air)


@compiled
def _fire_when_ready(world: World, unit: Unit, unit_id: int, gun: Gun, mount: Mount) -> None:
    now = world.tick * TICK_SECONDS
    if mount.ready_seconds >= now + TICK_SECONDS:
        return
    mount.ready_seconds = max(mount.ready_seconds, now)
    shots = int((now + TICK_SECONDS - mount.ready_seconds) / gun.reload_seconds) + 1
    mount.ready_seconds += shots * gun.reload_seconds
    other = world.units[mount.target]
    theirs = world.rules.kinds[other.type]
    error = 0.0
    if other.has_moved and gun.dropped:
        error = DODGE_SHARE * theirs.speed * BOMB_FALL_SECONDS
    elif other.has_moved and gun.shot_speed > 0:
        flight = distance(unit.x, unit.z, other.x, other.z) / gun.shot_speed
        error = DODGE_SHARE * theirs.speed * flight
    if other.seen_by >> unit.alliance & 1 == 0 and theirs.speed > 0:
        error += RADAR_ERROR_ELMOS
    x = other.x + error * (2 * chance(world.seed, unit_id, 2 * world.tick) - 1)
    z = other.z + error * (2 * chance(world.seed, unit_id, 2 * world.tick + 1) - 1)
    damage = shots * gun.damage * gun.share_firing
    if gun.blast_radius < LEAST_BLAST_ELMOS or theirs.domain == AIR:
        hurt(world, unit, other, damage, gun.blast_radius, x, z)
    else:
        blast(world, unit, damage, gun.blast_radius, x, z)


@compiled
def _fire_dgun(world: World, unit: Unit, kind: Kind) -> None:
    other, energy = world.units[unit.target], world.sides[unit.team].energy
    now = world.tick * TICK_SECONDS
    is_ready = now >= unit.dgun_ready_seconds and energy.stored >= kind.dgun_energy
    if is_ready and other.alive and within(unit.x, unit.z, other.x, other.z, kind.dgun.range_elmos):
        energy.stored -= kind.dgun_energy
        energy.spent += kind.dgun_energy
        unit.dgun_ready_seconds, unit.order = now + kind.dgun.reload_seconds, IDLE
        hurt(world, unit, other, kind.dgun.damage, 0.0, other.x, other.z)
        other.is_spent = other.health <= 0 and world.rules.kinds[other.type].role != COMMANDER
