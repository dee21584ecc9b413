"""The TOML file that describes a tournament."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    field_validator,
    model_validator,
)

from hairspring.bridge.failure import DEADLINE_SECONDS
from hairspring.game.errors import suggestion, validated
from hairspring.game.files import read_toml
from hairspring.game.result import Engine

MAX_ENTRANTS = 64
MAX_MAPS = 64
MAX_GAMES = 10**9
MAX_NAME_CHARACTERS = 200
MAX_MINUTES = 480


def _word(value: object) -> object:
    """`Round-Robin` is `round robin`."""
    if not isinstance(value, str):
        return value
    return re.sub(r"round[ _-]*robin", "round robin", value.strip().lower())


def _not_a_truth_value(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("must be a number")
    return value


def _listed(value: object) -> object:
    """One needs no brackets, and an empty one is left out."""
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list | tuple):
        raise ValueError('must be a list, as in ["first", "second"]')
    return [item for item in items if not isinstance(item, str) or item.strip()]


def _one_line(text: str) -> str:
    if any(unicodedata.category(character) == "Cc" for character in text):
        raise ValueError("must be one line, without control characters")
    return text


_Word, _Listed = BeforeValidator(_word), BeforeValidator(_listed)
_Number = BeforeValidator(_not_a_truth_value)
Name = Annotated[str, Field(max_length=MAX_NAME_CHARACTERS), AfterValidator(_one_line)]


class _Table(BaseModel):
    model_config = ConfigDict(
        frozen=True, str_strip_whitespace=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def _only_known_keys(cls, table: Any) -> Any:
        if not isinstance(table, dict):
            return table
        known, values = cls.model_fields, {}
        for typed, value in table.items():
            key = re.sub(r"[ -]", "_", typed.strip())
            if key not in known:
                hint = suggestion(key, known) or f"; use {', '.join(known)}"
                raise ValueError(f"unknown key {typed[:40]!r}{hint}")
            if key in values:
                raise ValueError(f"{key} is given twice")
            values[key] = value
        return values


class Entry(_Table):
    entrant: str = Field(min_length=1)
    """As on the command line."""
    name: Name = ""

    @property
    def called(self) -> str:
        return self.name or " ".join(self.entrant.split())


class TournamentFile(_Table):
    format: Literal[1] = 1
    title: Name = ""
    kind: Annotated[Literal["round robin", "gauntlet"], _Word] = "round robin"
    """In a gauntlet the first entrant meets each of the others, and they do not meet."""
    entrants: Annotated[tuple[Entry, ...], _Listed, Field(max_length=MAX_ENTRANTS)]
    maps: Annotated[tuple[str, ...], _Listed, Field(max_length=MAX_MAPS)]
    games: Annotated[int, Field(ge=1, le=MAX_GAMES), _Number]
    """Between each two entrants that meet, on each map."""
    seed: Annotated[int, Field(ge=0), _Number] = 0
    engine: Annotated[Engine, _Word] = "sim"
    game: str = ""
    """A ruleset file or a Spring game, if not the bundled one."""
    time_limit_minutes: Annotated[float, Field(gt=0, le=MAX_MINUTES), _Number] = 60.0
    deadline_seconds: Annotated[float, Field(ge=0.01, le=86400), _Number] = DEADLINE_SECONDS
    reveal_opponent: bool = False
    files: Annotated[tuple[str, ...], _Listed] = ()
    """What the user's policies read, besides their own source."""

    @field_validator("format", mode="before")
    @classmethod
    def _is_not_the_kind(cls, version: object) -> object:
        if _word(version) in ("round robin", "gauntlet"):
            raise ValueError(f'is the version of the file; write kind = "{_word(version)}"')
        return version

    @field_validator("entrants", mode="before")
    @classmethod
    def _as_tables(cls, entrants: Any) -> Any:
        listed: Any = _listed(entrants)
        return [each if isinstance(each, dict) else {"entrant": each} for each in listed]

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if len(self.entrants) < 2:
            raise ValueError('entrants: give at least two, as in ["rush", "boom"]')
        if not self.maps:
            raise ValueError('maps: give at least one, as in ["divide"]')
        for place, name in enumerate(self.names):
            if name in self.names[:place]:
                raise ValueError(
                    f"entrants: {name!r:.60} is there twice; to enter it twice, name one, "
                    'as in { name = "twin", entrant = "rush" }'
                )
        return self

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entry.called for entry in self.entrants)

    @property
    def pairs(self) -> int:
        """Of games. An odd number is rounded up."""
        return (self.games + 1) // 2


def read_tournament_file(path: Path) -> TournamentFile:
    values = read_toml(path)
    if list(values) == ["tournament"] and isinstance(values["tournament"], dict):
        values = values["tournament"]
    return validated(TournamentFile, {"title": _title_from(path)} | values, path)


def _title_from(path: Path) -> str:
    return "".join(filter(str.isprintable, path.stem))[:MAX_NAME_CHARACTERS]
