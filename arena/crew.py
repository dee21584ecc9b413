"""Worker processes on this machine, replaced when they die or their policy hangs."""

import multiprocessing
import os
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout, suppress
from dataclasses import dataclass
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from typing import Any, Protocol

import structlog

from hairspring.arena.turns import LOOK_SECONDS, Turns, show_turns
from hairspring.bridge.spring.process import GUARD

# For a worker to stop an engine that it started.
STOP_GRACE_SECONDS = 10.0

Work = Callable[[Any, Any], Any]
Numbered = tuple[int, Any]


@dataclass(frozen=True)
class Loss:
    """What a task gives instead of a result if it takes its worker with it."""

    cause: str
    team: int | None = None
    """Whose policy did that."""


class Crew(Protocol):
    @property
    def size(self) -> int:
        """How many tasks it can hold now."""

    def start(self, tasks: Sequence[Numbered]) -> None: ...

    def finished(self) -> list[Numbered]:
        """Results and losses, after a short wait if there are none. Raises what a task raised."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class _Attempt:
    number: int
    task: object
    earlier: Loss | None = None


class LocalCrew:
    """A task whose worker dies is tried once more, since the system may have killed it."""

    def __init__(self, work: Work, shared: object, size: int) -> None:
        self.size, self._briefing = size, (work, shared)
        self._idle: list[_Worker] = []
        self._busy: dict[_Worker, _Attempt] = {}

    def start(self, tasks: Sequence[Numbered]) -> None:
        # All are started before any is sent to, so that they load side by side.
        while len(self._idle) < len(tasks):
            self._idle.append(_Worker())
        for number, task in tasks:
            self._hand_out(self._idle.pop(), _Attempt(number, task))

    def finished(self) -> list[Numbered]:
        ready = wait([worker.pipe for worker in self._busy], LOOK_SECONDS)
        results: list[Numbered] = []
        for worker, attempt in list(self._busy.items()):
            if worker.pipe in ready or not worker.is_alive:
                results += self._collect(worker, attempt)
            elif (team := worker.turns.overdue_team()) is not None:
                seconds = worker.turns.deadlines_seconds[team]
                self._dismiss(worker)
                loss = Loss(f"the policy gave no answer within {seconds:g} s", team)
                results.append((attempt.number, loss))
        return results

    def close(self) -> None:
        for worker in (*self._idle, *self._busy):
            worker.stop(LOOK_SECONDS if worker.turns.teams_in_a_call() else STOP_GRACE_SECONDS)
        self._idle, self._busy = [], {}

    def _hand_out(self, worker: "_Worker", attempt: _Attempt) -> None:
        self._busy[worker] = attempt
        worker.send(self._briefing, attempt.task)

    def _collect(self, worker: "_Worker", attempt: _Attempt) -> list[Numbered]:
        answer = worker.receive()
        if answer is None:
            return self._after_a_death(worker, attempt)
        result, error = answer
        if worker.turns.teams_in_a_call():  # the game gave up on a policy that is still running
            self._dismiss(worker)
        else:
            del self._busy[worker]
            self._idle.append(worker)
        if error:
            raise error
        return [(attempt.number, result)]

    def _after_a_death(self, worker: "_Worker", attempt: _Attempt) -> list[Numbered]:
        suspects = worker.turns.teams_in_a_call()
        cause = f"its worker process died twice (exit code {self._dismiss(worker)})"
        loss = Loss(cause, suspects[0] if len(suspects) == 1 else None)
        if attempt.earlier is None:
            self._hand_out(_Worker(), _Attempt(attempt.number, attempt.task, loss))
            return []
        return [(attempt.number, loss if loss.team == attempt.earlier.team else Loss(cause))]

    def _dismiss(self, worker: "_Worker") -> int | None:
        del self._busy[worker]
        return worker.stop(LOOK_SECONDS)


class _Worker:
    def __init__(self) -> None:
        # Not forked: progress bars, ZeroMQ and Arrow all run threads.
        context = multiprocessing.get_context("spawn")
        self.pipe, theirs = context.Pipe()
        self.turns = Turns()
        self._process = context.Process(target=_serve, args=(theirs, self.turns), daemon=True)
        resource_tracker.ensure_running()  # or `start` would, and that unblocks the signal
        # Inherited, so that Ctrl-C reaches only the parent, even while the worker starts.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        self._process.start()
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        theirs.close()
        self._is_briefed = False

    @property
    def is_alive(self) -> bool:
        """Its pipe does not tell, if a policy has forked."""
        return self._process.is_alive()

    def send(self, briefing: object, task: object) -> None:
        with suppress(ConnectionError):  # a death is noticed when its answer is read
            if not self._is_briefed:
                self._is_briefed = True
                self.pipe.send(briefing)
            self.pipe.send(task)

    def receive(self) -> Any:
        """None if it has died."""
        with suppress(EOFError, OSError):
            return self.pipe.recv() if self.is_alive or self.pipe.poll() else None

    def stop(self, grace_seconds: float) -> int | None:
        self.pipe.close()
        self._process.terminate()
        self._process.join(grace_seconds)
        self._process.kill()
        self._process.join()
        exit_code = self._process.exitcode
        self._process.close()
        return exit_code


def _serve(pipe: Connection, turns: Turns) -> None:
    _guard = _guarded_group()
    show_turns(turns)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    structlog.configure(wrapper_class=structlog.make_filtering_bound_logger("warning"))
    # Stdout is the parent's, for its report.
    with suppress(KeyboardInterrupt):
        with suppress(EOFError, ConnectionError), redirect_stdout(sys.stderr):
            _answer_tasks(pipe)
        # The signal follows the closing of the pipe, and may land anywhere up to here.
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    os._exit(0)  # unloading numba takes longer than a match


def _guarded_group() -> "subprocess.Popen[bytes]":
    """So that a policy that hangs, and whatever it started, cannot outlive a killed parent."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    os.setpgid(0, 0)
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # the terminal now takes us for a background job
    quiet = subprocess.DEVNULL
    return subprocess.Popen(GUARD, stdin=parent.sentinel, stdout=quiet, stderr=quiet)


def _answer_tasks(pipe: Connection) -> None:
    work, shared = pipe.recv()
    while True:
        task = pipe.recv()
        try:
            pipe.send((work(shared, task), None))
        except Exception as error:
            error.add_note(traceback.format_exc())
            pipe.send((None, error))
