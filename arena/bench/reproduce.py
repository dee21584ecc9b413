"""`hairspring reproduce` at its smallest, and drawing its report."""

from collections.abc import Iterator

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import timed_command
from hairspring.arena.bench.trial import Trial

SMALLEST_SCALE = 0.01


def measure(trial: Trial) -> Iterator[Figure]:
    command = ("reproduce", "--seed", trial.seed, "--out", trial.folder / "report")
    yield timed_command(*command, "--scale", SMALLEST_SCALE).figure(f"At --scale {SMALLEST_SCALE}")
    yield timed_command(*command, "--redraw").figure("Its report alone, by --redraw")
