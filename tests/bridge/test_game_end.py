"""The game's end against a real agent, on real sockets."""

import random
import resource
import time
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from threading import Event, Thread

import msgpack
import pytest
from structlog.testing import capture_logs

from hairspring.agent.background import agent_in_background
from hairspring.agent.direct import Direct
from hairspring.agent.fixed import Unchanging
from hairspring.agent.policy import Policy
from hairspring.agent.switchboard import Switchboard
from hairspring.bridge import game_end, line
from hairspring.bridge.events import Ended
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.messages import (
    MAX_HISTORY_ROWS,
    MAX_MESSAGE_BYTES,
    looks_like_an_ending,
    topic_of,
)
from hairspring.bridge.sockets import bind_agent
from hairspring.game.strategy import Strategy

WON = Ended("won", 100.0)


@pytest.fixture
def play(started, nth_observation):
    """Tells a link of events `first` to `last`, 0 being the start, and returns its answers."""
    return lambda link, first, last: [
        link.observe(nth_observation(n)) if n else link.start(started)
        for n in range(first, last + 1)
    ]


def poll_until(link, condition):
    decisions, deadline = [], time.monotonic() + 20
    while not condition(decisions):
        assert time.monotonic() < deadline
        time.sleep(0.002)
        decisions += filter(None, [link.poll()])
    return decisions


@contextmanager
def stand_in_agent(address, replies_to):
    """Publishes the frames `replies_to(frame)` for each frame that it gets."""
    stop = Event()
    with ExitStack() as cleanup:
        events, answers = bind_agent(address, cleanup)

        def serve():
            while not stop.is_set():
                for reply in replies_to(events.recv()) if events.poll(5) else ():
                    answers.send(reply)

        thread = Thread(target=serve)
        thread.start()
        cleanup.callback(thread.join)
        cleanup.callback(stop.set)
        yield


@pytest.mark.parametrize("transport", ["address", "loopback"])
def test_both_routes_carry_the_same_events_and_decisions(transport, request, diarist, play):
    direct = Direct(diarist())
    expected = play(direct, 0, 12)
    direct.end(WON)
    address = request.getfixturevalue(transport)
    with agent_in_background(diarist, address), GameEnd(address, lock_step=True) as link:
        assert play(link, 0, 12) == expected
        link.end(WON)
    assert link.revision == 3
    in_process, over_sockets = diarist.diaries
    assert over_sockets == in_process
    assert over_sockets[0].ruleset.content_hash == in_process[0].ruleset.content_hash


@pytest.mark.parametrize("seed", range(4))
def test_lost_repeated_and_reordered_messages_change_nothing(seed, address, diarist, play):
    chance, switchboard = random.Random(seed), Switchboard(diarist)

    def unreliably(frames, past):
        past += frames
        kept = [frame for frame in frames if chance.random() > 0.2]
        return chance.sample(past, 1 if past and chance.random() < 0.4 else 0) + kept

    events, answers = [], []

    def replies_to(frame):
        return unreliably([switchboard.reply_to(f) for f in unreliably([frame], events)], answers)

    expected = play(Direct(diarist()), 0, 30)
    with stand_in_agent(address, replies_to), GameEnd(address, lock_step=True) as link:
        assert play(link, 0, 30) == expected
        link.end(WON)
    in_process, over_sockets = diarist.diaries
    assert over_sockets == [*in_process, WON]


@pytest.mark.parametrize("before_restart", [0, 4, 5, 2 * MAX_HISTORY_ROWS + 3])
def test_lock_step_survives_a_restart_of_the_agent(before_restart, address, diarist, play):
    last = before_restart + 11
    with GameEnd(address, lock_step=True) as link:
        with agent_in_background(diarist, address):
            answers = play(link, 0, before_restart)
        with agent_in_background(diarist, address):
            answers += play(link, before_restart + 1, last)
    assert answers == play(Direct(diarist()), 0, last)


@pytest.mark.parametrize("successor", [Unchanging(Strategy(), "default"), Policy])
def test_lock_step_fails_if_another_policy_takes_over(successor, address, diarist, play):
    with GameEnd(address, lock_step=True) as link:
        with agent_in_background(diarist, address):
            play(link, 0, 7)
        with agent_in_background(successor, address):  # noqa: SIM117
            with pytest.raises(MatchFailedError, match="would have played the match differently"):
                play(link, 8, 8)


def test_a_missed_deadline_is_a_failure(address, started):
    with GameEnd(address, lock_step=True, deadline_seconds=0.05) as link:  # noqa: SIM117
        with pytest.raises(MatchFailedError, match=r"no answer .* within 0\.05 s"):
            link.start(started)


def test_real_time_plays_alone_until_an_agent_joins_and_catches_up(address, diarist, play):
    with GameEnd(address, lock_step=False) as link:
        assert play(link, 0, 12) == [None] * 13
        with agent_in_background(diarist, address):
            decisions = poll_until(link, lambda _: link.is_answered)
            link.end(WON)
    assert decisions == [play(Direct(diarist()), 0, 12)[10]]
    assert diarist.diaries[0] == [*diarist.diaries[1], WON]


