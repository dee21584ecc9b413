"""Takes metal sites, and deepens the extractors on them."""

import math

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import chance, distance
from hairspring.game.memory import frames_unseen
from hairspring.game.paths import footing_near
from hairspring.game.roles import EXTRACTOR
from hairspring.game.rules import NO_GAIT, Kind
from hairspring.game.sites import ground_allows, snapped
from hairspring.game.terrain import NO_SITE, Terrain
from hairspring.game.view import RECLAIM, SOUTH, SeenUnit
from hairspring.player.economy import best_option
from hairspring.player.intelligence import threat_near
from hairspring.player.mind import NOTHING, RECLAIMING, Mind
from hairspring.player.orders import issue
from hairspring.player.planning import (
    FAR_EXTRACTORS,
    NEAR_EXTRACTORS,
    achieve,
    is_in_force,
    is_near,
    is_planned,
    is_under_way,
)
from hairspring.player.restraint import is_conceded
from hairspring.player.sectors import from_home, is_an_allys, sector_at
from hairspring.player.works import build_at, region_of

WARY_ELMOS = 600.0
# Varies the order of sites that are much alike from match to match.
WHIM = 0.1
RICH_SITE = 10.0  # metal a second
# What a plan makes of the walk to the sites that it is after.
PIONEER_COST = 0.15
NEAR_COST = 0.5
CONTESTED_RATIO = 1.8
SHUNNED_FRAMES = 20 * FRAMES_PER_SECOND
LONGEST_PAYBACK_SECONDS = 400.0
# Added to every walk, so that a rich site a little further off beats a poor one at hand.
SETTLING_ELMOS = 400.0


@compiled
def is_open(mind: Mind, terrain: Terrain, index: int) -> bool:
    """Whether a site is in range and not shunned, whoever holds it."""
    site = terrain.sites[index]
    steps = mind.sectors[sector_at(mind, site.x, site.z)].steps
    in_range = steps <= mind.steering.max_mex_distance
    if is_planned(mind, FAR_EXTRACTORS) and not is_near(mind, site.x, site.z):
        in_range = is_in_force(mind, FAR_EXTRACTORS)
    return in_range and mind.sites[index].shunned_until <= mind.now.frame


@compiled
def count_free_sites(mind: Mind, terrain: Terrain) -> None:
    near = far = 0
    for index in range(terrain.site_count):
        site, state = terrain.sites[index], mind.sites[index]
        if state.taken_stamp != mind.memory.stamp and is_open(mind, terrain, index):
            if is_near(mind, site.x, site.z):
                near += not state.is_out_of_reach
            elif not _is_behind_their_lines(mind, terrain, site.x, site.z):
                far += not state.is_out_of_reach
    mind.economy.free_sites = near + far
    if far == 0:
        achieve(mind, FAR_EXTRACTORS)
    if near == 0:
        achieve(mind, NEAR_EXTRACTORS)


@compiled
def _is_behind_their_lines(mind: Mind, terrain: Terrain, x: float, z: float) -> bool:
    """Metal on the enemy's side is taken only where we have just been, and while we are ahead."""
    if is_conceded(mind, x, z):
        return True
    theirs = distance(x, z, mind.enemy.home.x, mind.enemy.home.z)
    if from_home(mind, x, z) < CONTESTED_RATIO * theirs:
        return False
    is_ahead = mind.census.army_power > mind.enemy.army_power + 5 * mind.rules.soldier_power
    return not is_ahead or frames_unseen(mind.memory, terrain, x, z) > 3 * SHUNNED_FRAMES


@compiled
def is_first_builder(mind: Mind, unit: SeenUnit) -> bool:
    """The oldest but the commander."""
    builders = mind.census.builders
    first = builders.rows[
        min(int(builders.rows[0] == mind.census.commander_row), builders.count - 1)
    ]
    return mind.tasks[unit.id].row == first and first != mind.census.commander_row


