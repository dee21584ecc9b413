"""Prints, as JSON, what the engine's archive scanner says of each map and game that it finds.

Run as a program, with the scanner's library as its argument: the library keeps global state,
runs the archives' Lua, and may crash on a bad one.
"""

import ctypes
import json
import sys
from typing import TypedDict

# By the scanner's number for each type of option.
DEFAULT_GETTERS = {1: "Bool", 2: "List", 3: "Number", 4: "String"}
TEXT_FUNCTIONS = (
    *("GetMapName", "GetPrimaryModArchive", "GetInfoKey", "GetInfoValueString"),
    *("GetOptionKey", "GetOptionListDef", "GetOptionStringDef"),
)


class Scanned(TypedDict):
    name: str
    """A map's name, or a game's short name."""
    options: dict[str, str]
    """The defaults that a lobby would send."""


def scan(library_path: str) -> dict[str, list[Scanned]]:
    library = ctypes.CDLL(library_path)
    for name in TEXT_FUNCTIONS:
        getattr(library, name).restype = ctypes.c_char_p
    library.GetOptionNumberDef.restype = ctypes.c_float
    library.Init(False, 0)
    maps = [library.GetMapName(index) for index in range(library.GetMapCount())]
    return {
        "maps": [Scanned(name=_text(name), options={}) for name in maps],
        "games": [_game(library, index) for index in range(library.GetPrimaryModCount())],
    }


def _game(library: ctypes.CDLL, index: int) -> Scanned:
    items = range(library.GetPrimaryModInfoCount(index))
    named = [item for item in items if library.GetInfoKey(item).lower() == b"shortname"]
    short_name = _text(library.GetInfoValueString(named[0])) if named else ""
    library.AddArchive(library.GetPrimaryModArchive(index))
    options = {
        _text(library.GetOptionKey(option)): _text(getattr(library, f"GetOption{kind}Def")(option))
        for option in range(library.GetModOptionCount())
        if (kind := DEFAULT_GETTERS.get(library.GetOptionType(option)))
    }
    return Scanned(name=short_name, options=options)


def _text(value: bytes | float) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else f"{value:.7g}"


if __name__ == "__main__":
    print("\n" + json.dumps(scan(sys.argv[1])))
