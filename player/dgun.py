"""Fires the commander's D-gun, which kills whatever is in its way, ours or theirs."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.geometry import distance, towards, within
from hairspring.game.roles import AIR, COMMANDER, STATIC
from hairspring.game.rules import Kind
from hairspring.game.view import DGUN, UNKNOWN_TYPE, SeenUnit
from hairspring.player.mind import FIGHTING, NOTHING, Mind
from hairspring.player.orders import issue

# The order lands late, and by then an attacker has come this much nearer.
LEAD_ELMOS = 40.0
SHOT_FRAMES = 2 * FRAMES_PER_SECOND
SHOT_RADIUS = 30.0
# A shot's energy may be worth this many times its victim's, so scouts are left to the laser.
LEAST_ENERGY_RETURNED = 0.08


@compiled
def fires_dgun(mind: Mind, unit: SeenUnit) -> bool:
    kind, task = mind.rules.kinds[unit.type], mind.tasks[unit.id]
    if kind.dgun.range_elmos == 0 or mind.now.energy.stored < kind.dgun_energy:
        return False
    if task.job == FIGHTING and mind.now.frame - task.ordered_frame < SHOT_FRAMES:
        return False
    best, highest = NOTHING, LEAST_ENERGY_RETURNED * kind.dgun_energy
    for row in range(mind.now.enemy_count):
        enemy = mind.now.enemies[row]
        reach = kind.dgun.range_elmos + LEAD_ELMOS
        if enemy.type == UNKNOWN_TYPE or not within(enemy.x, enemy.z, unit.x, unit.z, reach):
            continue
        theirs = mind.rules.kinds[enemy.type]
        if theirs.role == COMMANDER:
            return False  # its blast would take ours with it
        is_fit = theirs.domain != AIR and theirs.domain != STATIC and theirs.value > highest
        if is_fit and not _is_building_in_the_way(mind, unit, kind, enemy):
            best, highest = row, theirs.value
    if best == NOTHING or not issue(mind, unit.id, DGUN, mind.now.enemies[best].id, 0.0, 0.0, 0):
        return False
    task.job, task.review_frame = FIGHTING, mind.now.frame + SHOT_FRAMES
    return True


@compiled
def _is_building_in_the_way(mind: Mind, unit: SeenUnit, kind: Kind, enemy: SeenUnit) -> bool:
    for index in range(mind.census.buildings.count):
        building = mind.now.own[mind.census.buildings.rows[index]]
        along = min(distance(unit.x, unit.z, building.x, building.z), kind.dgun.range_elmos)
        x, z = towards(unit.x, unit.z, enemy.x, enemy.z, along)
        clearance = SHOT_RADIUS + mind.rules.kinds[building.type].radius
        if within(x, z, building.x, building.z, clearance):
            return True
    return False
