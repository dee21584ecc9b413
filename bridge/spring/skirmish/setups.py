"""Who plays, from the engine's teams and the start script. An enemy's start is never read."""

import re
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from hairspring.bridge.spring.skirmish.definitions import World
from hairspring.game.errors import BadInputError, first_problem, naming
from hairspring.game.gamemap import SQUARE_ELMOS
from hairspring.game.maps.smd import parse_sections
from hairspring.game.ruleset import Ruleset
from hairspring.game.setup import MatchSetup, Position, Team

Section = Mapping[str, Any]

STARTS_CHOSEN_IN_BOXES = 2
# For the first seconds a team's first unit is its commander, still at its start. That is surer
# than the engine's start position, which a game's Lua may ignore.
YOUNG_GAME_FRAMES = 90


def match_setup(world: World, ruleset: Ruleset) -> MatchSetup:
    with naming("the start script"):
        script = _section(parse_sections(world.script), "game")
    options, teams = _section(script, "modoptions"), _numbered(script, "team")
    if not world.team < len(teams) <= len(world.teams):
        raise BadInputError("the start script's teams are not those of the running game")
    annihilation = options.get("endcondition") == "annihilation"
    try:
        return MatchSetup(
            teams=tuple(
                _team(world, team, script, script_number, ruleset)
                for team, script_number in enumerate(teams)
            ),
            unit_limit=max(world.unit_limit, 1),
            end_condition="annihilation" if annihilation else "commander",
            time_limit_seconds=_number(options, "timelimit", 0) or None,
        )
    except ValidationError as error:
        raise BadInputError(f"the match's set-up: {first_problem(error)}") from None


def _section(parent: Section, name: str) -> Section:
    return section if isinstance(section := parent.get(name), dict) else {}


def _numbered(script: Section, kind: str) -> dict[int, Section]:
    """Lobbies leave gaps in the numbers of sections. The engine closes them, keeping the order."""
    found = (
        (re.fullmatch(rf"{kind}(0|[1-9][0-9]{{0,2}})", key), value) for key, value in script.items()
    )
    sections = {int(name[1]): value for name, value in found if name and isinstance(value, dict)}
    return dict(sorted(sections.items()))


def _team(world: World, team: int, script: Section, script_number: int, ruleset: Ruleset) -> Team:
    described = world.teams[team]
    return Team(
        name=_name(script, script_number),
        alliance=described.alliance,
        faction=_faction(world, team, ruleset),
        start=_start(world, team),
        start_box=_start_box(world, script, described.alliance),
        income_multiplier=described.income_multiplier if described.income_multiplier > 0 else 1,
    )


def _name(script: Section, script_number: int) -> str:
    people = _numbered(script, "player").values()
    players = [each for each in people if not _number(each, "spectator", 0)]
    return ", ".join(
        str(each.get("name") or each.get("shortname", ""))
        for each in (*players, *_numbered(script, "ai").values())
        if _number(each, "team", 0) == script_number
    )


def _faction(world: World, team: int, ruleset: Ruleset) -> str | None:
    """A commander in the field counts for more than the side in the script, which may be random."""
    described = world.teams[team]
    first_unit = next((d.name for d in world.unit_defs if d.id == described.first_unit_def), None)
    led = [name for name, faction in ruleset.factions.items() if faction.commander == first_unit]
    side = described.side.lower()
    if led and side not in led:
        side = led[0]
    return side if side in ruleset.factions and len(ruleset.factions) > 1 else None


def _start(world: World, team: int) -> Position | None:
    first_unit = world.teams[team].first_unit_position
    if first_unit and world.frame <= YOUNG_GAME_FRAMES:
        return first_unit
    return world.start if team == world.team else None


def _start_box(
    world: World, script: Section, alliance: int
) -> tuple[float, float, float, float] | None:
    if _number(script, "startpostype", 0) != STARTS_CHOSEN_IN_BOXES:
        return None
    box = dict(enumerate(_numbered(script, "allyteam").values())).get(alliance, {})
    width = world.terrain.width_squares * SQUARE_ELMOS
    depth = world.terrain.depth_squares * SQUARE_ELMOS
    left, right = sorted(_edges(box, "left", "right", width))
    top, bottom = sorted(_edges(box, "top", "bottom", depth))
    return left, top, right, bottom


def _edges(box: Section, near: str, far: str, side_elmos: int) -> list[float]:
    shares = _number(box, f"startrect{near}", 0), _number(box, f"startrect{far}", 1)
    return [min(share, 1) * side_elmos for share in shares]


def _number(section: Section, key: str, default: float) -> float:
    """Never below 0. Like the engine, it reads the digits at the start of a value."""
    digits = re.match(r"-?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]{1,2})?", str(section.get(key)))
    return max(float(digits[0]), 0) if digits else default
