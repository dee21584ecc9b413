"""The running game as a `Ruleset`."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

from hairspring.bridge.spring.export import decoy
from hairspring.bridge.spring.skirmish.definitions import World
from hairspring.bridge.spring.skirmish.unit_types import move_class_fields, unit_type_fields
from hairspring.bridge.spring.skirmish.weapons import Targets
from hairspring.game.errors import BadInputError, validated
from hairspring.game.ruleset import Ruleset

# Ends the name of the mutator that lists us in lobbies. Under it the game is still the same game.
MUTATOR_SUFFIX = " with Hairspring"
# Wider than the engine's rounding, and narrower than any change made on purpose.
SAME_NUMBER_TOLERANCE = 1e-3
_NOT_EXPORTED = {"flight", "needs_clear_shot"}


def engine_ruleset(world: World, start_units: Mapping[str, str]) -> Ruleset:
    """From the engine's definitions alone. `start_units` names each side's commander."""
    targets = Targets.among(world.unit_defs)
    buildable = {each.id: each.name for each in world.unit_defs if each.limit > 0}
    units = {
        each.name: unit_type_fields(
            each, buildable, targets, world.wreck_metal.get(each.wreck.lower(), 0)
        )
        for each in world.unit_defs
    }
    units.pop(decoy.NAME, None)
    commanders = {side: unit for side, unit in start_units.items() if unit in units}
    commanders = commanders or {unit: unit for unit in _unbuildable_builders(units)}
    if not commanders:
        raise BadInputError(f"{world.game_name} has no mobile builder to start from")
    movements = {each.movement.name: each.movement for each in world.unit_defs if each.movement}
    fields = {
        "name": world.game_name.removesuffix(MUTATOR_SUFFIX),
        "factions": {side: {"commander": unit} for side, unit in commanders.items()},
        "move_classes": {name: move_class_fields(each) for name, each in movements.items()},
        "units": units,
    }
    return validated(Ruleset, fields, world.game_name)


def _unbuildable_builders(units: Mapping[str, Mapping[str, Any]]) -> list[str]:
    built = {product for unit in units.values() for product in unit.get("builds", ())}
    mobile_builders = [n for n, unit in units.items() if "speed" in unit and unit.get("builds")]
    return [name for name in mobile_builders if name not in built] or mobile_builders[:1]


def disagreements(declared: Ruleset, running: Ruleset) -> list[str]:
    """Where the engine's units are not those of the ruleset that a game was exported from.

    With none it is the same game, and the declared ruleset, with its hash, can stand for it.
    """
    return list(_differences(_in_engine_terms(declared), _in_engine_terms(running), "units"))


def _in_engine_terms(ruleset: Ruleset) -> dict[str, Any]:
    """The engine keeps no order of build options, and no value that cannot matter."""
    units = {}
    for name, unit in ruleset.units.items():
        moves = unit.speed > 0 and unit.move_class
        units[name] = unit.model_dump(exclude={"title", "note"}) | {
            "builds": sorted(set(unit.builds)),
            "build_range": unit.build_speed and unit.build_range,
            "flies": unit.speed > 0 and unit.flies,
            "move_class": ruleset.move_classes[moves].model_dump() if moves else None,
            "weapons": {n: w.model_dump(exclude=_NOT_EXPORTED) for n, w in enumerate(unit.weapons)},
        }
    return units


def _differences(declared: Any, running: Any, place: str) -> Iterator[str]:
    if isinstance(declared, dict) and isinstance(running, dict):
        for key in declared | running:
            yield from _differences(declared.get(key), running.get(key), f"{place}.{key}")
    elif not _same(declared, running):
        yield f"{place} is {running!s:.40}, not {declared!s:.40}"


def _same(first: object, second: object) -> bool:
    if isinstance(first, int | float) and isinstance(second, int | float):
        return math.isclose(first, second, rel_tol=SAME_NUMBER_TOLERANCE)
    return first == second
