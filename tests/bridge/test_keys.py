"""A peer without the key gets nothing in or out, whichever end it plays."""

import shutil
import socket
from contextlib import ExitStack, suppress
from dataclasses import replace

import pytest
import zmq
from structlog.testing import capture_logs

from hairspring.agent.background import agent_in_background
from hairspring.bridge import line
from hairspring.bridge.failure import MatchFailedError
from hairspring.bridge.game_end import GameEnd
from hairspring.bridge.keys import create_keys
from hairspring.bridge.sockets import bind_agent, connect_game
from hairspring.game.errors import BadInputError


@pytest.fixture
def secured(loopback, tmp_path):
    create_keys(tmp_path / "ours")
    return replace(loopback, keys=tmp_path / "ours")


@pytest.fixture
def strangers(secured, tmp_path):
    """One with no keys, and one with its own and all that is public of ours."""
    create_keys(tmp_path / "theirs")
    shutil.copy(secured.keys / "agent.key", tmp_path / "theirs")
    shutil.copy(secured.keys / "game.key", tmp_path / "theirs")
    return [replace(secured, keys=keys) for keys in (None, tmp_path / "theirs")]


def in_the_first_zmtp(port, frame):
    """It has no security, and ZeroMQ falls back on it for a peer that speaks it."""
    peer = socket.create_connection(("127.0.0.1", port), timeout=20)
    peer.sendall(b"\x01\x00" + bytes([len(frame) + 1, 0]) + frame)
    return peer


def test_a_stranger_neither_speaks_to_the_agent_nor_overhears_it(
    secured, strangers, diarist, started, nth_observation
):
    with agent_in_background(diarist, secured), capture_logs() as logs, ExitStack() as cleanup:
        pairs = [connect_game(each, b"", cleanup) for each in strangers]
        old = [cleanup.enter_context(in_the_first_zmtp(secured.port + n, b"\1x\0")) for n in (0, 1)]
        with GameEnd(secured, lock_step=True) as link:
            assert link.start(started)
            for n in range(1, 21):
                link.observe(nth_observation(n))
                for events, answers in pairs:
                    events.send(b"stranger\0anything")
                    assert not answers.poll(5)
        for peer in old:
            with suppress(ConnectionResetError):  # either way, it has been hung up on
                assert link.topic not in peer.makefile("rb").read()
    assert {each["side"] for each in logs} == {link.topic[:-1].decode()}
    assert (secured.keys / "game.key_secret").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("which", [0, 1])
def test_a_stranger_at_the_agents_address_hears_nothing(which, secured, strangers, started):
    with ExitStack() as cleanup:
        events, _ = bind_agent(strangers[which], cleanup)
        link = cleanup.enter_context(GameEnd(secured, lock_step=True, deadline_seconds=0.2))
        with pytest.raises(MatchFailedError, match="no answer"):
            link.start(started)
        assert not events.poll(0, zmq.POLLIN)


def test_a_game_finds_the_true_agent_after_a_stranger(
    secured, strangers, diarist, started, monkeypatch
):
    monkeypatch.setattr(line, "FIRST_REDIAL_SECONDS", 0.1)
    with ExitStack() as game:
        with ExitStack() as stranger:
            events, _ = bind_agent(strangers[0], stranger)
            link = game.enter_context(GameEnd(secured, lock_step=True, deadline_seconds=10))
            assert not events.poll(200)
        with agent_in_background(diarist, secured):
            assert link.start(started)


def test_keys_are_never_overwritten_and_bad_ones_are_named(loopback, tmp_path):
    keys = tmp_path / "keys"
    with pytest.raises(BadInputError, match=r"game\.key_secret: cannot be read"):
        GameEnd(replace(loopback, keys=keys), lock_step=True)
    create_keys(keys)
    with pytest.raises(BadInputError, match="name a new folder"):
        create_keys(keys)
    (keys / "agent.key").write_text('public-key = "short"')
    with pytest.raises(BadInputError, match=r"agent\.key: not a CURVE key"):
        GameEnd(replace(loopback, keys=keys), lock_step=True)
