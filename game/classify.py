"""Works out each unit type's role, tier and value from its numbers, never from its name."""

from dataclasses import dataclass
from functools import lru_cache
from statistics import median

from hairspring.game import roles
from hairspring.game.ruleset import Ruleset, UnitType, Weapon

# The rate of Total Annihilation's metal makers, for games that have none.
USUAL_ENERGY_PER_METAL = 60.0
# Between the 18 degrees of a tank and the 36 of a walker.
LEAST_BOT_SLOPE = 27.0
# Multiples of the typical fighting unit's figure at which a type is a specialist.
ARTILLERY_RANGE = 1.7
STATIC_ARTILLERY_RANGE = 2.5
LONG_RANGE = 1.15
FRAGILE = 1.25
RAIDER_SPEED = 1.3
SCOUT_SPEED = 2.0
SCOUT_VALUE = 0.4
# Smaller stores are a side effect of some other building.
LEAST_METAL_STORE = 500.0
LEAST_ENERGY_STORE = 1000.0
# A factory that costs under this many times the dearest of the first tier is of that tier too.
TIER_PRICE_RATIO = 1.5


@dataclass(frozen=True)
class Classified:
    name: str
    role: int
    domain: int
    tier: int
    value: float
    """Its cost, with energy converted to metal."""


@dataclass(frozen=True)
class _Typical:
    """Medians of the ground units that fight: the yardstick for fast, far and fragile."""

    range_elmos: float = 400.0
    speed: float = 50.0
    value: float = 150.0
    health_per_value: float = 5.0


def weapons_against(unit: UnitType, targets: str) -> list[Weapon]:
    return [weapon for weapon in unit.weapons if weapon.targets in (targets, "both")]


def damage_per_second(*weapons: Weapon) -> float:
    return sum(weapon.damage / weapon.reload for weapon in weapons)


def main_weapon(unit: UnitType, targets: str) -> Weapon | None:
    return max(weapons_against(unit, targets), key=damage_per_second, default=None)


@lru_cache(maxsize=8)
def classify(ruleset: Ruleset) -> tuple[Classified, ...]:
    """One entry for each unit type, in the ruleset's order."""
    rate = energy_per_metal(ruleset)
    values = {name: max(u.metal + u.energy / rate, 1.0) for name, u in ruleset.units.items()}
    tiers = _tiers(ruleset, values)
    typical = _typical(ruleset, tiers, values)
    return tuple(
        Classified(
            name,
            _role(ruleset, name, values[name], typical),
            _domain(ruleset, unit),
            unit.tier or tiers.get(name, 1),
            values[name],
        )
        for name, unit in ruleset.units.items()
    )


def energy_per_metal(ruleset: Ruleset) -> float:
    makers = [u for u in ruleset.units.values() if u.converted_metal and u.energy_upkeep]
    rates = [maker.energy_upkeep / maker.converted_metal for maker in makers]
    return median(rates) if rates else USUAL_ENERGY_PER_METAL


def _is_factory(ruleset: Ruleset, unit: UnitType) -> bool:
    return unit.speed == 0 and any(ruleset.units[name].speed > 0 for name in unit.builds)


def needs_water(ruleset: Ruleset, unit: UnitType) -> bool:
    site = ruleset.move_classes[unit.move_class] if unit.speed and unit.move_class else unit
    return site.min_water_depth > 0 and not unit.flies


def _tiers(ruleset: Ruleset, values: dict[str, float]) -> dict[str, int]:
    """The fewest factories on the way from a commander to each type, itself included."""
    factories = {faction.commander: 0 for faction in ruleset.factions.values()}
    waiting = list(factories)
    first = (name for commander in factories for name in ruleset.units[commander].builds)
    prices = [values[name] for name in first if _is_factory(ruleset, ruleset.units[name])]
    tier_price = TIER_PRICE_RATIO * max(prices, default=0)
    while waiting:
        builder = waiting.pop(0)
        for name in ruleset.units[builder].builds:
            unit = ruleset.units[name]
            is_cheap = values[name] < tier_price and not needs_water(ruleset, unit)
            is_a_step = _is_factory(ruleset, unit) and not (is_cheap and factories[builder])
            count = factories[builder] + is_a_step
            if name not in factories or count < factories[name]:
                factories[name] = count
                waiting.append(name)
    return {name: max(count, 1) for name, count in factories.items()}


