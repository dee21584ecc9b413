"""Prints, as JSON, what the engine calls each map and game that its archive scanner finds.

Run as a program, with the scanner's library as its argument: the library keeps global state,
runs the archives' Lua, and may crash on a bad one.
"""

import ctypes
import json
import sys


def scanned_names(library_path: str) -> dict[str, list[str]]:
    library = ctypes.CDLL(library_path)
    for function in (library.GetMapName, library.GetInfoKey, library.GetInfoValueString):
        function.restype = ctypes.c_char_p
    library.Init(False, 0)
    maps = [library.GetMapName(index) for index in range(library.GetMapCount())]
    games = [
        library.GetInfoValueString(item)
        for index in range(library.GetPrimaryModCount())
        for item in range(library.GetPrimaryModInfoCount(index))
        if library.GetInfoKey(item).lower() == b"shortname"
    ]
    return {
        "maps": [name.decode(errors="replace") for name in maps],
        "games": [name.decode(errors="replace") for name in games],
    }


if __name__ == "__main__":
    print("\n" + json.dumps(scanned_names(sys.argv[1])))
