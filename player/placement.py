"""Finds room for a building, leaving lanes between buildings and a way out of each factory."""

from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.compiled import compiled
from hairspring.game.roles import FACTORY, STATIC, STORAGE, TOWER
from hairspring.game.rules import NO_GAIT, Kind
from hairspring.game.sites import (
    cells_under,
    facing_direction,
    ground_allows,
    half_extents,
    snapped,
)
from hairspring.game.terrain import Terrain, cell_at, clearance_at, region_at
from hairspring.game.view import EAST, NORTH, SOUTH, UNKNOWN_TYPE, WEST
from hairspring.player.mind import BUILDING, MAX_REFUSALS, Mind
from hairspring.player.sectors import is_an_allys, sector_at

# Wide enough for a heavy tank.
LANE_ELMOS = 48.0
EXIT_ELMOS = 176.0
METAL_SITE_HALF_ELMOS = 32.0
REFUSAL_FRAMES = 5 * FRAMES_PER_MINUTE


@compiled
def note_refusal(mind: Mind, x: float, z: float) -> None:
    refusal = mind.refusals[mind.refusal_count % MAX_REFUSALS]
    mind.refusal_count += 1
    refusal.x, refusal.z, refusal.until = x, z, mind.now.frame + REFUSAL_FRAMES
    mind.claims_stamp = 0


@compiled
def facing_the_enemy(mind: Mind) -> int:
    across = mind.enemy.home.x - mind.briefing.home.x
    down = mind.enemy.home.z - mind.briefing.home.z
    if abs(across) > 1.2 * abs(down):
        return EAST if across > 0 else WEST
    return SOUTH if down > 0 else NORTH


@compiled
def _plot(kind: Kind, x: float, z: float, facing: int) -> tuple[float, float, float, float]:
    """The centre and half sides of the ground that a building needs, a factory's exit included."""
    half_x, half_z = half_extents(kind, facing)
    if kind.role != FACTORY:
        return x, z, half_x, half_z
    out_x, out_z = facing_direction(facing)
    out_x, out_z = out_x * EXIT_ELMOS / 2, out_z * EXIT_ELMOS / 2
    return x + out_x, z + out_z, half_x + abs(out_x), half_z + abs(out_z)


@compiled
def _mark(mind: Mind, terrain: Terrain, x: float, z: float, half_x: float, half_z: float) -> None:
    corner, end, across = cells_under(terrain, x, z, half_x, half_z)
    stamp = mind.claims_stamp
    for row in range(corner, end, terrain.stride):
        for cell in range(row, row + across):
            mind.claims[cell] = stamp


@compiled
def claim(mind: Mind, terrain: Terrain, unit_type: int, x: float, z: float, facing: int) -> None:
    if unit_type != UNKNOWN_TYPE and mind.rules.kinds[unit_type].domain == STATIC:
        x, z, half_x, half_z = _plot(mind.rules.kinds[unit_type], x, z, facing)
        _mark(mind, terrain, x, z, half_x, half_z)


@compiled
def _draw_claims(mind: Mind, terrain: Terrain) -> None:
    view = mind.now
    mind.claims_stamp = mind.memory.stamp
    for row in range(view.own_count + view.allied_count):
        unit = view.own[row] if row < view.own_count else view.allied[row - view.own_count]
        claim(mind, terrain, unit.type, unit.x, unit.z, unit.facing)
    for index in range(mind.census.builders.count):
        task = mind.tasks[view.own[mind.census.builders.rows[index]].id]
        if task.job == BUILDING and not task.started:
            claim(mind, terrain, task.target, task.x, task.z, task.facing)
    for row in range(mind.memory.contact_count):
        contact = mind.memory.contacts[row]
        claim(mind, terrain, contact.type, contact.x, contact.z, SOUTH)
    half = METAL_SITE_HALF_ELMOS
    for index in range(terrain.site_count):
        _mark(mind, terrain, terrain.sites[index].x, terrain.sites[index].z, half, half)
    for index in range(min(mind.refusal_count, MAX_REFUSALS)):
        refusal = mind.refusals[index]
        if refusal.until > view.frame:
            _mark(mind, terrain, refusal.x, refusal.z, half, half)


@compiled
def _is_unclaimed(
    mind: Mind, terrain: Terrain, kind: Kind, x: float, z: float, facing: int
) -> bool:
    x, z, half_x, half_z = _plot(kind, x, z, facing)
    corner, end, across = cells_under(terrain, x, z, half_x + LANE_ELMOS, half_z + LANE_ELMOS)
    for row in range(corner, end, terrain.stride):
        for cell in range(row, row + across):
            if mind.claims[cell] == mind.claims_stamp:
                return False
    return True


@compiled
def _has_way_out(mind: Mind, terrain: Terrain, kind: Kind, x: float, z: float, facing: int) -> bool:
    out_x, out_z = facing_direction(facing)
    for option in range(kind.first_option, kind.end_option):
        gait = mind.rules.kinds[mind.rules.options[option]].gait
        for step in range(1, 5):
            elmos = kind.radius + step * EXIT_ELMOS / 4
            cell = cell_at(terrain, x + out_x * elmos, z + out_z * elmos)
            if gait != NO_GAIT and clearance_at(terrain, gait, cell) < 2:
                return False
    return True


@compiled
def _sector_admits(mind: Mind, kind: Kind, x: float, z: float) -> bool:
    sector = mind.sectors[sector_at(mind, x, z)]
    if kind.role == TOWER:
        return sector.towers < mind.steering.max_defences
    is_of_the_base = FACTORY <= kind.role <= STORAGE
    return not is_of_the_base or sector.rank < mind.steering.max_base_size


@compiled
def find_room(
    mind: Mind,
    terrain: Terrain,
    kind: Kind,
    facing: int,
    around: tuple[float, float],
    reach: float,
    gait: int,
    region: int,
) -> tuple[float, float]:
    """The nearest legal place that a builder in that region can get to; x is -1 if none."""
    if mind.claims_stamp != mind.memory.stamp:
        _draw_claims(mind, terrain)
    for index in range(terrain.spiral_count):
        offset = terrain.spiral[index]
        if offset.elmos > reach:
            break
        x, z = around[0] + mind.mirror * offset.x, around[1] + mind.mirror * offset.z
        if x < 0 or z < 0 or x > terrain.width or z > terrain.depth:
            continue
        cell = cell_at(terrain, x, z)
        if mind.claims[cell] == mind.claims_stamp:
            continue
        # A building in a narrow place would plug it.
        if gait != NO_GAIT and (
            region_at(terrain, gait, cell) != region or clearance_at(terrain, gait, cell) < 2
        ):
            continue
        x, z = snapped(kind, x, z, facing)
        if not _is_unclaimed(mind, terrain, kind, x, z, facing):
            continue
        if not _sector_admits(mind, kind, x, z):
            continue
        if not ground_allows(terrain, kind, x, z, facing) or is_an_allys(mind, x, z):
            continue
        if kind.role != FACTORY or _has_way_out(mind, terrain, kind, x, z, facing):
            return x, z
    return -1.0, -1.0
