"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_MAP = "divide"
DEFAULT_POLICY = "cbr"
ENTRANT_HELP = (
    "default, random, cbr, a named strategy, a strategy file, module:Class, "
    "or the address of a running agent."
)

Map = Annotated[
    str, typer.Option("--map", metavar="MAP", help="A bundled map, or the path of a Spring map.")
]
Game = Annotated[
    Path | None,
    typer.Option("--game", metavar="PATH", help="A ruleset file, instead of the bundled game."),
]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed plays the same games.")]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=1024, help="Games at a time.  [default: one for each core]"),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document on stdout.")]
NoGather = Annotated[
    bool, typer.Option("--no-gather", help="Don't first gather the experience that is lacking.")
]
RevealOpponent = Annotated[
    bool, typer.Option("--reveal-opponent", help="Tell a policy its opponent's true parameters.")
]
