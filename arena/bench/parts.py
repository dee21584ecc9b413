"""The parts of the benchmark, and running one. A part's module has `measure(trial)`."""

import os
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.game.errors import BadInputError, suggestion

USUAL_PARTS = (
    "startup",  # one to a line, in the order in which they run
    "compile",
    "play",
    "matches",
    "wire",
    "serving",
    "units",
    "maps",
    "cases",
    "tournament",
    "reproduce",
)
PARTS_ON_REQUEST = ("engine", "serving_memory")


def chosen_parts(names: list[str]) -> list[str]:
    known = (*USUAL_PARTS, *PARTS_ON_REQUEST)
    for name in names:
        if name not in known:
            raise BadInputError(
                f"unknown part {name!r}{suggestion(name, known)}: choose from {', '.join(known)}"
            )
    return list(dict.fromkeys(names or USUAL_PARTS))


def run_part(
    name: str, seed: int, scale: float, chosen_map: str | None, game: Path | None
) -> Iterator[Figure]:
    """With nothing learned, and without touching what the user has."""
    with (
        TemporaryDirectory(prefix="hairspring-") as folder,
        patch.dict(os.environ, HAIRSPRING_HOME=str(Path(folder, "home"))),
    ):
        trial = Trial(seed, Path(folder), scale, chosen_map, game)
        yield from import_module(f"{__package__}.{name}").measure(trial)
