"""The shim's reader under the address and undefined-behaviour sanitizers, with no engine."""

import re
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest

from hairspring.bridge.spring.skirmish.install import COMMAND_FILE
from hairspring.bridge.spring.skirmish.library import SOURCES, find_compiler
from hairspring.bridge.spring.skirmish.snapshots import ENGINE_COMMANDS
from hairspring.bridge.spring.skirmish.stream import (
    CADENCE,
    HEADER,
    MAX_TEXT_BYTES,
    ORDER_ROW,
    STREAM_VERSION,
    Message,
)
from hairspring.game.view import MAX_ORDERS

SANITIZERS = ("-fsanitize=address,undefined,float-cast-overflow", "-fno-sanitize-recover=all")
ORDERS = np.array([(kind, 7, 2, 100, 200, 1) for kind in ENGINE_COMMANDS.values()], ORDER_ROW)


@pytest.fixture(scope="module")
def harness(engine, tmp_path_factory):
    """Whoever has the engine has a C compiler for it."""
    folder = tmp_path_factory.mktemp("shim")
    callbacks = re.findall(r"^(\w.*ENGINE\(.*);", (SOURCES / "engine.h").read_text(), re.MULTILINE)
    stubs = [f"__attribute__((weak)) {c} {{{'return 0;' * (c[:4] != 'void')}}}" for c in callbacks]
    (folder / "stubs.c").write_text("\n".join(['#include "engine.h"', *stubs]))
    (folder / COMMAND_FILE).write_bytes(b"bridge\0")
    sources = [path for path in SOURCES.glob("*.c") if not path.name.startswith("platform")]
    sources += [folder / "stubs.c", Path(__file__).with_name("shim_harness.c")]
    subprocess.check_call([*find_compiler(), *SANITIZERS, "-I", SOURCES, *sources], cwd=folder)
    return folder / "a.out"


def message(kind, body):
    return HEADER.pack(STREAM_VERSION, kind, len(body)) + body


def test_no_bytes_from_the_bridge_harm_the_shim_or_the_engine(harness, dice, damaged, rounds):
    def recording():
        parts = [
            (Message.READ_FILE, b"mapinfo.lua!"),
            (Message.SAY, dice.choice((b"some\nwords. " * 20, b"x" * MAX_TEXT_BYTES))),
            (Message.READY, CADENCE.pack(1, 1, 0, 2)),
            *[(Message.ORDERS, np.resize(ORDERS, dice.choice((0, 11, 11, MAX_ORDERS))).tobytes())]
            * 6,
            (Message.GIVE_UP, b"no reason..."),
        ]
        kind, body = parts[place := dice.randrange(len(parts))]
        parts[place] = dice.choice((kind, kind, dice.randrange(11))), damaged(body)
        whole = b"".join(message(*part) for part in parts)
        return damaged(whole, within=600) if dice.random() < 0.3 else whole

    for _ in rounds(1):
        given = b"".join(struct.pack("=I", len(r)) + r for r in (recording() for _ in range(2000)))
        # The leak checker needs ptrace, which containers often forbid.
        run = subprocess.run(
            harness,
            input=given,
            cwd=harness.parent,
            env={"ASAN_OPTIONS": "detect_leaks=0"},
            capture_output=True,
            timeout=120,
        )
        assert (run.returncode, run.stderr.decode(errors="replace")) == (0, "")
        played, orders, failures = map(int, run.stdout.split())
        assert played == 2000 and orders > played and failures > 0
