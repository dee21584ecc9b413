"""The start script that tells the engine what to play."""

import re
from collections.abc import Mapping

from hairspring.bridge.spring.match import EngineMatch, Human
from hairspring.game.classify import energy_per_metal
from hairspring.game.errors import BadInputError
from hairspring.game.setup import Position

Section = Mapping[str, "str | float | Section"]

# Two of the engine's ways to place teams.
CHOSEN_IN_GAME, GIVEN_STARTS = 2, 3
# How far a person may turn the speed down and up.
HUMAN_SPEEDS = (0.3, 20)
TEAM_COLOURS = ("0.15 0.45 1", "0.95 0.15 0.1", "0.1 0.8 0.3", "1 0.85 0.1", "0.7 0.3 0.95")
MAX_NAME_LETTERS = 40
# Lua's numbers in the engine are exact up to here.
SEED_LIMIT = 1 << 24

# A script has no escapes, and the engine pastes it whole into a Lua string that `]]` would end.
_UNSAFE = re.compile(r'["\x00-\x1f]|\]\]')
_UNSAFE_IN_NAME = re.compile(r'[\x00-\x1f"\[\]{};=<>]')


def start_script(match: EngineMatch, mutator: str | None = None) -> str:
    """`mutator` names an archive to load on top of the game."""
    starts = team_starts(match)
    game: dict[str, str | float | Section] = {
        "GameType": match.game.archive.name,
        "MapName": match.map.name,
        **({"Mutator0": mutator} if mutator else {}),
        "IsHost": 1,
        "OnlyLocal": 1,  # opens no port at all
        "HostIP": "127.0.0.1",
        "StartPosType": CHOSEN_IN_GAME if None in starts else GIVEN_STARTS,
        "GameStartDelay": 3 * match.has_human,
        "MODOPTIONS": _options(match),
        **_players(match),
    }
    for number, start in enumerate(starts):
        game[f"TEAM{number}"] = _team(match, number, start)
    for number, alliance in enumerate(alliances(match)):
        game[f"ALLYTEAM{number}"] = {"NumAllies": 0, **_start_box(match, alliance)}
    return _written({"GAME": game}, "")


def alliances(match: EngineMatch) -> list[int]:
    """The set-up's alliances, by the engine's numbers for them, which have no gaps."""
    return sorted({team.alliance for team in match.setup.teams})


def team_starts(match: EngineMatch) -> list[Position | None]:
    """None for a team that starts somewhere in its box."""
    teams, game_map = match.setup.teams, match.map.game_map
    if any(team.start is None and team.start_box for team in teams):
        if not all(team.start_box and team.start is None for team in teams):
            raise BadInputError("in Spring, either every team starts in a box or none does")
        return [None] * len(teams)
    if any(team.start is None for team in teams[len(game_map.starts) :]):
        raise BadInputError(
            f"map {game_map.name!r} has {len(game_map.starts)} start positions for "
            f"{len(teams)} teams; give each team a start or a start box"
        )
    return [team.start or game_map.starts[number] for number, team in enumerate(teams)]


def _options(match: EngineMatch) -> Section:
    slowest, fastest = HUMAN_SPEEDS if match.has_human else (match.speed, match.speed)
    return {
        **{key.lower(): text for key, text in match.game.options.items() if _fits(key, text)},
        "minspeed": slowest,
        "maxspeed": fastest,
        "maxunits": match.setup.unit_limit,
        "endcondition": match.setup.end_condition,
        "timelimit": match.setup.time_limit_seconds or 0,
        "hairspring_report": 1,
        # Ours can differ from those in a real map's archive.
        "hairspring_starts": " ".join(f"{x:.0f},{z:.0f}" for x, z in match.map.game_map.starts),
        "hairspring_seed": match.seed % SEED_LIMIT,
        "hairspring_energy_per_metal": energy_per_metal(match.game.ruleset),
        "hairspring_quiet" if match.has_human else "hairspring_quit": 1,
        **({"hairspring_film": 1} if match.is_filmed else {}),
    }


def _players(match: EngineMatch) -> Section:
    if match.players.count(Human()) > 1:
        raise BadInputError("only one team can be played by a person")
    host: Section = {"Name": "host", "Spectator": 1}
    ais: dict[str, Section] = {}
    for number, (team, player) in enumerate(zip(match.setup.teams, match.players, strict=True)):
        name = _UNSAFE_IN_NAME.sub("_", team.name.strip())[:MAX_NAME_LETTERS]
        if isinstance(player, Human):
            host = {"Name": name or "player", "Team": number, "Spectator": 0}
            continue
        ais[f"AI{len(ais)}"] = {
            "Name": name or player.short_name,
            "ShortName": player.short_name,
            **({"Version": player.version} if player.version else {}),
            "Team": number,
            "Host": 0,
            "OPTIONS": player.options,
        }
    return {"MyPlayerName": host["Name"], "PLAYER0": host, **ais}


def _team(match: EngineMatch, number: int, start: Position | None) -> Section:
    team = match.setup.teams[number]
    return {
        "TeamLeader": 0,
        "AllyTeam": alliances(match).index(team.alliance),
        "Side": match.game.ruleset.faction_for(team.faction, number, match.seed),
        "IncomeMultiplier": team.income_multiplier,
        **({"RgbColor": TEAM_COLOURS[number]} if number < len(TEAM_COLOURS) else {}),
        **({"StartPosX": round(start[0]), "StartPosZ": round(start[1])} if start else {}),
    }


def _start_box(match: EngineMatch, alliance: int) -> Section:
    """The engine has one box for an alliance, so it gets the one round all its teams' boxes."""
    boxes = [t.start_box for t in match.setup.teams if t.alliance == alliance and t.start_box]
    if not boxes:
        return {}
    left, top, right, bottom = zip(*boxes, strict=True)
    width, depth = match.map.game_map.width, match.map.game_map.depth
    return {
        "StartRectLeft": min(left) / width,
        "StartRectTop": min(top) / depth,
        "StartRectRight": max(right) / width,
        "StartRectBottom": max(bottom) / depth,
    }


def _fits(key: str, text: str) -> bool:
    return bool(re.fullmatch(r"\w+", key)) and not _UNSAFE.search(text)


def _written(section: Section, indent: str) -> str:
    lines = []
    for key, value in section.items():
        if isinstance(value, Mapping):
            lines.append(f"{indent}[{key}] {{\n{_written(value, indent + '  ')}{indent}}}\n")
        elif not _fits(key, str(value)):
            raise BadInputError(f"a start script cannot hold {key!r} = {value!r}; rename it")
        else:
            text = f'"{value}"' if ";" in str(value) else value
            lines.append(f"{indent}{key}={text};\n")
    return "".join(lines)
