"""The agent of a game that was started from a lobby, where nobody launches one by hand."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from hairspring.bridge.address import Address
from hairspring.bridge.spring.skirmish.install import ENTRY_POINT
from hairspring.bridge.spring.skirmish.lifetime import kept_running, wait_for_hang_up
from hairspring.bridge.spring.skirmish.options import AiOptions


@contextmanager
def own_agent(options: AiOptions, tell: Callable[[str], None]) -> Iterator[Address]:
    """In a process of its own, so that a policy can neither delay the player nor take it down."""
    # Not the user's temporary folder, whose path may be too long for a socket.
    with TemporaryDirectory(prefix="hairspring-", dir="/tmp") as folder:
        command = [sys.executable, "-P", "-m", ENTRY_POINT, folder, options.entrant]
        with kept_running(command, tell):
            yield _address_in(Path(folder))


def serve_until_hang_up(folder: Path, entrant: str) -> None:
    """The other side of `own_agent`. It tidies up, as the bridge may have been killed."""
    from hairspring.agent.background import agent_in_background
    from hairspring.arena.entrants import live_policies

    with agent_in_background(live_policies(entrant), _address_in(folder)):
        wait_for_hang_up(sys.stdin.fileno())
    shutil.rmtree(folder, ignore_errors=True)


def _address_in(folder: Path) -> Address:
    return Address(folder / "agent")
