"""How time and memory grow with the input, each size being measured in a new process."""

import ctypes
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing import get_context

import psutil

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.stopwatch import Timing, timed

GROWTH = 10
TARGET_COST_GROWTH = 15
LOOK_SECONDS = 0.005
MEGABYTE = 1e6

Work = Callable[[], object]
# In the new process, between the calls that it is sent.
_prepared: list[Work] = []
_results: list[object] = []


@dataclass(frozen=True)
class Cost:
    timing: Timing
    megabytes: float
    """The peak of resident memory, above what the process held before the work."""


def cost_alone(prepare: Callable[..., Work], *arguments: object) -> Cost:
    """Of the work that `prepare` returns, where no cache or freed memory can flatter it."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        worker = psutil.Process(pool.submit(_prepare, prepare, *arguments).result())
        before = peak = worker.memory_info().rss
        running = pool.submit(_run_prepared)
        while not running.done():
            wait([running], LOOK_SECONDS)
            peak = max(peak, worker.memory_info().rss)
        return Cost(running.result(), (peak - before) / MEGABYTE)


def growth_figures(work: str, input_name: str, small: Cost, large: Cost) -> Iterator[Figure]:
    """`large` had `GROWTH` times the input."""
    yield small.timing.figure(work)
    yield Figure(f"{work}: memory", small.megabytes, "MB")
    ratios = {
        "CPU time": large.timing.cpu_seconds / small.timing.cpu_seconds,
        # Less than a megabyte is lost in the allocator's own slack.
        "memory": large.megabytes / max(small.megabytes, 1),
    }
    for spent, ratio in ratios.items():
        name = f"{work}, {GROWTH} times the {input_name}: {spent}"
        yield Figure(name, ratio, "times", at_most=TARGET_COST_GROWTH)


def _prepare(prepare: Callable[..., Work], *arguments: object) -> int:
    _prepared.append(prepare(*arguments))
    # Or the work would reuse what preparing has freed, unseen. Only glibc has this.
    with suppress(AttributeError):
        ctypes.CDLL(None).malloc_trim(0)
    return psutil.Process().pid


def _run_prepared() -> Timing:
    # What the work made is kept, or it could be freed between two looks.
    return timed(lambda: _results.append(_prepared[0]()))
