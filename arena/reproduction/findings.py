"""Everything that a reproduction found, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from hairspring.arena.reproduction.adaptation import (
    CaseBaseFigures,
    Draw,
    Effectiveness,
    FitnessCourse,
)
from hairspring.arena.reproduction.map_adaptation import MapFindings
from hairspring.game.errors import BadInputError, first_problem


@dataclass(frozen=True)
class Run:
    """All that can differ between two runs with one seed."""

    seconds: float
    jobs: int
    machine: str
    case_base_bytes: int


@dataclass(frozen=True)
class Prior:
    """The games behind the model that `adaptive` and `best-fixed` share."""

    games_per_map: int
    """The mean over the three maps."""
    games: int


@dataclass(frozen=True)
class Findings:
    format: Literal[1]
    seed: int
    scale: float
    games_per_cell: int
    measured_games: int
    training_games: dict[str, int]
    """Played in this run on each map, by entrant."""
    prior: Prior
    behaviour_version: int
    ruleset_hash: str
    effectiveness: list[Effectiveness]
    fitness: list[FitnessCourse]
    draws: list[Draw]
    case_bases: list[CaseBaseFigures]
    map_adaptation: MapFindings
    run: Run

    def as_json(self) -> bytes:
        return _STORED.dump_json(self)


_STORED = TypeAdapter(Findings)


def read_findings(path: Path) -> Findings:
    try:
        return _STORED.validate_json(path.read_bytes())
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from None
    except ValidationError as error:
        raise BadInputError(f"{path}: not a reproduction's: {first_problem(error)}") from None
