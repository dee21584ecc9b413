"""An agent in a thread, for a process that also runs the game."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from threading import Thread

from hairspring.agent.policy import PolicyMaker
from hairspring.agent.server import Agent
from hairspring.bridge.address import Address, private_address

# A policy that hangs cannot be interrupted; its thread is left to die with the process.
STOP_SECONDS = 2.0


@contextmanager
def agent_in_background(
    make_policy: PolicyMaker, address: Address | None = None
) -> Iterator[Address]:
    """Serves during the block: at `address`, or at a new one that only this user can reach."""
    with ExitStack() as cleanup:
        address = address or cleanup.enter_context(private_address())
        agent = Agent(make_policy, address)
        loop = asyncio.new_event_loop()
        serving = loop.create_task(agent.serve())

        def serve() -> None:
            with agent, closing(loop), suppress(asyncio.CancelledError):
                loop.run_until_complete(serving)

        thread = Thread(target=serve, name="agent", daemon=True)
        thread.start()
        cleanup.callback(thread.join, STOP_SECONDS)
        cleanup.callback(lambda: loop.call_soon_threadsafe(serving.cancel))
        yield address
