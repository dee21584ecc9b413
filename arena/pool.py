"""Batches of matches on every core, or on a cluster, in flat memory."""

import os
import sys
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

import psutil

from hairspring.arena.crew import Crew, LocalCrew, Loss, Work
from hairspring.bridge.failure import MatchFailedError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Bounds the results that pile up behind one slow task.
MAX_TASKS_AHEAD_PER_WORKER = 64
# A worker with the simulator and a case base loaded takes about half of this.
WORKER_BYTES = 512 << 20

remote_crews: ContextVar[Callable[[Work, object, int | None], Crew] | None]
remote_crews = ContextVar("remote_crews", default=None)
"""While it is set, batches run on the crews that it makes. See `cluster.on_cluster`."""


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_batch(
    work: Callable[[Shared, Task], Result],
    shared: Shared,
    tasks: Iterable[Task],
    jobs: int | None = None,
    if_lost: Callable[[Task, str], Result] | None = None,
    if_forfeited: Callable[[Task, str, int], Result] | None = None,
    in_order: bool = True,
) -> Generator[Result, None, None]:
    """`work(shared, task)` for each task: in the order of the tasks, or else as they finish.

    `work` is a module's function. `shared` is copied once to each worker, and lives as long as it.
    A task whose worker dies is tried again; the second time its result is `if_lost(task, cause)`,
    or without that an error. If a policy did it, or hung, it is `if_forfeited(task, cause, team)`.
    Without `if_forfeited`, one job runs in this process, where nothing can stop a policy.
    """
    if hire := remote_crews.get():
        crew = hire(work, shared, jobs)
    else:
        jobs = jobs or min(core_count(), psutil.virtual_memory().available // WORKER_BYTES) or 1
        if jobs == 1 and not if_forfeited:
            yield from (work(shared, task) for task in tasks)
            return
        crew = LocalCrew(work, shared, jobs)
    with closing(crew):
        for task, result in _outcomes(crew, tasks, in_order):
            if not isinstance(result, Loss):
                yield result
            elif if_forfeited and result.team is not None:
                yield if_forfeited(task, result.cause, result.team)
            elif if_lost:
                yield if_lost(task, result.cause)
            else:
                raise MatchFailedError(f"a game was lost: {result.cause}", result.team)


def _outcomes(
    crew: Crew, tasks: Iterable[Task], in_order: bool
) -> Generator[tuple[Task, Result | Loss], None, None]:
    waiting = enumerate(tasks)
    undelivered: dict[int, Task] = {}
    finished: dict[int, Result | Loss] = {}
    while True:
        running, size = len(undelivered) - len(finished), crew.size
        room = min(size - running, size * MAX_TASKS_AHEAD_PER_WORKER - len(undelivered))
        starting = list(islice(waiting, max(room, 0)))
        undelivered.update(starting)
        crew.start(starting)
        if not undelivered:
            return
        due = next(iter(undelivered if in_order else finished), None)
        if due in finished:
            yield undelivered.pop(due), finished.pop(due)
        else:
            finished.update(crew.finished())
