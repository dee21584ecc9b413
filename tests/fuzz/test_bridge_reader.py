"""Whatever the shim sends, the bridge refuses it in words or plays on it."""

import socket
from contextlib import suppress

import msgpack
import numpy as np
import pytest

from hairspring.bridge.spring.content import exported_game, exported_map
from hairspring.bridge.spring.launch import run_match
from hairspring.bridge.spring.match import EngineMatch, SkirmishAi
from hairspring.bridge.spring.skirmish import stream
from hairspring.bridge.spring.skirmish.definitions import unpack_world
from hairspring.bridge.spring.skirmish.install import COMMAND_FILE, SHORT_NAME, install_ai
from hairspring.bridge.spring.skirmish.scene import read_scene
from hairspring.bridge.spring.skirmish.snapshots import Translator
from hairspring.game.errors import BadInputError
from hairspring.game.gamemap import GameMap
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.setup import duel
from hairspring.game.view import MAX_UNIT_IDS, MAX_UNITS_IN_VIEW
from hairspring.player.seat import Seat

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")  # numpy's, of an overflow

SIDE_ELMOS = 1024
FIELD = GameMap(
    "field", np.full((129, 129), 40, np.float32), np.eye(64, dtype=np.uint8) * 200,
    0.87, 60, 5, 20, ((200, 200), (800, 800)),
)  # fmt: skip
ODD_VALUES = (0, 1, -1, 99, 2**31 - 1, -(2**31), 3e38, -3e38, np.nan, np.inf, "", "x", b"x", [], {})
SCRIPT_WORDS = (b"{", b"}", b";", b"=", b"-", b"9e99", b"[TEAM7]{}", b"[NAME]{}", b"MODOPTIONS=1;")


@pytest.fixture(scope="module")
def world(engine, tmp_path_factory):
    """The real shim's first message, saved by a bridge that only listens."""
    folder = tmp_path_factory.mktemp("world")
    listener = f"/bin/sh\0-c\0exec cat >{folder}/said\0"
    (install_ai(folder) / COMMAND_FILE).write_text(listener)
    players = SkirmishAi(SHORT_NAME, must_build=False), SkirmishAi("NullAI", must_build=False)
    setup = duel().model_copy(update={"time_limit_seconds": 10})
    game = exported_game(bundled_ruleset())
    run_match(EngineMatch(setup, players, game, exported_map(FIELD), speed=10), folder)
    return (folder / "said").read_bytes()[stream.HEADER.size :]


def seated(world):
    described = unpack_world(world)
    scene = read_scene(described, lambda name: None)
    seat = Seat(scene.setup, described.team, scene.ruleset, scene.game_map, seed=1)
    def_ids = {each.name: each.id for each in described.unit_defs}
    return seat, Translator(seat.view, scene.ruleset, def_ids)


def snapshot(generator, frame, most=40):
    own, allied, enemies, fallen, wrecks = counts = generator.integers([most] * 4 + [40])
    units = np.zeros(own + allied + enemies, stream.UNIT_ROW)
    units["id"] = generator.choice(min(4 * most, MAX_UNIT_IDS), len(units), replace=False)
    units["type"] = 1 + units["id"] % 35
    units["x"], units["z"], units["health"] = generator.uniform(0, SIDE_ELMOS, (3, len(units)))
    units["progress"] = generator.choice([1, 1, 1, 0.5], len(units))
    totals = np.array([(frame, (500, 900, 9, 5), (500, 900, 90, 50), *counts)], stream.TOTALS)
    rest = np.arange(fallen, dtype="i4"), generator.uniform(0, 999, 3 * wrecks).astype("f4")
    return b"".join(map(bytes, (totals, np.zeros(1, stream.COUNTERS), units, *rest)))


def change_one_value(value, dice):
    while True:
        key = dice.choice(list(value) if isinstance(value, dict) else range(len(value)))
        if not (isinstance(value[key], dict | list) and value[key] and dice.random() < 0.9):
            value[key] = dice.choice(ODD_VALUES)
            return
        value = value[key]


def test_a_damaged_world_is_refused_or_played_in(world, dice, damaged, rounds):
    generator, played = np.random.default_rng(0), 0
    for turn in rounds(90):
        values = msgpack.unpackb(world)
        values["script"] = values["script"].replace("StartPosType=3", f"StartPosType={turn % 4}")
        if turn % 6 == 1:
            values["script"] = damaged(values["script"].encode(), SCRIPT_WORDS).decode("latin-1")
        elif turn % 6:
            change_one_value(dice.choice([values, values["terrain"], values["unit_defs"]]), dice)
        body = msgpack.packb(values)
        with suppress(BadInputError):
            seat, translator = seated(body if turn % 6 else damaged(body))
            for frame in (32, 64, 96):
                translator.fill_view(snapshot(generator, frame))
                translator.commands(seat.think())
            played += 1
    assert played > 9


def test_damaged_snapshots_are_refused_or_answered_soundly(world, damaged, rounds):
    generator, orders = np.random.default_rng(0), 0
    for _ in rounds(3):
        seat, translator = seated(world)
        for turn in range(400):
            most = MAX_UNITS_IN_VIEW if turn == 399 else 40
            with suppress(BadInputError):
                translator.fill_view(damaged(snapshot(generator, 32 * turn, most)))
                orders += len(translator.commands(seat.think()))
                assert seat.observe()["own_units"] <= seat.view.own_count
    assert orders > 0


def test_a_damaged_stream_ends_in_a_refusal_or_as_a_hang_up(damaged, rounds):
    message = stream.HEADER.pack(stream.STREAM_VERSION, stream.Message.SNAPSHOT, 8) + bytes(8)
    for _ in rounds(500):
        shim, ours = socket.socketpair()
        with shim, ours:
            shim.sendall(damaged(3 * message))
            shim.close()
            reader = stream.Stream(ours)
            with pytest.raises((BadInputError, stream.EngineGoneError)):
                while True:
                    reader.receive(stream.Message.SNAPSHOT)
