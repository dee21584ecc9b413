"""A log that never holds up or fails its writer, whatever befalls its reader or its disk."""

import atexit
import os
from contextlib import suppress
from queue import Full, Queue
from threading import Thread

MAX_WAITING_LINES = 10_000
# For the last lines to be written, when the process ends.
DRAIN_SECONDS = 1.0


class Spool:
    """A logger for structlog. A thread writes the lines, and says how many it had to drop."""

    def __init__(self, descriptor: int, lost_line: str) -> None:
        """`lost_line` has a `%d` for that number."""
        self._descriptor, self._lost_line = descriptor, lost_line
        self._lines: Queue[str | None] = Queue(MAX_WAITING_LINES)
        self._lost = 0
        self._writer = Thread(target=self._write_lines, name="log", daemon=True)
        self._writer.start()
        atexit.register(self.close)

    def msg(self, line: str) -> None:
        try:
            self._lines.put_nowait(line)
        except Full:
            self._lost += 1

    debug = info = warning = error = critical = msg

    def close(self) -> None:
        with suppress(Full):
            self._lines.put_nowait(None)
        self._writer.join(DRAIN_SECONDS)

    def _write_lines(self) -> None:
        for line in iter(self._lines.get, None):
            try:
                self._write(line)
            except OSError:
                self._lost += 1
            if lost := self._lost:
                with suppress(OSError):
                    self._write(self._lost_line % lost)
                    self._lost -= lost

    def _write(self, line: str) -> None:
        # Not through `sys.stderr`, whose lock a stalled write would hold against everyone.
        left = f"{line}\n".encode(errors="replace")
        while left:
            left = left[os.write(self._descriptor, left) :]
