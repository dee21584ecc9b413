"""Finds wrecks that are worth a builder's time, and sends one to reclaim them."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, within
from hairspring.game.paths import can_get_to
from hairspring.game.terrain import Terrain
from hairspring.game.view import RECLAIM_TIME, SALVAGE, SALVAGE_ELMOS, SeenUnit
from hairspring.player.economy import fullness
from hairspring.player.expansion import WARY_ELMOS
from hairspring.player.intelligence import threat_near
from hairspring.player.mind import MAX_PILES, NOTHING, SALVAGING, Mind
from hairspring.player.orders import issue
from hairspring.player.sectors import from_home

# Of the metal store. Above it, what is reclaimed would soon overflow.
ROOM_NEEDED_BELOW = 0.5
SETTING_OUT_SECONDS = 8.0
# For detours, and the steps from wreck to wreck.
TIME_ALLOWED = 2.0
# Of the way to the enemy. Wrecks beyond it lie where its army soon returns.
FURTHEST_SHARE = 0.6


@compiled
def survey_wrecks(mind: Mind) -> None:
    mind.pile_count = 0
    reach = FURTHEST_SHARE * from_home(mind, mind.enemy.home.x, mind.enemy.home.z)
    for row in range(mind.now.wreck_count):
        wreck = mind.now.wrecks[row]
        if from_home(mind, wreck.x, wreck.z) < reach:
            _pile_up(mind, wreck.x, wreck.z, wreck.metal)
    for index in range(mind.census.builders.count):
        task = mind.tasks[mind.now.own[mind.census.builders.rows[index]].id]
        if task.job == SALVAGING:
            _leave_to_another(mind, task.x, task.z)


@compiled
def _pile_up(mind: Mind, x: float, z: float, metal: float) -> None:
    for index in range(mind.pile_count):
        pile = mind.piles[index]
        if within(x, z, pile.x, pile.z, SALVAGE_ELMOS):
            pile.metal += metal
            return
    if mind.pile_count < MAX_PILES:
        pile = mind.piles[mind.pile_count]
        pile.x, pile.z, pile.metal = x, z, metal
        mind.pile_count += 1


@compiled
def _leave_to_another(mind: Mind, x: float, z: float) -> None:
    for index in range(mind.pile_count):
        pile = mind.piles[index]
        if within(x, z, pile.x, pile.z, SALVAGE_ELMOS):
            pile.metal = 0.0


@compiled
def salvage(mind: Mind, terrain: Terrain, unit: SeenUnit, leash: float, least_rate: float) -> bool:
    """`least_rate` is the metal that each second of the walk must be worth."""
    if fullness(mind.now.metal) > ROOM_NEEDED_BELOW:
        return False
    kind, best, highest, walk = mind.rules.kinds[unit.type], NOTHING, least_rate, 0.0
    for index in range(mind.pile_count):
        pile = mind.piles[index]
        seconds = SETTING_OUT_SECONDS + distance(unit.x, unit.z, pile.x, pile.z) / kind.speed
        if pile.metal / seconds <= highest or from_home(mind, pile.x, pile.z) > leash:
            continue
        is_safe = threat_near(mind, pile.x, pile.z, WARY_ELMOS) == 0
        if is_safe and can_get_to(terrain, kind.gait, unit.x, unit.z, pile.x, pile.z):
            best, highest, walk = index, pile.metal / seconds, seconds
    if best == NOTHING:
        return False
    pile, task = mind.piles[best], mind.tasks[unit.id]
    if not issue(mind, unit.id, SALVAGE, 0, pile.x, pile.z, 0):
        return False
    seconds = walk + pile.metal * RECLAIM_TIME / kind.build_speed
    task.job, task.x, task.z, pile.metal = SALVAGING, pile.x, pile.z, 0.0
    task.review_frame = mind.now.frame + int(TIME_ALLOWED * seconds * FRAMES_PER_SECOND)
    return True
