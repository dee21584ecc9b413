"""The maps and games in the user's Spring data directories."""

import os
import re
from pathlib import Path
from typing import Literal

from hairspring.game.maps.archive import ARCHIVE_SUFFIXES

# Ends the name of the archive that `spring install --game` puts beside a game.
MUTATOR_ENDING = "-with-Hairspring.sdd"


def data_directories() -> list[Path]:
    """Where the engine looks, most personal first."""
    named = [os.environ.get("SPRING_WRITEDIR", "")]
    named += os.environ.get("SPRING_DATADIR", "").split(os.pathsep)
    home = Path.home()
    return [
        *(Path(name) for name in named if name),
        Path(os.environ.get("XDG_CONFIG_HOME") or home / ".config") / "spring",
        home / ".spring",
        home / "Documents" / "My Games" / "Spring",
        Path("/usr/share/games/spring"),
    ]


def name_key(name: str) -> str:
    """Lobbies save "Red Comet" as red_comet.sd7, so only letters and digits are compared."""
    for suffix in ARCHIVE_SUFFIXES:
        name = name.lower().removesuffix(suffix)
    return re.sub(r"[\W_]", "", name)


def installed(kind: Literal["maps", "games"]) -> dict[str, Path]:
    """By `name_key`."""
    return {
        name_key(path.name): path
        for directory in reversed(data_directories())
        for path in sorted(directory.glob(f"{kind}/*"))
        if path.suffix.lower() in ARCHIVE_SUFFIXES
    }
