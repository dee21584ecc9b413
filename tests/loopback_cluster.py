"""A real Dask scheduler and workers, each a process of its own that listens only on loopback."""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

# Without an address, even a scheduler that has no dashboard serves HTTP on every interface.
ON_LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
START_SECONDS = 120


class LoopbackCluster(ExitStack):
    """It works in `folder`, where its workers have learned nothing and can import no policy."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder

    def start_scheduler(self) -> str:
        """Returns its address."""
        card = self.folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", str(card))
        deadline = time.monotonic() + START_SECONDS
        while not (card.exists() and card.read_text().rstrip().endswith("}")):
            assert self.scheduler.poll() is None and time.monotonic() < deadline
            time.sleep(0.05)
        self.address = json.loads(card.read_text())["address"]
        return self.address

    def start_worker(self, *options: str) -> subprocess.Popen:
        place = ["--local-directory", str(self.folder)]
        return self._start("worker", self.address, "--nthreads", "1", *place, *options)

    def _start(self, *arguments: str) -> subprocess.Popen:
        log = self.enter_context((self.folder / "dask.log").open("a"))
        process = subprocess.Popen(
            [sys.executable, "-m", "dask", *arguments, *ON_LOOPBACK],
            cwd=self.folder,
            env=os.environ | {"HAIRSPRING_HOME": str(self.folder / "home")},
            stdout=log,
            stderr=log,
        )
        self.callback(process.wait)
        self.callback(process.kill)
        return process
