"""`hairspring agent`"""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from hairspring.cli import options


def agent(
    policy: Annotated[
        str, typer.Option(metavar="ENTRANT", help="adaptive, cbr, a strategy, or module:Class.")
    ] = options.DEFAULT_POLICY,
    address: Annotated[
        str,
        typer.Option(
            "--address", metavar="ADDRESS", help="ipc://PATH, or tcp://HOST:PORT and the next port."
        ),
    ] = options.DEFAULT_ADDRESS,
    keys: Annotated[
        Path | None, typer.Option(metavar="DIR", help="CURVE keys, needed beyond loopback.")
    ] = None,
    goal: options.Goal = None,
    json_logs: Annotated[bool, typer.Option("--json-logs", help="Log lines of JSON.")] = False,
) -> None:
    """Serve any number of games, logging each decision."""
    import asyncio
    import gc

    import structlog

    from hairspring.agent.server import Agent
    from hairspring.arena.entrants import live_policies
    from hairspring.bridge.address import Address
    from hairspring.bridge.sockets import raise_descriptor_limit
    from hairspring.cli.output import log_to_stderr

    log_to_stderr("info", json_logs)
    log = structlog.get_logger()
    place = Address.parse(address, keys)
    raise_descriptor_limit()
    with suppress(KeyboardInterrupt), Agent(live_policies(policy, goal), place) as server:
        gc.freeze()  # or a full collection, through all that is imported, takes over two frames
        log.info("agent listening", address=str(place), policy=policy, curve=keys is not None)
        asyncio.run(server.serve())
    log.info("agent stopped")
