"""The engine's unit definitions as a ruleset's unit types and move classes.

Any game must load, so a number that the ruleset cannot hold is brought within its range.
"""

import math
from collections.abc import Mapping
from typing import Any

from hairspring.bridge.spring.skirmish.definitions import SMALLEST, MoveDef, UnitDef, amount
from hairspring.bridge.spring.skirmish.weapons import Targets, armament, special_purpose
from hairspring.game.gamemap import SQUARE_ELMOS
from hairspring.game.ruleset import FOOTPRINT_CELL_ELMOS

HOVER, SHIP = 2, 3  # among the engine's families of movement
ANY_DEPTH = 10_000.0
MAX_FOOTPRINT_CELLS = 64


def move_class_fields(movement: MoveDef) -> dict[str, float]:
    degrees = math.degrees(math.acos(1 - amount(movement.slope_limit, most=1))) / 1.5
    floats = movement.family in (HOVER, SHIP)
    return {
        "max_slope": max(round(degrees, 2), 1),
        "max_water_depth": ANY_DEPTH if floats else amount(movement.depth),
        "min_water_depth": amount(movement.depth, least=1) if movement.family == SHIP else 0,
    }


def unit_type_fields(
    unit: UnitDef, buildable: Mapping[int, str], targets: Targets, wreck_metal: float
) -> dict[str, Any]:
    """`buildable` names the definitions that this match allows, by the engine's numbers."""
    fields = {
        "title": unit.title,
        "metal": amount(unit.metal),
        "energy": amount(unit.energy),
        "build_time": amount(unit.build_time, least=SMALLEST),
        "health": amount(unit.health, least=SMALLEST),
        "footprint": (_cells(unit.width_squares), _cells(unit.depth_squares)),
        "sight": amount(unit.sight),
        "radar": amount(unit.radar),
        "jammer": amount(unit.jammer),
        **_movement(unit),
        **_site(unit),
        **_construction(unit, buildable),
        **_economy(unit),
        **armament(unit, targets),
        "wreck_metal": amount(wreck_metal),
        "role": unit.custom.get("hairspring_role"),
        "tier": unit.custom.get("hairspring_tier"),
    }
    if purpose := _foreign_purpose(unit, is_armed=bool(fields["weapons"])):
        fields |= {"role": "unused", "note": purpose}
    return fields


def _foreign_purpose(unit: UnitDef, is_armed: bool) -> str:
    """What it is for, if that is something that the player never does."""
    if unit.needs_vent:
        return "geothermal plant"
    if unit.builds or unit.extraction_depth or is_armed:
        return ""
    if unit.kamikaze:
        return "mine or walking bomb"
    if unit.builder and unit.build_speed:
        return "helper that builds nothing"
    if unit.passengers:
        return "transport"
    return next(filter(None, map(special_purpose, unit.weapons)), "")


def _movement(unit: UnitDef) -> dict[str, Any]:
    if speed := amount(unit.speed):
        if unit.flies:
            return {"speed": speed, "flies": True}
        if unit.movement:
            return {"speed": speed, "move_class": unit.movement.name}
    return {}


def _site(unit: UnitDef) -> dict[str, float]:
    # The engine keeps 40 times the tangent.
    degrees = math.degrees(math.atan(amount(unit.max_height_difference) / 40))
    return {
        "max_slope": min(round(degrees, 2), 89),
        "max_water_depth": amount(unit.max_water_depth),
        "min_water_depth": amount(unit.min_water_depth),
    }


def _construction(unit: UnitDef, buildable: Mapping[int, str]) -> dict[str, Any]:
    if not unit.builder or not amount(unit.build_speed):
        return {}
    return {
        "build_speed": amount(unit.build_speed),
        "build_range": amount(unit.build_range),
        "builds": sorted({buildable[option] for option in unit.builds if option in buildable}),
    }


def _economy(unit: UnitDef) -> dict[str, float]:
    """Games write some incomes as negative upkeeps, and some upkeeps as negative incomes."""
    return {
        "metal_income": amount(unit.metal_make - unit.metal_upkeep),
        "energy_income": amount(unit.energy_make) + amount(-unit.energy_upkeep),
        "energy_upkeep": amount(unit.energy_upkeep) + amount(-unit.energy_make),
        "wind_energy": amount(unit.wind_energy),
        "extraction_depth": amount(unit.extraction_depth),
        "converted_metal": amount(unit.converted_metal),
        "metal_storage": amount(unit.metal_storage),
        "energy_storage": amount(unit.energy_storage),
    }


def _cells(squares: int) -> int:
    return min(max(squares * SQUARE_ELMOS // FOOTPRINT_CELL_ELMOS, 1), MAX_FOOTPRINT_CELLS)
