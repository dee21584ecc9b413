"""The first `play` on a machine, which compiles the simulator."""

from collections.abc import Iterator

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import timed_command
from hairspring.arena.bench.trial import Trial


def measure(trial: Trial) -> Iterator[Figure]:
    timing = timed_command(
        "play", "--seed", trial.seed, HAIRSPRING_CACHE=str(trial.folder / "cache")
    )
    yield timing.figure("The first play, with nothing compiled")
