"""One address names the agent's pair of sockets."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path
from tempfile import TemporaryDirectory

import zmq

from hairspring.game.errors import BadInputError

_HIGHEST_FIRST_PORT = 65534
_SUFFIXES = (".events", ".strategies")


@dataclass(frozen=True)
class Address:
    """`tcp://HOST:PORT` uses that port and the next; `ipc://PATH` uses two files beside PATH."""

    place: str | Path
    """A host, or a path."""
    port: int = 0
    keys: Path | None = None
    """A folder of CURVE keys."""

    @classmethod
    def parse(cls, text: str, keys: Path | None = None) -> "Address":
        if found := re.fullmatch(r"(?i:ipc)://([^\0]+)", text):
            path = Path(found[1]).expanduser().absolute()
            if len(os.fsencode(f"{path}{_SUFFIXES[1]}")) > zmq.IPC_PATH_MAX_LEN:
                raise BadInputError(f"{text}: the path is too long for a socket; use a shorter one")
            return cls(path, keys=keys)
        found = re.fullmatch(r"tcp://([a-z0-9][a-z0-9.-]*):([0-9]{1,5})/?", text.lower())
        if not found or not 0 < int(found[2]) <= _HIGHEST_FIRST_PORT:
            raise BadInputError(
                f"{text!r} is not an address: write ipc://PATH or tcp://HOST:PORT, "
                f"with a port from 1 to {_HIGHEST_FIRST_PORT}"
            )
        host = "127.0.0.1" if found[1] == "localhost" else found[1]
        if keys is None and not _is_loopback(host):
            raise BadInputError(
                f"{text} is not on loopback, so it needs CURVE keys: see `hairspring keys --help`"
            )
        return cls(host, int(found[2]), keys)

    def __str__(self) -> str:
        if isinstance(self.place, Path):
            return f"ipc://{self.place}"
        return f"tcp://{self.place}:{self.port}"

    @property
    def endpoints(self) -> tuple[str, str]:
        """For the game's events, and for the agent's answers."""
        if isinstance(self.place, Path):
            return f"{self}{_SUFFIXES[0]}", f"{self}{_SUFFIXES[1]}"
        return str(self), f"tcp://{self.place}:{self.port + 1}"


@contextmanager
def private_address() -> Iterator[Address]:
    """A new one that only this user can reach."""
    # Not the user's temporary folder, whose path may be too long for a socket.
    with TemporaryDirectory(prefix="hairspring-", dir="/tmp") as folder:
        yield Address(Path(folder, "agent"))


def _is_loopback(host: str) -> bool:
    try:
        return IPv4Address(host).is_loopback
    except ValueError:
        return False
