"""The process in which a map's Lua runs: a request on stdin, a table or a problem on stdout."""

import os
import signal
import sys
from itertools import count
from pathlib import Path
from typing import Any, NoReturn

import msgpack
from lupa import lua51

MAX_MEMORY_BYTES = 256 << 20
MAX_STEPS = 50_000_000
MAX_VALUES = 200_000
# No setting lies deeper than teams[n].startpos.x, and a table may contain itself.
KEPT_DEPTH = 4


def answer(**reply: Any) -> NoReturn:
    # Leaving from inside the hook means that the script's own pcall cannot catch the limit.
    sys.stdout.buffer.write(msgpack.packb(reply))
    sys.stdout.flush()
    os._exit(0)


def plain(value: Any, depth: int, counter: "count[int]") -> Any:
    if next(counter) > MAX_VALUES:
        answer(problem=f"it returns more than the limit of {MAX_VALUES} values")
    if isinstance(value, bytes):
        return value[:256].decode(errors="replace")
    if isinstance(value, int | float):
        return value
    if lua51.lua_type(value) == "table" and depth < KEPT_DEPTH:
        return {
            str(plain(key, KEPT_DEPTH, counter)).lower(): plain(item, depth + 1, counter)
            for key, item in value.items()
        }
    return None


def main() -> None:
    files, entry, game, seconds = msgpack.unpack(sys.stdin.buffer, raw=True)
    signal.alarm(seconds + 1)  # so that it ends even if its parent is killed
    lua = lua51.LuaRuntime(
        encoding=None, register_eval=False, register_builtins=False, max_memory=MAX_MEMORY_BYTES
    )
    succeeded, result = lua.execute(
        Path(__file__).with_name("sandbox.lua").read_bytes(),
        lua.table_from(files),
        entry,
        lua.table_from(game),
        MAX_STEPS,
        lambda: answer(problem=f"it did not finish within the limit of {MAX_STEPS:,} steps"),
    )
    if not succeeded:
        answer(problem=str(plain(result, KEPT_DEPTH, count())))
    answer(table=plain(result, 0, count()))


if __name__ == "__main__":
    main()
