"""A game's two connections to its agent, dialled again when they seem dead."""

from contextlib import ExitStack, suppress
from time import monotonic

import zmq

from hairspring.bridge.address import Address
from hairspring.bridge.sockets import connect_game
from hairspring.game.errors import BadInputError

# The wait doubles, so that games do not heap connections on an agent that is only busy.
FIRST_REDIAL_SECONDS = 2.0
LAST_REDIAL_SECONDS = 16.0


class Line:
    """ZeroMQ reconnects when a peer goes, but gives up for good on one that broke its rules, as
    by an oversized message. Nothing on the socket shows that."""

    def __init__(self, address: Address, topic: bytes, wait_seconds: float) -> None:
        self._address, self._topic, self._wait_seconds = address, topic, wait_seconds
        self._redial_at: float | None = None
        self._redial_seconds = FIRST_REDIAL_SECONDS
        self._cleanup = ExitStack()
        self._dial()

    def close(self) -> None:
        self._cleanup.close()

    def send(self, frame: bytes) -> None:
        self._events.send(frame)

    def receive(self, waits: bool) -> bytes | None:
        """A message without its topic."""
        try:
            frame = self._answers.recv(0 if waits else zmq.NOBLOCK)
        except zmq.Again:
            return None
        self._redial_at = None
        return frame[len(self._topic) :]

    def miss_answer(self) -> None:
        """Call it whenever an answer is overdue."""
        if self._redial_at is None:
            self._redial_seconds = FIRST_REDIAL_SECONDS
        elif monotonic() < self._redial_at:
            return
        else:
            with suppress(BadInputError, OSError):  # the keys are gone, or no descriptor is free
                self._dial()
            self._redial_seconds = min(2 * self._redial_seconds, LAST_REDIAL_SECONDS)
        self._redial_at = monotonic() + self._redial_seconds

    def _dial(self) -> None:
        with ExitStack() as cleanup:
            self._events, self._answers = connect_game(self._address, self._topic, cleanup)
            self._answers.rcvtimeo = round(1000 * self._wait_seconds)
            self.close()
            self._cleanup = cleanup.pop_all()
