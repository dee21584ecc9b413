"""Chooses a free builder's next job, most pressing first."""

import math

from hairspring.game.compiled import compiled
from hairspring.game.roles import (
    ANTI_AIR,
    ANTI_AIR_TOWER,
    COMMANDER,
    EXTRACTOR,
    FACTORY,
    MAKER,
    POWER,
    STORAGE,
    TOWER,
)
from hairspring.game.terrain import Terrain
from hairspring.game.view import SeenUnit
from hairspring.player.assistance import assist_factory, assist_site, may_assist, mend
from hairspring.player.census import is_large_project
from hairspring.player.economy import best_option, fullness
from hairspring.player.expansion import is_first_builder, take_metal
from hairspring.player.fortify import (
    anti_air_lacking,
    build_sensors,
    build_static_artillery,
    defend_sector,
    fortify_posts,
    guard_extractor,
    guard_far_extractor,
    may_build_towers,
)
from hairspring.player.industry import factory_wanted
from hairspring.player.mind import NOTHING, Mind
from hairspring.player.planning import (
    FAR_EXTRACTORS,
    MAKERS,
    NEAR_EXTRACTORS,
    is_in_force,
    is_under_way,
)
from hairspring.player.restraint import is_saving
from hairspring.player.salvage import salvage
from hairspring.player.sectors import from_home
from hairspring.player.works import build_in_base

COMMANDER_LEASH_ELMOS = 850.0
# With so few builders, itself among them, the commander goes further for metal.
FEW_BUILDERS, LONG_LEASH_ELMOS = 3, 1400.0
OPENING_LEASH_ELMOS = 520.0
OPENING_EXTRACTORS = 3
# A builder further out than this finishes the work around it before it walks home.
AFIELD_ELMOS = 1100.0
URGENT_ENERGY_SHARE = 0.72
# The stores carry the first factory through, so it need not wait for all its power.
OPENING_ENERGY_SHARE = 0.5
GLUT_METAL = 700.0
SPARE_ENERGY_FOR_A_MAKER = 40.0
INCOME_PER_STORE = 14.0
MAKERS_PER_CREW = 14.0
PLANNED_MAKER_CREWS = 6
# Metal for each second of the walk: enough to come before other work, and before helping.
RICH_SALVAGE, POOR_SALVAGE = 15.0, 4.0


