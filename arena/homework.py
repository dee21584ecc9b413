"""Learning a game or a map that a lobby has sprung on us, once the engine has exited."""

import fcntl
import os
import subprocess
import sys
from dataclasses import fields
from tempfile import TemporaryFile
from typing import IO, Any

import msgpack
import numpy as np
import psutil
import structlog

from hairspring.arena.contender import Contender
from hairspring.arena.entrants import entrant_names, parse_entrant
from hairspring.arena.imported import save_ruleset
from hairspring.arena.venue import Venue
from hairspring.bridge.spring.skirmish.install import ENTRY_POINT
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.scene import Scene
from hairspring.game.errors import BadInputError
from hairspring.game.files import data_home
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import Ruleset, bundled_ruleset

LOWEST_PRIORITY = 19
log = structlog.get_logger()


def set_homework(engine_pid: int, scene: Scene, options: AiOptions) -> None:
    """Called by the bridge. The new process outlives it and the engine."""
    command = [sys.executable, "-P", "-m", ENTRY_POINT, "homework", str(engine_pid)]
    try:
        if not _may_lack_games(options.policy, Venue(scene.ruleset, scene.game_map)):
            return
        data_home().mkdir(parents=True, exist_ok=True)
        with TemporaryFile() as task, (data_home() / "homework.log").open("ab") as output:
            _pack(scene, task)
            task.seek(0)
            subprocess.run(
                ["setsid", "--fork", *command, options.policy],
                stdin=task,
                stdout=output,
                stderr=output,
                cwd=data_home(),
                check=False,
            )
    except (OSError, BadInputError) as error:
        log.error("this game will not be learned afterwards", cause=str(error))


def _may_lack_games(entrant: str, venue: Venue) -> bool:
    """A user's own class is left for the new process to ask, since it could harm the bridge."""
    if entrant.partition(",")[0].strip().lower() not in entrant_names():
        return True
    contender = parse_entrant(entrant).source
    return isinstance(contender, Contender) and contender.games_lacking(venue) > 0


def do_homework(engine_pid: int, entrant: str, task: IO[bytes]) -> None:
    """Exits at once if the policy lacks nothing."""
    os.nice(LOWEST_PRIORITY)
    engine = [each for each in psutil.process_iter() if each.pid == engine_pid]
    venue, contender = Venue(*_unpack(task)), parse_entrant(entrant).source
    if not isinstance(contender, Contender) or not contender.games_lacking(venue):
        return
    psutil.wait_procs(engine)
    if venue.ruleset != bundled_ruleset():
        log.info("game imported", path=str(save_ruleset(venue.ruleset)))
    # Several of our AIs in one game each set the same homework.
    with (data_home() / "homework.lock").open("wb") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if games := contender.games_lacking(venue):
            log.info("learning", game=venue.ruleset.name, map=venue.game_map.name, games=games)
            contender.catch_up(venue, jobs=1)
            log.info("learned", game=venue.ruleset.name, map=venue.game_map.name)


def _pack(scene: Scene, file: IO[bytes]) -> None:
    facts = {each.name: getattr(scene.game_map, each.name) for each in fields(GameMap)}
    grids = {name: facts.pop(name) for name in ("heights", "metal")}
    packed = msgpack.packb([scene.ruleset.model_dump(), facts])
    np.savez(file, facts=np.frombuffer(packed, np.uint8), **grids)


def _unpack(file: IO[bytes]) -> tuple[Ruleset, GameMap]:
    stored: Any = np.load(file)
    ruleset, facts = msgpack.unpackb(stored["facts"].tobytes(), use_list=False)
    game_map = GameMap(heights=stored["heights"], metal=stored["metal"], **facts)
    return Ruleset.model_validate(ruleset), game_map
