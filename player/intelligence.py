"""What we make of the enemy: where its strength is, where it lives, and what is worth attacking."""

from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.compiled import compiled
from hairspring.game.geometry import within
from hairspring.game.memory import Contact, frames_unseen
from hairspring.game.roles import AIR, BOMBER, BUILDER, COMMANDER, EXTRACTOR, FACTORY, STATIC
from hairspring.game.terrain import Terrain
from hairspring.game.view import UNKNOWN_TYPE
from hairspring.player.mind import NOTHING, Mind
from hairspring.player.restraint import is_conceded, is_spared
from hairspring.player.sectors import from_home, sector_at

# A tower threatens a little past its range, since a group is not a point.
TOWER_MARGIN_ELMOS = 200.0
BATTLE_ELMOS = 750.0
# Kept from one survey to the next.
PERIL_KEPT = 0.97
DETERRENT_KEPT = 0.96
# Killing an extractor costs its owner far more than its price.
EXTRACTOR_PRIZE = 4.0
COMMANDER_PRIZE = 2.0
WINNING_RATIO = 1.7
FRESH_NEWS_FRAMES = 3 * FRAMES_PER_MINUTE
# Two cautious players would wait for ever, so the odds that we ask for shorten with time.
BOLD_FROM_MINUTE = 14.0
BOLDNESS_PER_MINUTE = 0.035
CROWDED_SHARE_OF_LIMIT = 0.85


@compiled
def threat_near(mind: Mind, x: float, z: float, reach: float) -> float:
    """The strength of the mobile enemies within reach, and of the towers that cover the point."""
    total = 0.0
    for index in range(mind.enemy.foe_count):
        foe = mind.enemy.foes[index]
        if within(foe.x, foe.z, x, z, foe.range_elmos if foe.is_static else reach):
            total += foe.ground_power
    return total


@compiled
def air_threat_near(mind: Mind, x: float, z: float) -> float:
    total = 0.0
    for index in range(mind.enemy.foe_count):
        foe = mind.enemy.foes[index]
        if within(foe.x, foe.z, x, z, BATTLE_ELMOS + TOWER_MARGIN_ELMOS):
            total += foe.air_power
    return total


@compiled
def size_up_enemy(mind: Mind) -> None:
    enemy = mind.enemy
    enemy.army_power = enemy.tower_power = enemy.bomber_value = enemy.aircraft_value = 0.0
    enemy.foe_count = 0
    enemy.commander_contact = enemy.nearest_aircraft_contact = NOTHING
    for index in range(mind.sector_count):
        mind.sectors[index].intruder_power = 0.0
    for row in range(mind.memory.contact_count):
        contact = mind.memory.contacts[row]
        if contact.type == UNKNOWN_TYPE:
            _place_foe(mind, row, 0.7 * mind.rules.soldier_power, 0.0, 0.0)
        else:
            _size_up(mind, contact, row)


@compiled
def _size_up(mind: Mind, contact: Contact, row: int) -> None:
    enemy, kind = mind.enemy, mind.rules.kinds[contact.type]
    fitness = contact.progress * (
        min(contact.health / kind.health, 1.0) if contact.health > 0 else 1.0
    )
    power = kind.ground.power * (0.3 + 0.7 * fitness) * contact.progress
    if kind.domain == AIR:
        enemy.aircraft_value += kind.value
        enemy.bomber_value += kind.value if kind.role == BOMBER else 0.0
        power = 0.0
        if contact.frame == mind.now.frame and _is_nearer(
            mind, row, enemy.nearest_aircraft_contact
        ):
            enemy.nearest_aircraft_contact = row
    elif kind.domain == STATIC:
        enemy.tower_power += power
    elif kind.role == COMMANDER:
        enemy.commander_contact = row
    else:
        enemy.army_power += power
    if contact.located and (power > 0 or kind.air.power > 0):
        reach = kind.ground.range_elmos + TOWER_MARGIN_ELMOS if kind.domain == STATIC else 0.0
        _place_foe(mind, row, power, kind.air.power * contact.progress, reach)


@compiled
def _is_nearer(mind: Mind, row: int, other_row: int) -> bool:
    if other_row == NOTHING:
        return True
    first, second = mind.memory.contacts[row], mind.memory.contacts[other_row]
    return from_home(mind, first.x, first.z) < from_home(mind, second.x, second.z)


