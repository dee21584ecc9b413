"""Which of the map plan's actions are in force, and where they put the army."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.game.maps.plan import Action
from hairspring.game.roles import ARTILLERY, EXTRACTOR, LONG_RANGE, VEHICLE
from hairspring.game.rules import Kind
from hairspring.player.mind import NOTHING, Mind, Places
from hairspring.player.sectors import from_home

NEAR_EXTRACTORS = int(Action.NEAR_EXTRACTORS)
FAR_EXTRACTORS = int(Action.FAR_EXTRACTORS)
HOLD_ROADS = int(Action.HOLD_ROADS)
GUARD_BASE = int(Action.GUARD_BASE)
CLIFF_ARTILLERY = int(Action.CLIFF_ARTILLERY)
GUARD_EXTRACTORS = int(Action.GUARD_EXTRACTORS)
GUARD_ARTILLERY = int(Action.GUARD_ARTILLERY)
MAKERS = int(Action.MAKERS)
AIR_POWER = int(Action.AIR)

# Metal is near if it is within this share of the way to the enemy, or within the least distance.
NEAR_SHARE = 0.35
LEAST_NEAR_ELMOS = 900.0
# A post takes no more than this share of the army, and no more than this many units.
POST_SHARE = 0.15
POST_UNITS = 3
# An army gathered at a road may strike once it has this share of `max_group_size` in all.
STRIKING_SHARE = 0.5
# The income at which an economy of makers counts as founded.
FOUNDED_INCOME = 9.0


@compiled
def is_planned(mind: Mind, action: int) -> bool:
    return mind.plan.actions >> action & 1 == 1


@compiled
def is_in_force(mind: Mind, action: int) -> bool:
    """Planned, and every action before it in its chain has been achieved."""
    return is_planned(mind, action) and mind.plan.waits[action] & ~mind.plan.achieved == 0


@compiled
def is_under_way(mind: Mind, action: int) -> bool:
    return is_in_force(mind, action) and mind.plan.achieved >> action & 1 == 0


@compiled
def achieve(mind: Mind, action: int) -> None:
    if is_in_force(mind, action):
        mind.plan.achieved |= 1 << action


@compiled
def is_near(mind: Mind, x: float, z: float) -> bool:
    reach = NEAR_SHARE * from_home(mind, mind.enemy.home.x, mind.enemy.home.z)
    return from_home(mind, x, z) < max(reach, LEAST_NEAR_ELMOS)


@compiled
def fights_by_air(mind: Mind) -> bool:
    return mind.is_cut_off or is_in_force(mind, AIR_POWER)


@compiled
def moves_as_one(mind: Mind) -> bool:
    """Groups that hold a road together also strike together, full or not."""
    is_enough = mind.census.soldiers.count >= STRIKING_SHARE * mind.steering.max_group_size
    return is_enough and is_in_force(mind, HOLD_ROADS)


@compiled
def nearest_of(places: Places, x: float, z: float) -> int:
    best, least = NOTHING, math.inf
    for index in range(places.count):
        gap = distance(places.rows[index].x, places.rows[index].z, x, z)
        if gap < least:
            best, least = index, gap
    return best


@compiled
def cliffs_for(mind: Mind, kind: Kind) -> Places:
    has_shared_cliff = mind.plan.cliffs.count > 0
    return mind.plan.cliffs if has_shared_cliff or kind.domain == VEHICLE else mind.plan.bot_cliffs


@compiled
def post_for(mind: Mind, kind: Kind) -> int:
    """The action whose post a new ground soldier should take, or `NOTHING` for the field army."""
    plan = mind.plan
    quota = min(int(POST_SHARE * mind.census.soldiers.count + 0.5), POST_UNITS)
    if LONG_RANGE <= kind.role <= ARTILLERY:
        # Other long-range units stand in until there is artillery, or where it cannot climb.
        is_lacking = mind.census.of_role[ARTILLERY] == 0 or plan.cliffs.count == 0
        suits = kind.role == ARTILLERY or (is_lacking and plan.posted[CLIFF_ARTILLERY] < quota)
        if suits and cliffs_for(mind, kind).count > 0 and is_in_force(mind, CLIFF_ARTILLERY):
            return CLIFF_ARTILLERY if plan.posted[CLIFF_ARTILLERY] < POST_UNITS else NOTHING
        return NOTHING
    for action in (GUARD_ARTILLERY, GUARD_EXTRACTORS, GUARD_BASE):
        # Cheap soldiers are enough to see raiders off, and the army would miss dear ones.
        suits = plan.posted[CLIFF_ARTILLERY] > 0 if action == GUARD_ARTILLERY else kind.tier == 1
        if suits and is_in_force(mind, action) and plan.posted[action] < quota:
            return action
    return NOTHING


@compiled
def wants_cliff_artillery(mind: Mind) -> bool:
    is_short = mind.census.of_role[ARTILLERY] < POST_UNITS <= mind.census.soldiers.count // 2
    return is_short and mind.plan.cliffs.count > 0 and is_in_force(mind, CLIFF_ARTILLERY)


@compiled
def review_plan(mind: Mind) -> None:
    """Places the posts, and notes what has been achieved."""
    plan = mind.plan
    cliffs = plan.cliffs if plan.cliffs.count > 0 else plan.bot_cliffs
    if cliffs.count > 0:
        cliff = cliffs.rows[nearest_of(cliffs, mind.rally.x, mind.rally.z)]
        plan.posts[CLIFF_ARTILLERY] = cliff
        plan.posts[GUARD_ARTILLERY] = cliff
    plan.posts[GUARD_EXTRACTORS] = mind.briefing.home
    most_exposed = -math.inf
    for index in range(mind.census.buildings.count):
        unit = mind.now.own[mind.census.buildings.rows[index]]
        if mind.rules.kinds[unit.type].role == EXTRACTOR:
            # Far from the army, and near the enemy.
            exposure = min(distance(unit.x, unit.z, mind.rally.x, mind.rally.z), 1200.0)
            theirs = distance(unit.x, unit.z, mind.enemy.home.x, mind.enemy.home.z)
            exposure -= theirs
            # In the enemy's half, a few guards would only be fed to its army.
            if exposure > most_exposed and from_home(mind, unit.x, unit.z) < theirs:
                most_exposed = exposure
                plan.posts[GUARD_EXTRACTORS].x, plan.posts[GUARD_EXTRACTORS].z = unit.x, unit.z
    for action in range(GUARD_BASE, GUARD_ARTILLERY + 1):
        is_moot = cliffs.count == 0 and (action == CLIFF_ARTILLERY or action == GUARD_ARTILLERY)
        if plan.posted[action] > 0 or is_moot:
            achieve(mind, action)
    if mind.census.soldiers.count >= POST_UNITS:
        achieve(mind, HOLD_ROADS)
    if mind.economy.income >= FOUNDED_INCOME:
        achieve(mind, MAKERS)
    if mind.census.air_factories > 0:
        achieve(mind, AIR_POWER)
