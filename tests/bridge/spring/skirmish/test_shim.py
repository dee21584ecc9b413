"""The C shim in the real engine, with a bridge that misbehaves in its place."""

import json
import sys

import pytest

from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.skirmish.install import COMMAND_FILE, install_ai
from hairspring.bridge.spring.skirmish.library import SOURCES
from hairspring.bridge.spring.skirmish.options import AiOptions
from hairspring.game.setup import MatchSetup, Team

# Team 0 fails in a different way each time that it is started. Team 1 sends orders that cannot be
# valid, and one that is. Team 2 is of another version.
FAULTY_BRIDGE = """
import json, socket, sys
import numpy as np
from hairspring.bridge.spring.skirmish import stream as s
from hairspring.bridge.spring.skirmish.definitions import unpack_world

connection = socket.socket(fileno=0)
stream = s.Stream(connection)
world = unpack_world(stream.receive(s.Message.WORLD)[1])
ready = s.HEADER.pack(s.STREAM_VERSION, s.Message.READY, 16) + s.CADENCE.pack(127, 32, 0, 60)
if world.team == 0:
    connection.sendall([
        s.HEADER.pack(s.STREAM_VERSION, s.Message.ORDERS, 2**32 - 1),
        s.HEADER.pack(s.STREAM_VERSION, s.Message.READY, 16) + s.CADENCE.pack(0, 0, 0, 60),
        s.HEADER.pack(s.STREAM_VERSION, s.Message.READY, 16) + s.CADENCE.pack(127, 32, 0, 1),
        s.HEADER.pack(s.STREAM_VERSION, s.Message.SAY, 5000) + b"x" * 5000,
        ready + s.HEADER.pack(s.STREAM_VERSION, s.Message.ORDERS, 5) + b"12345",
    ][world.restarts])
elif world.team == 2:
    connection.sendall(s.HEADER.pack(99, s.Message.READY, 0))
else:
    stream.send_text(s.Message.SAY, "two\\n/lines")
    connection.sendall(ready)
    for turn in range(20):
        snapshot = stream.receive(s.Message.SNAPSHOT)[1]
        unit = np.frombuffer(snapshot[-s.UNIT_ROW.itemsize :], s.UNIT_ROW)[0]
        me, big = unit["id"], 2**31 - 1
        orders = [
            (0, me, 0, 0, 0, 0), (3, me, 1, 9, 9, 0), (42, -1, 0, 9, 9, 0), (42, big, 0, 9, 9, 0),
            (42, me, 0, np.nan, 9, 0), (45, me, big, 0, 0, 0), (35, me, 0, 9, 9, 0),
            (35, me, big, 9, 9, 0), (35, me, 1, 9, 9, 4), (42, me, 0, 1e30, unit["z"], 0),
        ]
        stream.send(s.Message.ORDERS, np.array(orders * (turn == 0), s.ORDER_ROW).tobytes())
    counters = np.frombuffer(snapshot, s.COUNTERS, 1, s.TOTALS.itemsize)[0]
    seen = {name: int(counters[name]) for name in s.COUNTERS.names} | {"x": float(unit["x"])}
    stream.send_text(s.Message.GIVE_UP, json.dumps(seen))
while connection.recv(1 << 16):
    pass
"""


@pytest.fixture(scope="module")
def chat(live_match, tmp_path_factory):
    """What each team said, in a match that reached its end."""
    directory = tmp_path_factory.mktemp("faulty")
    command = install_ai(directory) / COMMAND_FILE
    words = command.read_bytes().split(b"\0")
    words = [*words[: words.index(sys.executable.encode()) + 1], b"-c", FAULTY_BRIDGE.encode(), b""]
    command.write_bytes(b"\0".join(words))
    teams = [Team(alliance=number, start=(600, 600 + 1400 * number)) for number in range(3)]
    match = live_match(
        *[AiOptions(mode="lockstep")] * 3,
        seconds=40,
        speed=20,
        setup=MatchSetup(teams=teams),
        data_dirs=(directory,),
    )
    lines = []
    played = run_match(match, directory / "match", lambda _, line: lines.append(line))
    assert played.result.game_seconds == 40
    prefixes = [f"[host] Hairspring (team {team}): " for team in range(3)]
    return [[line.partition(each)[2] for line in lines if each in line] for each in prefixes]


def test_a_malformed_message_or_a_hang_costs_a_restart_until_the_shim_gives_up(chat):
    malformed, hung = "the bridge sent a malformed message", "the bridge stopped answering"
    restarts = [f"starting again: {cause}" for cause in (malformed, malformed, hung, malformed)]
    assert chat[0] == [*restarts, f"cannot play: {malformed}"]


def test_only_the_valid_order_is_given(chat):
    seen = json.loads(" ".join(chat[1][1:]).removeprefix("cannot play: "))
    assert (seen["orders_given"], seen["orders_arrived"]) == (1, 1)
    assert seen["x"] > 800


def test_text_stays_one_line_of_chat(chat):
    assert chat[1][0] == "two /lines"


def test_another_version_is_named_and_not_retried(chat):
    line = " ".join(chat[2])
    assert line.count("another version") == 1
    assert "spring install" in line


def test_no_cheat_is_called():
    assert not any("Cheats_" in source.read_text() for source in SOURCES.glob("*.[ch]"))
