"""Damaged messages, and the parsers under a stream of them."""

from collections import Counter
from random import Random
from typing import Any

import msgpack
from structlog.testing import capture_logs

from hairspring.agent.switchboard import Switchboard
from hairspring.arena.bench.wire_games import Tape
from hairspring.arena.entrants import parse_entrant
from hairspring.bridge.messages import ANSWERS, BadMessageError, unpack
from hairspring.bridge.payloads import decision_from_payload, started_as_payload

ODD_VALUES = (
    *(None, True, 0, 1, -1, 2**31 - 1, 2**31, -(2**31), 2**63, 2**64 - 1, -(2**63)),
    *(
        0.5,
        1e308,
        float("nan"),
        float("inf"),
        "",
        "frame",
        "\0",
        "\x1b[2J",
        "x" * 3000,
        b"",
        b"\xff",
    ),
    *([], [[]], [None] * 300, {}, {"": {}}, {b"\xff": 1}),
    *(msgpack.ExtType(1, b"x"), msgpack.Timestamp(2**62)),
)


def damaged(message: dict[str, Any], chance: Random) -> bytes:
    """It may still be a valid message, of another meaning."""
    if chance.random() < 2 / 3:
        return msgpack.packb(_with_one_part_changed(message, chance))
    body = bytearray(msgpack.packb(message))
    for _ in range(chance.randint(1, 3)):
        place = chance.randrange(len(body))
        body[place : place + chance.randint(0, 2)] = chance.randbytes(chance.randint(1, 2))
    return bytes(body)


def malformed(message: dict[str, Any], chance: Random) -> bytes:
    """It is certainly not valid."""
    body = msgpack.packb(message)
    match chance.randrange(5):
        case 0:
            return body[: chance.randrange(len(body))]
        case 1:
            return body + chance.randbytes(chance.randint(1, 9))
        case 2:
            return b"\x91" * chance.randrange(2000) + chance.randbytes(chance.randrange(50))
        case 3:
            absent = chance.choice(("v", "type", "count", "revision"))
            return msgpack.packb({key: message[key] for key in message if key != absent})
    wrong = chance.choice((None, -1, 2**31, 0.5, "1", [], {}))
    return msgpack.packb(message | {chance.choice(("v", "count", "revision")): wrong})


def fuzz_parsers(tape: Tape, rounds: int, chance: Random) -> Counter[str]:
    """Whatever gets past them must not make `adaptive` fail, or the agent answer nonsense."""
    board, seen = Switchboard(parse_entrant("adaptive").control(None)), Counter[str]()
    events = _events_of(tape)
    for number in range(rounds):
        topic, victim = b"%d\0" % number, chance.randrange(len(events))
        with capture_logs() as logs:
            for place, event in enumerate(events):
                body = damaged(event, chance) if place == victim else msgpack.packb(event)
                if reply := board.reply_to(topic + body):
                    answer = _read_answer(reply.removeprefix(topic))
                    seen[f"events {'refused' if answer['type'] == 'failed' else 'taken'}"] += (
                        place == victim
                    )
                    if answer["type"] == "strategy":
                        seen[_verdict_on(damaged(answer, chance))] += 1
        assert not [line for line in logs if line["log_level"] == "error"], logs[-1]
    return seen


def _events_of(tape: Tape) -> list[dict[str, Any]]:
    rows = [list(each.values()) for each in tape.thinned(4).observations[:4]]
    fields, match = list(tape.observations[0]), started_as_payload(tape.started)
    events = (
        {"type": "started", "count": 0, "fields": fields, "match": match},
        {"type": "history", "count": 3, "first": 1, "rows": rows[:3]},
        {"type": "observation", "count": 4, "values": rows[3]},
        {"type": "ended", "count": 4, **vars(tape.ended)},
    )
    return [{"v": 1, "revision": 0} | event for event in events]


def _read_answer(body: bytes) -> Any:
    answer = unpack(body, ANSWERS)
    if answer and answer["type"] == "strategy":
        decision_from_payload(answer["decision"])
    return answer


def _verdict_on(body: bytes) -> str:
    try:
        _read_answer(body)
    except BadMessageError:
        return "answers refused"
    return "answers taken"


def _with_one_part_changed(value: Any, chance: Random) -> Any:
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    keys = list(value if isinstance(value, dict) else range(len(value)))
    nested = [key for key in keys if isinstance(value[key], dict | list)]
    key, value = chance.choice(nested if nested and chance.random() < 0.6 else keys), value.copy()
    if chance.random() < 0.1:
        del value[key]
    else:
        value[key] = _with_one_part_changed(value[key], chance)
    return value
