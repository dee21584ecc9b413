"""What the two papers report."""

import tomllib
from dataclasses import dataclass
from functools import cache
from typing import Literal

from pydantic import TypeAdapter

from hairspring.game.files import shipped


@dataclass(frozen=True)
class CaseBaseSize:
    games: int
    observations: int
    megabytes: float


@dataclass(frozen=True)
class DuellingMap:
    name: str
    stand_in: str
    wins: dict[str, dict[str, int]]
    """By opponent, then by adaptation mode."""


@dataclass(frozen=True)
class AdaptationPaper:
    authors: str
    title: str
    trials: int
    case_base: CaseBaseSize
    maps: tuple[DuellingMap, ...]
    draw_minutes: dict[str, dict[str, float]]
    """By opponent, then by adaptation mode."""


@dataclass(frozen=True)
class MapRecord:
    rows: dict[str, float]
    wins: int
    losses: int


@dataclass(frozen=True)
class VariedMap:
    name: str
    stand_in: str
    computer: MapRecord
    person: MapRecord


@dataclass(frozen=True)
class MapPaper:
    authors: str
    title: str
    trials: int
    maps: tuple[VariedMap, ...]


@dataclass(frozen=True)
class Published:
    format: Literal[1]
    adaptation: AdaptationPaper
    map_adaptation: MapPaper


@cache
def published() -> Published:
    # Not `read_toml`, which would put the rows' names in lower case.
    values = tomllib.loads(shipped("published.toml").read_text(encoding="utf-8"))
    return TypeAdapter(Published).validate_python(values)
