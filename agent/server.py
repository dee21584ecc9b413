"""The asyncio agent: sockets and a clock round a `Switchboard`."""

import asyncio
from contextlib import ExitStack
from time import monotonic
from typing import Self

import structlog
import zmq

from hairspring.agent.direct import describe
from hairspring.agent.policy import PolicyMaker
from hairspring.agent.switchboard import Switchboard
from hairspring.bridge.address import Address
from hairspring.bridge.messages import looks_like_an_ending
from hairspring.bridge.sockets import bind_agent

SWEEP_SECONDS = 10.0
# A lock-step game's next event comes sooner than this, and sooner than the loop would wake for it.
STAY_MILLISECONDS = 1
# Then the loop's other tasks get a turn.
MAX_MESSAGES_AT_ONCE = 64
# Those of more games than this are taken as they come.
MAX_WAITING_ENDINGS = 4096

log = structlog.get_logger()


class Agent:
    """Binds when made, so a bad address is refused at once. Use it in a `with` block."""

    def __init__(self, make_policy: PolicyMaker, address: Address) -> None:
        self.switchboard = Switchboard(make_policy)
        self._next_turn: asyncio.Handle | None = None
        # An ending is slow, since the game is stored, and no play waits for it. So others go first.
        self._endings: dict[bytes, None] = {}
        with ExitStack() as cleanup:
            self._events, self._answers = bind_agent(address, cleanup)
            self._cleanup = cleanup.pop_all()
        self._events.rcvtimeo = STAY_MILLISECONDS

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._cleanup.close()

    async def serve(self) -> None:
        """Answers any number of games, until cancelled."""
        loop = asyncio.get_running_loop()
        # A reader, not `zmq.asyncio`, whose futures would cost more than the exchange itself.
        loop.add_reader(self._events.fileno(), self._answer_waiting_events)
        try:
            while True:
                self._answer_waiting_events()
                await asyncio.sleep(SWEEP_SECONDS)
                self.switchboard.sweep(monotonic())
                # Only a socket in use lets go of the connections that have closed.
                self._answers.get(zmq.EVENTS)
        finally:
            loop.remove_reader(self._events.fileno())
            if self._next_turn:
                self._next_turn.cancel()

    def _answer_waiting_events(self) -> None:
        """The descriptor signals only changes, so this goes on until the socket is empty."""
        if self._next_turn:
            self._next_turn.cancel()
        is_empty = self._take_some_events()
        if has_ended := bool(self._endings):
            ending = next(iter(self._endings))
            del self._endings[ending]
            self._answer(ending)
        if has_ended or not is_empty:
            self._next_turn = asyncio.get_running_loop().call_soon(self._answer_waiting_events)

    def _take_some_events(self) -> bool:
        """True if they were the last."""
        for _ in range(MAX_MESSAGES_AT_ONCE):
            try:
                frame = self._events.recv(zmq.NOBLOCK if self._endings else 0)
            except zmq.Again:
                return True
            if looks_like_an_ending(frame) and len(self._endings) < MAX_WAITING_ENDINGS:
                self._endings[frame] = None
            else:
                self._answer(frame)
        return False

    def _answer(self, frame: bytes) -> None:
        try:
            if reply := self.switchboard.reply_to(frame):
                self._answers.send(reply)
        except Exception as error:
            log.error("message dropped", cause=describe(error))