@compiled
def _best_site(mind: Mind, terrain: Terrain, unit: SeenUnit, kind: Kind, leash: float) -> int:
    gait, region = mind.rules.kinds[unit.type].gait, region_of(mind, terrain, unit)
    best, least = NO_SITE, math.inf
    is_pioneer = is_under_way(mind, FAR_EXTRACTORS) and is_first_builder(mind, unit)
    for index in range(terrain.site_count):
        site, state = terrain.sites[index], mind.sites[index]
        depth = kind.extraction_depth
        if state.taken_stamp == mind.memory.stamp:
            depth = depth - state.depth if state.extractor >= 0 else 0.0
        gain = site.metal * depth
        if gain * LONGEST_PAYBACK_SECONDS < kind.value:
            state.is_out_of_reach = kind.tier == 1 and state.taken_stamp != mind.memory.stamp
            continue
        out = from_home(mind, site.x, site.z)
        cost = (distance(unit.x, unit.z, site.x, site.z) + out / 2 + SETTLING_ELMOS) / gain
        if is_pioneer and not is_near(mind, site.x, site.z):
            # The contested sites first, since those behind them will keep.
            theirs = distance(site.x, site.z, mind.enemy.home.x, mind.enemy.home.z)
            cost = (
                (distance(unit.x, unit.z, site.x, site.z) + abs(theirs - out) / 2)
                / gain
                * PIONEER_COST
            )
        elif is_under_way(mind, NEAR_EXTRACTORS) and is_near(mind, site.x, site.z):
            cost *= NEAR_COST
        cost *= 1 + WHIM * chance(mind.briefing.seed, -2, index)
        if cost >= least or out > leash or not is_open(mind, terrain, index):
            continue
        x, z = snapped(kind, site.x, site.z, SOUTH)
        state.is_out_of_reach = (
            is_an_allys(mind, x, z)
            or not ground_allows(terrain, kind, x, z, SOUTH)
            or (gait != NO_GAIT and footing_near(terrain, gait, region, x, z) == 0)
        )
        if state.is_out_of_reach:
            continue
        if state.taken_stamp != mind.memory.stamp and _is_behind_their_lines(mind, terrain, x, z):
            continue
        if threat_near(mind, x, z, WARY_ELMOS) > 0:
            state.shunned_until = mind.now.frame + SHUNNED_FRAMES
        else:
            best, least = index, cost
    return best


@compiled
def _can_spend_more(mind: Mind) -> bool:
    """One rich site can outrun every builder, so such sites are taken singly, as metal runs low."""
    is_low = not mind.economy.metal_is_spare or mind.now.metal.income < RICH_SITE
    return is_low and mind.census.unfinished_of_role[EXTRACTOR] == 0


@compiled
def take_metal(mind: Mind, terrain: Terrain, unit: SeenUnit, leash: float) -> bool:
    """Builds on the best site within `leash` of home, first clearing a shallower extractor."""
    unit_type = best_option(mind, terrain, mind.rules.kinds[unit.type], EXTRACTOR)
    if unit_type == NOTHING:
        return False
    index = _best_site(mind, terrain, unit, mind.rules.kinds[unit_type], leash)
    if index == NO_SITE:
        return False
    is_rich = terrain.sites[index].metal * mind.rules.kinds[unit_type].extraction_depth > RICH_SITE
    if is_rich and not _can_spend_more(mind):
        return False
    state, task = mind.sites[index], mind.tasks[unit.id]
    if state.taken_stamp != mind.memory.stamp:
        return build_on_site(mind, terrain, unit, unit_type, index)
    if not issue(mind, unit.id, RECLAIM, state.extractor, 0.0, 0.0, 0):
        return False
    task.job, task.target, task.site = RECLAIMING, state.extractor, index
    task.review_frame = state.shunned_until = mind.now.frame + 4 * SHUNNED_FRAMES
    return True


@compiled
def build_on_site(mind: Mind, terrain: Terrain, unit: SeenUnit, unit_type: int, index: int) -> bool:
    site = terrain.sites[index]
    x, z = snapped(mind.rules.kinds[unit_type], site.x, site.z, SOUTH)
    if not build_at(mind, terrain, unit, unit_type, x, z, SOUTH):
        return False
    mind.tasks[unit.id].site = index
    return True
