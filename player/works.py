"""Sets a builder to work on a new building."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance, distance, towards
from hairspring.game.paths import ANY_REGION, region_near
from hairspring.game.roles import FACTORY
from hairspring.game.rules import NO_GAIT
from hairspring.game.terrain import NO_SITE, Terrain, on_map
from hairspring.game.view import BUILD, SOUTH, SeenUnit
from hairspring.player.census import count_in
from hairspring.player.mind import BUILDING, NOTHING, Mind
from hairspring.player.orders import issue
from hairspring.player.placement import claim, facing_the_enemy, find_room
from hairspring.player.sectors import hold

BASE_REACH_ELMOS = 2560.0
# Factories stand on the enemy's side of the start, and the economy behind it.
FACTORY_FORWARD_ELMOS = 190.0
ECONOMY_BACK_ELMOS = 130.0
BASE_SHIFT_ELMOS = 32.0
BASE_FULL_FRAMES = 30 * FRAMES_PER_SECOND
# A builder that has not begun after a detour of this many times the straight line is stuck.
DETOUR_ALLOWED = 2.5
SETTING_OUT_SECONDS = 20.0


@compiled
def region_of(mind: Mind, terrain: Terrain, unit: SeenUnit) -> int:
    gait = mind.rules.kinds[unit.type].gait
    if gait == NO_GAIT:
        return ANY_REGION
    return region_near(terrain, gait, unit.x, unit.z)


@compiled
def build_at(
    mind: Mind, terrain: Terrain, unit: SeenUnit, unit_type: int, x: float, z: float, facing: int
) -> bool:
    if not issue(mind, unit.id, BUILD, unit_type, x, z, facing):
        return False
    task = mind.tasks[unit.id]
    task.job, task.target, task.started, task.site = BUILDING, unit_type, False, NO_SITE
    task.x, task.z, task.facing = x, z, facing
    walk = DETOUR_ALLOWED * distance(unit.x, unit.z, x, z) / mind.rules.kinds[unit.type].speed
    task.review_frame = mind.now.frame + int((walk + SETTING_OUT_SECONDS) * FRAMES_PER_SECOND)
    count_in(mind, terrain, unit_type, 0.0)
    hold(mind, terrain, unit_type, x, z, -1)
    claim(mind, terrain, unit_type, x, z, facing)
    return True


@compiled
def build_near(
    mind: Mind, terrain: Terrain, unit: SeenUnit, unit_type: int, x: float, z: float, reach: float
) -> bool:
    if unit_type == NOTHING:
        return False
    kind, gait = mind.rules.kinds[unit_type], mind.rules.kinds[unit.type].gait
    facing = facing_the_enemy(mind) if kind.role == FACTORY else SOUTH
    region = region_of(mind, terrain, unit)
    x, z = find_room(mind, terrain, kind, facing, on_map(terrain, x, z), reach, gait, region)
    return x >= 0 and build_at(mind, terrain, unit, unit_type, x, z, facing)


@compiled
def build_in_base(mind: Mind, terrain: Terrain, unit: SeenUnit, unit_type: int) -> bool:
    if unit_type == NOTHING or mind.now.frame < mind.economy.base_full_until:
        return False
    is_factory = mind.rules.kinds[unit_type].role == FACTORY
    home, enemy = mind.briefing.home, mind.enemy.home
    forward = FACTORY_FORWARD_ELMOS if is_factory else -ECONOMY_BACK_ELMOS
    x, z = towards(home.x, home.z, enemy.x, enemy.z, forward)
    # Each match's base lies a little differently, so no start always gains by how sites round.
    x += BASE_SHIFT_ELMOS * (2 * chance(mind.briefing.seed, -1, 0) - 1)
    z += BASE_SHIFT_ELMOS * (2 * chance(mind.briefing.seed, -1, 1) - 1)
    if mind.census.of_role[FACTORY] == 0:
        # In the opening every step costs time, so the commander builds round where it stands.
        x, z = towards(unit.x, unit.z, x, z, min(100.0, distance(unit.x, unit.z, x, z)))
    if build_near(mind, terrain, unit, unit_type, x, z, BASE_REACH_ELMOS):
        return True
    if not is_factory and mind.orders.count < mind.order_allowance:
        mind.economy.base_full_until = mind.now.frame + BASE_FULL_FRAMES
    return False
