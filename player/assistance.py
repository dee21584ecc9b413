"""Finishing, repairing and helping: the work of a builder that starts nothing new."""

import math

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.game.roles import COMMANDER
from hairspring.game.view import GUARD, REPAIR, SeenUnit
from hairspring.player.expansion import WARY_ELMOS
from hairspring.player.intelligence import threat_near
from hairspring.player.mind import GUARDING, HELPING, NOTHING, Mind
from hairspring.player.orders import issue

REVIEW_FRAMES = 14 * FRAMES_PER_SECOND
NEXT_DOOR_ELMOS = 200.0
IDLE_FACTORY_COST = 10
REPAIR_REACH_ELMOS = 500.0
# Help is worth the walk only for a job that its builders need this long to finish.
LONG_JOB_SECONDS = 25.0


@compiled
def _send(mind: Mind, unit: SeenUnit, job: int, row: int) -> bool:
    if row == NOTHING:
        return False
    task, target = mind.tasks[unit.id], mind.now.own[row].id
    is_already_there = task.job == job and task.target == target and unit.queued_orders > 0
    kind = GUARD if job == GUARDING else REPAIR
    if not is_already_there and not issue(mind, unit.id, kind, target, 0.0, 0.0, 0):
        return False
    task.job, task.target, task.review_frame = job, target, mind.now.frame + REVIEW_FRAMES
    mind.tasks[target].helpers += 1
    return True


@compiled
def mend(mind: Mind, unit: SeenUnit, leash: float) -> bool:
    """Takes on what is damaged or was abandoned, if nobody else has."""
    best, least = NOTHING, math.inf
    for index in range(mind.census.needing_work.count):
        row = mind.census.needing_work.rows[index] + 0
        other = mind.now.own[row]
        kind = mind.rules.kinds[other.type]
        reach = REPAIR_REACH_ELMOS + (kind.value if other.progress < 1 else 0.0)
        reach *= 3 if kind.role == COMMANDER else 1
        gap = distance(unit.x, unit.z, other.x, other.z)
        if (
            other.id == unit.id
            or mind.tasks[other.id].helpers > 0
            or gap > min(reach, leash, least)
        ):
            continue
        if threat_near(mind, other.x, other.z, WARY_ELMOS) == 0:
            best, least = row, gap
    return _send(mind, unit, HELPING, best)


@compiled
def may_assist(mind: Mind, unit: SeenUnit) -> bool:
    is_fast = mind.rules.kinds[unit.type].build_speed >= mind.steering.min_assistance_buildspeed
    return is_fast and mind.steering.max_assistants > 0


@compiled
def assist_site(mind: Mind, unit: SeenUnit, reach: float) -> bool:
    best, least = NOTHING, reach
    for index in range(mind.census.needing_work.count):
        row = mind.census.needing_work.rows[index] + 0
        other = mind.now.own[row]
        crew = mind.tasks[other.id].helpers
        work = (1 - other.progress) * mind.rules.kinds[other.type].build_time
        seconds = work / (max(crew, 1) * mind.rules.kinds[unit.type].build_speed)
        gap = distance(unit.x, unit.z, other.x, other.z)
        if crew <= mind.steering.max_assistants and seconds > LONG_JOB_SECONDS and gap < least:
            best, least = row, gap
    return _send(mind, unit, HELPING, best)


@compiled
def assist_factory(mind: Mind, unit: SeenUnit) -> bool:
    best, least = NOTHING, math.inf
    for index in range(mind.census.factories.count):
        row = mind.census.factories.rows[index] + 0
        factory = mind.now.own[row]
        cost = distance(unit.x, unit.z, factory.x, factory.z) + NEXT_DOOR_ELMOS
        cost *= 1 if factory.queued_orders > 0 else IDLE_FACTORY_COST
        if mind.tasks[factory.id].helpers < mind.steering.max_assistants and cost < least:
            best, least = row, cost
    return _send(mind, unit, GUARDING, best)
