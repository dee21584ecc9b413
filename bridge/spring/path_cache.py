"""Carries the engine's tables of routes from match to match. Working them out is most of loading.

Nothing else is carried: the stock AIs would learn, and use stale analyses.
"""

import hashlib
import shutil
from contextlib import suppress
from pathlib import Path

from hairspring.bridge.spring.content import write_once
from hairspring.bridge.spring.match import EngineMatch
from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home


def lend_paths(match: EngineMatch, directory: Path) -> None:
    """The engine checks a table against its map and game, and makes another if they differ."""
    with suppress(OSError):
        shutil.copytree(_kept(match), directory, dirs_exist_ok=True)


def keep_paths(match: EngineMatch, directory: Path) -> None:
    tables = list(directory.glob("cache/*/paths/*.zip"))
    with suppress(BadInputError):  # a full cache costs only time
        write_once(
            _kept(match), lambda: {str(t.relative_to(directory)): t.read_bytes() for t in tables}
        )


def _kept(match: EngineMatch) -> Path:
    content = match.map.name, match.map.game_map.content_hash, match.game.ruleset.content_hash
    return cache_home() / "spring/paths" / hashlib.sha256(repr(content).encode()).hexdigest()[:16]