@compiled
def find_work(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    kind, census, economy = mind.rules.kinds[unit.type], mind.census, mind.economy
    leash = _commanders_leash(mind) if kind.role == COMMANDER else math.inf
    if mend(mind, unit, leash):
        return True
    if is_saving(mind):
        return False
    if mind.now.own_count >= mind.briefing.unit_limit:
        return _assist(mind, unit)
    if census.of_role[FACTORY] == 0 and mind.memory.lost_value > 0:
        # After a raid, nothing else can be held until there is a factory again.
        if build_in_base(mind, terrain, unit, factory_wanted(mind, terrain, kind)):
            return True
    if census.of_role[FACTORY] == 0 and census.of_role[EXTRACTOR] < OPENING_EXTRACTORS:
        if not economy.energy_is_short and take_metal(mind, terrain, unit, OPENING_LEASH_ELMOS):
            return True
    if not economy.energy_is_short and salvage(mind, terrain, unit, leash, RICH_SALVAGE):
        return True
    if _spends_surplus(mind, terrain, unit) or _follows_plan(mind, terrain, unit, leash):
        return True
    is_stalled = economy.energy_is_short and economy.metal_is_spare
    afield = from_home(mind, unit.x, unit.z) > AFIELD_ELMOS * (2 if is_stalled else 1)
    if not afield and _tend_base(mind, terrain, unit):
        return True
    if _tend_field(mind, terrain, unit, leash) or (afield and _tend_base(mind, terrain, unit)):
        return True
    if economy.metal_is_short and salvage(mind, terrain, unit, leash, POOR_SALVAGE):
        return True
    return _invest(mind, terrain, unit) or _assist(mind, unit)


@compiled
def _commanders_leash(mind: Mind) -> float:
    census, economy = mind.census, mind.economy
    if census.builders.count + census.factories.count <= 1:
        return math.inf
    is_needed_afield = census.builders.count <= FEW_BUILDERS and economy.metal_is_short
    is_free = is_needed_afield and not economy.is_pressed
    return LONG_LEASH_ELMOS if is_free else COMMANDER_LEASH_ELMOS


@compiled
def _spends_surplus(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """Metal that is about to overflow calls the builders in from all but the furthest work."""
    economy = mind.economy
    if not economy.metal_overflows or economy.energy_is_short or mind.census.factories.count == 0:
        return False
    is_in_reach = from_home(mind, unit.x, unit.z) < 2 * AFIELD_ELMOS
    return is_in_reach and (_tend_base(mind, terrain, unit) or _assist(mind, unit))


@compiled
def _follows_plan(mind: Mind, terrain: Terrain, unit: SeenUnit, leash: float) -> bool:
    """The plan's building comes before the usual order of work, unless energy is running out."""
    kind, census, economy = mind.rules.kinds[unit.type], mind.census, mind.economy
    if kind.role != COMMANDER and guard_far_extractor(mind, terrain, unit):
        return True
    if economy.energy_is_short or (economy.metal_piles_up and census.factories.count > 0):
        return False
    seeks_metal = is_under_way(mind, NEAR_EXTRACTORS) or is_under_way(mind, FAR_EXTRACTORS)
    is_home = from_home(mind, unit.x, unit.z) < AFIELD_ELMOS
    minds_the_base = is_home and not (seeks_metal and is_first_builder(mind, unit))
    if minds_the_base and census.factories.count > 0 and is_in_force(mind, NEAR_EXTRACTORS):
        # Metal taken quickly is worth only what there is power and a factory to spend.
        if census.energy_output < economy.energy_need:
            return False
        if build_in_base(mind, terrain, unit, factory_wanted(mind, terrain, kind)):
            return True
    if is_under_way(mind, MAKERS) and economy.free_sites == 0:
        return _grow_makers(mind, terrain, unit, True)
    if census.factories.count == 0:
        return False
    if seeks_metal and take_metal(mind, terrain, unit, leash):
        return True
    return kind.role != COMMANDER and fortify_posts(mind, terrain, unit)


@compiled
def _build_power(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    unit_type = best_option(mind, terrain, mind.rules.kinds[unit.type], POWER)
    if unit_type == NOTHING:
        return False
    if is_large_project(mind, mind.rules.kinds[unit_type]):
        if not mind.economy.metal_piles_up and _is_under_way(mind, unit_type):
            return False
    return build_in_base(mind, terrain, unit, unit_type)


@compiled
def _is_under_way(mind: Mind, unit_type: int) -> bool:
    standing = 0
    for index in range(mind.census.buildings.count):
        building = mind.now.own[mind.census.buildings.rows[index]]
        standing += building.type == unit_type and building.progress >= 1
    return mind.census.of_type[unit_type] > standing


@compiled
def _has_energy_for_a_maker(mind: Mind) -> bool:
    """Energy is overflowing, and no maker is yet on its way to use it."""
    is_overflowing = fullness(mind.now.energy) > 0.95 and mind.census.factories.count > 0
    is_ample = mind.now.energy.income - mind.now.energy.usage > SPARE_ENERGY_FOR_A_MAKER
    return is_overflowing and is_ample and mind.census.unfinished_of_role[MAKER] == 0


@compiled
def _tend_base(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    """What cannot wait: energy that is running out, a factory, a large site that needs hands."""
    economy = mind.economy
    share = URGENT_ENERGY_SHARE if mind.census.of_role[FACTORY] > 0 else OPENING_ENERGY_SHARE
    share = 1.0 if economy.energy_is_short else share
    if mind.census.energy_output < share * economy.energy_need and _build_power(
        mind, terrain, unit
    ):
        return True
    factory = factory_wanted(mind, terrain, mind.rules.kinds[unit.type])
    if build_in_base(mind, terrain, unit, factory):
        return True
    if economy.metal_is_short:
        return _has_energy_for_a_maker(mind) and _grow_makers(mind, terrain, unit, False)
    return may_assist(mind, unit) and assist_site(mind, unit, 500.0)


@compiled
def _tend_field(mind: Mind, terrain: Terrain, unit: SeenUnit, leash: float) -> bool:
    census, economy = mind.census, mind.economy
    may_fortify = may_build_towers(mind)
    if may_fortify and leash == math.inf and guard_extractor(mind, terrain, unit):
        return True
    lacking = anti_air_lacking(mind)
    if lacking > mind.rules.soldier_value and census.unfinished_of_role[ANTI_AIR_TOWER] < 2:
        # Half of it guards the base, and half goes with the army.
        is_towers_turn = (
            census.value_of_role[ANTI_AIR_TOWER] < census.value_of_role[ANTI_AIR] + lacking
        )
        if is_towers_turn and defend_sector(mind, terrain, unit, leash, ANTI_AIR_TOWER):
            return True
    if leash == math.inf and build_static_artillery(mind, terrain, unit):
        return True
    # More metal is no use while what we have cannot be spent.
    is_glutted = economy.metal_piles_up and mind.now.metal.stored > GLUT_METAL
    if not is_glutted and take_metal(mind, terrain, unit, leash):
        return True
    # Until the first builders are out, the commander has more pressing work.
    may_fortify &= census.builders.count > 1 or census.factories.count == 0
    if may_fortify and defend_sector(mind, terrain, unit, leash, TOWER):
        return True
    return build_sensors(mind, terrain, unit)


@compiled
def _invest(mind: Mind, terrain: Terrain, unit: SeenUnit) -> bool:
    kind, census, economy = mind.rules.kinds[unit.type], mind.census, mind.economy
    if census.energy_output < economy.energy_need and _build_power(mind, terrain, unit):
        return True
    if _wants_storage(mind):
        if build_in_base(mind, terrain, unit, best_option(mind, terrain, kind, STORAGE)):
            return True
    return _grow_makers(mind, terrain, unit, False)


@compiled
def _grow_makers(mind: Mind, terrain: Terrain, unit: SeenUnit, founding: bool) -> bool:
    """A maker if there is energy to spare for one, or else the power for the next."""
    census, economy = mind.census, mind.economy
    is_the_plan, limit = is_in_force(mind, MAKERS), mind.steering.max_metal_makers
    # While makers are all that is being built, little energy goes on anything else.
    other_needs = (
        census.energy_upkeep if founding and census.factories.count == 0 else economy.energy_need
    )
    spare_energy = census.energy_output - other_needs - census.maker_upkeep
    maker = best_option(mind, terrain, mind.rules.kinds[unit.type], MAKER)
    has_room = is_the_plan or census.of_role[MAKER] < limit
    is_powered = maker != NOTHING and spare_energy > 0.6 * mind.rules.kinds[maker].energy_upkeep
    if has_room and (is_powered or _has_energy_for_a_maker(mind)):
        is_useful = (founding or not economy.metal_is_spare) and not economy.energy_is_short
        return is_useful and build_in_base(mind, terrain, unit, maker)
    # Power for makers pays back slowly: it waits for a quiet time, and takes a few builders only.
    crews = PLANNED_MAKER_CREWS if is_the_plan else 1 + limit / MAKERS_PER_CREW
    if (economy.is_pressed and not founding) or census.unfinished_of_role[POWER] >= int(crews):
        return False
    return (spare_energy < 0 or (has_room and maker != NOTHING)) and _build_power(
        mind, terrain, unit
    )


@compiled
def _wants_storage(mind: Mind) -> bool:
    census = mind.census
    if census.factories.count < mind.steering.min_factories_for_storage:
        return False
    is_full = max(fullness(mind.now.metal), fullness(mind.now.energy)) > 0.9
    wanted = min(mind.steering.max_storage, mind.economy.income // INCOME_PER_STORE)
    return is_full and census.of_role[STORAGE] < wanted and census.unfinished_of_role[STORAGE] == 0


@compiled
def _assist(mind: Mind, unit: SeenUnit) -> bool:
    if not may_assist(mind, unit):
        return False
    # In a stall, help would only take metal from the extractor that is to end it.
    if mind.economy.metal_is_short and mind.census.unfinished_of_role[EXTRACTOR] > 0:
        return False
    return assist_site(mind, unit, AFIELD_ELMOS) or assist_factory(mind, unit)
