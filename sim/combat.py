"""Firing, missing, blasts and damage. Shots land in the tick that they are fired."""

from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance, distance
from hairspring.game.roles import AIR
from hairspring.game.rules import Gun
from hairspring.game.terrain import Terrain
from hairspring.game.view import ATTACK, MOVE
from hairspring.sim.buckets import buckets_round, first_in
from hairspring.sim.horizons import Horizons
from hairspring.sim.targeting import acquire, can_hit, is_fair_game, ordered_target
from hairspring.sim.world import NOBODY, TICK_SECONDS, Mount, Unit, World

# A shell or bomb misses a moving target by up to this share of the way that it goes meanwhile.
DODGE_SHARE = 0.45
SHELL_ELMOS_PER_SECOND = 360.0
BOMB_FALL_SECONDS = 1.5
RADAR_ERROR_ELMOS = 70.0
# Smaller blasts cannot reach a second unit.
LEAST_BLAST_ELMOS = 24.0
# Buckets may be a tick or two old.
DRIFT_ELMOS = 64.0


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
        for at_air in (False, True):
            gun, mount = (kind.air, unit.air) if at_air else (kind.ground, unit.ground)
            if gun.range_elmos > 0 and not (gun.dropped and unit.order == MOVE):
                _aim(world, terrain, horizons, unit, gun, mount, at_air, has_just_sensed)
                if mount.target != NOBODY:
                    unit.is_engaged = True
                    _fire_when_ready(world, unit, unit_id, gun, mount)


@compiled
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
    if other.has_moved and (gun.lobbed or gun.dropped):
        flight = distance(unit.x, unit.z, other.x, other.z) / SHELL_ELMOS_PER_SECOND
        error = DODGE_SHARE * theirs.speed * (BOMB_FALL_SECONDS if gun.dropped else flight)
    if other.seen_by >> unit.alliance & 1 == 0 and theirs.speed > 0:
        error += RADAR_ERROR_ELMOS
    x = other.x + error * (2 * chance(world.seed, unit_id, 2 * world.tick) - 1)
    z = other.z + error * (2 * chance(world.seed, unit_id, 2 * world.tick + 1) - 1)
    if gun.blast_radius < LEAST_BLAST_ELMOS or theirs.domain == AIR:
        _hurt(world, unit, other, gun, shots, x, z)
    else:
        _blast(world, unit, gun, shots, x, z)


@compiled
def _hurt(world: World, unit: Unit, other: Unit, gun: Gun, shots: int, x: float, z: float) -> None:
    """Damage falls evenly from the unit's edge to nothing at the blast's radius."""
    miss = distance(x, z, other.x, other.z) - world.rules.kinds[other.type].radius
    share = 1.0 if miss <= 0 else 1 - miss / max(gun.blast_radius, 1e-6)
    if share > 0 and other.health > 0:
        damage = min(share * shots * gun.damage, other.health)
        other.health -= damage
        world.anyone_died |= other.health <= 0
        if other.alliance != unit.alliance:
            world.sides[unit.team].tallies[unit.type].damage_dealt += damage


@compiled
def _blast(world: World, unit: Unit, gun: Gun, shots: int, x: float, z: float) -> None:
    """Hurts friends too."""
    left, top, right, bottom = buckets_round(world, x, z, gun.blast_radius + DRIFT_ELMOS)
    for alliance in range(world.alliance_count):
        for row in range(top, bottom):
            for column in range(left, right):
                other_id = first_in(world.camps[alliance], column, row)
                while other_id != NOBODY:
                    other = world.units[other_id]
                    other_id = other.next_in_bucket
                    is_aloft = world.rules.kinds[other.type].domain == AIR and other.progress >= 1
                    if other.alive and not is_aloft:
                        _hurt(world, unit, other, gun, shots, x, z)
