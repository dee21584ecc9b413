"""The bridge's end of the stream from the shim. shim/stream.h is the other end."""

import socket
import struct
from contextlib import suppress
from enum import IntEnum
from pathlib import PurePosixPath

import numpy as np

from hairspring.game.errors import BadInputError

STREAM_VERSION = 2
MAX_TEXT_BYTES = 400
# The terrain of the largest map comes to 43 MB.
MAX_MESSAGE_BYTES = 128 << 20
WINNER_UNKNOWN = -2

HEADER = struct.Struct("=HHI")
CADENCE = struct.Struct("=4i")
END = struct.Struct("=3i")
COUNTERS = np.dtype(
    [
        ("snapshots_dropped", "i4"),
        ("orders_given", "i4"),
        ("orders_arrived", "i4"),
        ("orders_unseen", "i4"),
        ("lag_frames", "i4"),
        ("worst_lag_frames", "i4"),
        ("cpu_microseconds", "u4"),
    ]
)
RESOURCE = np.dtype([("stored", "f4"), ("storage", "f4"), ("income", "f4"), ("usage", "f4")])
# A snapshot is these totals, the counters, the units' rows, the fallen's ids and the wrecks.
TOTALS = np.dtype(
    [
        ("frame", "i4"),
        ("metal", RESOURCE),
        ("energy", RESOURCE),
        ("own_count", "i4"),
        ("allied_count", "i4"),
        ("enemy_count", "i4"),
        ("fallen_count", "i4"),
        ("wreck_count", "i4"),
    ]
)
UNIT_ROW = np.dtype(
    [
        ("id", "i4"),
        ("type", "i4"),
        ("x", "f4"),
        ("z", "f4"),
        ("health", "f4"),
        ("progress", "f4"),
        ("facing", "i4"),
        ("queued_orders", "i4"),
    ]
)
WRECK_ROW = np.dtype([("x", "f4"), ("z", "f4"), ("metal", "f4")])
ORDER_ROW = np.dtype(
    [("kind", "i4"), ("unit", "i4"), ("target", "i4"), ("x", "f4"), ("z", "f4"), ("facing", "i4")]
)


class Message(IntEnum):
    WORLD = 1
    FILE = 2
    SNAPSHOT = 3
    END = 4
    READ_FILE = 5
    READY = 6
    ORDERS = 7
    SAY = 8
    GIVE_UP = 9


class EngineGoneError(Exception):
    """The engine closed the stream."""


class Stream:
    def __init__(self, connection: socket.socket) -> None:
        self._connection = connection
        self._reader = connection.makefile("rb")

    def receive(self, *expected: Message) -> tuple[Message, bytes]:
        version, kind, size = HEADER.unpack(self._read(HEADER.size))
        if version != STREAM_VERSION:
            raise BadInputError(
                f"the installed AI speaks stream version {version}, and this package version "
                f"{STREAM_VERSION}; run 'hairspring spring install' again"
            )
        if kind not in expected:
            names = " or ".join(each.name for each in expected)
            raise BadInputError(f"the shim sent a message of kind {kind} where {names} was due")
        if size > MAX_MESSAGE_BYTES:
            raise BadInputError(f"the game and map are over {MAX_MESSAGE_BYTES >> 20} MB")
        return Message(kind), self._read(size)

    def send(self, kind: Message, body: bytes) -> None:
        """If the engine has gone, `receive` says so, after what the engine sent last."""
        with suppress(ConnectionError):
            self._connection.sendall(HEADER.pack(STREAM_VERSION, kind, len(body)) + body)

    def send_text(self, kind: Message, text: str) -> None:
        fitting = text.encode(errors="replace")[:MAX_TEXT_BYTES].decode(errors="ignore")
        self.send(kind, fitting.encode())

    def read_file(self, name: str) -> bytes | None:
        """From the game's or the map's archive. Only before the bridge has said it is ready."""
        # The name may come from a stranger's Lua, and the engine would open any file on the disk.
        path = PurePosixPath(name.replace("\\", "/"))
        if path.is_absolute() or ".." in path.parts:
            return None
        self.send_text(Message.READ_FILE, str(path))
        return self.receive(Message.FILE)[1] or None

    def _read(self, size: int) -> bytes:
        with suppress(ConnectionError):
            if len(data := self._reader.read(size)) == size:
                return data
        raise EngineGoneError
