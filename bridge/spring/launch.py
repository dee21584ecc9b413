"""Plays one match on the engine, and reports its true result or why there is none."""

import re
import secrets
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.path_cache import keep_paths, lend_paths
from hairspring.bridge.spring.process import EngineProcess, running
from hairspring.bridge.spring.referee import Referee
from hairspring.bridge.spring.staging import stage
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.files import data_home
from hairspring.game.result import MatchResult

# The referee's gadget writes a line this often.
HEARTBEAT_GAME_SECONDS = 10
# An AI that is working finishes these in a third of the time.
FIRST_BUILDING_GAME_SECONDS = 60
FIRST_FACTORY_GAME_SECONDS = 360

_FATAL = re.compile(r'errorMsg="(.+?)(?:" msgCaption=|$)|Error: (Segmentation fault|Aborted)')
_AI_IN_STACK = re.compile(r"\[CrashHandler\].*/AI/Skirmish/(\w+)/")


@dataclass(frozen=True)
class Deadlines:
    """In seconds by the wall clock. A person's game has none."""

    loading: float = 300
    """A large map's paths take minutes on a busy machine."""
    silence: float = 120
    """Beyond the time between two of the referee's lines at the set speed."""
    slowest_speed: float = 0.5
    """The whole match may take as long as its time limit would at this speed."""
    exit: float = 30


@dataclass(frozen=True)
class EngineReport:
    result: MatchResult
    cpu_seconds: float
    """The engine's own process, from frame 0 to the result."""
    wall_seconds: float
    """Likewise."""
    speed: float
    demo: Path | None
    log: Path


def new_match_directory() -> Path:
    """Not yet made. It is kept, for its demo."""
    name = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"
    return data_home().absolute() / "spring/matches" / name


def run_match(
    match: EngineMatch,
    directory: Path,
    on_line: Callable[[EngineProcess, str], None] = lambda engine, line: None,
    deadlines: Deadlines = Deadlines(),
) -> EngineReport:
    """Raises `MatchFailedError` for a crash, a hang, or an AI that never built anything.

    The start script, the logs and the demo stay in `directory`. `on_line` is given the log.
    """
    command = stage(match, directory)
    lend_paths(match, directory)
    log = directory / "infolog.txt"
    try:
        with running(command, directory.absolute(), match.environment) as engine:
            result, cpu_seconds, wall_seconds = _follow(engine, match, on_line, deadlines)
        keep_paths(match, directory)
        _check_that_ais_played(match, result)
    except MatchFailedError as failure:
        raise MatchFailedError(f"{failure}; see {log}", failure.team) from None
    finally:
        _remove_bulk(directory)
    demo = next((path for path in directory.glob("demos/*.sdfz") if path.stat().st_size), None)
    speed = 1 if match.has_human else match.speed
    return EngineReport(result, cpu_seconds, wall_seconds, speed, demo, log)


def _follow(
    engine: EngineProcess,
    match: EngineMatch,
    on_line: Callable[[EngineProcess, str], None],
    deadlines: Deadlines,
) -> tuple[MatchResult, float, float]:
    """Until the engine exits. Returns the result, and the CPU and wall seconds of play."""
    referee, cause = Referee(match), ""
    longest = (match.setup.time_limit_seconds or float("inf")) / deadlines.slowest_speed
    heard_at = time.monotonic()
    patience = deadlines.loading
    at_fault: int | None = None
    began: tuple[float, float] | None = None
    cpu_seconds = wall_seconds = 0.0
    while True:
        left = heard_at + patience - time.monotonic()
        try:
            if left <= 0 and not match.has_human:
                raise TimeoutError
            line = engine.next_line(None if match.has_human else left)
        except TimeoutError:
            if referee.result is None:
                raise MatchFailedError(f"the engine hung {_when(referee)}") from None
            break
        if line is None:
            break
        on_line(engine, line)
        if not cause and (fatal := _FATAL.search(line)):
            cause = fatal[1] or fatal[2]
        if cause and (culprit := _AI_IN_STACK.search(line)) and " in the AI " not in cause:
            cause += f" in the AI {culprit[1]}"
            at_fault = _only_team_of(culprit[1], match)
        if referee.hear(line) and referee.frame is not None:
            heard_at = time.monotonic()
            began = began or (engine.cpu_seconds(), heard_at)
            cpu_seconds, wall_seconds = engine.cpu_seconds() - began[0], heard_at - began[1]
            silence = deadlines.silence + HEARTBEAT_GAME_SECONDS / match.speed
            remaining = deadlines.silence + longest - wall_seconds
            patience = deadlines.exit if referee.result else min(silence, remaining)
    if referee.result is not None:
        return referee.result, cpu_seconds, wall_seconds
    if match.has_human and engine.exit_code() == 0:
        raise MatchFailedError(f"the game was closed {_when(referee)}, before it was decided")
    stopped = f"the engine stopped {_when(referee)} with exit code {engine.exit_code()}"
    raise MatchFailedError(f"{stopped}: {cause}" if cause else stopped, at_fault)


def _only_team_of(short_name: str, match: EngineMatch) -> int | None:
    """None if the AI has both sides, for then nothing tells which of them it was."""
    teams = [
        team
        for team, player in enumerate(match.players)
        if isinstance(player, SkirmishAi) and player.short_name.lower() == short_name.lower()
    ]
    return teams[0] if len(teams) == 1 else None


def _when(referee: Referee) -> str:
    if referee.frame is None:
        return "while loading"
    return f"after {referee.frame // FRAMES_PER_SECOND} game seconds"


def _check_that_ais_played(match: EngineMatch, result: MatchResult) -> None:
    was_cut_short = result.ended_by == "time" or match.has_human  # who may resign at once
    if was_cut_short and result.game_seconds < FIRST_BUILDING_GAME_SECONDS:
        return
    builders = {name for name, unit in match.game.ruleset.units.items() if unit.builds}
    for team, (player, tallies) in enumerate(zip(match.players, result.tallies, strict=True)):
        if not isinstance(player, SkirmishAi) or not player.must_build:
            continue
        built = {name for name, tally in tallies.items() if tally.built}
        if not built:
            raise MatchFailedError(f"{player.short_name} (team {team}) never built anything", team)
        if result.game_seconds >= FIRST_FACTORY_GAME_SECONDS and not built & builders:
            raise MatchFailedError(f"{player.short_name} (team {team}) never built a factory", team)


def _remove_bulk(directory: Path) -> None:
    """Megabytes that say nothing about the match: caches, and copies of AIs."""
    for pattern in ("cache", ".spring", ".cache", "AI/Skirmish/*/*/cache", "AI/Skirmish/*/*/learn"):
        for folder in list(directory.glob(pattern)):
            shutil.rmtree(folder, ignore_errors=True)
    for library in directory.glob("AI/Skirmish/*/*/lib*"):
        library.unlink()
