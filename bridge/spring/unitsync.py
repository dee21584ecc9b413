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
MAX_FILE_BYTES = 1 << 20
TEXT_FUNCTIONS = (
    *("GetMapName", "GetPrimaryModArchive", "GetInfoKey", "GetInfoValueString"),
    *("GetOptionKey", "GetOptionListDef", "GetOptionStringDef"),
)


class Scanned(TypedDict):
    name: str
    """With its version."""
    short_name: str
    options: dict[str, str]
    """The defaults that a lobby would send."""
    valid_ais: str
    """The Lua that tells lobbies which AIs to offer; empty if they may offer any."""


def scan(library_path: str) -> dict[str, list[Scanned]]:
    library = ctypes.CDLL(library_path)
    for name in TEXT_FUNCTIONS:
        getattr(library, name).restype = ctypes.c_char_p
    library.GetOptionNumberDef.restype = ctypes.c_float
    library.Init(False, 0)
    maps = [library.GetMapName(index) for index in range(library.GetMapCount())]
    return {
        "maps": [
            Scanned(name=_text(name), short_name="", options={}, valid_ais="") for name in maps
        ],
        "games": [_game(library, index) for index in range(library.GetPrimaryModCount())],
    }


def _game(library: ctypes.CDLL, index: int) -> Scanned:
    items = range(library.GetPrimaryModInfoCount(index))
    item_of = {library.GetInfoKey(item).lower(): item for item in items}
    name, short_name = (
        _text(library.GetInfoValueString(item_of[key])) if key in item_of else ""
        for key in (b"name", b"shortname")
    )
    library.AddArchive(library.GetPrimaryModArchive(index))
    options = {
        _text(library.GetOptionKey(option)): _text(getattr(library, f"GetOption{kind}Def")(option))
        for option in range(library.GetModOptionCount())
        if (kind := DEFAULT_GETTERS.get(library.GetOptionType(option)))
    }
    valid_ais = _file_text(library, b"validais.lua")
    return Scanned(name=name, short_name=short_name, options=options, valid_ais=valid_ais)


def _file_text(library: ctypes.CDLL, name: bytes) -> str:
    if not (file := library.OpenFileVFS(name)):
        return ""
    content = ctypes.create_string_buffer(min(library.FileSizeVFS(file), MAX_FILE_BYTES))
    library.ReadFileVFS(file, content, len(content))
    return _text(content.raw)


def _text(value: bytes | float) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else f"{value:.7g}"


if __name__ == "__main__":
    print("\n" + json.dumps(scan(sys.argv[1])))
