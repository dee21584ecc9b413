"""Finding the map that a user names."""

import os
import re
from pathlib import Path

from hairspring.game.errors import BadInputError, suggestion
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.installed import installed, name_key
from hairspring.game.maps.reading import read_map
from hairspring.game.maps.starts import duel_starts, with_duel_starts
from hairspring.sim.maps import duelling, varied
from hairspring.sim.maps.randomised import random_map

BUNDLED = {
    "divide": duelling.divide,
    "ring": duelling.ring,
    "foundry": duelling.foundry,
    "dial": varied.dial,
    "rosette": varied.rosette,
    "sierra": varied.sierra,
    "isthmus": varied.isthmus,
    "causeway": varied.causeway,
}
RANDOM_PREFIX = "random:"


def load_map(name_or_path: str) -> GameMap:
    """The map, with the starts of a duel first. `NAME@0,3` chooses them."""
    name, choice = split_starts(name_or_path)
    game_map = original_map(name)
    return with_duel_starts(game_map, duel_starts(game_map, choice))


def split_starts(name_or_path: str) -> tuple[str, str | None]:
    name, at, choice = name_or_path.rpartition("@")
    return (name, choice) if at and not _exists(name_or_path) else (name_or_path, None)


def original_map(name: str) -> GameMap:
    """With its own starts, whether or not they make sense."""
    if (path := map_path(name)) is not None:
        return read_map(path)
    if name.lower() in BUNDLED:
        return BUNDLED[name.lower()]()
    seed = name[len(RANDOM_PREFIX) :]
    if not re.fullmatch(r"[0-9]{1,20}", seed):
        raise BadInputError(f"map {name[:40]!r}: the seed must be a whole number, as in random:7")
    return random_map(int(seed))


def map_path(name_or_path: str) -> Path | None:
    """The archive or folder of a Spring map; None for one that we generate."""
    name, _ = split_starts(name_or_path)
    if name.lower() in BUNDLED or name.lower().startswith(RANDOM_PREFIX):
        return None
    if _exists(name):
        return Path(name).expanduser()
    if re.search(r"[/\\]", name):
        raise BadInputError(f"unknown map {name!r}: no such file or folder")
    maps = installed("maps")
    if name_key(name) in maps:
        return maps[name_key(name)]
    known = [*BUNDLED, *(path.stem.lower() for path in maps.values())]
    raise BadInputError(
        f"unknown map {name!r}{suggestion(name, known)}: give the path of a Spring map, "
        f"the name of an installed one, random:SEED, or one of {', '.join(BUNDLED)}"
    )


def _exists(name: str) -> bool:
    # Unlike Path's, these are false for an empty name and for one that the system refuses.
    return os.path.exists(os.path.expanduser(name))  # noqa: PTH110, PTH111
