"""Finding the map that a user names."""

from pathlib import Path

from hairspring.game.errors import BadInputError, suggestion
from hairspring.game.gamemap import GameMap
from hairspring.game.maps.reading import read_map
from hairspring.sim.maps import duelling

BUNDLED = {"divide": duelling.divide, "ring": duelling.ring, "foundry": duelling.foundry}


def load_map(name_or_path: str) -> GameMap:
    if name_or_path.lower() in BUNDLED:
        return BUNDLED[name_or_path.lower()]()
    if Path(name_or_path).exists():
        return read_map(Path(name_or_path))
    raise BadInputError(
        f"unknown map {name_or_path!r}{suggestion(name_or_path, BUNDLED)}: "
        f"give the path of a Spring map, or one of {', '.join(BUNDLED)}"
    )
