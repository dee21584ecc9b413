"""A batch's place on one Dask worker.

Each of Dask's threads hands its tasks to a worker process of our own, as this machine would, so no
policy can hang or end a Dask worker, or stay imported in it afterwards.
"""

import multiprocessing
import shutil
import tempfile
import threading
import weakref
from contextlib import suppress
from pathlib import Path

from hairspring.arena.crew import LocalCrew
from hairspring.arena.parcel import Parcel, Unpacked


class Outpost:
    """One batch's files and processes on one Dask worker. They go when Dask drops it."""

    def __init__(self, parcel: Parcel) -> None:
        self._parcel = parcel
        self._lock = threading.Lock()
        self._unpacked: Unpacked | None = None
        self._crews: dict[int, LocalCrew] = {}

    def __reduce__(self) -> tuple[type, tuple[Parcel]]:
        return Outpost, (self._parcel,)

    def run(self, task: object) -> tuple[object, Exception | None]:
        try:
            crew = self._this_threads_crew()
            crew.start([(0, task)])
            while not (finished := crew.finished()):
                pass
        except Exception as error:
            return None, error.with_traceback(None)  # whose frames would keep this alive
        return finished[0][1], None

    def _this_threads_crew(self) -> LocalCrew:
        from distributed import get_worker

        with self._lock:
            if self._unpacked is None:
                # Dask clears this folder of its own, even after a worker is killed.
                root = Path(tempfile.mkdtemp(dir=get_worker().local_directory))
                weakref.finalize(self, _leave, self._crews, root)
                self._unpacked = self._parcel.unpack(root)
                # A nanny makes its worker a daemon, which Python forbids to have children.
                multiprocessing.current_process().daemon = False
            crew = LocalCrew(Unpacked.work, self._unpacked, 1)
            return self._crews.setdefault(threading.get_ident(), crew)


def _leave(crews: dict[int, LocalCrew], root: Path) -> None:
    for crew in crews.values():
        crew.close()
    with suppress(OSError):
        shutil.rmtree(root)
