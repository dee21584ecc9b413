"""The world as the shim describes it, in the engine's own terms. shim/world.c writes it."""

from typing import Self

import msgpack
from pydantic import BaseModel, Field, model_validator

from hairspring.game.errors import BadInputError, validated
from hairspring.game.maps.settings import Amount, Number
from hairspring.game.ruleset import Name

LARGEST = 1e12
SMALLEST = 1e-3
# The engine holds 32-bit floats, some of them scaled. This undoes the noise.
SIGNIFICANT_DIGITS = 6

Position = tuple[Number, Number]


def amount(value: float, least: float = 0.0, most: float = LARGEST) -> float:
    """One of the engine's numbers, within what a ruleset can hold."""
    return float(f"{min(value, most):.{SIGNIFICANT_DIGITS}g}") if value > least else least


class BlastDef(BaseModel):
    blast_radius: float
    damages: list[float] = Field(min_length=1)
    """Against each class of armour, the default first."""


class WeaponDef(BlastDef):
    type: str
    target_categories: int
    shunned_categories: int
    """It fires at these only when there is nothing else."""
    range: float
    reload: float
    beam_seconds: float
    elmos_a_frame: float
    least_intensity: float
    guided: bool
    avoids_friends: bool
    energy: float
    salvo: int
    projectiles: int
    intercepts: bool
    manual: bool
    stockpiled: bool
    paralyses: bool
    underwater: bool
    shield: bool


class MoveDef(BaseModel):
    name: str
    family: int
    slope_limit: float
    depth: float
    """The least for a ship, and the greatest for the rest."""


class UnitDef(BaseModel):
    id: int
    name: Name
    title: str
    metal: float
    energy: float
    metal_upkeep: float
    energy_upkeep: float
    metal_make: float
    energy_make: float
    metal_storage: float
    energy_storage: float
    converted_metal: float
    extraction_depth: float
    wind_energy: float
    build_time: float
    health: float
    speed: float
    sight: float
    radar: int
    jammer: int
    width_squares: int
    depth_squares: int
    categories: int
    armour: int = Field(ge=0)
    max_height_difference: float
    min_water_depth: float
    max_water_depth: float
    flies: bool
    needs_vent: bool
    builder: bool
    trajectory: int
    kamikaze: bool
    passengers: int
    wreck: str
    death_blast: BlastDef | None = None
    limit: int
    build_speed: float
    build_range: float
    builds: list[int]
    custom: dict[str, str]
    movement: MoveDef | None = None
    weapons: list[WeaponDef]


class Terrain(BaseModel):
    name: str
    width_squares: int = Field(gt=0, multiple_of=2)
    depth_squares: int = Field(gt=0, multiple_of=2)
    max_metal: Amount
    extractor_radius: Amount
    min_wind: Amount
    max_wind: Amount
    starts: list[Position]
    """Empty unless the game publishes them."""
    heights: bytes
    metal: bytes

    @model_validator(mode="after")
    def _grids_fit(self) -> Self:
        across, down = self.width_squares, self.depth_squares
        corners, cells = (across + 1) * (down + 1), across * down // 4
        if (len(self.heights), len(self.metal)) != (4 * corners, 2 * cells):
            raise ValueError("its heights or its metal do not fit its size")
        return self


class EngineTeam(BaseModel):
    alliance: int
    side: str
    income_multiplier: float
    first_unit_position: Position | None = None
    """Only of our own and allied teams, like `first_unit_def`."""
    first_unit_def: int | None = None


class World(BaseModel):
    frame: int
    restarts: int
    """How many bridges have failed in this match before this one."""
    game_name: str
    game_short_name: str
    script: str
    team: int
    unit_limit: int
    start: Position
    options: dict[str, str]
    teams: list[EngineTeam]
    """Gaia, which owns the wildlife, comes last."""
    unit_defs: list[UnitDef]
    wreck_metal: dict[str, float]
    """By the name of each kind of wreck."""
    terrain: Terrain

    @model_validator(mode="after")
    def _numbers_name_things(self) -> Self:
        if not 0 <= self.team < len(self.teams):
            raise ValueError(f"there is no team {self.team}")
        if any(each.id != number for number, each in enumerate(self.unit_defs, 1)):
            raise ValueError("the unit types are not numbered from 1")
        armours = 1 + max((each.armour for each in self.unit_defs), default=0)
        if any(len(w.damages) < armours for each in self.unit_defs for w in each.weapons):
            raise ValueError("a weapon lacks its damage to some armour")
        return self


def unpack_world(body: bytes) -> World:
    try:
        values = msgpack.unpackb(body, unicode_errors="replace")
    except ValueError:
        raise BadInputError("the shim's description of the game is malformed") from None
    return validated(World, values, "the shim's description of the game")
