"""CURVE keys, in ZeroMQ's own certificate files: one pair for the agent and one for its games."""

from pathlib import Path

import zmq
import zmq.auth
from zmq.utils import z85

from hairspring.game.errors import BadInputError

_KEY_CHARACTERS = 40


def create_keys(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True)
    except OSError as error:
        raise BadInputError(f"{folder}: {error.strerror}; name a new folder for the keys") from None
    for owner in ("agent", "game"):
        _, secret = zmq.auth.create_certificates(folder, owner)
        Path(secret).chmod(0o600)


def secure_as_agent(socket: zmq.Socket[bytes], folder: Path) -> None:
    socket.curve_publickey, socket.curve_secretkey = _read(folder / "agent.key_secret", keys=2)
    socket.curve_server = True


def secure_as_game(socket: zmq.Socket[bytes], folder: Path) -> None:
    socket.curve_publickey, socket.curve_secretkey = _read(folder / "game.key_secret", keys=2)
    socket.curve_serverkey = _read(folder / "agent.key", keys=1)[0]


class AdmittedGames:
    """Those whose public key is in a `*.key` file of the folder. An authenticator asks it."""

    def __init__(self, folder: Path) -> None:
        self._keys = {_read(path, keys=1)[0] for path in folder.glob("*.key")}

    def callback(self, domain: str, key: bytes) -> bool:
        return key in self._keys


def _read(path: Path, keys: int) -> list[bytes]:
    """The public key, then the secret one."""
    try:
        found = [key or b"" for key in zmq.auth.load_certificate(path)[:keys]]
        if all(len(key) == _KEY_CHARACTERS and set(key) <= set(z85.Z85CHARS) for key in found):
            return found
    except OSError:
        raise BadInputError(f"{path}: cannot be read; `hairspring keys` makes it") from None
    except (ValueError, IndexError):
        pass
    raise BadInputError(f"{path}: not a CURVE key; `hairspring keys` makes new ones")
