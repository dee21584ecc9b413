"""A ruleset's unit types and move classes as Spring's definitions."""

from hairspring.bridge.spring.export import decoy
from hairspring.bridge.spring.export.lua import Value
from hairspring.bridge.spring.export.weapons import (
    TARGET_CATEGORIES,
    blast_def,
    dgun_def,
    weapon_def,
)
from hairspring.game.classify import Classified
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.roles import ROLE_NAMES
from hairspring.game.ruleset import Ruleset, UnitType

# The engine's families of movement.
TANK, BOT, SHIP = 0, 1, 3
# A ruleset has no inertia, so units reach their speed and turn about in a fraction of a second.
FRAMES_TO_FULL_SPEED = 6
TURN_RATE = 2400  # in 65536ths of a circle a frame
CRUISE_ALTITUDE = 140
# A climb of one in two halves the speed, as in the simulator.
SLOPE_DRAG = 9.5


def move_defs(ruleset: Ruleset) -> list[Value]:
    definitions: list[Value] = []
    for name, move_class in ruleset.move_classes.items():
        users = [unit for unit in ruleset.units.values() if unit.move_class == name]
        definition: dict[str, Value] = {
            "name": name,
            "speedmodclass": TANK if "tank" in name else BOT,
            "footprintx": min((min(unit.footprint) for unit in users), default=2),
            "maxslope": move_class.max_slope,
            "maxwaterdepth": move_class.max_water_depth,
            "slopemod": SLOPE_DRAG,
            "depthmod": 0,
            "allowrawmovement": True,  # straight over open ground, not from waypoint to waypoint
        }
        if move_class.min_water_depth > 0:
            definition |= {"speedmodclass": SHIP, "minwaterdepth": move_class.min_water_depth}
        definitions.append(definition)
    return definitions


def unit_def(ruleset: Ruleset, number: int, kind: Classified) -> dict[str, Value]:
    """Its model and picture are named by `number`, its place in the ruleset."""
    unit = ruleset.units[kind.name]
    return {
        "name": unit.title or kind.name,
        "description": f"Tier {kind.tier} {ROLE_NAMES[kind.role].replace('_', ' ')}",
        "objectname": f"{number}.s3o",
        "buildpic": f"{number}.png",
        "icontype": ROLE_NAMES[kind.role],
        "script": "unit.lua",
        "category": "AIR" if unit.flies else "GROUND",
        "buildcostmetal": unit.metal,
        "buildcostenergy": unit.energy,
        "buildtime": unit.build_time,
        "maxdamage": unit.health,
        "idleautoheal": 0,
        "footprintx": unit.footprint[0],
        "footprintz": unit.footprint[1],
        "sightdistance": unit.sight,
        "airsightdistance": unit.sight,
        "losemitheight": 60,  # over small rises, though not over hills
        "radardistance": unit.radar,
        "radardistancejam": unit.jammer,
        "customparams": _markers(ruleset, number, kind.name),
        **_economy(unit),
        **_site(unit),
        **(_movement(unit) if unit.speed > 0 else _yard(ruleset, unit)),
        **(_construction(ruleset, kind.name) if unit.build_speed > 0 else {}),
        **_armament(unit),
        **(_wreck(unit, number) if unit.wreck_metal else {}),
    }


def _is_commander(ruleset: Ruleset, name: str) -> bool:
    return any(faction.commander == name for faction in ruleset.factions.values())


def _markers(ruleset: Ruleset, number: int, name: str) -> dict[str, Value]:
    """What the engine has no field for."""
    unit = ruleset.units[name]
    markers: dict[str, Value] = {"hairspring_order": number}
    if _is_commander(ruleset, name):
        markers["commander"] = 1
    if unit.role:
        markers["hairspring_role"] = unit.role
    if unit.tier:
        markers["hairspring_tier"] = unit.tier
    return markers


