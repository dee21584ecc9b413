"""The game's end of the protocol, for both engines. It trusts no single message to arrive."""

import secrets
from contextlib import closing
from operator import itemgetter
from time import monotonic
from typing import Any, Self

import structlog

from hairspring.bridge.address import Address
from hairspring.bridge.events import Decision, Ended, Started
from hairspring.bridge.failure import DEADLINE_SECONDS, MAX_SECONDS_PER_LOOK, MatchFailedError
from hairspring.bridge.line import Line
from hairspring.bridge.messages import (
    ANSWERS,
    MAX_HISTORY_ROWS,
    PROTOCOL_VERSION,
    TERMINATOR,
    BadMessageError,
    StrategyMessage,
    pack,
    unpack,
)
from hairspring.bridge.payloads import (
    MAX_REASON_CHARACTERS,
    decision_from_payload,
    started_as_payload,
)
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.observation import FIELDS, Observation

# The first event is nearly always lost, to a subscription still on its way. The wait then doubles.
FIRST_RESEND_SECONDS = 0.005
LAST_RESEND_SECONDS = 0.5
# How long a finished real-time game stays to see its result taken: time for an agent to restart.
FAREWELL_SECONDS = 3.0
# In one `poll`, so that a flood cannot hold up a real-time game.
MAX_ANSWERS_AT_ONCE = 64
MAX_COMPLAINTS = 20

_DIVERGED = "the agent was replaced by one that would have played the match differently"
_values_of = itemgetter(*FIELDS)
log = structlog.get_logger()


class GameEnd:
    """A `Link` to the agent at an address. Use it in a `with` block.

    In lock step each call waits for its answer, and fails at the deadline. In real time none
    waits: call `poll` often. An agent may come, go and be replaced at any time.
    """

    def __init__(
        self, address: Address, lock_step: bool, deadline_seconds: float = DEADLINE_SECONDS
    ) -> None:
        self.topic = secrets.token_hex(8).encode() + TERMINATOR
        self.revision = 0
        self.is_answered = True
        """Whether the agent has answered the latest event."""
        self._address = address
        self._lock_step = lock_step
        self._deadline_seconds = deadline_seconds
        self._started: dict[str, Any] | None = None
        self._rows: list[tuple[int, ...]] = []
        self._latest: dict[str, Any] = {"type": None}
        self._resend_at = self._resend_seconds = 0.0
        self._in_force: tuple[object, ...] | None = None
        self._new_decision: Decision | None = None
        self._complaints: set[str] = set()
        self._line = Line(address, self.topic, FIRST_RESEND_SECONDS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with closing(self._line):
            if self._latest["type"] in ("started", "observation"):
                frame = self._rows[-1][FIELDS.index("frame")] if self._rows else 0
                self._send(_ended(Ended("abandoned", frame / FRAMES_PER_SECOND)))

    def start(self, started: Started) -> Decision | None:
        self._require(None, to="start")
        self._started = {"type": "started", "fields": FIELDS, "match": started_as_payload(started)}
        return self._tell(self._started)

    def observe(self, observation: Observation) -> Decision | None:
        self._require("started", "observation", to="observe")
        row = _values_of(observation)
        self._rows.append(row)
        return self._tell({"type": "observation", "values": row})

    def poll(self) -> Decision | None:
        for _ in range(MAX_ANSWERS_AT_ONCE):
            if not self._receive(waits=False):
                break
        self._resend_if_due()
        return self._take_decision()

    def end(self, ended: Ended) -> None:
        self._require("started", "observation", to="end")
        self._tell(_ended(ended))
        if not self._lock_step:
            self._wait_for_answer(FAREWELL_SECONDS)

    def _require(self, *states: str | None, to: str) -> None:
        if self._latest["type"] not in states:
            raise RuntimeError(f"cannot {to}: the last event was {self._latest['type']}")

    def _tell(self, event: dict[str, Any]) -> Decision | None:
        self._send(event)
        self._latest, self.is_answered = event, False
        self._resend_seconds = FIRST_RESEND_SECONDS
        self._resend_at = monotonic() + FIRST_RESEND_SECONDS
        if not self._lock_step:
            return self.poll()
        if not self._wait_for_answer(self._deadline_seconds):
            raise MatchFailedError(
                f"no answer from an agent at {self._address} within {self._deadline_seconds:g} s, "
                f"after {len(self._rows)} observations; is `hairspring agent` running there?"
            )
        return self._take_decision()

    def _send(self, event: dict[str, Any]) -> None:
        header: Any = {"v": PROTOCOL_VERSION, "count": len(self._rows), "revision": self.revision}
        self._line.send(pack(self.topic, header | event))

    def _wait_for_answer(self, seconds: float) -> bool:
        while True:
            looked_at = monotonic()
            self._receive(waits=True)
            if self.is_answered:
                return True
            self._resend_if_due()
            seconds -= min(monotonic() - looked_at, MAX_SECONDS_PER_LOOK)
            if seconds < 0:
                return False

    def _resend_if_due(self) -> None:
        if not self.is_answered and monotonic() >= self._resend_at:
            self._line.miss_answer()
            self._send(self._latest)
            self._resend_seconds = min(2 * self._resend_seconds, LAST_RESEND_SECONDS)
            self._resend_at = monotonic() + self._resend_seconds

    def _receive(self, waits: bool) -> bool:
        if (body := self._line.receive(waits)) is None:
            return False
        try:
            self._handle(body)
        except BadMessageError as error:
            self._fail(f"the agent sent a bad message: {error}")
        return True

    def _handle(self, body: bytes) -> None:
        answer = unpack(body, ANSWERS)
        if answer is None or self._started is None:
            return
        count = answer["count"]
        if answer["type"] == "need_started":
            self._send(self._started)
        elif answer["type"] == "need_history":
            rows = self._rows[count : count + MAX_HISTORY_ROWS]
            self._send({"type": "history", "first": count + 1, "rows": rows})
        elif answer["type"] == "failed":
            self._fail(answer["reason"][:MAX_REASON_CHARACTERS])
        elif answer["type"] == "closed":
            self.is_answered |= self._latest["type"] == "ended"
        elif self._latest["type"] != "ended":
            if answer["type"] == "strategy" and answer["revision"] > self.revision:
                self._adopt(answer)
            if count == len(self._rows):
                if self._lock_step and answer["revision"] != self.revision:
                    self._fail(_DIVERGED)
                self.is_answered = True

    def _adopt(self, message: StrategyMessage) -> None:
        decided_at, decision = message["decided_at"], decision_from_payload(message["decision"])
        self.revision = message["revision"]
        if self._in_force == (decided_at, decision.strategy, decision.plan, decision.restraint):
            return  # a restarted agent has found its way to the same decision
        if self._lock_step and decided_at != len(self._rows):
            self._fail(_DIVERGED)
        self._in_force = decided_at, decision.strategy, decision.plan, decision.restraint
        self._new_decision = decision

    def _take_decision(self) -> Decision | None:
        decision, self._new_decision = self._new_decision, None
        return decision

    def _fail(self, cause: str) -> None:
        if self._lock_step:
            raise MatchFailedError(cause)
        if cause not in self._complaints and len(self._complaints) < MAX_COMPLAINTS:
            self._complaints.add(cause)
            log.warning("playing on with the last strategy", cause=cause)


def _ended(ended: Ended) -> dict[str, Any]:
    return {"type": "ended", "outcome": ended.outcome, "game_seconds": ended.game_seconds}
