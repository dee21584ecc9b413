"""A ruleset as flat tables, for compiled code."""

import math
from collections import Counter
from functools import lru_cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from hairspring.game.classify import (
    Classified,
    classify,
    damage_per_second,
    main_weapon,
    weapons_against,
)
from hairspring.game.records import Int32, Record, Table, as_array
from hairspring.game.roles import ASSAULT, LONG_RANGE, RAIDER
from hairspring.game.ruleset import (
    FOOTPRINT_CELL_ELMOS,
    MAX_BUILD_OPTIONS,
    MAX_UNIT_TYPES,
    MoveClass,
    Ruleset,
    UnitType,
)

# Move classes that differ in where they can go. One byte holds a bit for each.
MAX_GAITS = 8
NO_GAIT = -1
# Lanchester's square law ignores range. Twice the range is counted as a quarter more strength.
RANGE_WORTH = 0.35
USUAL_RANGE_ELMOS = 300.0


class Gun(Record):
    """All of a type's weapons against ground, or against air, as one."""

    range_elmos: float  # 0 if it has none
    damage: float
    reload_seconds: float
    blast_radius: float
    lobbed: bool  # clears hills, gains range from height, and can miss what moves
    dropped: bool
    power: float  # fighting strength: it adds up over an army


class Kind(Record):
    """A unit type."""

    role: int
    domain: int
    tier: int
    gait: int
    value: float
    metal: float
    energy: float
    build_time: float
    health: float
    half_width: float
    half_depth: float
    radius: float
    sight: float
    radar: float
    jammer: float
    speed: float
    site_height_tolerance: float
    site_lowest: float
    site_highest: float
    build_speed: float
    build_range: float
    first_option: int
    end_option: int
    metal_income: float
    energy_income: float
    wind_energy: float
    extraction_depth: float
    converted_metal: float
    energy_upkeep: float
    metal_storage: float
    energy_storage: float
    ground: Gun
    air: Gun


class Rules(Record):
    kind_count: int
    soldier_power: float  # of a typical first-tier ground unit: the yardstick for threats
    soldier_value: float
    kinds: Annotated[Table[Kind], MAX_UNIT_TYPES]
    options: Annotated[Table[Int32], MAX_BUILD_OPTIONS]


def load_rules(rules: Rules, ruleset: Ruleset) -> None:
    kinds, options, rules.soldier_power, rules.soldier_value = _tables(ruleset)
    rules.kind_count = len(kinds)
    as_array(rules.kinds)[: len(kinds)] = kinds
    as_array(rules.options)[: len(options)] = options


@lru_cache(maxsize=8)
def gaits(ruleset: Ruleset) -> tuple[MoveClass, ...]:
    """The distinct move classes, most used first. Any past the limit borrow the most alike."""
    used = Counter(
        ruleset.move_classes[unit.move_class] for unit in ruleset.units.values() if unit.move_class
    )
    return tuple(move_class for move_class, _ in used.most_common(MAX_GAITS))


def _gait(ruleset: Ruleset, unit: UnitType) -> int:
    if unit.move_class is None or unit.speed == 0:
        return NO_GAIT
    own = ruleset.move_classes[unit.move_class]
    unlike = [
        abs(other.max_slope - own.max_slope)
        + abs(min(other.max_water_depth, 200) - min(own.max_water_depth, 200))
        + 1000 * ((other.min_water_depth > 0) != (own.min_water_depth > 0))
        + abs(other.min_water_depth - own.min_water_depth)
        for other in gaits(ruleset)
    ]
    return unlike.index(min(unlike))


@lru_cache(maxsize=8)
def _tables(ruleset: Ruleset) -> tuple[NDArray[Any], NDArray[np.int32], float, float]:
    numbers = {name: number for number, name in enumerate(ruleset.units)}
    kinds: NDArray[Any] = np.zeros(len(numbers), Kind.dtype)
    options: list[int] = []
    for kind, unit, inferred in zip(kinds, ruleset.units.values(), classify(ruleset), strict=True):
        _describe(kind, unit, inferred)
        kind.gait = _gait(ruleset, unit)
        kind.first_option = len(options)
        options += [numbers[name] for name in unit.builds]
        kind.end_option = len(options)
    soldiers = kinds[np.isin(kinds["role"], (RAIDER, ASSAULT, LONG_RANGE))]
    soldiers = soldiers[soldiers["tier"] == soldiers["tier"].min()] if len(soldiers) else kinds
    power = max(float(np.median(soldiers["ground"]["power"])), 1.0)
    return kinds, np.array(options, np.int32), power, float(np.median(soldiers["value"]))


def _describe(kind: Kind, unit: UnitType, inferred: Classified) -> None:
    for source in (unit, inferred):
        for name, value in vars(source).items():
            if name in (Kind.dtype.names or ()) and isinstance(value, int | float):
                setattr(kind, name, value)
    kind.half_width, kind.half_depth = (side * FOOTPRINT_CELL_ELMOS / 2 for side in unit.footprint)
    kind.radius = max(kind.half_width, kind.half_depth)
    # The engine allows this much between each square and the level that it builds at.
    kind.site_height_tolerance = 40 * math.tan(math.radians(unit.max_slope))
    kind.site_lowest = -unit.max_water_depth
    kind.site_highest = -unit.min_water_depth if unit.min_water_depth else math.inf
    _arm(kind.ground, unit, "ground")
    _arm(kind.air, unit, "air")


def _arm(gun: Gun, unit: UnitType, targets: str) -> None:
    weapon = main_weapon(unit, targets)
    if weapon is None:
        return
    rate = damage_per_second(*weapons_against(unit, targets))
    gun.range_elmos = weapon.range
    gun.reload_seconds = weapon.reload
    gun.damage = rate * weapon.reload
    gun.blast_radius = weapon.area / 2
    gun.lobbed = weapon.kind == "cannon"
    gun.dropped = weapon.kind == "bomb"
    reach = 1.0 if gun.dropped else weapon.range / USUAL_RANGE_ELMOS
    gun.power = math.sqrt(rate * unit.health) * reach**RANGE_WORTH
