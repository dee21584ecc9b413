"""Running one of the engine's programs so that it reaches no other host and cannot outlive us."""

import os
import queue
import shutil
import subprocess
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import certifi
import psutil

from hairspring.game.errors import BadInputError

# An engine peaks at 1.8 GB with the bundled game.
ENGINE_BYTES = 2 << 30
# Leads the engine's process group, and ends the group when our end of its pipe closes. The
# kernel closes that however we die, so even `kill -9` leaves nothing behind.
GUARD = ("/bin/sh", "-c", "trap '' INT TERM HUP; read _; kill -s KILL 0")


def engines_that_fit() -> int:
    """How many can run at once in the memory that is free; at least one."""
    return max(1, int(psutil.virtual_memory().available) // ENGINE_BYTES)


class EngineProcess:
    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        self._cpu_seconds = 0.0
        self.pid = process.pid
        threading.Thread(target=self._read_output, daemon=True).start()

    def next_line(self, timeout_seconds: float | None) -> str | None:
        """Of its output; None once it has exited. Raises `TimeoutError`."""
        try:
            return self._lines.get(timeout=timeout_seconds)
        except queue.Empty:
            raise TimeoutError from None

    def exit_code(self) -> int:
        return self._process.wait()

    def cpu_seconds(self) -> float:
        """Its own so far, without the processes that it started."""
        with suppress(psutil.NoSuchProcess):
            self._cpu_seconds = sum(psutil.Process(self.pid).cpu_times()[:2])
        return self._cpu_seconds

    def _read_output(self) -> None:
        assert self._process.stdout is not None
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.rstrip())
        self._lines.put(None)


@contextmanager
def running(
    command: Sequence[str | Path], home: Path, environment: Mapping[str, str] = {}
) -> Iterator[EngineProcess]:
    """On leaving, it and everything that it started are killed."""
    # Without a fresh copy here, the engine downloads one as it starts.
    (home / ".spring").mkdir(exist_ok=True)
    shutil.copyfile(certifi.where(), home / ".spring/cacert.pem")
    with subprocess.Popen(GUARD, stdin=subprocess.PIPE, process_group=0) as guard:
        try:
            process = subprocess.Popen(
                command,
                cwd=home,
                env={**_environment(home), **environment},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                process_group=guard.pid,
            )
        except OSError as error:
            raise BadInputError(f"{command[0]}: {error.strerror}") from None
        engine = EngineProcess(process)
        threading.Thread(target=_end_group_after, args=(engine, guard), daemon=True).start()
        try:
            yield engine
        finally:
            process.kill()
            process.wait()


def _end_group_after(engine: EngineProcess, guard: "subprocess.Popen[bytes]") -> None:
    """Or a child that still held the engine's output open would make a crash look like a hang."""
    engine.exit_code()
    assert guard.stdin is not None
    guard.stdin.close()


def _environment(home: Path) -> dict[str, str]:
    """Ours, but with no way to the user's own Spring folders. The display's key is still found."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SPRING_")}
    return {"XAUTHORITY": str(Path.home() / ".Xauthority"), **kept, "HOME": str(home)}
