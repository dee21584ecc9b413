"""Sends ground groups against intruders."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance
from hairspring.player.groups import is_ground
from hairspring.player.intelligence import BATTLE_ELMOS, threat_near
from hairspring.player.mind import (
    ATTACKING,
    DEFENDING,
    HUNTING,
    NOTHING,
    RETREATING,
    WAITING,
    Mind,
)
from hairspring.player.sectors import from_home, sector_at

DEFENCE_ODDS = 1.8
# A group on the attack turns back only for what is this near to it, or is in the base.
TURN_BACK_ELMOS = 900.0
MOST_ALARMS = 3


@compiled
def answer_intruders(mind: Mind) -> None:
    """Sends the nearest groups at the gravest intrusions, until each is well outmatched."""
    for index in range(mind.group_count):
        if mind.groups[index].state == DEFENDING and is_ground(mind.groups[index]):
            mind.groups[index].state = WAITING
    answered = math.inf
    for _ in range(MOST_ALARMS):
        alarm, gravest = NOTHING, 0.0
        for index in range(mind.sector_count):
            sector = mind.sectors[index]
            gravity = sector.intruder_power / (1 + sector.steps)
            if gravest < gravity < answered:
                alarm, gravest = index, gravity
        if alarm == NOTHING:
            return
        answered = gravest
        contact = mind.memory.contacts[mind.sectors[alarm].intruder_contact]
        _send_defenders(mind, contact.x, contact.z, mind.sectors[alarm].in_base)


@compiled
def _send_defenders(mind: Mind, x: float, z: float, in_base: bool) -> None:
    threat = threat_near(mind, x, z, BATTLE_ELMOS)
    towers = mind.sectors[sector_at(mind, x, z)].tower_power
    # Outside the base, a fight that we cannot win is not worth an extractor.
    if not in_base and threat > mind.census.army_power + towers:
        return
    recall = in_base and threat > towers + 4 * mind.rules.soldier_power
    sent = 0.0
    while sent < DEFENCE_ODDS * threat:
        nearest, least = NOTHING, math.inf
        for index in range(mind.group_count):
            group = mind.groups[index]
            gap = distance(group.x, group.z, x, z)
            is_available = group.state == WAITING or (in_base and group.state == RETREATING)
            if ATTACKING <= group.state <= HUNTING:
                is_behind = from_home(mind, group.x, group.z) < distance(
                    group.x, group.z, mind.enemy.home.x, mind.enemy.home.z
                )
                is_available = gap < TURN_BACK_ELMOS or (recall and is_behind)
            if group.post != NOTHING and gap > TURN_BACK_ELMOS and not recall:
                continue
            if is_ground(group) and is_available and gap < least:
                nearest, least = index, gap
        if nearest == NOTHING:
            return
        group = mind.groups[nearest]
        group.state, group.objective.x, group.objective.z = DEFENDING, x, z
        sent += group.power + 1
