"""Batches of matches on every core, with results in order and in flat memory."""

import multiprocessing
import os
import signal
import sys
import traceback
from collections.abc import Callable, Generator, Iterable
from contextlib import ExitStack, redirect_stdout, suppress
from itertools import islice
from multiprocessing.connection import Connection, wait
from typing import Any, TypeVar

import structlog

from hairspring.bridge.failure import MatchFailedError

Shared = TypeVar("Shared")
Task = TypeVar("Task")
Result = TypeVar("Result")

# Bounds the results that pile up behind one slow task.
MAX_TASKS_AHEAD_PER_WORKER = 64
# For a worker to stop an engine that it started.
STOP_GRACE_SECONDS = 10.0


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def run_batch(
    work: Callable[[Shared, Task], Result],
    shared: Shared,
    tasks: Iterable[Task],
    jobs: int | None = None,
    if_lost: Callable[[Task, str], Result] | None = None,
) -> Generator[Result, None, None]:
    """`work(shared, task)` for each task, in the order of the tasks. One job runs in this process.

    `work` is a module's function. `shared` is copied once to each worker, and lives as long as it.
    A task whose worker dies is tried again; the second time its result is `if_lost(task, cause)`,
    or without that an error.
    """
    jobs = jobs or core_count()
    if jobs == 1:
        yield from (work(shared, task) for task in tasks)
        return
    waiting = enumerate(tasks)
    finished: dict[int, Result] = {}
    idle: list[_Worker] = []
    busy: dict[Any, tuple[_Worker, int, Task, bool]] = {}
    handed_out = delivered = 0
    with ExitStack() as cleanup:

        def new_worker() -> _Worker:
            worker = _Worker()
            cleanup.callback(worker.stop)
            return worker

        def hand_out(worker: _Worker, index: int, task: Task, is_retry: bool) -> None:
            busy[worker.pipe] = worker, index, task, is_retry
            worker.send(work, shared, task)

        while True:
            room = min(jobs - len(busy), jobs * MAX_TASKS_AHEAD_PER_WORKER + delivered - handed_out)
            # All are started before any is sent to, so that they load side by side.
            starting = [(idle.pop() if idle else new_worker(), *e) for e in islice(waiting, room)]
            for worker, index, task in starting:
                hand_out(worker, index, task, False)
            handed_out += len(starting)
            if delivered in finished:
                yield finished.pop(delivered)
                delivered += 1
                continue
            if not busy:
                return
            for pipe in wait(busy):
                worker, index, task, is_retry = busy.pop(pipe)
                try:
                    result, error = worker.pipe.recv()
                except (EOFError, ConnectionError):
                    cause = f"its worker process died twice (exit code {worker.stop()})"
                    if not is_retry:
                        hand_out(new_worker(), index, task, True)
                    elif if_lost:
                        finished[index] = if_lost(task, cause)
                    else:
                        raise MatchFailedError(f"a game was lost: {cause}") from None
                    continue
                if error:
                    raise error
                finished[index] = result
                idle.append(worker)


class _Worker:
    def __init__(self) -> None:
        # Not forked: progress bars, ZeroMQ and Arrow all run threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        # Inherited, so that Ctrl-C reaches only the parent, even while the worker starts.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        self._process.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()
        self._is_briefed = False

    def send(self, work: object, shared: object, task: object) -> None:
        with suppress(ConnectionError):  # a death is noticed when its answer is read
            if not self._is_briefed:
                self._is_briefed = True
                self.pipe.send((work, shared))
            self.pipe.send(task)

    def stop(self) -> int | None:
        self.pipe.close()
        self._process.terminate()
        self._process.join(STOP_GRACE_SECONDS)
        self._process.kill()
        self._process.join()
        return self._process.exitcode


def _serve(pipe: Connection) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    # Stdout is the parent's, for its report.
    with suppress(KeyboardInterrupt):
        with suppress(EOFError, ConnectionError), redirect_stdout(sys.stderr):
            _answer_tasks(pipe)
        # The signal follows the closing of the pipe, and may land anywhere up to here.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os._exit(0)  # unloading numba takes longer than a match


def _answer_tasks(pipe: Connection) -> None:
    work, shared = pipe.recv()
    while True:
        task = pipe.recv()
        try:
            pipe.send((work(shared, task), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send((None, error))
