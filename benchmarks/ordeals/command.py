"""A `hairspring` command in a process whose writes can be made to fail, or to kill it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from hairspring.game.files import cache_home

# Whatever takes longer has hung.
PATIENCE_SECONDS = 300
LOOK_SECONDS = 0.02
# Python ignores the signal for a file past its size limit, so the write fails as on a full disk.
# With the signal's default back, the process dies in the middle of that write.
_PROGRAM = """
import resource, signal
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
signal.signal(signal.SIGXFSZ, signal.{})
from hairspring.cli.main import main
main()
"""
DIED_IN_A_WRITE = -signal.SIGXFSZ


@contextmanager
def running(
    line: str, folder: Path, dies_in_writes: bool = False, stderr: object = subprocess.DEVNULL
) -> Iterator[psutil.Popen]:
    """With its data and caches in `folder`. It may name a policy of this package."""
    (folder / "cache").mkdir(parents=True, exist_ok=True)
    with suppress(FileExistsError):  # shared, since it takes a minute to make
        (folder / "cache/compiled").symlink_to(cache_home().absolute() / "compiled")
    program = _PROGRAM.format("SIG_DFL" if dies_in_writes else "SIG_IGN")
    places = {"HAIRSPRING_HOME": str(folder / "home"), "HAIRSPRING_CACHE": str(folder / "cache")}
    with psutil.Popen(
        [sys.executable, "-B", "-c", program, *line.split()],
        cwd=Path(__file__).parents[1],
        env=os.environ | places,
        stdout=subprocess.DEVNULL,
        stderr=stderr,
    ) as process:
        try:
            yield process
        finally:
            kill(process)


def kill(process: psutil.Process) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()


def limit_files(process: psutil.Process, size: int = psutil.RLIM_INFINITY) -> None:
    """From now on it can write no byte past this place in any file."""
    with suppress(psutil.NoSuchProcess):
        process.rlimit(psutil.RLIMIT_FSIZE, (size, psutil.RLIM_INFINITY))


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not condition():
        assert time.monotonic() < deadline, f"hung while waiting until {what}"
        time.sleep(LOOK_SECONDS)


def exit_code(process: psutil.Popen) -> int:
    wait_until(lambda: process.poll() is not None, "a command ends")
    return process.returncode
