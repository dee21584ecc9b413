import socket

import numpy as np
import pytest

from hairspring.bridge.spring.skirmish.snapshots import Translator
from hairspring.bridge.spring.skirmish.stream import (
    COUNTERS,
    HEADER,
    ORDER_ROW,
    STREAM_VERSION,
    TOTALS,
    UNIT_ROW,
    WRECK_ROW,
    EngineGoneError,
    Message,
    Stream,
)
from hairspring.game.errors import BadInputError
from hairspring.game.records import allocate
from hairspring.game.ruleset import bundled_ruleset
from hairspring.game.view import ATTACK, BUILD, EAST, SOUTH, UNKNOWN_TYPE, Order, View

NAMES = list(bundled_ruleset().units)
DEF_IDS = {name: number + 1 for number, name in enumerate(sorted(NAMES))}


def snapshot(own=(), allied=(), enemies=(), fallen=(), wrecks=()):
    counts = map(len, (own, allied, enemies, fallen, wrecks))
    totals = np.array([(254, (1, 2, 3, 4), (5, 6, 7, 8), *counts)], TOTALS)
    units = np.array([*own, *allied, *enemies], UNIT_ROW)
    rest = np.array(fallen, "i4"), np.array(list(wrecks), WRECK_ROW)
    return b"".join(map(bytes, (totals, np.zeros(1, COUNTERS), units, *rest)))


@pytest.fixture
def view():
    return allocate(View)


@pytest.fixture
def translator(view):
    return Translator(view, bundled_ruleset(), DEF_IDS)


def test_a_snapshot_fills_the_view(view, translator):
    pin, tick = DEF_IDS["pin"], DEF_IDS["tick"]
    filled = translator.fill_view(
        snapshot(
            own=[(7, pin, 10, 20, 300, 0.5, EAST, 2)],
            allied=[(8, tick, 30, 40, 90, 1, SOUTH, 0)],
            enemies=[
                (9, pin, 50, 60, 900, 1, EAST, 0),
                (10, tick, 70, 80, -1, -1, -1, 0),
                (11, -1, 90, 99, -1, -1, -1, 0),
            ],
            fallen=[12, 13],
            wrecks=[(5, 6, 70)],
        )
    )
    assert (filled.frame, filled.units) == (view.frame, 5) == (254, 5)
    assert (view.metal.stored, view.energy.usage) == (1, 8)
    assert (view.own_count, view.allied_count, view.enemy_count, view.fallen_count) == (1, 1, 3, 2)
    assert view.own[0].item() == (7, NAMES.index("pin"), 10, 20, 300, 0.5, EAST, 2)
    assert view.allied[0].type == NAMES.index("tick")
    assert view.enemies[:3]["type"].tolist() == [NAMES.index("pin"), UNKNOWN_TYPE, UNKNOWN_TYPE]
    assert view.enemies[1].item() == (10, UNKNOWN_TYPE, 70, 80, -1, 1, SOUTH, 0)
    assert view.fallen[:2].tolist() == [12, 13]
    assert (view.wreck_count, view.wrecks[0].item()) == (1, (5, 6, 70))


@pytest.mark.parametrize(
    "data",
    [
        b"",
        snapshot(fallen=[1])[:-1],
        snapshot(fallen=[1]) + b"more",
        snapshot(fallen=[-1]),
        snapshot(fallen=[1] * 9000),
        snapshot(wrecks=[(0, 0, 1)] * 513),
        snapshot(own=[(40_000, 1, 0, 0, 1, 1, 0, 0)]),
    ],
    ids=["empty", "short", "long", "negative id", "too many", "too many wrecks", "id too high"],
)
def test_a_malformed_snapshot_leaves_the_view_alone(view, translator, data):
    with pytest.raises(BadInputError, match="malformed snapshot"):
        translator.fill_view(data)
    assert view.frame == 0


def test_only_a_build_has_its_target_renumbered(translator):
    pin = NAMES.index("pin")
    orders = np.array([(BUILD, 7, pin, 1, 2, EAST), (ATTACK, 8, pin, 0, 0, 0)], Order.dtype)
    rows = np.frombuffer(translator.commands(orders), ORDER_ROW).tolist()
    assert rows == [(35, 7, DEF_IDS["pin"], 1, 2, EAST), (45, 8, pin, 0, 0, 0)]


@pytest.fixture
def shim_and_stream():
    shim, ours = socket.socketpair()
    with shim, ours:
        yield shim, Stream(ours)


@pytest.mark.parametrize(
    ("sent", "error", "cause"),
    [
        (HEADER.pack(9, Message.WORLD, 0), BadInputError, "version 9.*spring install"),
        (HEADER.pack(STREAM_VERSION, Message.END, 0), BadInputError, "WORLD was due"),
        (HEADER.pack(STREAM_VERSION, Message.WORLD, 1 << 30), BadInputError, "over 128 MB"),
        (HEADER.pack(STREAM_VERSION, Message.WORLD, 9) + b"cut", EngineGoneError, None),
    ],
)
def test_a_bad_stream_is_refused(shim_and_stream, sent, error, cause):
    shim, stream = shim_and_stream
    shim.sendall(sent)
    shim.close()
    with pytest.raises(error, match=cause):
        stream.receive(Message.WORLD)


@pytest.mark.parametrize("name", ["/notes.lua", "../notes.lua", "maps\\..\\..\\notes.lua"])
def test_no_file_outside_the_archives_is_asked_for(shim_and_stream, name):
    shim, stream = shim_and_stream
    shim.sendall(HEADER.pack(STREAM_VERSION, Message.FILE, 4) + b"text")
    assert stream.read_file(name) is None
    assert stream.read_file("mapinfo.lua") == b"text"
    assert shim.recv(100) == HEADER.pack(STREAM_VERSION, Message.READ_FILE, 11) + b"mapinfo.lua"
