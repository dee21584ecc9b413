"""The four sockets: the agent binds a pair, and each game connects a pair to them."""

import fcntl
import resource
from contextlib import ExitStack, suppress
from pathlib import Path

import zmq
from zmq.auth.thread import ThreadAuthenticator

from hairspring.bridge.address import Address
from hairspring.bridge.keys import AdmittedGames, secure_as_agent, secure_as_game
from hairspring.bridge.messages import MAX_MESSAGE_BYTES
from hairspring.game.errors import BadInputError

Socket = zmq.Socket[bytes]

# A machine that vanishes closes no connection, and its successor would never be dialled.
KEEPALIVE_SECONDS = 5
# For a game's last message to leave.
LINGER_MILLISECONDS = 100
# Connections waiting to be accepted, as when every game finds a restarted agent at once.
BACKLOG = 1024
# Two for each game of a process. ZeroMQ's own limit would stop at 511 games.
MAX_SOCKETS = 8192


def raise_descriptor_limit() -> None:
    """Each game takes two descriptors or more, and the usual allowance is 1,024."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))


def connect_game(address: Address, topic: bytes, cleanup: ExitStack) -> tuple[Socket, Socket]:
    """The socket for events, and the one for the answers to `topic`."""
    context: zmq.Context[Socket] = zmq.Context.instance()
    context.set(zmq.MAX_SOCKETS, MAX_SOCKETS)
    events, answers = _open(context, zmq.PUB, cleanup), _open(context, zmq.SUB, cleanup)
    events.linger = LINGER_MILLISECONDS
    events.immediate = True  # or a restarted agent is greeted by a queue of stale events
    answers.subscribe(topic)
    for socket, endpoint in zip((events, answers), address.endpoints, strict=True):
        if address.keys:
            secure_as_game(socket, address.keys)
        socket.connect(endpoint)
    return events, answers


def bind_agent(address: Address, cleanup: ExitStack) -> tuple[Socket, Socket]:
    """The socket for every game's events, and the one for answers."""
    context: zmq.Context[Socket] = cleanup.enter_context(zmq.Context())
    if address.keys:
        _admit_only_known_games(context, address.keys, cleanup)
    if isinstance(address.place, Path):
        _claim(address, cleanup)
    events, answers = _open(context, zmq.SUB, cleanup), _open(context, zmq.PUB, cleanup)
    events.subscribe(b"")
    for socket, endpoint in zip((events, answers), address.endpoints, strict=True):
        socket.backlog = BACKLOG
        if address.keys:
            secure_as_agent(socket, address.keys)
        try:
            socket.bind(endpoint)
        except zmq.ZMQError as error:
            raise BadInputError(
                f"cannot listen at {endpoint}: {zmq.strerror(error.errno or 0)}"
            ) from None
    return events, answers


def _open(context: zmq.Context[Socket], kind: int, cleanup: ExitStack) -> Socket:
    try:
        socket = cleanup.enter_context(context.socket(kind))
    except zmq.ZMQError as error:  # which is no `OSError`
        raise OSError(f"cannot open a socket: {error}; see `ulimit -n`") from None
    socket.linger = 0
    socket.maxmsgsize = MAX_MESSAGE_BYTES
    socket.tcp_keepalive = 1
    socket.tcp_keepalive_idle = socket.tcp_keepalive_intvl = KEEPALIVE_SECONDS
    return socket


def _admit_only_known_games(context: zmq.Context[Socket], keys: Path, cleanup: ExitStack) -> None:
    """Without an authenticator, CURVE lets in anyone who has the agent's public key."""
    admitted = AdmittedGames(keys)
    authenticator = ThreadAuthenticator(context)
    authenticator.configure_curve_callback(credentials_provider=admitted)
    authenticator.start()
    cleanup.callback(authenticator.stop)


def _claim(address: Address, cleanup: ExitStack) -> None:
    """ZeroMQ deletes whatever is at an IPC path, be it another agent's socket or someone's file."""
    paths = [Path(endpoint.removeprefix("ipc://")) for endpoint in address.endpoints]
    for path in paths:
        if path.exists() and not path.is_socket():
            raise BadInputError(f"cannot listen at {address}: {path} is in the way")
    try:
        lock_path = Path(f"{address.place}.lock")
        lock = cleanup.enter_context(lock_path.open("a"))
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise BadInputError(f"cannot listen at {address}: another agent is there") from None
    except OSError as error:
        raise BadInputError(f"cannot listen at {address}: {error.strerror}") from None
    for path in paths:
        cleanup.callback(path.unlink, missing_ok=True)
