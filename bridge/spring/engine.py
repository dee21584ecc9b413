"""Finding the installed engine and its AIs."""

import os
import shutil
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from hairspring.game.errors import BadInputError

ENGINE_VARIABLE = "HAIRSPRING_SPRING"
HOW_TO_INSTALL = "on Debian or Ubuntu: sudo apt-get install --no-install-recommends spring"
# Debian's place for games, which is not on every user's PATH.
DEBIAN_GAMES = "/usr/games"


@dataclass(frozen=True)
class Engine:
    headless: Path
    data_dirs: tuple[Path, ...]
    """They hold the base content, the stock AIs and the archive scanner."""


def find_engine() -> Engine:
    """The `spring-headless` that `HAIRSPRING_SPRING` names, or else the one on the PATH."""
    named = os.environ.get(ENGINE_VARIABLE)
    search_path = os.pathsep.join([*os.get_exec_path(), DEBIAN_GAMES])
    found = shutil.which(named or "spring-headless", path=search_path)
    if found is None and named:
        raise BadInputError(
            f"{ENGINE_VARIABLE} is {named!r}, which is not a program; point it at spring-headless"
        )
    if found is None:
        raise BadInputError(
            f"the Spring engine is not installed ({HOW_TO_INSTALL}); "
            f"if it is somewhere else, set {ENGINE_VARIABLE} to its spring-headless"
        )
    headless = Path(found).resolve()
    folder = headless.parent
    portable = [folder] if (folder / "base").is_dir() else []
    installed = [folder.parent / "share/games/spring", folder.parent / "lib/spring"]
    return Engine(headless, tuple(portable or [path for path in installed if path.is_dir()]))


def graphical_client(engine: Engine) -> Path:
    """Raises `BadInputError` unless it is there and has a screen to open on."""
    client = engine.headless.with_name("spring")
    if not client.is_file():
        raise BadInputError(f"there is no graphical client, {client}; reinstall the engine")
    if not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        raise BadInputError("the graphical client has no display: run it from a desktop")
    return client


def installed_ais(data_dirs: Iterable[Path]) -> dict[str, Path]:
    """The folder of each Skirmish AI's library, by its short name."""
    return {
        library.parent.parent.name: library.parent
        for folder in data_dirs
        for library in sorted(folder.glob("AI/Skirmish/*/*/libSkirmishAI.*"))
    }
