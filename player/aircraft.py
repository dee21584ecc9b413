"""Commands the bombers and fighters."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, within
from hairspring.game.memory import Contact
from hairspring.game.roles import AIR, BUILDER, COMMANDER, EXTRACTOR, STATIC
from hairspring.game.rules import NO_GAIT
from hairspring.game.terrain import Terrain
from hairspring.game.view import ATTACK, FIGHT, MOVE, UNKNOWN_TYPE
from hairspring.player.army import support_near
from hairspring.player.groups import direct, disband_if_depleted
from hairspring.player.intelligence import EXTRACTOR_PRIZE, air_threat_near
from hairspring.player.mind import (
    ATTACKING,
    BOMBER_GROUP,
    DEFENDING,
    FIGHTER_GROUP,
    HUNTING,
    NOTHING,
    WAITING,
    Group,
    Mind,
)
from hairspring.player.objectives import place_to_search
from hairspring.player.orders import ORDER_LAG_FRAMES
from hairspring.player.restraint import is_spared
from hairspring.player.sectors import from_home

REVIEW_FRAMES = 8 * FRAMES_PER_SECOND
# Bombers keep away from anti-air of more than this share of their own strength.
BEARABLE_ANTI_AIR = 0.8
PASSES_EXPECTED = 2.0
WINNING_PRIZE = 10.0
INTERCEPT_SHARE = 0.65


@compiled
def command_aircraft(mind: Mind, terrain: Terrain) -> None:
    salvo = power = 0.0
    for index in range(mind.group_count):
        group = mind.groups[index]
        if group.count > 0 and group.kind == BOMBER_GROUP and group.is_full:
            salvo, power = salvo + group.salvo, power + group.power
    for index in range(mind.group_count):
        group = mind.groups[index]
        if group.count > 0 and group.kind == BOMBER_GROUP:
            _command_bombers(mind, terrain, group, salvo, power)
        elif group.count > 0 and group.kind == FIGHTER_GROUP:
            _command_fighters(mind, group)


@compiled
def _stand_down(mind: Mind, group: Group) -> None:
    group.state = WAITING
    direct(mind, group, MOVE, 0, mind.briefing.home.x, mind.briefing.home.z)
    disband_if_depleted(mind, group)


@compiled
def _search(mind: Mind, terrain: Terrain, group: Group) -> None:
    """Bombers find the enemy themselves when nobody else has."""
    group.state = HUNTING
    if mind.enemy.target_count > 0:
        direct(mind, group, MOVE, 0, mind.enemy.targets[0].x, mind.enemy.targets[0].z)
    elif group.order_kind != MOVE or within(group.x, group.z, group.order_x, group.order_z, 400.0):
        x, z = place_to_search(mind, terrain, NO_GAIT, group.x, group.z, False)
        direct(mind, group, MOVE, 0, x, z)


@compiled
def _command_fighters(mind: Mind, group: Group) -> None:
    enemy = mind.enemy
    if enemy.nearest_aircraft_contact != NOTHING:
        contact = mind.memory.contacts[enemy.nearest_aircraft_contact]
        reach = INTERCEPT_SHARE * from_home(mind, enemy.home.x, enemy.home.z)
        if from_home(mind, contact.x, contact.z) < reach:
            group.state = DEFENDING
            direct(mind, group, FIGHT, 0, contact.x, contact.z)
            return
    group.state = WAITING
    direct(mind, group, FIGHT, 0, mind.rally.x, mind.rally.z)


@compiled
def _command_bombers(
    mind: Mind, terrain: Terrain, group: Group, salvo: float, power: float
) -> None:
    """`salvo` and `power` are those of all the full groups together."""
    is_after_something = group.state == ATTACKING or group.state == DEFENDING
    row = mind.memory.contact_row[group.quarry] - 1 if is_after_something else NOTHING
    if row != NOTHING and not mind.memory.contacts[row].located:
        row, group.review_frame = NOTHING, 0
    if mind.now.frame >= group.review_frame or (row == NOTHING and is_after_something):
        group.review_frame = mind.now.frame + REVIEW_FRAMES
        row, group.state = _intruder_to_bomb(mind, group), DEFENDING
        if row == NOTHING and group.is_full:
            row, group.state = _strike_target(mind, group, salvo, power), ATTACKING
            disband_if_depleted(mind, group)
    if row == NOTHING:
        if group.is_full and mind.enemy.property_value == 0 and mind.mercy == 0:
            _search(mind, terrain, group)
        else:
            _stand_down(mind, group)
        return
    contact = mind.memory.contacts[row]
    group.quarry = contact.id
    if mind.now.frame - contact.frame < ORDER_LAG_FRAMES:
        direct(mind, group, ATTACK, contact.id, contact.x, contact.z)
    else:
        direct(mind, group, MOVE, 0, contact.x, contact.z)


@compiled
def _intruder_to_bomb(mind: Mind, group: Group) -> int:
    """An attacker that outweighs the defenders near it by `min_air_support_efficiency`."""
    best, gravest = NOTHING, 0.0
    for index in range(mind.sector_count):
        sector = mind.sectors[index]
        if sector.intruder_power <= gravest:
            continue
        contact = mind.memory.contacts[sector.intruder_contact]
        defence = support_near(mind, contact.x, contact.z) + mind.rules.soldier_power
        is_dangerous = sector.intruder_power >= mind.steering.min_air_support_efficiency * defence
        if is_dangerous and air_threat_near(mind, contact.x, contact.z) < 2 * group.power:
            best, gravest = sector.intruder_contact, sector.intruder_power
    return best


@compiled
def _prize(mind: Mind, contact: Contact, salvo: float, all_salvos: float) -> float:
    if contact.type == UNKNOWN_TYPE or not contact.located:
        return 0.0
    kind = mind.rules.kinds[contact.type]
    is_in_view = contact.frame == mind.now.frame
    if kind.domain == AIR or not (kind.domain == STATIC or kind.role <= BUILDER or is_in_view):
        return 0.0
    if is_spared(mind, contact.x, contact.z) or (kind.role == COMMANDER and mind.mercy > 0):
        return 0.0
    health = contact.health if contact.health > 0 else kind.health
    if kind.role == COMMANDER and PASSES_EXPECTED * all_salvos > health:
        return WINNING_PRIZE * kind.value
    prize = kind.value * contact.progress * (EXTRACTOR_PRIZE if kind.role == EXTRACTOR else 1.0)
    return prize * min(salvo / health, 1.0) * (0.3 if kind.role == COMMANDER else 1.0)


@compiled
def _strike_target(mind: Mind, group: Group, all_salvos: float, all_power: float) -> int:
    best, highest = NOTHING, 0.0
    power = all_power * mind.enemy.boldness
    for row in range(mind.memory.contact_count):
        contact = mind.memory.contacts[row]
        gain = _prize(mind, contact, group.salvo, all_salvos)
        gain /= 1500 + distance(group.x, group.z, contact.x, contact.z)
        if gain > highest:
            flak = air_threat_near(mind, contact.x, contact.z) / max(power, 1.0)
            if flak < BEARABLE_ANTI_AIR and gain / (1 + 4 * flak) > highest:
                best, highest = row, gain / (1 + 4 * flak)
    return best