def _typical(ruleset: Ruleset, tiers: dict[str, int], values: dict[str, float]) -> _Typical:
    fighters = [
        (name, unit, weapon)
        for name, unit in ruleset.units.items()
        if name in tiers and unit.move_class and unit.speed and not unit.builds
        if not needs_water(ruleset, unit) and not _is_anti_air(unit)
        if (weapon := main_weapon(unit, "ground"))
    ]
    if not fighters:
        return _Typical()
    lowest_tier = min(tiers[name] for name, _, _ in fighters)
    first = [each for each in fighters if tiers[each[0]] == lowest_tier]
    return _Typical(
        range_elmos=median(weapon.range for _, _, weapon in first),
        speed=median(unit.speed for _, unit, _ in first),
        value=median(values[name] for name, _, _ in first),
        health_per_value=median(unit.health / values[name] for name, unit, _ in fighters),
    )


def _domain(ruleset: Ruleset, unit: UnitType) -> int:
    if unit.speed == 0:
        return roles.STATIC
    if unit.move_class is None:
        return roles.AIR
    climbs = ruleset.move_classes[unit.move_class].max_slope >= LEAST_BOT_SLOPE
    return roles.BOT if climbs else roles.VEHICLE


def _role(ruleset: Ruleset, name: str, value: float, typical: _Typical) -> int:
    unit = ruleset.units[name]
    if unit.role is not None:
        return roles.ROLE_NAMES.index(unit.role)
    if any(faction.commander == name for faction in ruleset.factions.values()):
        return roles.COMMANDER
    if unit.speed == 0:
        return roles.FACTORY if _is_factory(ruleset, unit) else _building_role(unit, typical)
    if any(_is_of_use(ruleset.units[product]) for product in unit.builds):
        return roles.BUILDER
    return _mobile_role(unit, value, typical)


def _is_of_use(unit: UnitType) -> bool:
    """Unlike a mine or a wall, so that whatever lays only those is no builder."""
    output = unit.energy_income + unit.wind_energy + unit.extraction_depth + unit.converted_metal
    return bool(unit.builds or unit.weapons or output > unit.energy_upkeep / 100)


def _is_anti_air(unit: UnitType) -> bool:
    against_ground = damage_per_second(*weapons_against(unit, "ground"))
    return damage_per_second(*weapons_against(unit, "air")) > 2 * against_ground


def _building_role(unit: UnitType, typical: _Typical) -> int:
    if unit.extraction_depth:
        return roles.EXTRACTOR
    if _is_anti_air(unit):
        return roles.ANTI_AIR_TOWER
    if weapon := main_weapon(unit, "ground"):
        far = weapon.range >= STATIC_ARTILLERY_RANGE * typical.range_elmos
        return roles.STATIC_ARTILLERY if far else roles.TOWER
    if unit.converted_metal:
        return roles.MAKER
    if unit.jammer:
        return roles.JAMMER
    if unit.radar > unit.sight:
        return roles.RADAR
    if unit.energy_income + unit.wind_energy > unit.energy_upkeep:
        return roles.POWER
    if unit.metal_storage >= LEAST_METAL_STORE or unit.energy_storage >= LEAST_ENERGY_STORE:
        return roles.STORAGE
    return roles.UNUSED


def _mobile_role(unit: UnitType, value: float, typical: _Typical) -> int:
    if _is_anti_air(unit):
        return roles.FIGHTER if unit.flies else roles.ANTI_AIR
    weapon = main_weapon(unit, "ground")
    quick = unit.speed >= RAIDER_SPEED * typical.speed
    if weapon is None:
        return roles.SCOUT if quick and unit.sight >= typical.range_elmos else roles.UNUSED
    if unit.flies:
        return roles.BOMBER
    if unit.speed >= SCOUT_SPEED * typical.speed and value <= SCOUT_VALUE * typical.value:
        return roles.SCOUT
    fragile = unit.health / value <= FRAGILE * typical.health_per_value
    if weapon.range >= ARTILLERY_RANGE * typical.range_elmos and weapon.kind != "laser" and fragile:
        return roles.ARTILLERY
    if weapon.range >= LONG_RANGE * typical.range_elmos and fragile:
        return roles.LONG_RANGE
    return roles.RAIDER if quick else roles.ASSAULT
