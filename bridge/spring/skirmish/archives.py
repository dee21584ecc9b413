"""Two facts that the engine keeps from an AI, read from the archives that it has open."""

import re
from collections.abc import Callable
from typing import Any

import structlog

from hairspring.bridge.spring.skirmish.definitions import Terrain
from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import SQUARE_ELMOS
from hairspring.game.maps.lua import run_lua
from hairspring.game.maps.settings import MapSettings
from hairspring.game.maps.smd import parse_smd
from hairspring.game.setup import Position

FileReader = Callable[[str], bytes | None]

# In a person's game each file takes a frame to fetch.
MAX_LUA_FILES = 24
_LUA_FILE_NAME = re.compile(rb"""["']([\w ./\\-]{1,200}\.lua)["']""")
log = structlog.get_logger()


def map_starts(terrain: Terrain, read_file: FileReader) -> tuple[Position, ...]:
    """The map's own list. With none, the player searches the start boxes or the whole map."""
    if terrain.starts:
        return tuple(terrain.starts)
    width, depth = terrain.width_squares * SQUARE_ELMOS, terrain.depth_squares * SQUARE_ELMOS
    try:
        table = _lua_table("mapinfo.lua", read_file, {"mapSizeX": width, "mapSizeZ": depth})
        if not table and (smd := read_file(f"maps/{terrain.name}.smd")):
            table = parse_smd(smd)
        return MapSettings.of(table).starts(width, depth)
    except BadInputError as error:
        log.warning("the map's starts could not be read", cause=str(error))
        return ()


def start_units(read_file: FileReader) -> dict[str, str]:
    """Each side's first unit, in the game's order. With none, the build tree has to tell."""
    try:
        sides = _lua_table("gamedata/sidedata.lua", read_file, {})
    except BadInputError as error:
        log.warning("the game's sides could not be read", cause=str(error))
        return {}
    return {
        str(side["name"]).lower(): str(side["startunit"]).lower()
        for side in sides.values()
        if isinstance(side, dict) and side.keys() >= {"name", "startunit"}
    }


def _lua_table(entry: str, read_file: FileReader, game: dict[str, float]) -> dict[str, Any]:
    """The engine lists no folders for us, so a script gets the files that it names."""
    files: dict[str, bytes] = {}
    wanted = [entry]
    for name in wanted:
        if source := read_file(name):
            files[name] = source
            named = {found.decode().lower() for found in _LUA_FILE_NAME.findall(source)}
            wanted += sorted(named.difference(wanted))[: MAX_LUA_FILES - len(wanted)]
    return run_lua(entry, files, game) if files else {}
