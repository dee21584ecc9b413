"""Watches over the builders and the commander: their safety, and whether their work goes on."""

import math

from hairspring.game.clock import FRAMES_PER_MINUTE, FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, within
from hairspring.game.roles import COMMANDER, EXTRACTOR
from hairspring.game.terrain import NO_SITE, Terrain, on_map
from hairspring.game.view import FIGHT, MOVE, STOP, SeenUnit
from hairspring.player.dgun import fires_dgun
from hairspring.player.economy import best_option
from hairspring.player.expansion import build_on_site
from hairspring.player.intelligence import threat_near
from hairspring.player.mind import (
    BUILDING,
    FIGHTING,
    FLEEING,
    FREE,
    GUARDING,
    HELPING,
    NOTHING,
    RECLAIMING,
    Foe,
    Mind,
    Task,
)
from hairspring.player.orders import ORDER_LAG_FRAMES, is_idle, issue
from hairspring.player.placement import note_refusal
from hairspring.player.projects import find_work
from hairspring.player.sectors import from_home, sector_at

ALARM_ELMOS = 480.0
COMMANDER_ALARM_ELMOS = 640.0
FLIGHT_ELMOS = 600.0
HOMING = 0.6
FLIGHT_FRAMES = 6 * FRAMES_PER_SECOND
RETRY_FRAMES = 5 * FRAMES_PER_SECOND
REFUSED_SITE_FRAMES = 2 * FRAMES_PER_MINUTE
# The commander fights only what it would beat with health to spare.
COMMANDER_ODDS = 0.8
COMMANDER_FIGHTS_WITHIN_ELMOS = 750.0
BLAST_MARGIN_ELMOS = 250.0


@compiled
def run_builders(mind: Mind, terrain: Terrain) -> None:
    for index in range(mind.census.builders.count):
        unit = mind.now.own[mind.census.builders.rows[index]]
        task = mind.tasks[unit.id]
        if _meets_danger(mind, terrain, unit) or not _is_free(mind, terrain, unit, task):
            continue
        if HELPING <= task.job <= GUARDING:
            mind.tasks[task.target].helpers -= 1
        if find_work(mind, terrain, unit):
            continue
        if unit.queued_orders == 0 or issue(mind, unit.id, STOP, 0, 0.0, 0.0, 0):
            task.job, task.review_frame = FREE, mind.now.frame + RETRY_FRAMES


@compiled
def _is_free(mind: Mind, terrain: Terrain, unit: SeenUnit, task: Task) -> bool:
    idle, overdue = is_idle(mind, unit), mind.now.frame >= task.review_frame
    if task.job == FREE:
        return overdue
    if task.job == BUILDING and task.started:
        return unit.queued_orders == 0
    if not idle and not overdue:
        return False
    if task.job == BUILDING:
        _give_up_site(mind, task)
    elif task.job == RECLAIMING and mind.sites[task.site].taken_stamp != mind.memory.stamp:
        deeper = best_option(mind, terrain, mind.rules.kinds[unit.type], EXTRACTOR)
        return not build_on_site(mind, terrain, unit, deeper, task.site)
    return True


@compiled
def _give_up_site(mind: Mind, task: Task) -> None:
    """The engine refuses a site, or finds no way to it, without saying so."""
    note_refusal(mind, task.x, task.z)
    if task.site != NO_SITE:
        mind.sites[task.site].shunned_until = mind.now.frame + REFUSED_SITE_FRAMES
    task.job = FREE


@compiled
def _nearest_attacker(mind: Mind, unit: SeenUnit) -> int:
    best, least = NOTHING, math.inf
    for index in range(mind.enemy.foe_count):
        foe = mind.enemy.foes[index]
        gap = distance(foe.x, foe.z, unit.x, unit.z)
        if foe.ground_power > 0 and gap < least:
            best, least = index, gap
    return best


@compiled
def _meets_danger(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """True if the unit is busy with a threat, and so takes no work."""
    kind, task = mind.rules.kinds[unit.type], mind.tasks[unit.id]
    if fires_dgun(mind, unit):
        return True
    if FLEEING <= task.job <= FIGHTING and mind.now.frame < task.review_frame:
        return True
    is_commander = kind.role == COMMANDER
    threat = threat_near(
        mind, unit.x, unit.z, COMMANDER_ALARM_ELMOS if is_commander else ALARM_ELMOS
    )
    if threat == 0:
        return False
    towers = mind.sectors[sector_at(mind, unit.x, unit.z)].tower_power
    is_hurt = mind.now.frame - mind.memory.traces[unit.id].hurt_frame < ORDER_LAG_FRAMES
    foe = mind.enemy.foes[_nearest_attacker(mind, unit)]
    if is_commander:
        health = unit.health / kind.health
        is_home = from_home(mind, foe.x, foe.z) < COMMANDER_FIGHTS_WITHIN_ELMOS
        is_stronger = threat < COMMANDER_ODDS * health * (kind.ground.power * health + towers / 2)
        if is_stronger and not _is_in_commanders_blast(mind, unit):
            if foe.is_static or not is_home or within(foe.x, foe.z, unit.x, unit.z, 200.0):
                return False
            return _react(mind, unit, FIGHTING, foe.x, foe.z)
    elif threat < towers / 2 and not is_hurt:
        return False
    if task.job == BUILDING and task.site != NO_SITE:
        mind.sites[task.site].shunned_until = mind.now.frame + FRAMES_PER_MINUTE
    x, z = _refuge(mind, terrain, unit, foe)
    return _react(mind, unit, FLEEING, x, z)


@compiled
def _is_in_commanders_blast(mind: Mind, unit: SeenUnit) -> bool:
    """Then even killing the enemy's commander would only draw the game."""
    if mind.enemy.commander_contact == NOTHING:
        return False
    theirs = mind.memory.contacts[mind.enemy.commander_contact]
    radius = mind.rules.kinds[theirs.type].blast_radius
    is_near = within(theirs.x, theirs.z, unit.x, unit.z, radius + BLAST_MARGIN_ELMOS)
    return radius > 0 and theirs.located and is_near


@compiled
def _refuge(mind: Mind, terrain: Terrain, unit: SeenUnit, foe: Foe) -> tuple[float, float]:
    """Of eight ways to run, the one that gets furthest from the foe and stays nearest home."""
    best_x, best_z, highest = unit.x, unit.z, -math.inf
    for index in range(1, 9):
        way = terrain.spiral[index]
        stretch = mind.mirror * FLIGHT_ELMOS / way.elmos
        x, z = on_map(terrain, unit.x + way.x * stretch, unit.z + way.z * stretch)
        safety = distance(x, z, foe.x, foe.z) - HOMING * from_home(mind, x, z)
        safety -= FLIGHT_ELMOS if threat_near(mind, x, z, ALARM_ELMOS / 2) > 0 else 0.0
        if safety > highest:
            best_x, best_z, highest = x, z, safety
    return best_x, best_z


@compiled
def _react(mind: Mind, unit: SeenUnit, job: int, x: float, z: float) -> bool:
    if issue(mind, unit.id, FIGHT if job == FIGHTING else MOVE, 0, x, z, 0):
        task = mind.tasks[unit.id]
        task.job, task.review_frame = job, mind.now.frame + FLIGHT_FRAMES
    return True
