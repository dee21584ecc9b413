"""A game may list the AIs that lobbies are to offer. A mutator adds Hairspring to the list."""

import re
from contextlib import suppress
from pathlib import Path

from hairspring.bridge.spring.content import plain_name, write_files
from hairspring.bridge.spring.export.game import STATIC_FOLDER
from hairspring.bridge.spring.export.lua import Value, lua_file
from hairspring.bridge.spring.scanner import scanned_archive
from hairspring.bridge.spring.skirmish.install import SHORT_NAME
from hairspring.bridge.spring.skirmish.rulesets import MUTATOR_SUFFIX
from hairspring.bridge.spring.staging import REFEREE_GADGET, without_ai_bonus
from hairspring.game.errors import BadInputError, naming
from hairspring.game.maps.archive import ARCHIVE_SUFFIXES
from hairspring.game.maps.installed import MUTATOR_ENDING
from hairspring.game.maps.lua import run_lua
from hairspring.game.ruleset import Ruleset

LIST_FILE = "validais.lua"


def listed_ais(game: Path) -> list[dict[str, str]]:
    """Each name is a pattern. With none, lobbies offer every AI."""
    source = scanned_archive(game.absolute(), "games")["valid_ais"]
    with naming(f"{game}: {LIST_FILE}"):
        table = run_lua(LIST_FILE, {LIST_FILE: source.encode()}, {}) if source else {}
    entries = (entry for entry in table.values() if isinstance(entry, dict) and "name" in entry)
    return [{key: str(entry.get(key, "")) for key in ("name", "desc")} for entry in entries]


def hides_us(game: Path) -> bool:
    # Only a pattern's plain start is compared: running a stranger's could take for ever.
    starts = [re.split(r"\W", entry["name"])[0] for entry in listed_ais(game)]
    return bool(starts) and not any(SHORT_NAME.startswith(start) for start in starts)


def mutator_name(game: Path) -> str:
    return scanned_archive(game.absolute(), "games")["name"] + MUTATOR_SUFFIX


def mutator_path(game: Path, data_dir: Path) -> Path:
    name = plain_name(scanned_archive(game.absolute(), "games")["name"])
    return data_dir / "games" / f"{name}{MUTATOR_ENDING}"


def install_mutator(game: Path, ruleset: Ruleset, data_dir: Path) -> Path:
    """The game itself is only read. If it lies outside `data_dir`, a link to it is put there."""
    scanned, mutator = scanned_archive(game.absolute(), "games"), mutator_path(game, data_dir)
    info: dict[str, Value] = {
        "name": mutator_name(game),
        "shortname": scanned["short_name"],
        "description": f"The same game, with {SHORT_NAME} among the AIs",
        "modtype": 1,
        "depend": [scanned["name"]],
    }
    files = {
        "modinfo.lua": lua_file(info),
        # It tells our AI who won, which the engine does not.
        REFEREE_GADGET: (STATIC_FOLDER / REFEREE_GADGET).read_bytes(),
        **without_ai_bonus(ruleset),
    }
    if listed := listed_ais(game):
        files[LIST_FILE] = lua_file([*listed, {"name": f"{SHORT_NAME}.*", "desc": SHORT_NAME}])
    try:
        write_files(mutator, files)
        if not game.resolve().is_relative_to(data_dir.resolve()):
            with suppress(FileExistsError):
                (mutator.parent / game.name).symlink_to(game.absolute())
    except OSError as error:
        raise BadInputError(f"cannot install in {data_dir}: {error.strerror}") from None
    return mutator


def games_that_hide_us(data_dir: Path, others: list[Path]) -> list[Path]:
    """Of those in `data_dir`, and `others`: the ones that have no mutator there yet."""
    hiding = [game for game in others if hides_us(game)]
    for game in sorted(data_dir.glob("games/*")):
        with suppress(BadInputError):  # a mutator, which cannot be read alone, or no game at all
            if game.suffix.lower() in ARCHIVE_SUFFIXES and hides_us(game):
                hiding.append(game)
    return [game for game in hiding if not mutator_path(game, data_dir).is_dir()]
