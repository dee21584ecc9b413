"""How long each command takes to answer `--help`."""

from collections.abc import Iterator

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import median_timing, timed_command
from hairspring.arena.bench.trial import Trial

HELP_TARGET_SECONDS = 0.3
REPEATS = 3
COMMANDS = (
    *("agent", "bench", "compare", "doctor", "gather", "keys", "map", "match", "play", "refine"),
    *("replay", "reproduce", "spring import", "spring install", "tournament", "train"),
)


def measure(trial: Trial) -> Iterator[Figure]:
    repeats = range(trial.scaled(REPEATS))
    timings = {
        command: median_timing(timed_command(*command.split(), "--help") for _ in repeats)
        for command in ("", *COMMANDS)
    }
    yield timings.pop("").figure("hairspring --help", HELP_TARGET_SECONDS)
    slowest = max(timings.values(), key=lambda timing: timing.wall_seconds)
    yield slowest.figure("The slowest command's --help", HELP_TARGET_SECONDS)
