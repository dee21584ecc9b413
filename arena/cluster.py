"""Batches on a Dask cluster, which only carries tasks to an `Outpost` on each worker."""

import logging
import queue
import uuid
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pkgutil import resolve_name
from time import monotonic
from typing import Any

import structlog

from hairspring.arena.crew import Loss, Numbered, Work
from hairspring.arena.outpost import Outpost
from hairspring.arena.parcel import Parcel
from hairspring.arena.pool import remote_crews
from hairspring.bridge.failure import MatchFailedError
from hairspring.game.errors import BadInputError

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2.0
# Dask itself waits for ever for a scheduler that has stalled.
ANSWER_SECONDS = 60
# Dask spreads a group of tasks beyond the workers that hold its input once there are more than two
# for each thread. More also hides the time that a result takes to come back.
TASKS_PER_THREAD = 4

log = structlog.get_logger()


@contextmanager
def on_cluster(scheduler: str | None) -> Iterator[None]:
    """Every `run_batch` inside the block runs there. With None, nothing changes."""
    if scheduler is None:
        yield
        return
    client = _connect(scheduler)
    token = remote_crews.set(partial(_DaskCrew, client))
    try:
        _check_workers(client)
        yield
    finally:
        remote_crews.reset(token)
        with suppress(TimeoutError):
            client.close()


def _connect(scheduler: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise BadInputError('--scheduler needs Dask: pip install "hairspring[dask]"') from None
    # It prints tracebacks when a scheduler goes, which we report in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    connect: Any = distributed.Client
    if not scheduler.strip():  # Dask would start a cluster of its own
        raise BadInputError("--scheduler needs an address, such as tcp://127.0.0.1:8786")
    try:
        return connect(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise BadInputError(f"cannot reach a Dask scheduler at {scheduler}: {error}") from None


def _check_workers(client: Any) -> None:
    """A worker stops if it is sent a task that it cannot import, and it may not be ours to stop."""
    name = f"{Outpost.__module__}:Outpost.__name__"
    with _talking():
        answers = client.run(resolve_name, name, on_error="return", callback_timeout=ANSWER_SECONDS)
    for worker, answer in answers.items():
        if isinstance(answer, ImportError):
            raise BadInputError(f"the worker at {worker} needs Hairspring installed: {answer}")


@contextmanager
def _talking() -> Iterator[None]:
    """A game's own errors come back as values, so whatever Dask raises is the cluster's."""
    try:
        yield
    except Exception as error:
        cause = str(error).partition(". ")[0] or type(error).__name__
        raise MatchFailedError(
            f"the cluster failed: {cause}; its scheduler must be running, and it and every "
            "worker need this version of Hairspring. Finished games are stored"
        ) from None


class _DaskCrew:
    def __init__(self, client: Any, work: Work, shared: object, jobs: int | None) -> None:
        self._client, self._jobs = client, jobs
        self._name = uuid.uuid4().hex
        self._running: dict[Any, int] = {}
        self._done: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads: int | None = None
        parcel = Parcel.of(work, shared)
        self._count_threads()
        # A task's result, not scattered data, so that the scheduler can make it again if every
        # worker that holds it is lost, and drops it if we are.
        # The warning is of its size.
        with _talking(), warnings.catch_warnings(action="ignore", category=UserWarning):
            self._outpost = client.submit(Outpost, parcel, key=self._key("outpost"))

    @property
    def size(self) -> int:
        return self._jobs or TASKS_PER_THREAD * (self._threads or 1)

    def start(self, tasks: Sequence[Numbered]) -> None:
        for number, task in tasks:
            # Wrapped, or Dask would take a tuple for a task of its own.
            call = partial(Outpost.run, task=task)
            with _talking():
                future = self._client.submit(call, self._outpost, key=(self._key("game"), number))
            self._running[future] = number
            future.add_done_callback(self._done.put)

    def finished(self) -> list[Numbered]:
        from distributed import KilledWorker

        if monotonic() - self._counted_at > RECOUNT_SECONDS:
            self._count_threads()
        try:
            future = self._done.get(timeout=RECOUNT_SECONDS)
        except queue.Empty:
            return []
        with _talking():
            try:
                result, error = future.result(RECOUNT_SECONDS)
            except TimeoutError:  # its worker has died since, and others must not wait for it
                future.add_done_callback(self._done.put)
                return []
            except KilledWorker:
                result, error = Loss("the cluster's workers kept dying while they held it"), None
        if error:
            raise error
        return [(self._running.pop(future), result)]

    def close(self) -> None:
        for future in (*self._running, self._outpost):
            future.release()

    def _key(self, kind: str) -> str:
        return f"hairspring_{kind}-{self._name}"

    def _count_threads(self) -> None:
        with _talking():
            threads = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
        if not threads and self._threads != 0:
            log.warning("the cluster has no workers; waiting for one")
        self._threads, self._counted_at = threads, monotonic()
