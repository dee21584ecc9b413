"""Options that several commands share."""

import random
from pathlib import Path
from typing import Annotated, Any

import typer

DEFAULT_MAP = "divide"
DEFAULT_POLICY = "adaptive"
DEFAULT_ADDRESS = "tcp://127.0.0.1:8452"
# Short enough to type again.
FRESH_SEEDS = 1_000_000
ENTRANT_HELP = (
    "adaptive, best-fixed, cbr, cbr-om, map, default, random, a named strategy, a strategy file, "
    "module:Class, the address of a running agent, "
    "or with --engine spring one of its AIs, as spring:AAI. "
    "Add ,plan=tree to give a policy a map plan."
)

Map = Annotated[
    str,
    typer.Option(
        "--map", metavar="MAP", help="A bundled or installed map, random:SEED, or a map's path."
    ),
]
Game = Annotated[
    Path | None,
    typer.Option(
        "--game",
        metavar="GAME",
        help="A Spring game's archive or name, or a ruleset file.  [default: the bundled one]",
    ),
]
SpringGame = Annotated[
    Path | None,
    typer.Option(
        "--game", metavar="GAME", help="A Spring game's archive, or its name if installed."
    ),
]
DataDir = Annotated[
    Path | None,
    typer.Option("--data-dir", metavar="DIR", help="Spring's data directory.  [default: your own]"),
]
Seed = Annotated[int, typer.Option("--seed", min=0, help="The same seed plays the same games.")]
FreshSeed = Annotated[
    int | None,
    typer.Option(
        "--seed", min=0, help="The same seed plays the same games.  [default: a new one, shown]"
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=1024, help="Games at a time.  [default: one for each core]"),
]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Play on this Dask cluster, not here."),
]
Goal = Annotated[
    str | None,
    typer.Option(
        "--goal",
        metavar="win|draw|CHANCE",
        help="Play to win, keep the game even, or win that share of games, as 0.3.  [default: win]",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document on stdout.")]
NoGather = Annotated[
    bool, typer.Option("--no-gather", help="Don't first gather the experience that is lacking.")
]
RevealOpponent = Annotated[
    bool, typer.Option("--reveal-opponent", help="Tell a policy its opponent's true parameters.")
]
Engine = Annotated[
    str, typer.Option("--engine", metavar="sim|spring", help="The simulator or the real engine.")
]
Deadline = Annotated[
    float,
    typer.Option(
        "--deadline",
        metavar="SECONDS",
        min=0.01,
        max=86400,
        help="How long lock step waits for a policy's answer before the game fails.",
    ),
]


def given_or_fresh(seed: int | None) -> int:
    return random.randrange(FRESH_SEEDS) if seed is None else seed


def replay_path(flag: str) -> Any:
    return typer.Option(
        flag,
        metavar="PATH",
        help="A new .html file, or a folder.  [default: replays/ in the data directory]",
    )
