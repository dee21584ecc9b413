"""A game's unit types as data, in the terms of Spring's own unit definitions."""

import hashlib
from functools import cache, cached_property
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    model_validator,
)

from hairspring.game.errors import BadInputError, suggestion, validated
from hairspring.game.files import read_toml, shipped
from hairspring.game.roles import RoleName

MAX_UNIT_TYPES = 2048
MAX_BUILD_OPTIONS = 65536
MAX_MOVE_CLASSES = 64
FOOTPRINT_CELL_ELMOS = 16

_any_case = BeforeValidator(lambda word: word.lower() if isinstance(word, str) else word)
Name = Annotated[str, _any_case]
Amount = Annotated[float, Field(ge=0, le=1e12)]
Positive = Annotated[float, Field(gt=0, le=1e12)]
Cells = Annotated[int, Field(ge=1, le=64)]


class _Data(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class MoveClass(_Data):
    max_slope: float = Field(gt=0, le=90)
    """In degrees, as Spring counts them: the ground may be 1.5 times as steep."""
    max_water_depth: Amount = 22
    min_water_depth: Amount = 0
    """Above 0 for ships."""


class Weapon(_Data):
    kind: Annotated[Literal["laser", "cannon", "missile", "bomb"], _any_case]
    range: Positive
    damage: Positive
    """Of one whole salvo."""
    reload: Positive
    """In seconds."""
    area: Amount = 0
    """The blast's diameter, in elmos."""
    targets: Annotated[Literal["ground", "air", "both"], _any_case] = "ground"
    flight: Amount = 0
    """Seconds that an unguided shot takes at full range; with 0, a cannon's is usual."""
    needs_clear_shot: bool = False
    """It holds its fire while a friend stands in the way."""


class DGun(_Data):
    """Fires only when told to, and leaves no wreck."""

    range: Positive
    damage: Positive
    reload: Positive
    energy: Amount = 0
    """For each shot."""


class Blast(_Data):
    damage: Positive
    area: Positive
    """Its diameter, in elmos."""


class UnitType(_Data):
    title: str = ""
    metal: Amount
    energy: Amount
    build_time: Positive
    """Building takes this, divided by the builders' `build_speed`, in seconds."""
    health: Positive
    footprint: tuple[Cells, Cells] = (2, 2)
    """In cells of 16 elmos."""
    sight: Amount = 300
    radar: Amount = 0
    jammer: Amount = 0

    speed: Amount = 0
    """In elmos a second; 0 for a building."""
    move_class: Name | None = None
    flies: bool = False
    max_slope: float = Field(default=10, ge=0, le=89)
    """For a building's site, in degrees."""
    max_water_depth: Amount = 0
    min_water_depth: Amount = 0

    build_speed: Amount = 0
    build_range: Amount = 128
    builds: tuple[Name, ...] = ()

    metal_income: Amount = 0
    energy_income: Amount = 0
    wind_energy: Amount = 0
    """The most that it makes from wind."""
    extraction_depth: Amount = 0
    converted_metal: Amount = 0
    """Metal a second, made while it is switched on and its upkeep is paid."""
    energy_upkeep: Amount = 0
    metal_storage: Amount = 0
    energy_storage: Amount = 0

    weapons: tuple[Weapon, ...] = ()
    dgun: DGun | None = None
    death_blast: Blast | None = None
    wreck_metal: Amount = 0

    role: Annotated[RoleName | None, _any_case] = None
    """Overrides the role that the numbers suggest."""
    tier: int | None = Field(default=None, ge=1, le=100)
    """Overrides the tier that the build tree suggests."""
    note: str = ""
    """For people: what an unused type is for, such as "transport"."""

    @model_validator(mode="after")
    def _moves_one_way(self) -> Self:
        if self.speed > 0 and self.flies == (self.move_class is not None):
            raise ValueError("a unit with a speed needs either a move_class or flies = true")
        if self.builds and self.build_speed == 0:
            raise ValueError("a unit that builds needs a build_speed")
        return self


class Faction(_Data):
    commander: Name


class AiBonus(_Data):
    """Income that a game's Lua gives to every AI, and to no person."""

    share_per_minute: Amount
    """It grows from nothing by this share of what extractors and generators make."""
    gadget: str = Field(pattern=r"^\w+\.lua$")
    """The file in `LuaRules/Gadgets` that pays it, which is left out where a person plays."""


class Ruleset(_Data):
    """A unit type's number, in compiled code and in orders, is its place in `units`."""

    format: Literal[1] = 1
    name: str
    start_metal: Amount = 1000
    start_energy: Amount = 1000
    """A team starts with this much of each, and with storage for it."""
    ai_bonus: AiBonus | None = None
    factions: dict[Name, Faction] = Field(min_length=1)
    move_classes: dict[Name, MoveClass] = Field(max_length=MAX_MOVE_CLASSES)
    units: dict[Name, UnitType] = Field(max_length=MAX_UNIT_TYPES)

    @model_validator(mode="after")
    def _names_exist(self) -> Self:
        named = [(f"factions.{name}.commander", f.commander) for name, f in self.factions.items()]
        named += [(f"units.{n}.builds", b) for n, unit in self.units.items() for b in unit.builds]
        if len(named) > MAX_BUILD_OPTIONS:
            raise ValueError(f"more than {MAX_BUILD_OPTIONS} build options in all")
        for place, name in named:
            if name not in self.units:
                raise ValueError(f"{place}: no unit type {name!r}{suggestion(name, self.units)}")
        for name, unit in self.units.items():
            if unit.move_class is not None and unit.move_class not in self.move_classes:
                raise ValueError(f"units.{name}.move_class: no move class {unit.move_class!r}")
        return self

    @cached_property
    def content_hash(self) -> str:
        # Defaults are left out, so that a new optional field does not orphan stored cases.
        content = self.model_dump_json(exclude_defaults=True)
        return hashlib.sha256(content.encode()).hexdigest()[:16]

    def __hash__(self) -> int:
        return hash(self.content_hash)

    def faction_for(self, asked: str | None, team: int, seed: int) -> str:
        """Teams that ask for none take the factions in turn, starting where the seed says."""
        if asked is None:
            # A seed's lowest bit only tells training from measuring.
            return list(self.factions)[(seed // 2 + team) % len(self.factions)]
        if asked.lower() not in self.factions:
            known = ", ".join(self.factions)
            hint = suggestion(asked.lower(), self.factions) or f"; it has {known}"
            raise BadInputError(f"{self.name} has no faction {asked!r}{hint}")
        return asked.lower()


def read_ruleset(path: Path) -> Ruleset:
    return validated(Ruleset, read_toml(path), path)


@cache
def bundled_ruleset() -> Ruleset:
    return read_ruleset(shipped("ruleset.toml"))
