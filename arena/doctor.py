"""What is installed, and what to do about what is not."""

import platform
import shlex
import sys
import tempfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from hairspring.arena.folders import writable_cache_home, writable_data_home
from hairspring.bridge.spring.engine import (
    HOW_TO_INSTALL,
    find_engine,
    graphical_client,
    installed_ais,
)
from hairspring.bridge.spring.listing import games_that_hide_us
from hairspring.bridge.spring.process import engines_that_fit, running
from hairspring.bridge.spring.skirmish.install import ai_folder, users_data_dir
from hairspring.bridge.spring.skirmish.library import LIBRARY_NAME, built_library, find_compiler
from hairspring.game.errors import BadInputError
from hairspring.player.seat import player_is_compiled
from hairspring.sim.match import simulator_is_compiled

TRIED_ENGINE = "106.0"
VERSION_SECONDS = 20


@dataclass(frozen=True)
class Finding:
    name: str
    needed_for: str
    ok: bool
    detail: str
    """What was found, or else what is wrong and what to do."""


def examine(data_dir: Path | None = None, game: Path | None = None) -> list[Finding]:
    springs = (data_dir or users_data_dir()).expanduser().absolute()
    return [
        _finding("python", "everything", lambda: f"{platform.python_version()}, {sys.executable}"),
        _finding("data", "learning", lambda: str(writable_data_home())),
        _finding("cache", "compiling", lambda: str(writable_cache_home())),
        _finding("simulator", "a quick start", _simulator),
        _finding("engine", "--engine spring", _engine),
        _finding("stock_ais", "spring:AAI and spring:KAIK", _stock_ais),
        _finding("compiler", "--engine spring", lambda: " ".join(find_compiler())),
        _finding("client", "--human", lambda: str(graphical_client(find_engine()))),
        _finding("lobby", "lobby games", lambda: _lobby(springs)),
        _finding("games", "those games' lobbies", lambda: _games(springs, game)),
    ]


def _finding(name: str, needed_for: str, look: Callable[[], str]) -> Finding:
    try:
        return Finding(name, needed_for, True, look())
    except BadInputError as lack:
        return Finding(name, needed_for, False, str(lack))


def _simulator() -> str:
    if not simulator_is_compiled():
        raise BadInputError("not compiled yet; the first 'hairspring play' takes a minute to do it")
    return "compiled"


def _engine() -> str:
    engine = find_engine()
    if not any(any(folder.glob("base/springcontent.*")) for folder in engine.data_dirs):
        raise BadInputError(f"{engine.headless} lacks its base content ({HOW_TO_INSTALL})")
    said = ""
    with (
        tempfile.TemporaryDirectory() as scratch,
        running([engine.headless, "--version"], Path(scratch)) as program,
        suppress(TimeoutError),
    ):
        said = program.next_line(VERSION_SECONDS) or ""
    if not (number := said.partition(" version ")[2]):
        raise BadInputError(f"{engine.headless} does not run ({said or 'no answer'}); reinstall it")
    caveat = "" if number.startswith(TRIED_ENGINE) else f"; only {TRIED_ENGINE} has been tried"
    return f"{number} at {engine.headless}; memory for {engines_that_fit()} at once{caveat}"


def _stock_ais() -> str:
    names = installed_ais(find_engine().data_dirs)
    if missing := [name for name in ("AAI", "KAIK") if name not in names]:
        raise BadInputError(f"this engine has no {' or '.join(missing)} ({HOW_TO_INSTALL})")
    return ", ".join(names)


def _games(data_dir: Path, game: Path | None) -> str:
    if hiding := games_that_hide_us(data_dir, [game] if game else []):
        cures = (f"hairspring spring install --game {shlex.quote(str(each))}" for each in hiding)
        names = ", ".join(each.name for each in hiding)
        raise BadInputError(f"{names}: hides AIs that it does not know; run {' and '.join(cures)}")
    return f"no game in {data_dir} hides Hairspring"


def _lobby(data_dir: Path) -> str:
    library = ai_folder(data_dir) / LIBRARY_NAME
    if not library.is_file():
        raise BadInputError(f"not installed in {data_dir}; run 'hairspring spring install'")
    if library.read_bytes() != built_library().read_bytes() or not player_is_compiled():
        raise BadInputError(f"out of date in {data_dir}; run 'hairspring spring install' again")
    return f"installed in {data_dir}"
