"""Keeps each factory supplied with its next unit."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.roles import (
    AIR,
    ANTI_AIR,
    ARTILLERY,
    BOMBER,
    BUILDER,
    FIGHTER,
    LONG_RANGE,
    RAIDER,
    SCOUT,
)
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain
from hairspring.game.view import BUILD
from hairspring.player.census import count_in, is_soldier, makes_aircraft
from hairspring.player.counters import worth
from hairspring.player.economy import fullness
from hairspring.player.fortify import anti_air_lacking
from hairspring.player.industry import can_reach_enemy
from hairspring.player.mind import BUILDING, FREE, NOTHING, Mind
from hairspring.player.orders import draw, is_idle, issue
from hairspring.player.planning import (
    AIR_POWER,
    FAR_EXTRACTORS,
    HOLD_ROADS,
    MAKERS,
    NEAR_EXTRACTORS,
    fights_by_air,
    is_in_force,
    is_under_way,
    wants_cliff_artillery,
)
from hairspring.player.restraint import is_saving

MOST_CREDIT = 5.0
# With this much owed to the air force, the ground factories wait, unless metal would overflow.
AIR_FIRST_CREDIT = 3.5
INCOME_PER_BUILDER = 9.5
FREE_SITES_PER_BUILDER = 4.0
INCOME_PER_ADVANCED_BUILDER = 55.0
SOLDIERS_BETWEEN_BUILDERS = 2
# With no land route, more soldiers than this could only stand and watch.
HOME_GUARD = 25
PLANNED_GUARD = 6
# Long range counts for this much more where the enemy must come at it down a road.
RANGE_AT_A_ROAD = 1.6
# Scouts die quickly. Each place in `max_scouts` is refilled at most this often.
SCOUT_REFILL_FRAMES = 400 * FRAMES_PER_SECOND


@compiled
def run_factories(mind: Mind, terrain: Terrain) -> None:
    if mind.now.own_count >= mind.briefing.unit_limit or is_saving(mind):
        return
    for index in range(mind.census.factories.count):
        unit = mind.now.own[mind.census.factories.rows[index]]
        task = mind.tasks[unit.id]
        # One order waits behind the unit being built, so a late order costs no time.
        if task.job == BUILDING and not task.started and not is_idle(mind, unit):
            continue
        task.job = FREE
        unit_type = _next_unit(mind, terrain, mind.rules.kinds[unit.type])
        if unit_type != NOTHING and issue(mind, unit.id, BUILD, unit_type, unit.x, unit.z, 0):
            task.job, task.target, task.started = BUILDING, unit_type, False
            task.x, task.z = unit.x, unit.z
            count_in(mind, terrain, unit_type, 0.0)
            _account_for(mind, mind.rules.kinds[unit_type])


@compiled
def _next_unit(mind: Mind, terrain: Terrain, factory: Kind) -> int:
    production, census = mind.production, mind.census
    unit_type = NOTHING
    if _wants_builder(mind, factory):
        unit_type = _best_of(mind, terrain, factory, BUILDER, BUILDER)
    is_scouts_turn = mind.now.frame >= production.next_scout_frame
    if unit_type == NOTHING and is_scouts_turn and census.of_role[SCOUT] < mind.steering.max_scouts:
        unit_type = _best_of(mind, terrain, factory, SCOUT, SCOUT)
    if unit_type != NOTHING:
        return unit_type
    needs_anti_air = anti_air_lacking(mind) > mind.rules.soldier_value / 2
    if makes_aircraft(mind, factory):
        has_company = census.factories.count > census.air_factories and not fights_by_air(mind)
        if production.air_credit < 0.5 and has_company:
            return NOTHING
        role = FIGHTER if needs_anti_air and mind.enemy.aircraft_value > 0 else BOMBER
        return _best_of(mind, terrain, factory, role, role)
    return _next_soldier(mind, terrain, factory, needs_anti_air)


@compiled
def _next_soldier(mind: Mind, terrain: Terrain, factory: Kind, needs_anti_air: bool) -> int:
    production, census = mind.production, mind.census
    # Having hurried to a higher tier, the plan leaves the old factory only what is spare.
    has_hurried = is_in_force(mind, NEAR_EXTRACTORS)
    is_lean = mind.economy.metal_is_short or (has_hurried and not mind.economy.metal_is_spare)
    if (
        census.air_factories > 0
        and production.air_credit > AIR_FIRST_CREDIT
        and fullness(mind.now.metal) < 0.8
    ):
        return NOTHING
    guard = (
        PLANNED_GUARD if is_in_force(mind, AIR_POWER) else HOME_GUARD
    ) * mind.rules.soldier_power
    if fights_by_air(mind) and census.army_power > guard and not needs_anti_air:
        return NOTHING
    unit_type = NOTHING
    if needs_anti_air and draw(mind) < 0.5:
        unit_type = _best_of(mind, terrain, factory, ANTI_AIR, ANTI_AIR)
    if unit_type == NOTHING and wants_cliff_artillery(mind):
        unit_type = _best_of(mind, terrain, factory, ARTILLERY, ARTILLERY)
    if unit_type == NOTHING and production.fast_credit >= 1:
        unit_type = _best_of(mind, terrain, factory, RAIDER, RAIDER)
    if unit_type == NOTHING and production.range_credit >= 1:
        unit_type = _best_of(mind, terrain, factory, LONG_RANGE, ARTILLERY)
    if unit_type == NOTHING and not (is_lean and factory.tier < census.best_army_tier):
        unit_type = _best_of(mind, terrain, factory, RAIDER, ARTILLERY)
    return unit_type


@compiled
def _wants_builder(mind: Mind, factory: Kind) -> bool:
    count, economy = mind.census.of_role[BUILDER], mind.economy
    if count >= mind.steering.max_builders:
        return False
    if factory.tier > 1:
        advanced = 0
        for option in range(factory.first_option, factory.end_option):
            unit_type = mind.rules.options[option]
            if mind.rules.kinds[unit_type].role == BUILDER:
                advanced += mind.census.of_type[unit_type]
        if advanced == 0:
            return True
        # A tier that was hurried to must first pay for its soldiers, so it has a builder less.
        advanced += is_in_force(mind, NEAR_EXTRACTORS)
        is_wanted = advanced < economy.income / INCOME_PER_ADVANCED_BUILDER
    else:
        for_the_plan = int(is_under_way(mind, FAR_EXTRACTORS)) + int(is_in_force(mind, MAKERS))
        wanted = 1 + for_the_plan + economy.income / INCOME_PER_BUILDER
        wanted += min(economy.free_sites, 12) / FREE_SITES_PER_BUILDER
        is_wanted = count < wanted * (2 if economy.metal_piles_up else 1)
    between = (
        0
        if count < 2 or economy.metal_piles_up
        else SOLDIERS_BETWEEN_BUILDERS * (2 if economy.is_pressed else 1)
    )
    return is_wanted and mind.production.orders_since_builder >= between


@compiled
def _best_of(mind: Mind, terrain: Terrain, factory: Kind, first_role: int, last_role: int) -> int:
    """The factory's best type among a run of roles, with some chance so that armies are mixed."""
    best, highest = NOTHING, 0.0
    for option in range(factory.first_option, factory.end_option):
        unit_type = mind.rules.options[option] + 0
        kind = mind.rules.kinds[unit_type]
        if not first_role <= kind.role <= last_role:
            continue
        if kind.role == BUILDER:
            is_allowed = mind.census.of_type[unit_type] < mind.steering.max_builders_per_type
            merit = kind.economy_tier * kind.build_speed / kind.value if is_allowed else 0.0
        elif kind.role == SCOUT:
            merit = kind.speed * kind.sight / kind.value
        else:
            merit = worth(mind, kind) * (1 + 0.4 * draw(mind)) * _favour(mind, kind)
            merit *= 1.0 if can_reach_enemy(mind, terrain, kind.gait) else 0.3
        if merit > highest:
            best, highest = unit_type, merit
    return best


