"""`hairspring keys`"""

from pathlib import Path
from typing import Annotated

import typer


def keys(folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new folder.")]) -> None:
    """Make CURVE keys, for an agent on another machine.

    Serve with `agent --keys DIR`. Copy agent.key and game.key_secret to a folder on the game's
    machine, and name the agent there as `tcp://HOST:PORT,keys=FOLDER`.
    """
    from hairspring.bridge.keys import create_keys

    create_keys(folder)
    typer.echo(f"Keys are in {folder}. A game needs agent.key and game.key_secret.")
