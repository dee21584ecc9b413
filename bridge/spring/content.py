"""The games and maps that the engine is given: exported by us, or real ones named by a path."""

import hashlib
import re
import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from pathlib import Path

from hairspring.bridge.spring import aai
from hairspring.bridge.spring.engine import find_engine, installed_ais
from hairspring.bridge.spring.export.game import game_files
from hairspring.bridge.spring.export.terrain import map_files
from hairspring.bridge.spring.scanner import scanned_archive
from hairspring.game.classify import classify
from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import Ruleset

# KAIK refuses to play unless a game's file name holds one of a few short names, such as this.
KAIK_PASSWORD = "SA"


@dataclass(frozen=True)
class SpringGame:
    archive: Path
    short_name: str
    ruleset: Ruleset
    is_exported: bool
    options: Mapping[str, str] = field(default_factory=dict)
    """Its own defaults. A real game may not even end without them."""


@dataclass(frozen=True)
class SpringMap:
    archive: Path
    name: str
    """The engine's."""
    game_map: GameMap


def exported_game(ruleset: Ruleset) -> SpringGame:
    """Written once for each content, and then kept."""
    name, version = plain_name(ruleset.name), _version(ruleset.content_hash, str(classify(ruleset)))
    archive = cache_home() / "spring/games" / f"{name}-{version}-{KAIK_PASSWORD}.sdd"
    write_once(archive, lambda: game_files(ruleset, name, version))
    return SpringGame(archive, name, ruleset, is_exported=True)


def exported_map(game_map: GameMap) -> SpringMap:
    name, version = plain_name(game_map.name), _version(game_map.content_hash)
    archive = cache_home() / "spring/maps" / f"{name}-{version}.sdd"
    write_once(archive, lambda: map_files(game_map, name, version))
    return SpringMap(archive, f"{name} {version}", game_map)


def map_at(path: Path, game_map: GameMap) -> SpringMap:
    """A real map, of which `game_map` is our reading."""
    return SpringMap(path.absolute(), scanned_archive(path.absolute(), "maps")["name"], game_map)


def spring_game(ruleset: Ruleset, path: Path | None) -> SpringGame:
    """The real game at `path`, of which `ruleset` is our reading; or else the ruleset, exported."""
    if path is None:
        return exported_game(ruleset)
    scanned = scanned_archive(path.absolute(), "games")
    return SpringGame(path.absolute(), scanned["short_name"], ruleset, False, scanned["options"])


def spring_map(game_map: GameMap, path: Path | None) -> SpringMap:
    """Likewise."""
    return exported_map(game_map) if path is None else map_at(path, game_map)


def install_content(data_dir: Path, ruleset: Ruleset, maps: Iterable[GameMap]) -> list[Path]:
    """Puts the game, its settings for AAI and the maps where a lobby finds them. Game first."""
    game = exported_game(ruleset)
    copies = []
    try:
        for archive in chain([game.archive], (exported_map(each).archive for each in maps)):
            copies.append(data_dir / archive.parent.name / archive.name)
            shutil.copytree(archive, copies[-1], dirs_exist_ok=True)
        if stock_aai := installed_ais(find_engine().data_dirs).get(aai.SHORT_NAME):
            cfg_path = aai.cfg_path(stock_aai.name, game.short_name)
            write_files(data_dir, {cfg_path: aai.game_cfg(ruleset).encode()})
    except OSError as error:
        cause = error.strerror or "its files cannot be replaced"  # `copytree` has a list of causes
        raise BadInputError(f"cannot install in {data_dir}: {cause}") from None
    return copies


def write_files(folder: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def plain_name(name: str) -> str:
    """Safe in a file name and a start script."""
    return re.sub(r"[^A-Za-z0-9]+", "-", name).strip("-")[:40] or "unnamed"


def _version(*content: str) -> str:
    return hashlib.sha256(repr((_exporter_hash(), content)).encode()).hexdigest()[:8]


@cache
def _exporter_hash() -> str:
    folder = Path(__file__).with_name("export")
    sources = sorted([*folder.rglob("*.py"), *folder.rglob("*.lua")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def write_once(archive: Path, make_files: Callable[[], Mapping[str, bytes]]) -> None:
    """Whole or not at all, even if several processes try at once."""
    if archive.is_dir():
        return
    try:
        archive.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=archive.parent) as scratch:
            write_files(Path(scratch, "draft"), make_files())
            with suppress(OSError):  # another process was quicker
                Path(scratch, "draft").rename(archive)
    except OSError as error:
        raise BadInputError(f"cannot write {archive}: {error.strerror}") from None
