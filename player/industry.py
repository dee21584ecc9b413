"""Decides when another factory is needed, and which: for output, for aircraft, or for a tier."""

from hairspring.game.compiled import compiled
from hairspring.game.paths import can_get_to
from hairspring.game.roles import ARTILLERY, ASSAULT, BUILDER, FACTORY, LONG_RANGE, RAIDER
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain
from hairspring.player.census import makes_aircraft, makes_allowed_soldier
from hairspring.player.mind import NOTHING, Mind
from hairspring.player.orders import draw
from hairspring.player.planning import AIR_POWER, NEAR_EXTRACTORS, fights_by_air, is_in_force

# A higher tier is bought once it costs no more than this many seconds of income; later, if the
# cost ceiling rules out its soldiers and only its builders are of use.
TECH_SECONDS = 105.0
TECH_FOR_ECONOMY_SECONDS = 55.0
AIR_FACTORY_SECONDS = 75.0
AIR_CREDIT_FOR_A_FACTORY = 2.5
# Factories that can spend less than this share of income leave too much to the builders.
LEAST_FACTORY_SHARE = 0.25
MOST_FACTORY_SHARE = 0.7
MORE_OUTPUT_SECONDS = 36.0
# An army of raiders alone has no backbone.
RAIDER_AS_BACKBONE = 0.55


@compiled
def can_reach_enemy(mind: Mind, terrain: Terrain, gait: int) -> bool:
    home, enemy = mind.briefing.home, mind.enemy.home
    return can_get_to(terrain, gait, home.x, home.z, enemy.x, enemy.z)


@compiled
def _suitability(mind: Mind, terrain: Terrain, factory: Kind) -> float:
    """The share of the strategy's ground orders that this factory could fill."""
    fast = far = sturdy = builds = 0.0
    for option in range(factory.first_option, factory.end_option):
        product = mind.rules.kinds[mind.rules.options[option]]
        use = 1.0 if can_reach_enemy(mind, terrain, product.gait) else 0.2
        if product.role == RAIDER:
            fast = max(fast, use)
        elif product.role == ASSAULT:
            sturdy = max(sturdy, use)
        elif product.role == LONG_RANGE or product.role == ARTILLERY:
            far = max(far, use)
        elif product.role == BUILDER:
            builds = 0.2
    fast_share, far_share = (
        1 / mind.steering.fast_units_rate,
        1 / mind.steering.high_range_units_rate,
    )
    rest = max(1 - fast_share - far_share, 0.0)
    return factory.merit * (
        builds
        + 1.5 * fast * fast_share
        + far * far_share
        + rest * max(sturdy, fast * RAIDER_AS_BACKBONE)
    )


@compiled
def _saves_for_a_tier(mind: Mind) -> bool:
    """A plan for near metal goes straight to the tier that deepens it, if that has an army too."""
    is_too_late = mind.census.best_factory_tier > 1 or mind.economy.metal_overflows
    if is_too_late or not is_in_force(mind, NEAR_EXTRACTORS):
        return False
    for unit_type in range(mind.rules.kind_count):
        kind = mind.rules.kinds[unit_type]
        if kind.role == FACTORY and kind.tier == 2 and makes_allowed_soldier(mind, kind):
            return True
    return False


@compiled
def _desire(mind: Mind, terrain: Terrain, unit_type: int) -> float:
    kind, census, economy = mind.rules.kinds[unit_type], mind.census, mind.economy
    copies = census.of_type[unit_type]
    if kind.role != FACTORY or copies >= mind.steering.max_factories_per_type:
        return 0.0
    seconds = kind.value / max(economy.income, 1.0)
    if census.of_role[FACTORY] == 0:
        return (_suitability(mind, terrain, kind) + 0.01) * (0.9 + 0.2 * draw(mind)) / seconds
    if economy.metal_overflows:
        seconds = max(kind.value - mind.now.metal.stored, 0.0) / max(economy.income, 1.0)
    useful = makes_allowed_soldier(mind, kind)
    if kind.tier > census.best_factory_tier:
        patience = TECH_SECONDS if useful else TECH_FOR_ECONOMY_SECONDS
        is_time = seconds < patience * (1.3 if economy.metal_is_spare else 1.0)
        is_time &= not economy.energy_is_short
        is_safe = economy.metal_is_spare or not economy.is_pressed
        return 3 + _suitability(mind, terrain, kind) if is_time and is_safe else 0.0
    if not useful:
        return 0.0
    if makes_aircraft(mind, kind):
        if is_in_force(mind, AIR_POWER) and census.air_factories > 0 and not economy.metal_piles_up:
            return 0.0  # the one that stands can spend all that there is
        is_wanted = mind.production.air_credit >= AIR_CREDIT_FOR_A_FACTORY + min(
            census.air_factories, 1
        )
        is_time = seconds * (1 + 2 * census.air_factories) < AIR_FACTORY_SECONDS
        return 4.0 if (is_wanted or fights_by_air(mind)) and is_time else 0.0
    is_too_slow = census.factory_metal_drain < LEAST_FACTORY_SHARE * economy.income
    has_room = census.factory_metal_drain < MOST_FACTORY_SHARE * economy.income
    if (
        economy.energy_is_short
        or seconds > MORE_OUTPUT_SECONDS * (1 + economy.metal_piles_up)
        or fights_by_air(mind)
        or _saves_for_a_tier(mind)
    ):
        return 0.0
    if (economy.metal_piles_up and has_room) or is_too_slow:
        return _suitability(mind, terrain, kind) * kind.tier / (2.0 + 3 * copies)
    return 0.0


@compiled
def factory_wanted(mind: Mind, terrain: Terrain, builder: Kind) -> int:
    """The factory that this builder should start now, or `NOTHING`."""
    at_once = 2 if mind.economy.metal_is_spare and mind.census.factories.count > 1 else 1
    if mind.census.unfinished_of_role[FACTORY] >= at_once:
        return NOTHING
    best, highest = NOTHING, 0.0
    for option in range(builder.first_option, builder.end_option):
        unit_type = mind.rules.options[option] + 0
        desire = _desire(mind, terrain, unit_type)
        if desire > highest and mind.rules.kinds[unit_type].site_highest > 0:
            best, highest = unit_type, desire
    return best
