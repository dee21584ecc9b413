"""Counts what we own and have ordered, and sorts our units by their work."""

from hairspring.game.clock import NEVER
from hairspring.game.compiled import compiled, inlined
from hairspring.game.geometry import within
from hairspring.game.roles import (
    AIR,
    BUILDER,
    COMMANDER,
    FACTORY,
    MAKER,
    ROLE_COUNT,
    SCOUT,
    STATIC,
    UNUSED,
)
from hairspring.game.rules import Kind
from hairspring.game.terrain import NO_SITE, Terrain
from hairspring.game.view import SeenUnit
from hairspring.player.mind import BUILDING, FREE, GUARDING, NOTHING, WAITING, Mind, Roster, Task

WORTH_REPAIRING = 0.7
# Walking to a cheaper unit costs a builder more than it saves.
SOLDIERS_WORTH_A_REPAIR = 1.5
# A building that takes this long to pay for is not counted on until it is nearly done.
LARGE_PROJECT_SECONDS = 40.0
# How far from where it was ordered a building, or a factory's product, may appear.
SAME_PLACE_ELMOS = 90.0


@compiled
def is_soldier(kind: Kind) -> bool:
    return SCOUT < kind.role < UNUSED


@compiled
def is_large_project(mind: Mind, kind: Kind) -> bool:
    return kind.metal > LARGE_PROJECT_SECONDS * max(mind.economy.income, 10.0)


@compiled
def energy_output(terrain: Terrain, kind: Kind) -> float:
    return kind.energy_income + min(kind.wind_energy, terrain.mean_wind)


@compiled
def makes_aircraft(mind: Mind, factory: Kind) -> bool:
    last = mind.rules.options[factory.end_option - 1]
    return factory.end_option > factory.first_option and mind.rules.kinds[last].domain == AIR


@compiled
def makes_allowed_soldier(mind: Mind, factory: Kind) -> bool:
    for option in range(factory.first_option, factory.end_option):
        product = mind.rules.kinds[mind.rules.options[option]]
        if is_soldier(product) and product.metal <= mind.steering.max_metal_cost:
            return True
    return False


@compiled
def _enrol(roster: Roster, row: int) -> None:
    roster.rows[roster.count] = row
    roster.count += 1


@compiled
def count_in(mind: Mind, terrain: Terrain, unit_type: int, progress: float) -> None:
    """Adds one unit, which is only on order if its progress is 0."""
    census, kind = mind.census, mind.rules.kinds[unit_type]
    census.of_type[unit_type] += 1
    census.of_role[kind.role] += 1
    census.value_of_role[kind.role] += kind.value
    share = 1.0
    if progress < 1:
        census.unfinished_of_role[kind.role] += 1
        share = progress * progress if is_large_project(mind, kind) else 1.0
    census.energy_output += share * energy_output(terrain, kind)
    if kind.role == MAKER:
        census.maker_upkeep += kind.energy_upkeep
    else:
        census.energy_upkeep += kind.energy_upkeep
    if kind.role == FACTORY:
        _count_factory(mind, kind, share)


@compiled
def _count_factory(mind: Mind, kind: Kind, share: float) -> None:
    census = mind.census
    census.air_factories += makes_aircraft(mind, kind)
    census.best_factory_tier = max(census.best_factory_tier, kind.tier)
    speed = share * kind.build_speed / max(kind.end_option - kind.first_option, 1)
    for option in range(kind.first_option, kind.end_option):
        product = mind.rules.kinds[mind.rules.options[option]]
        census.factory_metal_drain += speed * product.metal / product.build_time
        census.factory_energy_drain += speed * product.energy / product.build_time


@compiled
def take_census(mind: Mind, terrain: Terrain) -> None:
    census = mind.census
    for unit_type in range(mind.rules.kind_count):
        census.of_type[unit_type] = 0
    for role in range(ROLE_COUNT):
        census.of_role[role] = census.unfinished_of_role[role] = 0
        census.value_of_role[role] = 0.0
    census.energy_output = census.energy_upkeep = census.maker_upkeep = census.army_power = 0.0
    census.factory_metal_drain = census.factory_energy_drain = 0.0
    census.air_factories = census.best_factory_tier = census.best_army_tier = 0
    census.newcomers.count = census.needing_work.count = census.buildings.count = 0
    census.builders.count = census.factories.count = census.makers.count = 0
    census.scouts.count = census.soldiers.count = 0
    census.commander_row = NOTHING
    for row in range(mind.now.own_count):
        unit = mind.now.own[row]
        count_in(mind, terrain, unit.type, unit.progress)
        _sort(mind, unit, row)
    for index in range(census.builders.count):
        _count_orders(mind, terrain, mind.now.own[census.builders.rows[index]])
    for index in range(census.factories.count):
        _count_orders(mind, terrain, mind.now.own[census.factories.rows[index]])


@inlined
def _sort(mind: Mind, unit: SeenUnit, row: int) -> None:
    census, kind, task = mind.census, mind.rules.kinds[unit.type], mind.tasks[unit.id]
    task.row, task.helpers = row, 0
    if mind.memory.traces[unit.id].is_new:
        task.job, task.group, task.site, task.switched_off = FREE, NOTHING, NO_SITE, False
        task.ordered_frame = task.review_frame = NEVER
        _enrol(census.newcomers, row)
    if kind.domain == STATIC:
        _enrol(census.buildings, row)
    if kind.domain == STATIC or kind.role == COMMANDER:
        if unit.progress < 1 or unit.health < WORTH_REPAIRING * kind.health:
            _enrol(census.needing_work, row)
    if unit.progress < 1:
        return
    if is_soldier(kind):
        _enrol(census.soldiers, row)
        if unit.health < WORTH_REPAIRING * kind.health and _can_be_repaired(mind, kind, task):
            _enrol(census.needing_work, row)
        census.army_power += (kind.domain != AIR) * kind.ground.power * unit.health / kind.health
    elif kind.role == SCOUT:
        _enrol(census.scouts, row)
    elif kind.role == MAKER:
        _enrol(census.makers, row)
    elif kind.role == FACTORY:
        _enrol(census.factories, row)
        if kind.tier > census.best_army_tier and makes_allowed_soldier(mind, kind):
            census.best_army_tier = kind.tier
    elif kind.role <= BUILDER:
        _enrol(census.builders, row)
        if kind.role == COMMANDER:
            census.commander_row = row


@compiled
def _can_be_repaired(mind: Mind, soldier: Kind, task: Task) -> bool:
    is_resting = task.group != NOTHING and mind.groups[task.group].state == WAITING
    is_dear = soldier.value > SOLDIERS_WORTH_A_REPAIR * mind.rules.soldier_value
    return is_resting and is_dear and soldier.domain != AIR


@compiled
def _count_orders(mind: Mind, terrain: Terrain, unit: SeenUnit) -> None:
    task = mind.tasks[unit.id]
    if task.job == BUILDING and not task.started:
        for index in range(mind.census.newcomers.count):
            made = mind.now.own[mind.census.newcomers.rows[index]]
            if made.type == task.target and within(
                made.x, made.z, task.x, task.z, SAME_PLACE_ELMOS
            ):
                task.started, task.target = True, made.id
                break
        else:
            count_in(mind, terrain, task.target, 0.0)
            return
    if BUILDING <= task.job <= GUARDING:
        mind.tasks[task.target].helpers += 1
