"""Hands each message to its match, in bounded memory. No message and no policy can stop it."""

from collections import OrderedDict
from time import monotonic
from typing import Any

import structlog

from hairspring.agent.policy import PolicyMaker
from hairspring.agent.served import ServedSide, answer
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.messages import EVENTS, BadMessageError, Event, pack, topic_of, unpack

# Forgetting a match is safe: if it speaks again, it is asked for its history.
MAX_SIDES = 4096
SILENT_SECONDS = 600.0
# Matches that are over are remembered, so that a repeated `ended` is not learned from twice.
MAX_FINISHED = 4096
MAX_COMPLAINTS_PER_SWEEP = 20
MAX_REASON_CHARACTERS = 700

log = structlog.get_logger()


class Switchboard:
    def __init__(self, make_policy: PolicyMaker) -> None:
        self._make_policy = make_policy
        self._sides: OrderedDict[bytes, tuple[ServedSide, float]] = OrderedDict()
        self._last_words: OrderedDict[bytes, bytes] = OrderedDict()
        self._bad_messages = 0

    def __len__(self) -> int:
        return len(self._sides)

    def reply_to(self, frame: bytes) -> bytes | None:
        topic = b""
        try:
            topic = topic_of(frame)
            if topic in self._last_words:
                return self._last_words[topic]
            event = unpack(frame[len(topic) :], EVENTS)
            return None if event is None else self._reply_to_event(topic, event)
        except BadMessageError as error:
            cause = str(error)[:MAX_REASON_CHARACTERS]
            self._bad_messages += 1
            if self._bad_messages <= MAX_COMPLAINTS_PER_SWEEP:
                log.warning("bad message", side=_name(topic), cause=cause)
            refusal = answer("failed", reason=f"the agent refused a message: {cause}")
            return pack(topic, refusal) if topic else None
        except MatchFailedError as error:
            log.error("policy failed", side=_name(topic), cause=str(error))
            return self._finish(topic, answer("failed", reason=str(error)))

    def sweep(self, now: float) -> None:
        """Call it every few seconds."""
        for topic, (_, heard_at) in list(self._sides.items()):
            if now - heard_at > SILENT_SECONDS:
                del self._sides[topic]
                log.info("silent match forgotten", side=_name(topic))
        if self._bad_messages > MAX_COMPLAINTS_PER_SWEEP:
            log.warning("more bad messages", count=self._bad_messages - MAX_COMPLAINTS_PER_SWEEP)
        self._bad_messages = 0

    def _reply_to_event(self, topic: bytes, event: Event) -> bytes:
        if topic in self._sides:
            side, _ = self._sides.pop(topic)
        elif event["type"] == "started":
            side = ServedSide(_name(topic), event, self._make_policy)
        else:
            return pack(topic, answer("need_started"))
        _keep(self._sides, topic, (side, monotonic()), MAX_SIDES)
        reply = side.take(event)
        return self._finish(topic, reply) if reply["type"] == "closed" else pack(topic, reply)

    def _finish(self, topic: bytes, last_word: Any) -> bytes:
        self._sides.pop(topic, None)
        _keep(self._last_words, topic, pack(topic, last_word), MAX_FINISHED)
        return self._last_words[topic]


def _keep(newest_last: OrderedDict[bytes, Any], topic: bytes, value: object, limit: int) -> None:
    newest_last[topic] = value
    if len(newest_last) > limit:
        newest_last.popitem(last=False)


def _name(topic: bytes) -> str:
    return topic[:-1].decode()
