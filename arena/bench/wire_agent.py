"""`hairspring agent` in a process of its own, as a user would run it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from hairspring.bridge.address import Address, private_address


@contextmanager
def running_agent(policy: str) -> Iterator[tuple[Address, psutil.Process]]:
    """It logs to a file and keeps its games, in a folder that is then thrown away."""
    with private_address() as address, TemporaryDirectory() as home:
        command = [sys.executable, "-m", "hairspring.cli", "agent", "--policy", policy]
        with Path(home, "agent.log").open("wb") as log:
            process = psutil.Popen(
                [*command, "--address", str(address)],
                env=os.environ | {"HAIRSPRING_HOME": home},
                stderr=log,
            )
        try:
            yield address, process
        finally:
            process.kill()
            process.wait()
