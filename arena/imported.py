"""A real Spring game's ruleset, as our AI reads it from the running engine."""

import hashlib
from contextlib import suppress
from pathlib import Path

import numpy as np

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import Policy
from hairspring.bridge.events import Started
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring import content
from hairspring.bridge.spring.launch import new_match_directory, run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.skirmish.install import SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.game.errors import BadInputError
from hairspring.game.files import data_home
from hairspring.game.ruleset import Faction, Ruleset, UnitType
from hairspring.game.setup import duel
from hairspring.player.seat import compile_player
from hairspring.sim.maps.catalogue import load_map

# Long enough for the game's Lua to have set things up, and for our AI to have looked.
LOOK_GAME_SECONDS = 10
# Stands in until the real one is known. With no side named, a game picks one itself.
UNKNOWN_RULESET = Ruleset(
    name="unknown",
    factions={"": Faction(commander="")},
    move_classes={},
    units={"": UnitType(metal=1, energy=1, build_time=1, health=1)},
)


def imported_ruleset(game: Path) -> Ruleset:
    """Takes a short match the first time, and again whenever a file of the game has changed."""
    spring_game = content.spring_game(UNKNOWN_RULESET, game)
    kept = data_home() / "spring/rulesets" / f"{_fingerprint(game)}.json"
    with suppress(OSError, ValueError):
        return Ruleset.model_validate_json(kept.read_bytes())
    try:
        ruleset = _read_in_engine(spring_game)
    except MatchFailedError as failure:
        raise BadInputError(f"{game}: {failure}") from None
    content.write_files(kept.parent, {kept.name: ruleset.model_dump_json().encode()})
    return ruleset


def _read_in_engine(game: content.SpringGame) -> Ruleset:
    rulesets: list[Ruleset] = []

    class Reader(Policy):
        def on_start(self, started: Started, generator: np.random.Generator) -> None:
            rulesets.append(started.ruleset)

    compile_player()
    directory = new_match_directory()
    install_ai(directory)
    with agent_in_background(Reader) as agent:
        options = AiOptions(agent=str(agent), mode="lockstep").as_script_options()
        match = EngineMatch(
            duel().model_copy(update={"time_limit_seconds": LOOK_GAME_SECONDS}),
            (SkirmishAi(SHORT_NAME, options=options),) * 2,
            game,
            content.exported_map(load_map("divide")),
        )
        run_match(match, directory)
    if not rulesets:
        raise MatchFailedError("Hairspring could not read its units")
    return rulesets[0]


def _fingerprint(game: Path) -> str:
    stats = [(path, path.stat()) for path in sorted([game, *game.rglob("*")]) if path.is_file()]
    listing = [(str(path.resolve()), stat.st_size, stat.st_mtime_ns) for path, stat in stats]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]
