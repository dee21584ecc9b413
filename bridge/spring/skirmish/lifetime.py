"""Processes that end when their parent does, and one that is started again when it dies."""

import os
import select
import subprocess
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

# A process that is busy when its parent goes, perhaps compiling, has this long to notice.
GRACE_SECONDS = 4.0
RESTART_SECONDS = 1.0
MAX_STARTS = 20
EXIT_BAD_INPUT = 2


def leave_the_engines_resources() -> None:
    """A child of the engine inherits its open ports and files, and the one core it is pinned to."""
    os.closerange(3, os.sysconf("SC_OPEN_MAX"))
    os.sched_setaffinity(0, range(os.cpu_count() or 1))


def wait_for_hang_up(descriptor: int) -> None:
    """Until the other end of a pipe or socket is closed. Nothing is read."""
    watcher = select.poll()
    watcher.register(descriptor, select.POLLRDHUP)
    watcher.poll()


def exit_after_hang_up(descriptor: int) -> None:
    def watch() -> None:
        wait_for_hang_up(descriptor)
        time.sleep(GRACE_SECONDS)
        os._exit(1)

    threading.Thread(target=watch, name="watchdog", daemon=True).start()


@contextmanager
def kept_running(command: Sequence[str], tell: Callable[[str], None]) -> Iterator[None]:
    """Runs an agent during the block. It is to stop when its standard input closes, and to print
    one line and exit with `EXIT_BAD_INPUT` if another start would not help."""
    lifeline, our_end = os.pipe()
    stopping = threading.Event()

    def supervise() -> None:
        for _ in range(MAX_STARTS):
            run = subprocess.run(command, stdin=lifeline, stdout=subprocess.PIPE, check=False)
            if stopping.is_set():
                return
            if run.returncode == EXIT_BAD_INPUT:
                complaint = run.stdout.decode(errors="replace").strip()
                tell(f"playing the default strategy: {complaint}")
                return
            tell("the agent stopped; playing on, and starting it again")
            if stopping.wait(RESTART_SECONDS):
                return
        tell("the agent keeps stopping; playing on without it")

    supervisor = threading.Thread(target=supervise, name="supervisor", daemon=True)
    supervisor.start()
    try:
        yield
    finally:
        stopping.set()
        os.close(our_end)
        supervisor.join(GRACE_SECONDS)
        os.close(lifeline)
