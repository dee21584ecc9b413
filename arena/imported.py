"""A real Spring game's ruleset, as our AI reads it from the running engine."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np
import tomli_w

from hairspring.agent.background import agent_in_background
from hairspring.agent.policy import Policy
from hairspring.bridge.events import Started
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring import content, skirmish
from hairspring.bridge.spring.corrections import check_corrections, corrections_files
from hairspring.bridge.spring.launch import new_match_directory, run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.skirmish.install import SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.bridge.spring.skirmish.report import read_report
from hairspring.game import roles
from hairspring.game.atomic import written_atomically
from hairspring.game.classify import classify
from hairspring.game.errors import BadInputError
from hairspring.game.files import cache_home, data_home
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
# A live game is read by this code, and a ruleset that an older version read would not match it.
_READER = list(Path(skirmish.__file__).parent.glob("*.py"))


def imported_ruleset(game: Path) -> Ruleset:
    """Takes a short match the first time, and again when the game or its corrections change."""
    spring_game = content.spring_game(UNKNOWN_RULESET, game)
    sources = [game, *game.rglob("*"), *corrections_files(spring_game.short_name), *_READER]
    kept = cache_home() / "spring/rulesets" / f"{_fingerprint(sources)}.json"
    with suppress(OSError, ValueError):
        return Ruleset.model_validate_json(kept.read_bytes())
    check_corrections(spring_game.short_name)
    try:
        ruleset = _read_in_engine(spring_game)
    except MatchFailedError as failure:
        raise BadInputError(f"{game}: {failure}") from None
    content.write_files(kept.parent, {kept.name: ruleset.model_dump_json().encode()})
    return ruleset


def save_ruleset(ruleset: Ruleset, path: Path | None = None) -> Path:
    """By default under a name that tells versions apart. A file that exists is never replaced."""
    if path is None:
        name = f"{content.plain_name(ruleset.name)}-{ruleset.content_hash[:8]}.toml"
        path = data_home() / "rulesets" / name
    text = _as_toml(ruleset).encode()
    try:
        if not path.exists():
            with written_atomically(path) as file:
                file.write(text)
        elif path.read_bytes() != text:
            raise BadInputError(
                f"{path} is there already, and differs; move it, or give another --out"
            )
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None
    return path


def _read_in_engine(game: content.SpringGame) -> Ruleset:
    rulesets: list[Ruleset] = []

    class Reader(Policy):
        def on_start(self, started: Started, generator: np.random.Generator) -> None:
            rulesets.append(started.ruleset)

    compile_player()
    directory = new_match_directory()
    install_ai(directory)
    report = directory / "report.json"
    with agent_in_background(Reader) as agent:
        options = AiOptions(agent=str(agent), mode="lockstep", report=report).as_script_options()
        match = EngineMatch(
            duel().model_copy(update={"time_limit_seconds": LOOK_GAME_SECONDS}),
            (SkirmishAi(SHORT_NAME, options=options), SkirmishAi("NullAI")),
            game,
            content.exported_map(load_map("divide")),
        )
        run_match(match, directory)
    if not rulesets:
        cause = read_report(report).error if report.exists() else None
        raise MatchFailedError(cause or "Hairspring could not read its units")
    return rulesets[0]


def _fingerprint(paths: list[Path]) -> str:
    stats = [(path, path.stat()) for path in sorted(paths) if path.is_file()]
    listing = [(str(path.resolve()), stat.st_size, stat.st_mtime_ns) for path, stat in stats]
    return hashlib.sha256(repr(listing).encode()).hexdigest()[:16]


def _as_toml(ruleset: Ruleset) -> str:
    """As TOML. What is inferred goes in comments, so that it follows any later edit."""
    fields: dict[str, Any] = {"format": ruleset.format} | ruleset.model_dump(
        exclude_defaults=True, mode="json"
    )
    units = fields.pop("units")
    sections = (
        f"# {roles.ROLE_NAMES[kind.role]}, tier {kind.tier}\n"
        + tomli_w.dumps({"units": {kind.name: units[kind.name]}})
        for kind in classify(ruleset)
    )
    return "\n".join([tomli_w.dumps(fields), *sections])
