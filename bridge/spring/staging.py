"""Fills a match's own directory with all that the engine needs to play it."""

import os
from dataclasses import replace
from pathlib import Path

from hairspring.bridge.spring import aai
from hairspring.bridge.spring.aai_strategy import strategy_cfg
from hairspring.bridge.spring.content import write_files
from hairspring.bridge.spring.engine import Engine, find_engine, graphical_client, installed_ais
from hairspring.bridge.spring.export.game import STATIC_FOLDER
from hairspring.bridge.spring.export.lua import lua_file
from hairspring.bridge.spring.match import EngineMatch, Human, SkirmishAi
from hairspring.bridge.spring.scanner import link_archive
from hairspring.bridge.spring.script import start_script
from hairspring.game.errors import BadInputError
from hairspring.game.ruleset import Ruleset

REFEREE_GADGET = "LuaRules/Gadgets/hairspring_referee.lua"
OUR_GADGETS = (REFEREE_GADGET, "LuaRules/Gadgets/hairspring_camera.lua")
MUTATOR = "Hairspring-additions"
# With nobody watching, a real game's loading screen and widgets only cost time.
INTERFACE_FILES = ("luaui.lua", "LuaUI/main.lua", "LuaIntro/main.lua")

SETTINGS = {"LuaSocketEnabled": 0, "HangTimeout": -1, "LogFlushLevel": 0, "RotateLogFiles": 0}
HEADLESS_SETTINGS = {
    "WorkerThreadCount": 1,
    "PathingThreadCount": 1,
    "Sound": 0,
    "ServerSleepTime": 1,  # milliseconds; the default of 5 makes orders several times as late
    "TextureMemPoolSize": 16,
}
GRAPHICAL_SETTINGS = {"Fullscreen": 0, "WindowPosX": 0, "WindowPosY": 0}
# The limits are by the wall clock, so at speed they would drop any AI's orders.
NO_NETWORK_LIMITS = {
    f"LinkIncoming{limit}": 0
    for limit in ("MaxPacketRate", "SustainedBandwidth", "PeakBandwidth", "MaxWaitingPackets")
}


def stage(match: EngineMatch, directory: Path) -> list[str | Path]:
    """Returns the command that plays the match. `directory` is new; it may hold AIs."""
    engine, directory = find_engine(), directory.absolute()
    program = graphical_client(engine) if match.has_human else engine.headless
    data_dirs = (*match.data_dirs, *engine.data_dirs)
    own_dirs = directory, *match.data_dirs
    players = [checked_player(each, match.game.is_exported, own_dirs) for each in match.players]
    files: dict[str, bytes] = {}
    for team, player in enumerate(players):
        if isinstance(player, SkirmishAi) and player.short_name == aai.SHORT_NAME:
            players[team] = replace(player, version=f"team{team}")
            files |= _aai_files(engine, match, player, f"team{team}")
    additions = _additions(match)
    files |= {f"games/{MUTATOR}.sdd/{name}": data for name, data in additions.items()}
    script = start_script(replace(match, players=tuple(players)), MUTATOR if additions else None)
    write_files(
        directory, files | {"script.txt": script.encode(), "settings.cfg": _settings(match)}
    )
    link_archive(match.game.archive, directory / "games")
    link_archive(match.map.archive, directory / "maps")
    return [
        *(program, "--nocolor", "--isolation-dir", os.pathsep.join(map(str, data_dirs))),
        *("--write-dir", directory, "--config", directory / "settings.cfg"),
        directory / "script.txt",
    ]


def checked_player(
    player: SkirmishAi | Human, is_our_game: bool, data_dirs: tuple[Path, ...] = ()
) -> SkirmishAi | Human:
    """The player, with an AI's name in the engine's letter case."""
    engine = find_engine()
    if isinstance(player, Human):
        graphical_client(engine)
        return player
    names = {name.lower(): name for name in installed_ais((*data_dirs, *engine.data_dirs))}
    # A real game may bring AIs of its own, in Lua.
    if player.short_name.lower() not in names and is_our_game:
        raise BadInputError(
            f"the engine has no AI called {player.short_name!r}; it has {', '.join(names.values())}"
        )
    short_name = names.get(player.short_name.lower(), player.short_name)
    if player.strategy is not None and short_name != aai.SHORT_NAME:
        raise BadInputError(f"{short_name} cannot be given a strategy; only AAI can")
    return replace(player, short_name=short_name)


def _aai_files(
    engine: Engine, match: EngineMatch, player: SkirmishAi, version: str
) -> dict[str, bytes]:
    stock, game = installed_ais(engine.data_dirs)[aai.SHORT_NAME], match.game
    stock_cfg = "" if game.is_exported else aai.stock_cfg(stock, engine.data_dirs, game.short_name)
    cfg = stock_cfg or aai.game_cfg(game.ruleset)
    if player.strategy is not None:
        cfg += "\n" + strategy_cfg(player.strategy)
    copy = aai.own_copy(stock, engine.data_dirs, version)
    return copy | {aai.cfg_path(version, game.short_name): cfg.encode()}


def without_ai_bonus(ruleset: Ruleset) -> dict[str, bytes]:
    """A mutator's files that stop a game from giving our AI more than a person gets."""
    bonus = ruleset.ai_bonus
    return {f"LuaRules/Gadgets/{bonus.gadget}": b"return false\n"} if bonus else {}


def _additions(match: EngineMatch) -> dict[str, bytes]:
    """An archive of the gadgets that the game lacks, if any."""
    files = {f"LuaRules/Gadgets/{name}": source.encode() for name, source in match.gadgets.items()}
    if not match.game.is_exported:
        files |= {path: (STATIC_FOLDER / path).read_bytes() for path in OUR_GADGETS}
        if match.has_human:
            files |= without_ai_bonus(match.game.ruleset)
        else:
            files |= dict.fromkeys(INTERFACE_FILES, b"return\n")
    return files and files | {"modinfo.lua": lua_file({"name": MUTATOR, "modtype": 0})}


def _settings(match: EngineMatch) -> bytes:
    settings = SETTINGS | (GRAPHICAL_SETTINGS if match.has_human else HEADLESS_SETTINGS)
    if not match.network_limits:
        settings |= NO_NETWORK_LIMITS
    return "".join(f"{name} = {value}\n" for name, value in settings.items()).encode()
