"""The method's settings: the shipped defaults, overridden by the user's own file."""

from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, field_validator, model_validator

from hairspring.game.errors import validated
from hairspring.game.files import data_home, read_toml, shipped

MAX_GAMES = 1_000_000
MAX_OPPONENT_CLASSES = 1000


class _Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", strict=True)


class Gathering(_Section):
    games_per_map: int = Field(ge=1, le=MAX_GAMES)


class Indexing(_Section):
    cluster_share: float = Field(gt=0, le=1)
    held_out_share: float = Field(gt=0, le=0.5)


class Selection(_Section):
    preselected: int = Field(ge=1)
    shortlisted: int = Field(ge=1)
    near_opponents: int = Field(ge=1)
    fitness_tolerance: float = Field(ge=0, le=200)
    tie_break: Literal["record", "similarity"]

    @field_validator("tie_break", mode="before")
    @classmethod
    def _any_case(cls, word: object) -> object:
        return word.lower() if isinstance(word, str) else word

    @model_validator(mode="after")
    def _narrows(self) -> Self:
        if self.shortlisted > self.preselected:
            raise ValueError("shortlisted cannot be more than preselected")
        return self


class Opponents(_Section):
    classes: int = Field(ge=1, le=MAX_OPPONENT_CLASSES)


class Training(_Section):
    games_per_map: int = Field(ge=0, le=MAX_GAMES)
    games_per_ruleset: int = Field(ge=0, le=MAX_GAMES)


class Settings(_Section):
    format: Literal[1]
    gathering: Gathering
    indexing: Indexing
    selection: Selection
    opponents: Opponents
    training: Training


def user_settings_path() -> Path:
    return data_home() / "settings.toml"


def read_settings() -> Settings:
    values: dict[str, Any] = read_toml(shipped("settings.toml"))
    path = user_settings_path()
    for key, value in (read_toml(path) if path.exists() else {}).items():
        is_section = isinstance(value, dict) and isinstance(values.get(key), dict)
        values[key] = values[key] | value if is_section else value
    return validated(Settings, values, path)
