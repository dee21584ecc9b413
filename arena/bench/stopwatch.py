"""Timing a call or a command, by the wall clock and in CPU time."""

import os
import resource
import subprocess
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from statistics import median
from time import perf_counter, process_time

from hairspring.arena.bench.figure import Figure
from hairspring.bridge.failure import MatchFailedError


@dataclass(frozen=True)
class Timing:
    wall_seconds: float
    cpu_seconds: float
    """Of this process, and of the children that ended meanwhile."""

    def figure(self, name: str, at_most: float | None = None) -> Figure:
        return Figure(name, self.wall_seconds, "s", at_most, cpu_seconds=self.cpu_seconds)


def timed(call: Callable[..., object], *arguments: object) -> Timing:
    wall_before, cpu_before = perf_counter(), _cpu_seconds()
    call(*arguments)
    return Timing(perf_counter() - wall_before, _cpu_seconds() - cpu_before)


def median_timing(timings: Iterable[Timing]) -> Timing:
    walls, cpus = zip(*((each.wall_seconds, each.cpu_seconds) for each in timings), strict=True)
    return Timing(median(walls), median(cpus))


def timed_command(*words: object, **variables: str) -> Timing:
    """`hairspring WORDS`, in a process of its own, with those added to its environment."""
    return timed(_run_command, [str(word) for word in words], os.environ | variables)


def _run_command(words: list[str], environment: dict[str, str]) -> None:
    command = [sys.executable, "-m", "hairspring.cli", *words]
    done = subprocess.run(
        command, capture_output=True, text=True, errors="replace", env=environment
    )
    if done.returncode:
        cause = done.stderr.strip().rpartition("\n")[2]
        raise MatchFailedError(f"`hairspring {' '.join(words)}` failed: {cause}")


def _cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return process_time() + children.ru_utime + children.ru_stime
