"""The parts of the benchmark, and running one. A part's module has `measure(trial)`."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from hairspring.arena.bench.figure import Figure
from hairspring.arena.bench.trial import Trial
from hairspring.arena.folders import working_in
from hairspring.game.errors import BadInputError, suggestion

# In the order in which they run.
USUAL_PARTS = (
    "startup",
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
        working_in(Path.cwd(), Path(folder, "home")),
    ):
        trial = Trial(seed, Path(folder), scale, chosen_map, game)
        yield from import_module(f"{__package__}.{name}").measure(trial)
