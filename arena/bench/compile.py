"""The first `play` on a machine, which compiles the simulator."""

import os
from collections.abc import Iterator
from unittest.mock import patch

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import timed_command
from hairspring.arena.bench.trial import Trial


def measure(trial: Trial) -> Iterator[Figure]:
    with patch.dict(os.environ, HAIRSPRING_CACHE=str(trial.folder / "cache")):
        timing = timed_command("play", "--seed", trial.seed)
    yield timing.figure("The first play, with nothing compiled")