@compiled
def _place_foe(mind: Mind, row: int, power: float, air_power: float, tower_reach: float) -> None:
    contact, foe = mind.memory.contacts[row], mind.enemy.foes[mind.enemy.foe_count]
    mind.enemy.foe_count += 1
    foe.x, foe.z, foe.ground_power, foe.air_power = contact.x, contact.z, power, air_power
    foe.range_elmos, foe.is_static = tower_reach, tower_reach > 0
    if foe.is_static or power == 0 or is_conceded(mind, foe.x, foe.z):
        return
    sector = mind.sectors[sector_at(mind, foe.x, foe.z)]
    if sector.own_value > 0 or sector.steps <= 1:
        if sector.intruder_power == 0 or _is_nearer(mind, row, sector.intruder_contact):
            sector.intruder_contact = row
        sector.intruder_power += power
        sector.peril = max(sector.peril, sector.intruder_power)


@compiled
def survey_enemy(mind: Mind, terrain: Terrain) -> None:
    enemy = mind.enemy
    enemy.target_count, enemy.property_value = 0, 0.0
    enemy.deterrent *= DETERRENT_KEPT
    for index in range(mind.sector_count):
        mind.sectors[index].target = NOTHING
        mind.sectors[index].peril *= PERIL_KEPT
    for unit_type in range(mind.rules.kind_count):
        enemy.value_of_type[unit_type] = 0.0
    seat, seat_value = NOTHING, 0.0
    for row in range(mind.memory.contact_count):
        contact = mind.memory.contacts[row]
        if contact.type == UNKNOWN_TYPE:
            continue
        kind = mind.rules.kinds[contact.type]
        enemy.value_of_type[contact.type] += kind.value
        if contact.located and (kind.domain == STATIC or kind.role <= BUILDER):
            prize = kind.value * (EXTRACTOR_PRIZE if kind.role == EXTRACTOR else 1.0)
            prize *= COMMANDER_PRIZE if kind.role == COMMANDER else 1.0
            _add_target(mind, contact.x, contact.z, prize)
            enemy.property_value += kind.value
            if (kind.role == FACTORY or kind.role == COMMANDER) and prize > seat_value:
                seat, seat_value = row, prize
    if seat != NOTHING:
        enemy.home.x, enemy.home.z = mind.memory.contacts[seat].x, mind.memory.contacts[seat].z
    else:
        _guess_home(mind, terrain)
    for index in range(enemy.target_count):
        target = enemy.targets[index]
        target.threat = threat_near(mind, target.x, target.z, BATTLE_ELMOS)
    _judge_odds(mind, terrain)


@compiled
def _add_target(mind: Mind, x: float, z: float, prize: float) -> None:
    if is_spared(mind, x, z):
        return
    sector = mind.sectors[sector_at(mind, x, z)]
    if sector.target == NOTHING:
        sector.target = mind.enemy.target_count
        mind.enemy.target_count += 1
        mind.enemy.targets[sector.target].value = mind.enemy.targets[sector.target].prize = 0.0
    target = mind.enemy.targets[sector.target]
    target.value += prize
    if prize > target.prize:
        target.x, target.z, target.prize = x, z, prize


@compiled
def _guess_home(mind: Mind, terrain: Terrain) -> None:
    """With no base in mind, the likeliest start that we have not looked at becomes a target."""
    for index in range(mind.briefing.candidates.count):
        start = mind.briefing.candidates.rows[index]
        if frames_unseen(mind.memory, terrain, start.x, start.z) > mind.now.frame + 1:
            mind.enemy.home.x, mind.enemy.home.z = start.x, start.z
            _add_target(mind, start.x, start.z, 10 * mind.rules.soldier_value)
            return


@compiled
def _judge_odds(mind: Mind, terrain: Terrain) -> None:
    enemy = mind.enemy
    minutes = mind.now.frame / FRAMES_PER_MINUTE
    enemy.boldness = 1 + BOLDNESS_PER_MINUTE * max(minutes - BOLD_FROM_MINUTE, 0.0)
    crowded = mind.now.own_count > CROWDED_SHARE_OF_LIMIT * mind.briefing.unit_limit
    if crowded:
        enemy.boldness *= 2
    informed = frames_unseen(mind.memory, terrain, enemy.home.x, enemy.home.z) < FRESH_NEWS_FRAMES
    opposition = enemy.army_power + enemy.tower_power / 2 + 6 * mind.rules.soldier_power
    ahead = mind.memory.killed_value > mind.memory.lost_value
    stronger = mind.census.army_power > WINNING_RATIO * opposition
    enemy.winning = crowded or (stronger and informed and ahead)
