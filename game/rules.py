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
    needs_water,
)
from hairspring.game.guns import DGUN_WORTH, Gun, arm
from hairspring.game.records import Int32, Record, Table, as_array
from hairspring.game.roles import ARTILLERY, ASSAULT, EXTRACTOR, FACTORY, LONG_RANGE, POWER, RAIDER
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
# A factory is shunned as its best soldier falls short of this share of the best of its tier.
GOOD_ENOUGH_SHARE = 0.8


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
    wreck_metal: float
    blast_damage: float  # when it dies
    blast_radius: float
    dgun_energy: float
    economy_tier: int  # the highest of the extractors and power plants that it can build
    merit: float  # of a factory: under 1 if its soldiers are poor for their price
    ground: Gun
    air: Gun
    dgun: Gun


class Rules(Record):
    kind_count: int
    soldier_power: float  # of a typical first-tier ground unit: the yardstick for threats
    soldier_value: float
    kinds: Annotated[Table[Kind], MAX_UNIT_TYPES]
    options: Annotated[Table[Int32], MAX_BUILD_OPTIONS]


def load_rules(rules: Rules, ruleset: Ruleset) -> None:
    kinds, options, rules.soldier_power, rules.soldier_value = _tables(ruleset)
    rules.kind_count = len(kinds)
    # As bytes, since numpy copies records a field at a time.
    as_array(rules.kinds)[: len(kinds)].view(np.uint8)[:] = kinds.view(np.uint8)
    as_array(rules.options)[: len(options)] = options


@lru_cache(maxsize=8)
def gaits(ruleset: Ruleset) -> tuple[MoveClass, ...]:
    """The distinct move classes, most used first. Ships' and any past the limit borrow another."""
    classes = [ruleset.move_classes[u.move_class] for u in ruleset.units.values() if u.move_class]
    used = Counter([each for each in classes if not each.min_water_depth] or classes)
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
    economy_tiers = kinds["tier"] * np.isin(kinds["role"], (EXTRACTOR, POWER))
    for kind in kinds:
        products = options[kind.first_option : kind.end_option]
        kind.economy_tier = economy_tiers[products].max(initial=1)
    on_land = np.array([not needs_water(ruleset, unit) for unit in ruleset.units.values()])
    _rate_factories(kinds, options, on_land)
    soldiers = kinds[np.isin(kinds["role"], (RAIDER, ASSAULT, LONG_RANGE)) & on_land]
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
    arm(kind.ground, unit, "ground", inferred.value)
    arm(kind.air, unit, "air", inferred.value)
    if blast := unit.death_blast:
        kind.blast_damage, kind.blast_radius = blast.damage, blast.area / 2
    if dgun := unit.dgun:
        kind.dgun.range_elmos, kind.dgun.damage = dgun.range, dgun.damage
        kind.dgun.reload_seconds, kind.dgun_energy = dgun.reload, dgun.energy
        kind.ground.power *= DGUN_WORTH


def _rate_factories(kinds: NDArray[Any], options: list[int], on_land: NDArray[np.bool_]) -> None:
    is_soldier = (kinds["role"] >= RAIDER) & (kinds["role"] <= ARTILLERY) & on_land
    worths = kinds["ground"]["power"] / kinds["value"] * is_soldier
    best = {}
    for number in np.flatnonzero(kinds["role"] == FACTORY):
        kind = kinds[number]
        if products := [n for n in options[kind.first_option : kind.end_option] if is_soldier[n]]:
            best[number] = worths[products].max(), kinds["ground"]["effect"][products].mean()
    kinds["merit"] = 1
    for builder in kinds:
        choices = best.keys() & options[builder.first_option : builder.end_option]
        for number in choices:
            worth, effect = best[number]
            rivals = (best[n][0] for n in choices if kinds[n].tier == kinds[number].tier)
            share = min(worth / (GOOD_ENOUGH_SHARE * max(rivals)), 1)
            kinds[number].merit = min(kinds[number].merit, share**3 * min(effect, 1))