def _economy(unit: UnitType) -> dict[str, Value]:
    is_switched = unit.energy_upkeep + unit.extraction_depth + unit.converted_metal > 0
    is_active = is_switched or unit.wind_energy + unit.radar + unit.jammer > 0
    return {
        "metalmake": unit.metal_income,
        "energymake": unit.energy_income,
        "windgenerator": unit.wind_energy,
        "extractsmetal": unit.extraction_depth,
        "makesmetal": unit.converted_metal,
        "energyuse": unit.energy_upkeep,
        "metalstorage": unit.metal_storage,
        "energystorage": unit.energy_storage,
        "activatewhenbuilt": is_active,
        "onoffable": is_switched,
    }


def _site(unit: UnitType) -> dict[str, Value]:
    site: dict[str, Value] = {"maxslope": unit.max_slope, "maxwaterdepth": unit.max_water_depth}
    if unit.min_water_depth > 0:
        site |= {"minwaterdepth": unit.min_water_depth, "floater": True}
    return site


def _movement(unit: UnitType) -> dict[str, Value]:
    per_frame = unit.speed / FRAMES_PER_SECOND
    movement: dict[str, Value] = {
        "canmove": True,
        "maxvelocity": per_frame,
        "acceleration": per_frame / FRAMES_TO_FULL_SPEED,
        "turnrate": TURN_RATE,
    }
    if unit.move_class is not None:
        return movement | {"movementclass": unit.move_class}
    return movement | {
        "canfly": True,
        "cruisealt": CRUISE_ALTITUDE,
        "collide": False,
        "acceleration": 0.2,
        "maxacc": 0.2,
        "turnradius": 64,
        "maxaileron": 0.03,
        "maxelevator": 0.02,
        "maxrudder": 0.012,
        # The engine's planes only attack with bombs or straight ahead; the rest hover.
        "hoverattack": any(w.kind != "bomb" and w.targets != "air" for w in unit.weapons),
    }


def _yard(ruleset: Ruleset, unit: UnitType) -> dict[str, Value]:
    """To the engine a factory is a builder with a yard map, so other static builders get none."""
    across, along = unit.footprint
    if any(ruleset.units[product].speed > 0 for product in unit.builds):
        row = "o" + "c" * (across - 2) + "o" if across >= 6 else "c" * across
        return {"yardmap": row * along, "canassist": False, "canmove": True}
    return {} if unit.build_speed > 0 else {"yardmap": "o" * across * along}


def _construction(ruleset: Ruleset, name: str) -> dict[str, Value]:
    unit = ruleset.units[name]
    return {
        "builder": True,
        "workertime": unit.build_speed,
        "builddistance": unit.build_range,
        "terraformspeed": 20 * unit.build_speed,  # levelling a site is not part of a build's time
        "canrestore": False,
        "buildoptions": [*unit.builds, *([decoy.NAME] if _is_commander(ruleset, name) else [])],
    }


def _armament(unit: UnitType) -> dict[str, Value]:
    reached = " ".join(TARGET_CATEGORIES[weapon.targets] for weapon in unit.weapons)
    chased = reached if unit.flies else reached.replace("AIR", "")
    definitions = {f"weapon{n}": weapon_def(weapon) for n, weapon in enumerate(unit.weapons)}
    mounts: list[Value] = [
        {"def": name, "onlytargetcategory": TARGET_CATEGORIES[weapon.targets]}
        for name, weapon in zip(definitions, unit.weapons, strict=True)
    ]
    fields: dict[str, Value] = {"weapondefs": definitions, "weapons": mounts}
    if unit.dgun:
        definitions["dgun"], fields["canmanualfire"] = dgun_def(unit.dgun), True
        mounts.append({"def": "dgun"})
    if unit.death_blast:
        definitions["blast"], fields["explodeas"] = blast_def(unit.death_blast), "blast"
    if unit.weapons:
        fields["nochasecategory"] = " ".join(w for w in ("GROUND", "AIR") if w not in chased)
    return fields


def _wreck(unit: UnitType, number: int) -> dict[str, Value]:
    """As in the simulator, it is in nobody's way."""
    wreck: dict[str, Value] = {
        "description": "Wreck",
        "object": f"{number}.s3o",
        "metal": unit.wreck_metal,
        "damage": unit.health,
        "blocking": False,
        "reclaimable": True,
    }
    return {"corpse": "wreck", "featuredefs": {"wreck": wreck}}
