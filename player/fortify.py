"""Towers, anti-air, static artillery, radar and jammers."""

import math

from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, towards, within
from hairspring.game.roles import (
    ANTI_AIR,
    ANTI_AIR_TOWER,
    ASSAULT,
    FIGHTER,
    JAMMER,
    LONG_RANGE,
    RADAR,
    RAIDER,
    STATIC_ARTILLERY,
    TOWER,
)
from hairspring.game.strategy import PARAMETERS
from hairspring.game.terrain import Terrain
from hairspring.game.view import SeenUnit
from hairspring.player.economy import AFFORDABLE_SECONDS, best_option
from hairspring.player.expansion import WARY_ELMOS
from hairspring.player.intelligence import threat_near
from hairspring.player.mind import BUILDING, NOTHING, Mind, Sector
from hairspring.player.planning import (
    CLIFF_ARTILLERY,
    GUARD_ARTILLERY,
    GUARD_EXTRACTORS,
    HOLD_ROADS,
    cliffs_for,
    is_in_force,
    is_near,
    nearest_of,
)
from hairspring.player.sectors import from_home, sector_at
from hairspring.player.works import build_near

TOWER_COVERS_ELMOS = 380.0
TOWER_FORWARD_ELMOS = 180.0
ROOM_ELMOS = 330.0
WORTH_A_DETOUR_ELMOS = 620.0
USUAL_AIR_DEFENCE = PARAMETERS["air_defence"].default
# At the usual setting: anti-air bought as insurance, for each unit of our ground army's value,
# and in answer to each unit of the enemy's bombers.
INSURANCE_SHARE = 0.05
ANSWER_SHARE = 0.85
RADAR_OVERLAP = 0.75
# Of the stronger army's power. A tower gives far more for its cost than a soldier does.
ROAD_TOWER_SHARE = 0.7
# Static artillery may cost this many seconds of income for each gun that the strategy allows.
ARTILLERY_SECONDS = 8.0
HOME_THREAT_SHARE = 0.6
FRONT_THREAT_SHARE = 1.0
PERIL_WEIGHT = 1.5


@compiled
def anti_air_lacking(mind: Mind) -> float:
    """In value."""
    owned = mind.census.value_of_role
    wanted = INSURANCE_SHARE * (owned[RAIDER] + owned[ASSAULT] + owned[LONG_RANGE])
    wanted += ANSWER_SHARE * mind.enemy.bomber_value
    wanted *= mind.steering.air_defence / USUAL_AIR_DEFENCE
    return wanted - owned[ANTI_AIR] - owned[ANTI_AIR_TOWER] - owned[FIGHTER]


@compiled
def _has_near(mind: Mind, role: int, x: float, z: float, reach: float) -> bool:
    """Whether such a building stands, or has been ordered, within reach."""
    for index in range(mind.census.buildings.count):
        unit = mind.now.own[mind.census.buildings.rows[index]]
        if mind.rules.kinds[unit.type].role == role and within(unit.x, unit.z, x, z, reach):
            return True
    for index in range(mind.census.builders.count):
        task = mind.tasks[mind.now.own[mind.census.builders.rows[index]].id]
        if task.job == BUILDING and not task.started and within(task.x, task.z, x, z, reach):
            if mind.rules.kinds[task.target].role == role:
                return True
    return False


@compiled
def _build_facing_enemy(
    mind: Mind, terrain: Terrain, unit: SeenUnit, role: int, x: float, z: float, forward: float
) -> bool:
    unit_type = best_option(mind, terrain, mind.rules.kinds[unit.type], role)
    if unit_type == NOTHING:
        return False
    sector = mind.sectors[sector_at(mind, x, z)]
    x, z = towards(x, z, mind.enemy.home.x, mind.enemy.home.z, forward)
    if threat_near(mind, x, z, WARY_ELMOS) > 2 * mind.rules.soldier_power:
        return False
    if build_near(mind, terrain, unit, unit_type, x, z, ROOM_ELMOS):
        return True
    sector.crowded_until = mind.now.frame + FRAMES_PER_MINUTE
    return False


