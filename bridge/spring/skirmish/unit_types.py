"""The engine's unit definitions as a ruleset's unit types and move classes.

Any game must load, so a number that the ruleset cannot hold is brought within its range.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import mode
from typing import Any, Self

from hairspring.bridge.spring.skirmish.definitions import MoveDef, UnitDef, WeaponDef
from hairspring.game.gamemap import SQUARE_ELMOS
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS

HOVER, SHIP = 2, 3  # among the engine's families of movement
ANY_DEPTH = 10_000.0
LARGEST = 1e12
SMALLEST = 1e-3
MAX_FOOTPRINT_CELLS = 64
# The engine holds 32-bit floats, some of them scaled. This undoes the noise.
SIGNIFICANT_DIGITS = 6
# A weapon is not for aircraft, or for the rest, if it does them less than this share of its best.
USEFUL_DAMAGE_SHARE = 0.5
WEAPON_KINDS = {
    "BeamLaser": "laser",
    "LaserCannon": "laser",
    "LightningCannon": "laser",
    "EmgCannon": "laser",
    "Flame": "laser",
    "Rifle": "laser",
    "Melee": "laser",
    "Cannon": "cannon",
    "MissileLauncher": "missile",
    "StarburstLauncher": "missile",
    "AircraftBomb": "bomb",
}


@dataclass(frozen=True)
class Targets:
    """Categories are free words, so what a weapon can hit is judged on the game's own units."""

    ground_categories: tuple[int, ...]
    air_categories: tuple[int, ...]
    air_armour: int

    @classmethod
    def among(cls, definitions: Sequence[UnitDef]) -> Self:
        aircraft = [each for each in definitions if each.flies]
        ground = [each for each in definitions if not each.flies and each.min_water_depth <= 0]
        return cls(
            tuple(each.categories for each in ground),
            tuple(each.categories for each in aircraft),
            mode(each.armour for each in aircraft) if aircraft else 0,
        )

    def damages(self, weapon: WeaponDef) -> tuple[float, float]:
        """Of one projectile, to ground units and to aircraft."""

        def against(categories: tuple[int, ...], armour: int) -> float:
            allowed = sum(bool(each & weapon.target_categories) for each in categories)
            return _amount(weapon.damages[armour]) if 2 * allowed > len(categories) else 0.0

        return against(self.ground_categories, 0), against(self.air_categories, self.air_armour)


def move_class_fields(movement: MoveDef) -> dict[str, float]:
    degrees = math.degrees(math.acos(1 - _amount(movement.slope_limit, most=1))) / 1.5
    floats = movement.family in (HOVER, SHIP)
    return {
        "max_slope": max(round(degrees, 2), 1),
        "max_water_depth": ANY_DEPTH if floats else _amount(movement.depth),
        "min_water_depth": _amount(movement.depth, least=1) if movement.family == SHIP else 0,
    }


def unit_type_fields(
    unit: UnitDef, buildable: Mapping[int, str], targets: Targets
) -> dict[str, Any]:
    """`buildable` names the definitions that this match allows, by the engine's numbers."""
    weapons = (_weapon_fields(weapon, targets) for weapon in unit.weapons)
    return {
        "title": unit.title,
        "metal": _amount(unit.metal),
        "energy": _amount(unit.energy),
        "build_time": _amount(unit.build_time, least=SMALLEST),
        "health": _amount(unit.health, least=SMALLEST),
        "footprint": (_cells(unit.width_squares), _cells(unit.depth_squares)),
        "sight": _amount(unit.sight),
        "radar": _amount(unit.radar),
        "jammer": _amount(unit.jammer),
        **_movement(unit),
        **_site(unit),
        **_construction(unit, buildable),
        **_economy(unit),
        "weapons": [weapon for weapon in weapons if weapon],
        # The player knows nothing of geothermal vents.
        "role": "unused" if unit.needs_vent else unit.custom.get("hairspring_role"),
        "tier": unit.custom.get("hairspring_tier"),
    }


def _movement(unit: UnitDef) -> dict[str, Any]:
    if speed := _amount(unit.speed):
        if unit.flies:
            return {"speed": speed, "flies": True}
        if unit.movement:
            return {"speed": speed, "move_class": unit.movement.name}
    return {}


def _site(unit: UnitDef) -> dict[str, float]:
    # The engine keeps 40 times the tangent.
    degrees = math.degrees(math.atan(_amount(unit.max_height_difference) / 40))
    return {
        "max_slope": min(round(degrees, 2), 89),
        "max_water_depth": _amount(unit.max_water_depth),
        "min_water_depth": _amount(unit.min_water_depth),
    }


def _construction(unit: UnitDef, buildable: Mapping[int, str]) -> dict[str, Any]:
    if not unit.builder or not _amount(unit.build_speed):
        return {}
    return {
        "build_speed": _amount(unit.build_speed),
        "build_range": _amount(unit.build_range),
        "builds": sorted({buildable[option] for option in unit.builds if option in buildable}),
    }


def _economy(unit: UnitDef) -> dict[str, float]:
    """Games write some incomes as negative upkeeps, and some upkeeps as negative incomes."""
    return {
        "metal_income": _amount(unit.metal_make - unit.metal_upkeep),
        "energy_income": _amount(unit.energy_make) + _amount(-unit.energy_upkeep),
        "energy_upkeep": _amount(unit.energy_upkeep) + _amount(-unit.energy_make),
        "wind_energy": _amount(unit.wind_energy),
        "extraction_depth": _amount(unit.extraction_depth),
        "converted_metal": _amount(unit.converted_metal),
        "metal_storage": _amount(unit.metal_storage),
        "energy_storage": _amount(unit.energy_storage),
    }


def _weapon_fields(weapon: WeaponDef, targets: Targets) -> dict[str, Any] | None:
    """None unless it does damage by itself: not torpedoes, shields, nukes or dummies for aiming."""
    special = weapon.manual or weapon.stockpiled or weapon.intercepts or weapon.shield
    ground, air = targets.damages(weapon)
    if weapon.type == "AircraftBomb":
        air = 0
    salvo = _amount(max(ground, air) * weapon.salvo * weapon.projectiles)
    harmless = weapon.paralyses or salvo <= 1
    if special or harmless or weapon.underwater or weapon.type not in WEAPON_KINDS:
        return None
    both = min(ground, air) >= USEFUL_DAMAGE_SHARE * max(ground, air)
    return {
        "kind": WEAPON_KINDS[weapon.type],
        "range": _amount(weapon.range, least=1),
        "damage": salvo,
        "reload": _amount(weapon.reload, least=SMALLEST),
        "area": _amount(2 * weapon.blast_radius),
        "targets": "both" if both else "ground" if ground > air else "air",
    }


def _cells(squares: int) -> int:
    return min(max(squares * SQUARE_ELMOS // FOOTPRINT_CELL_ELMOS, 1), MAX_FOOTPRINT_CELLS)


def _amount(value: float, least: float = 0.0, most: float = LARGEST) -> float:
    return float(f"{min(value, most):.{SIGNIFICANT_DIGITS}g}") if value > least else least
