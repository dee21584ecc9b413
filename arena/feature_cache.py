"""Map features kept on disk, since importing what finds them takes longer than a match."""

import hashlib
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter

from hairspring.game import gamemap
from hairspring.game.atomic import written_atomically
from hairspring.game.files import cache_home, data_home, shipped
from hairspring.game.gamemap import GameMap
from hairspring.game.maps import candidates
from hairspring.game.maps.bands import THRESHOLDS_FILE
from hairspring.game.maps.candidates import EnemyStart, enemy_starts
from hairspring.game.setup import MatchSetup

_STORED = TypeAdapter(tuple[EnemyStart, ...])


def cached_enemy_starts(setup: MatchSetup, team: int, game_map: GameMap) -> tuple[EnemyStart, ...]:
    key = hashlib.sha256(repr((setup.teams, team, game_map.content_hash, game_map.starts)).encode())
    analysis = [*sorted(Path(candidates.__file__).parent.glob("*.py")), Path(gamemap.__file__)]
    for source in (*analysis, shipped(THRESHOLDS_FILE), data_home() / THRESHOLDS_FILE):
        key.update(source.read_bytes() if source.is_file() else b"")
    path = cache_home() / "features" / f"{key.hexdigest()[:24]}.json"
    with suppress(OSError, ValueError):
        return _STORED.validate_json(path.read_bytes())
    found = enemy_starts(setup, team, game_map)
    with suppress(OSError), written_atomically(path) as file:
        file.write(_STORED.dump_json(found))
    return found
