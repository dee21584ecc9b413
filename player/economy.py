"""Judges the economy: what is short, what is spare, and which building serves best."""

from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.compiled import compiled
from hairspring.game.roles import EXTRACTOR, JAMMER, MAKER, POWER, RADAR, STORAGE
from hairspring.game.rules import Kind
from hairspring.game.terrain import Terrain
from hairspring.game.view import SWITCH, Resource
from hairspring.player.census import energy_output
from hairspring.player.mind import NOTHING, Mind
from hairspring.player.orders import issue

INCOME_SETTLES_FRAMES = 10 * FRAMES_PER_SECOND
# Builders' work takes less energy for its metal than factories' does.
BUILDERS_ENERGY_PER_METAL = 5.5
FACTORIES_SHARE = 0.55
# Factories idle now and then, and energy that overflows is metal wasted on power plants.
SHARE_OF_INCOME_POWERED = 0.85
SPENDING_SECONDS = 120.0
STALL_MARGIN = 1.4
# What metal counts for while it is spare.
SPARE_METAL_WORTH = 0.3
SPARE_METAL_SECONDS = 15.0
SPARE_METAL_SHARE = 0.4
OVERFLOWING_SHARE = 0.6
PRESSED_RATIO = 1.4
# Makers run only on energy that would otherwise overflow.
MAKERS_OFF_BELOW, MAKERS_ON_ABOVE = 0.35, 0.7
# In metal, when comparing power plants: a plot of ground, and a second of a builder's time.
PLOT_COST = 20.0
BUILDER_SECOND_COST = 1.0
# A tower, or any other side project, may cost this many seconds of income.
AFFORDABLE_SECONDS = 10.0


@compiled
def fullness(resource: Resource) -> float:
    return resource.stored / max(resource.storage, 1.0)


@compiled
def assess_economy(mind: Mind, elapsed_frames: int) -> None:
    economy, census, metal, energy = mind.economy, mind.census, mind.now.metal, mind.now.energy
    settling = min(elapsed_frames / INCOME_SETTLES_FRAMES, 1.0)
    economy.income += (metal.income - economy.income) * settling
    economy.usage += (metal.usage - economy.usage) * settling / 3
    spare = max(SPARE_METAL_SECONDS * economy.income, 300.0)
    economy.metal_is_spare = metal.stored > min(spare, SPARE_METAL_SHARE * metal.storage)
    economy.metal_piles_up = economy.metal_is_spare and economy.usage < economy.income
    economy.metal_overflows = economy.metal_piles_up and fullness(metal) > OVERFLOWING_SHARE
    economy.metal_is_short = metal.stored < 3 * economy.income
    economy.energy_is_short = energy.stored < min(0.2 * energy.storage, 4 * energy.income)
    opposition = mind.enemy.army_power - 3 * mind.rules.soldier_power
    economy.is_pressed = opposition > PRESSED_RATIO * census.army_power

    ratio = BUILDERS_ENERGY_PER_METAL
    if census.factory_metal_drain > 0:
        of_factories = census.factory_energy_drain / census.factory_metal_drain
        ratio += FACTORIES_SHARE * (of_factories - ratio)
    # Stored metal is there to be spent too.
    spending = max(economy.income, metal.income) * SHARE_OF_INCOME_POWERED
    spending += min(metal.stored, 1000.0) / SPENDING_SECONDS
    if economy.metal_piles_up and not economy.energy_is_short:
        # Then it is hands that are lacking, and more power would only keep them from other work.
        spending = min(spending, 2 * economy.usage + 8)
    economy.energy_need = census.energy_upkeep + ratio * spending
    if economy.energy_is_short and not economy.metal_is_short:
        economy.energy_need = max(economy.energy_need, STALL_MARGIN * energy.income)


@compiled
def best_option(mind: Mind, terrain: Terrain, builder: Kind, role: int) -> int:
    """The type in that role that this builder should make, or `NOTHING`."""
    best, highest = NOTHING, 0.0
    for option in range(builder.first_option, builder.end_option):
        unit_type = mind.rules.options[option]
        kind = mind.rules.kinds[unit_type]
        if kind.role == role and kind.site_highest > 0:
            merit = _merit(mind, terrain, kind, builder)
            if merit > highest:
                best, highest = unit_type + 0, merit
    return best


@compiled
def _merit(mind: Mind, terrain: Terrain, kind: Kind, builder: Kind) -> float:
    if kind.role == POWER:
        cost = kind.value * (SPARE_METAL_WORTH if mind.economy.metal_piles_up else 1.0)
        cost += PLOT_COST + BUILDER_SECOND_COST * kind.build_time / builder.build_speed
        cost += kind.energy / 4 if mind.economy.energy_is_short else 0.0
        return (energy_output(terrain, kind) - kind.energy_upkeep) / cost
    if kind.role == MAKER:
        return kind.converted_metal / (kind.value + 5 * kind.energy_upkeep)
    if kind.role == STORAGE:
        metal, energy = mind.now.metal, mind.now.energy
        for_metal = kind.metal_storage / max(metal.storage, 1.0) * (0.3 + fullness(metal))
        return for_metal + kind.energy_storage / max(energy.storage, 1.0) * fullness(energy)
    if kind.role == EXTRACTOR or kind.role == RADAR or kind.role == JAMMER:
        return 1 / kind.value
    # Of the guns that we can afford the heavier is the better; if there is none, the cheapest.
    budget = AFFORDABLE_SECONDS * mind.economy.income
    return kind.ground.power + kind.air.power if kind.value <= budget else 1 / kind.value


@compiled
def switch_makers(mind: Mind) -> None:
    """A few at a time, so that the store settles instead of swinging."""
    level = fullness(mind.now.energy)
    if MAKERS_OFF_BELOW <= level <= MAKERS_ON_ABOVE:
        return
    off = level < MAKERS_OFF_BELOW
    to_switch = 1 + mind.census.makers.count // (2 if off else 6)
    for index in range(mind.census.makers.count):
        unit = mind.now.own[mind.census.makers.rows[index]]
        task = mind.tasks[unit.id]
        # One that we have never switched may be in either state.
        is_due = task.switched_off != off or task.ordered_frame < 0
        if to_switch > 0 and is_due and issue(mind, unit.id, SWITCH, 0 if off else 1, 0.0, 0.0, 0):
            task.switched_off = off
            to_switch -= 1