def test_in_real_time_a_new_agent_overrules_the_old(address, diarist, play):
    successor = Unchanging(Strategy(max_scouts=0), "new")
    with GameEnd(address, lock_step=False) as link:
        with agent_in_background(diarist, address):
            play(link, 0, 10)
            poll_until(link, lambda _: link.is_answered)
        before = link.revision
        play(link, 11, 11)
        with agent_in_background(successor, address):
            (decision,) = poll_until(link, bool)
    assert (decision.strategy, link.revision) == (successor.strategy, before + 1)


def test_a_restarted_game_is_a_new_match_and_the_old_one_was_abandoned(address, diarist, play):
    with agent_in_background(diarist, address):
        for _ in range(2):
            with GameEnd(address, lock_step=True) as link:
                play(link, 0, 3)
    assert [len(diary) >= 4 for diary in diarist.diaries] == [True, True]
    assert diarist.diaries[0][-1] == Ended("abandoned", 3 * 127 / 30)


def saying(**changes):
    message = {"v": 1, "type": "strategy", "count": 0, "revision": 1, "decided_at": 0}
    message |= {"decision": {"parameters": dict(Strategy(max_scouts=1))}, **changes}
    return lambda frame: [topic_of(frame) + msgpack.packb(message)]


NONSENSE = {
    "protocol version 2": saying(v=2),
    "max_scouts is 99": saying(decision={"parameters": {**Strategy(), "max_scouts": 99}}),
    "aircraft_rate is missing": saying(decision={"parameters": {"aircraft_rat": 3}}),
    "count": saying(count=-1),
    "not msgpack": lambda frame: [topic_of(frame) + b"\xc1"],
}


@pytest.mark.parametrize("cause", NONSENSE)
def test_nonsense_fails_lock_step_but_is_only_logged_in_real_time(cause, address, started):
    with stand_in_agent(address, NONSENSE[cause]):
        with GameEnd(address, lock_step=True) as link, pytest.raises(MatchFailedError, match=cause):
            link.start(started)
        with GameEnd(address, lock_step=False) as link, capture_logs() as logs:
            assert link.start(started) is None
            assert poll_until(link, lambda _: logs) == []
    assert cause in logs[0]["cause"]


def test_what_a_later_version_adds_is_ignored(address, started):
    decision = {"parameters": {**Strategy(max_scouts=1), "restraint": 3}, "mood": "grim"}
    known = saying(extra=1, decision=decision | {"plan": "3, 1-2"})
    unknown = saying(type="gossip")
    with stand_in_agent(address, lambda frame: unknown(frame) + known(frame)):  # noqa: SIM117
        with GameEnd(address, lock_step=True) as link:
            decision = link.start(replace(started, revealed_opponent=Strategy()))
    assert (decision.strategy, str(decision.plan)) == (Strategy(max_scouts=1), "1-2,3")


def test_a_topic_that_merely_starts_like_ours_is_not_ours(address, started):
    def to_a_longer_topic(frame):
        return [saying()(frame)[0].replace(b"\0", b"2\0", 1)]

    with (
        stand_in_agent(address, to_a_longer_topic),
        GameEnd(address, lock_step=True, deadline_seconds=0.2) as link,
        pytest.raises(MatchFailedError, match="no answer"),
    ):
        link.start(started)


def test_a_game_dials_again_after_an_oversized_answer(address, diarist, play, monkeypatch):
    monkeypatch.setattr(line, "FIRST_REDIAL_SECONDS", 0.1)
    switchboard, oversized = Switchboard(diarist), [bytes(MAX_MESSAGE_BYTES)]

    def replies_to(frame):
        if oversized and b"observation" in frame:
            return [topic_of(frame) + oversized.pop()]
        return [switchboard.reply_to(frame)]

    with stand_in_agent(address, replies_to), GameEnd(address, True, deadline_seconds=10) as link:
        assert play(link, 0, 5) == play(Direct(diarist()), 0, 5)


@pytest.mark.parametrize("nonsense", [saying(count=-1), saying(type="failed", reason="not this")])
def test_real_time_repeats_its_result_until_it_is_taken(nonsense, address, diarist, play):
    switchboard, endings = Switchboard(diarist), []

    def replies_to(frame):
        endings.extend([frame] * looks_like_an_ending(frame))
        return nonsense(frame) if len(endings) == 1 else [switchboard.reply_to(frame)]

    with stand_in_agent(address, replies_to), GameEnd(address, lock_step=False) as link:
        play(link, 0, 2)
        poll_until(link, lambda _: link.is_answered)
        link.end(WON)
    assert diarist.diaries[0][-1] == WON


def test_time_spent_suspended_does_not_count_against_the_agent(
    address, diarist, started, monkeypatch
):
    switchboard, hours = Switchboard(diarist), []
    monkeypatch.setattr(game_end, "monotonic", lambda: time.monotonic() + 3600 * len(hours))

    def replies_to(frame):
        if len(hours) < 2:
            hours.append(frame)
            return []
        return [switchboard.reply_to(frame)]

    with stand_in_agent(address, replies_to), GameEnd(address, lock_step=True) as link:
        assert link.start(started)


def test_a_process_can_hold_more_games_than_zeromq_allows_by_default(address):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    with ExitStack() as games:
        links = [games.enter_context(GameEnd(address, lock_step=False)) for _ in range(520)]
    assert len({link.topic for link in links}) == 520


def test_calls_out_of_order_name_the_state(address, nth_observation):
    with GameEnd(address, lock_step=False) as link, pytest.raises(RuntimeError, match="observe"):
        link.observe(nth_observation(1))
