"""`hairspring tournament` as a whole process, and what the harness adds to its games."""

from collections.abc import Iterator
from pathlib import Path

import tomli_w

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import Timing, timed, timed_command
from hairspring.arena.bench.trial import Trial
from hairspring.arena.reports.tournament import write_tournament_report
from hairspring.arena.tournament.export import export
from hairspring.arena.tournament.results import read_results
from hairspring.arena.tournament.store import reading

ENTRANTS = ("default", "random", "rush", "boom", "turtle")
MEETINGS = len(ENTRANTS) * (len(ENTRANTS) - 1) // 2
PAIRS_A_MEETING = 30
SHORT_GAME_MINUTES = 0.1


def measure(trial: Trial) -> Iterator[Figure]:
    short, whole = trial.folder / "short", trial.folder / "whole"
    start_up = _run(trial, short, 1, time_limit_minutes=SHORT_GAME_MINUTES)
    yield start_up.figure("Start-up and report, with next to no play")
    pairs = trial.scaled(PAIRS_A_MEETING)
    timing = _run(trial, whole, pairs)
    yield timing.figure(f"{2 * pairs * MEETINGS:,} games on every core")
    with reading(whole) as store:
        playing = sum(game.cpu_seconds or 0 for game in store.games(with_tallies=False))
    outside = 1 - playing / timing.cpu_seconds
    yield Figure("Of its CPU time, outside the games", 100 * outside, "%")
    yield timed(_report, whole).figure("Its ratings, exports and report")


def _run(trial: Trial, out: Path, pairs: int, **settings: float) -> Timing:
    table = {
        "entrants": ENTRANTS,
        "maps": [trial.map_name()],
        "games": 2 * pairs,
        "seed": trial.seed,
        "game": str(trial.game or ""),
    }
    path = out.with_suffix(".toml")
    path.write_text(tomli_w.dumps(table | settings), encoding="utf-8")
    return timed_command("tournament", path, "--out", out)


def _report(out: Path) -> None:
    results = read_results(out)
    export(results)
    write_tournament_report(results)