@compiled
def may_build_towers(mind: Mind) -> bool:
    enough_factories = mind.census.factories.count >= mind.steering.min_factories_for_defences
    # Of the builders, the more wary the strategy, the more may work on towers at once.
    crews = 1 + mind.census.builders.count / (1 + mind.steering.min_sector_threat)
    if mind.census.factories.count == 0 and mind.census.of_role[TOWER] > 0:
        return False
    return enough_factories and mind.census.unfinished_of_role[TOWER] < int(crews)


@compiled
def guard_extractor(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """A tower for an extractor outside the base, from a builder that is passing."""
    reach = mind.steering.max_mex_defence_distance
    if is_in_force(mind, GUARD_EXTRACTORS):
        reach = math.inf
    elif is_in_force(mind, HOLD_ROADS) and mind.plan.holds.count > 0:
        return False  # the towers go to the roads, which cover what lies behind them
    for index in range(terrain.site_count):
        site, state = terrain.sites[index], mind.sites[index]
        if not within(site.x, site.z, unit.x, unit.z, WORTH_A_DETOUR_ELMOS):
            continue
        sector = mind.sectors[sector_at(mind, site.x, site.z)]
        is_ours = state.taken_stamp == mind.memory.stamp and state.depth < 1e9
        if not is_ours or not 1 <= sector.steps <= reach:
            continue
        if sector.crowded_until > mind.now.frame or sector.towers >= mind.steering.max_defences:
            continue
        if not _has_near(mind, TOWER, site.x, site.z, TOWER_COVERS_ELMOS + ROOM_ELMOS / 2):
            return _build_facing_enemy(mind, terrain, unit, TOWER, site.x, site.z, 90.0)
    return False


@compiled
def guard_far_extractor(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """Before the builder leaves, whatever else presses: none may pass this way again."""
    if not is_in_force(mind, GUARD_EXTRACTORS) or is_near(mind, unit.x, unit.z):
        return False
    is_allowed = mind.census.factories.count >= mind.steering.min_factories_for_defences
    return is_allowed and guard_extractor(mind, terrain, unit)


@compiled
def _threat_to(mind: Mind, sector: Sector) -> float:
    """What has attacked it lately, and a share of what could, greater towards the front."""
    ours = from_home(mind, sector.own_x, sector.own_z)
    theirs = distance(sector.own_x, sector.own_z, mind.enemy.home.x, mind.enemy.home.z)
    army = max(mind.enemy.army_power, mind.census.army_power / 2) + 3 * mind.rules.soldier_power
    share = (
        HOME_THREAT_SHARE if sector.rank == 0 else FRONT_THREAT_SHARE * ours / (ours + theirs + 1)
    )
    return PERIL_WEIGHT * sector.peril + army * share


@compiled
def _neediest_sector(mind: Mind, unit: SeenUnit, leash: float, against_air: bool) -> int:
    best, highest = NOTHING, 0.0
    for index in range(mind.sector_count):
        sector = mind.sectors[index]
        if sector.own_value == 0 or sector.crowded_until > mind.now.frame:
            continue
        if against_air:
            need = sector.own_value / (1 + sector.anti_air_towers)
        else:
            need = _threat_to(mind, sector) / (sector.tower_power + 0.7 * mind.rules.soldier_power)
            if (
                need < mind.steering.min_sector_threat
                or sector.towers >= mind.steering.max_defences
            ):
                continue
        need /= 1000 + distance(unit.x, unit.z, sector.own_x, sector.own_z)
        if need > highest and from_home(mind, sector.own_x, sector.own_z) < leash:
            best, highest = index, need
    return best


@compiled
def defend_sector(mind: Mind, terrain: Terrain, unit: SeenUnit, leash: float, role: int) -> bool:
    index = _neediest_sector(mind, unit, leash, role == ANTI_AIR_TOWER)
    if index == NOTHING:
        return False
    sector = mind.sectors[index]
    forward = 0.0 if role == ANTI_AIR_TOWER else TOWER_FORWARD_ELMOS * (2 if sector.in_base else 1)
    return _build_facing_enemy(mind, terrain, unit, role, sector.own_x, sector.own_z, forward)


@compiled
def build_sensors(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    census = mind.census
    if census.factories.count < mind.steering.min_factories_for_radar_jammer:
        return False
    if census.unfinished_of_role[RADAR] + census.unfinished_of_role[JAMMER] > 0:
        return False
    radar = best_option(mind, terrain, mind.rules.kinds[unit.type], RADAR)
    if radar != NOTHING:
        if not _has_near(
            mind, RADAR, unit.x, unit.z, RADAR_OVERLAP * mind.rules.kinds[radar].radar
        ):
            return _build_facing_enemy(mind, terrain, unit, RADAR, unit.x, unit.z, 60.0)
    jammer = best_option(mind, terrain, mind.rules.kinds[unit.type], JAMMER)
    if jammer == NOTHING or census.of_role[JAMMER] > 0 or from_home(mind, unit.x, unit.z) > 1000:
        return False
    is_affordable = mind.rules.kinds[jammer].value < AFFORDABLE_SECONDS * mind.economy.income / 2
    home = mind.briefing.home
    return is_affordable and _build_facing_enemy(mind, terrain, unit, JAMMER, home.x, home.z, 300.0)


@compiled
def build_static_artillery(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """On the planned cliff, or just behind where the army waits, so that each covers the other."""
    census = mind.census
    if census.unfinished_of_role[STATIC_ARTILLERY] > 0:
        return False
    if census.of_role[STATIC_ARTILLERY] >= mind.steering.max_stat_arty:
        return False
    gun = best_option(mind, terrain, mind.rules.kinds[unit.type], STATIC_ARTILLERY)
    owned = census.value_of_role[STATIC_ARTILLERY]
    seconds = ARTILLERY_SECONDS * mind.steering.max_stat_arty
    if gun == NOTHING or owned + mind.rules.kinds[gun].value > seconds * mind.economy.income:
        return False
    place, back = mind.rally, 250.0
    if is_in_force(mind, CLIFF_ARTILLERY) and cliffs_for(mind, mind.rules.kinds[unit.type]).count:
        place, back = mind.plan.posts[CLIFF_ARTILLERY], 0.0
    return _build_facing_enemy(mind, terrain, unit, STATIC_ARTILLERY, place.x, place.z, -back)


@compiled
def fortify_posts(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """Towers at the planned roads, in step with the armies, and one beside artillery on a cliff."""
    if not may_build_towers(mind):
        return False
    holds = mind.plan.holds
    if holds.count > 0 and is_in_force(mind, HOLD_ROADS):
        hold = holds.rows[nearest_of(holds, unit.x, unit.z)]
        sector = mind.sectors[sector_at(mind, hold.x, hold.z)]
        wanted = ROAD_TOWER_SHARE * max(mind.enemy.army_power, mind.census.army_power)
        is_handy = within(unit.x, unit.z, hold.x, hold.z, 2 * WORTH_A_DETOUR_ELMOS)
        if is_handy and sector.tower_power < wanted and sector.crowded_until <= mind.now.frame:
            return _build_facing_enemy(mind, terrain, unit, TOWER, hold.x, hold.z, 0.0)
    post = mind.plan.posts[GUARD_ARTILLERY]
    if mind.plan.posted[CLIFF_ARTILLERY] > 0 and is_in_force(mind, GUARD_ARTILLERY):
        is_crowded = mind.sectors[sector_at(mind, post.x, post.z)].crowded_until > mind.now.frame
        if not is_crowded and not _has_near(mind, TOWER, post.x, post.z, TOWER_COVERS_ELMOS):
            return _build_facing_enemy(mind, terrain, unit, TOWER, post.x, post.z, 0.0)
    return False
