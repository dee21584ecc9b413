"""The agent of a game that was started from a lobby, where nobody launches one by hand."""

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from hairspring.bridge.address import Address, private_address
from hairspring.bridge.spring.skirmish.install import ENTRY_POINT
from hairspring.bridge.spring.skirmish.lifetime import kept_running, wait_for_hang_up
from hairspring.bridge.spring.skirmish.options import AiOptions


@contextmanager
def own_agent(options: AiOptions, tell: Callable[[str], None]) -> Iterator[Address]:
    """In a process of its own, so that a policy can neither delay the player nor take it down."""
    with private_address() as address:
        command = [sys.executable, "-P", "-m", ENTRY_POINT, str(address.place), options.entrant]
        with kept_running(command, tell):
            yield address


def serve_until_hang_up(place: Path, entrant: str) -> None:
    """The other side of `own_agent`. It tidies up, as the bridge may have been killed."""
    from hairspring.agent.background import agent_in_background
    from hairspring.arena.entrants import live_policies

    with agent_in_background(live_policies(entrant), Address(place)):
        wait_for_hang_up(sys.stdin.fileno())
    shutil.rmtree(place.parent, ignore_errors=True)