@compiled
def _favour(mind: Mind, kind: Kind) -> float:
    """Nothing over the cost ceiling, and less for a sort that has had more than its share."""
    if kind.metal > mind.steering.max_metal_cost:
        return 0.0
    if kind.role == RAIDER:
        return 1 + 0.12 * min(mind.production.fast_credit, 0.0)
    if LONG_RANGE <= kind.role <= ARTILLERY:
        favour = RANGE_AT_A_ROAD if is_in_force(mind, HOLD_ROADS) else 1.0
        return favour * (1 + 0.12 * min(mind.production.range_credit, 0.0))
    return 1.0


@compiled
def _settle(credit: float, rate: float, spent: bool) -> float:
    return min(max(credit + 1 / rate - spent, -MOST_CREDIT), MOST_CREDIT)


@compiled
def _account_for(mind: Mind, kind: Kind) -> None:
    production, steering = mind.production, mind.steering
    production.orders_since_builder += 1
    if kind.role == BUILDER:
        production.orders_since_builder = 0
    elif kind.role == SCOUT:
        production.next_scout_frame = mind.now.frame + int(
            SCOUT_REFILL_FRAMES / steering.max_scouts
        )
    elif is_soldier(kind):
        flies = kind.domain == AIR
        production.air_credit = _settle(production.air_credit, steering.aircraft_rate, flies)
        if not flies:
            is_fast, is_far = kind.role == RAIDER, LONG_RANGE <= kind.role <= ARTILLERY
            production.fast_credit = _settle(
                production.fast_credit, steering.fast_units_rate, is_fast
            )
            rate = steering.high_range_units_rate
            production.range_credit = _settle(production.range_credit, rate, is_far)
