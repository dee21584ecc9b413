"""The agent's side of the protocol, spoken as a game in another language would."""

import time
import tracemalloc

import msgpack
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from structlog.testing import capture_logs

from hairspring.agent import switchboard as limits
from hairspring.agent.policy import Policy
from hairspring.agent.switchboard import Switchboard
from hairspring.bridge.payloads import started_as_payload

ENDED = {"type": "ended", "outcome": "lost", "game_seconds": 9}


@pytest.fixture(autouse=True)
def logs():
    with capture_logs() as lines:
        yield lines


@pytest.fixture(scope="module")
def opening(started):
    return {
        "type": "started",
        "fields": ["frame", "own_units"],
        "match": started_as_payload(started),
    }


def say(board, event, count=0, revision=0, topic=b"game\0"):
    body = msgpack.packb({"v": 1, "count": count, "revision": revision, **event})
    reply = board.reply_to(topic + body)
    return reply and msgpack.unpackb(reply.removeprefix(topic))


def seen(n):
    return {"type": "observation", "values": [127 * n, n]}


def test_a_strategy_is_resent_whole_until_its_revision_is_echoed(diarist, opening):
    board = Switchboard(diarist)
    first = say(board, opening)
    assert (first["type"], first["revision"]) == ("strategy", 1)
    assert (len(first["decision"]["parameters"]), first["decision"]["plan"]) == (27, None)
    assert say(board, seen(1), 1, revision=0) == first | {"count": 1}
    assert say(board, seen(2), 2, revision=1) == {"v": 1, "type": "ack", "count": 2, "revision": 1}


def test_a_late_agent_asks_for_the_start_and_then_the_history(diarist, opening, logs):
    board = Switchboard(diarist)
    assert say(board, seen(6), 6, 4)["type"] == "need_started"
    assert say(board, opening, 6, 4) == {"v": 1, "type": "need_history", "count": 0, "revision": 0}
    rows = [seen(n)["values"] for n in range(1, 7)]
    assert say(board, {"type": "history", "first": 1, "rows": rows[:2]}, 6, 4)["count"] == 2
    reply = say(board, {"type": "history", "first": 2, "rows": rows[1:]}, 6, 4)
    assert (reply["count"], reply["revision"], reply["decided_at"]) == (6, 5, 5)
    assert [each["own_units"] for each in diarist.diaries[0][1:]] == [1, 2, 3, 4, 5, 6]
    assert (logs[-1]["reason"], logs[-1]["evidence"]) == ("saw 5", {"total": 15})


def test_a_game_whose_revision_is_from_an_earlier_agent_is_given_a_higher_one(diarist, opening):
    board = Switchboard(diarist)
    assert say(board, opening)["revision"] == 1  # a stale message, from before that agent spoke
    reply = say(board, seen(1), 1, revision=4)
    assert (reply["type"], reply["revision"]) == ("strategy", 5)
    assert "none higher" in say(board, seen(2), 2, revision=(1 << 31) - 1)["reason"]


def test_an_end_heard_twice_is_learned_from_once(diarist, opening):
    board = Switchboard(diarist)
    say(board, opening)
    assert [say(board, event)["type"] for event in (ENDED, ENDED, opening)] == ["closed"] * 3
    assert ([len(diary) for diary in diarist.diaries], len(board)) == ([2], 0)


def test_fields_may_be_added_and_left_out(diarist, opening, started):
    board = Switchboard(diarist)
    match = opening["match"] | {"weather": 1, "ruleset": opening["match"]["ruleset"] | {"tides": 1}}
    say(board, opening | {"fields": ["morale", "frame"], "match": match, "extra": 1})
    assert say(board, {"type": "gossip"}) is None
    say(board, {"type": "observation", "values": [5, 127]}, 1)
    heard, observation = diarist.diaries[0]
    assert heard == started
    assert (observation["morale"], observation.frame, observation["own_units"]) == (5, 127, 0)


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        ({"v": 2}, "protocol version 2, but this end speaks version 1"),
        ({"type": "observation", "values": [1]}, "1 values for 2 fields"),
        ({"type": "observation", "values": [1, "2"]}, "values.1"),
        ({"type": "observation", "values": [1, 1 << 31]}, "values.1"),
        ({"type": "observation"}, "values: Field required"),
        (ENDED | {"game_seconds": float("nan")}, "game_seconds"),
        ({"type": "history", "first": 1, "rows": [[1, 1]] * 257}, "at most 256"),
    ],
)
def test_a_bad_message_is_named_and_the_match_goes_on(event, cause, diarist, opening, logs):
    board = Switchboard(diarist)
    say(board, opening)
    assert cause in say(board, event, 1)["reason"]
    assert cause in logs[-1]["cause"]
    assert say(board, seen(1), 1, 1)["type"] == "ack"


anything = st.recursive(
    st.none() | st.integers(-(2**63), 2**64 - 1) | st.floats() | st.text() | st.binary(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text() | st.binary(), inner),
    max_leaves=4,
)


def damaged(value, data):
    """With one part, at any depth, replaced."""
    if isinstance(value, dict | list) and value and data.draw(st.integers(0, 5)):
        key = data.draw(
            st.sampled_from(list(value if isinstance(value, dict) else range(len(value))))
        )
        value = value.copy()
        value[key] = damaged(value[key], data)
        return value
    return data.draw(anything)


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=HealthCheck)
@given(data=st.data())
def test_no_message_stops_the_agent(data, opening):
    board = Switchboard(Policy)
    history = {"type": "history", "first": 1, "rows": [[1, 1]]}
    for event in (opening, seen(1), history, ENDED):
        body = msgpack.packb(damaged({"v": 1, "count": 1, "revision": 0, **event}, data))
        board.reply_to(b"bad\0" + body)
        board.reply_to(b"bad\0" + body[: data.draw(st.integers(0, 40))])
    board.reply_to(data.draw(st.binary()))
    assert say(board, opening)["type"] == "ack"


def test_a_flood_of_bad_messages_is_logged_briefly(logs):
    board = Switchboard(Policy)
    for frame in (
        b"",
        b"no terminator",
        b"deep\0" + b"\x91" * 100_000,
        b"huge\0\xdd\xff\xff\xff\xff",
    ):
        for _ in range(250):
            board.reply_to(frame)
    board.sweep(time.monotonic())
    assert (len(logs), logs[-1]["count"]) == (21, 980)


def test_matches_that_fall_silent_are_forgotten_and_may_return(diarist, opening, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SIDES", 3)
    board = Switchboard(diarist)
    for n in range(5):
        say(board, opening, topic=b"%d\0" % n)
    board.sweep(time.monotonic())
    assert len(board) == 3
    board.sweep(time.monotonic() + limits.SILENT_SECONDS + 1)
    assert len(board) == 0
    assert say(board, seen(1), 1, topic=b"4\0")["type"] == "need_started"


def test_memory_is_flat(opening, monkeypatch, logs):
    monkeypatch.setattr(limits, "MAX_FINISHED", 10)
    board, sizes = Switchboard(Policy), []
    tracemalloc.start()
    for n in range(400):
        say(board, opening, topic=b"%d\0" % n)
        say(board, ENDED, topic=b"%d\0" % n)
        logs.clear()
        if n % 200 == 199:
            sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert sizes[1] - sizes[0] < 20_000
