"""Running a map's Lua, which comes from strangers.

It gets a process of its own, because a step limit cannot interrupt Lua's pattern matching.
"""

import re
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgpack

from hairspring.game.errors import BadInputError

MAX_SECONDS = 5
_REACHES_OUT = re.compile(r"global '(os|io|package|require|debug|python|dofile|loadfile)'")


def run_lua(entry: str, files: Mapping[str, bytes], game: Mapping[str, float]) -> dict[str, Any]:
    """The table that `entry` returns, with all keys as lower-case text. `game` is Lua's `Game`."""
    scripts = {
        name.encode(errors="replace"): files[name] for name in files if name.endswith(".lua")
    }
    try:
        process = subprocess.run(
            [sys.executable, "-P", str(Path(__file__).with_name("sandbox_process.py"))],
            input=msgpack.packb([scripts, entry, game, MAX_SECONDS]),
            capture_output=True,
            timeout=MAX_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise BadInputError(f"it did not finish within the limit of {MAX_SECONDS} s") from None
    if process.returncode != 0:
        raise BadInputError(f"it crashed the Lua interpreter (exit code {process.returncode})")
    reply = msgpack.unpackb(process.stdout)
    if "problem" in reply:
        problem = printable(reply["problem"])
        if _REACHES_OUT.search(problem):
            problem += "; a map's Lua has no access to the system"
        raise BadInputError(problem)
    if not isinstance(reply["table"], dict):
        raise BadInputError("it must return a table")
    return reply["table"]


def printable(text: str) -> str:
    """One line, with nothing that a terminal would act on."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
