"""The messages of docs/protocol.md, and their bytes: topic, a zero byte, then a msgpack map."""

import re
from typing import Annotated, Any, Literal, TypeVar

import msgpack
from pydantic import Field, TypeAdapter, ValidationError
from typing_extensions import TypedDict

from hairspring.bridge.events import Outcome
from hairspring.game.errors import first_problem

PROTOCOL_VERSION = 1
TERMINATOR = b"\0"
MAX_TOPIC_BYTES = 128
# Twice the largest ruleset.
MAX_MESSAGE_BYTES = 4 << 20
MAX_FIELDS = 1024
# Of one `history` message, so that catching up with one game does not hold up the others.
MAX_HISTORY_ROWS = 256
MAX_COUNT = (1 << 31) - 1

Count = Annotated[int, Field(ge=0, le=MAX_COUNT, strict=True)]
Value = Annotated[int, Field(ge=-(1 << 31), lt=1 << 31, strict=True)]
Row = Annotated[list[Value], Field(max_length=MAX_FIELDS)]


class BadMessageError(Exception):
    """One line says what was wrong with it."""


class _Message(TypedDict):
    v: int
    count: Count
    """Observations so far: those that the game has made, or that the agent has taken in."""
    revision: Count
    """Of the strategy in force in the game, or of the agent's latest. 0 before the first."""


class StartedMessage(_Message):
    type: Literal["started"]
    fields: Annotated[list[str], Field(max_length=MAX_FIELDS)]
    match: dict[str, Any]


class ObservationMessage(_Message):
    type: Literal["observation"]
    values: Row


class HistoryMessage(_Message):
    type: Literal["history"]
    first: Annotated[Count, Field(ge=1)]
    rows: Annotated[list[Row], Field(max_length=MAX_HISTORY_ROWS)]


class EndedMessage(_Message):
    type: Literal["ended"]
    outcome: Outcome
    game_seconds: Annotated[float, Field(ge=0, allow_inf_nan=False)]


class StrategyMessage(_Message):
    type: Literal["strategy"]
    decided_at: Count
    decision: dict[str, Any]


class PlainAnswer(_Message):
    type: Literal["ack", "need_started", "need_history", "closed"]


class FailedMessage(_Message):
    type: Literal["failed"]
    reason: str


Event = StartedMessage | ObservationMessage | HistoryMessage | EndedMessage
Answer = StrategyMessage | PlainAnswer | FailedMessage
Message = TypeVar("Message")

EVENTS: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])
ANSWERS: TypeAdapter[Answer] = TypeAdapter(Annotated[Answer, Field(discriminator="type")])
_PACKED_ENDED = msgpack.packb("ended")
_LONGEST_USUAL_ENDING_BYTES = 2 * MAX_TOPIC_BYTES
_TOPIC = re.compile(rb"[!-~]{1,%d}\0" % MAX_TOPIC_BYTES)


def pack(topic: bytes, message: Event | Answer) -> bytes:
    """`topic` includes its terminator, here and everywhere."""
    # A name from the command line, or a path in an error, may hold what is not text.
    body: bytes = msgpack.packb(message, unicode_errors="replace")
    return topic + body


def topic_of(frame: bytes) -> bytes:
    if found := _TOPIC.match(frame):
        return found[0]
    raise BadMessageError(f"no topic: 1 to {MAX_TOPIC_BYTES} visible characters and a zero byte")


def looks_like_an_ending(frame: bytes) -> bool:
    """Told without unpacking it, so it may only decide in what order messages are read."""
    return len(frame) < _LONGEST_USUAL_ENDING_BYTES and _PACKED_ENDED in frame


def unpack(body: bytes, expected: TypeAdapter[Message]) -> Message | None:
    """None for a type that a later version added. Keys that it added are dropped."""
    try:
        content = msgpack.unpackb(body)
    except (ValueError, TypeError) as error:
        raise BadMessageError(f"not msgpack ({type(error).__name__})") from None
    if not isinstance(content, dict):
        raise BadMessageError("not a map")
    if (version := content.get("v")) != PROTOCOL_VERSION:
        found = f"protocol version {version}" if isinstance(version, int) else "no version"
        raise BadMessageError(f"{found}, but this end speaks version {PROTOCOL_VERSION}")
    try:
        return expected.validator.validate_python(content)  # type: ignore[no-any-return]
    except ValidationError as error:
        if error.errors()[0]["type"] == "union_tag_invalid":
            return None
        raise BadMessageError(first_problem(error)) from None
