"""The values of a map's configuration that affect play, with the engine's defaults."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from hairspring.game.errors import BadInputError, first_problem
from hairspring.game.setup import Position

MAX_LAYOUT_SPOTS = 4096
MAX_HEIGHT_ELMOS = 1e7

Number = Annotated[float, Field(ge=-1e6, le=1e6)]
Amount = Annotated[float, Field(ge=0, le=1e6)]
Text = Annotated[str, BeforeValidator(str)]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @classmethod
    def of(cls, table: dict[str, Any]) -> Self:
        try:
            return cls.model_validate(table)
        except ValidationError as error:
            raise BadInputError(first_problem(error)) from None


class HeightRange(_Table):
    minheight: Number | None = None
    maxheight: Number | None = None


class Atmosphere(_Table):
    minwind: Number = 5
    maxwind: Number = 25


class Point(_Table):
    x: float | None = None
    z: float | None = None


class TeamEntry(_Table):
    startpos: Point = Point()


class MapSettings(_Table):
    name: Text = ""
    version: Text = ""
    mapfile: Text = ""
    maxmetal: Amount = 0.02
    extractorradius: Amount = 500
    smf: HeightRange = HeightRange()
    atmosphere: Atmosphere = Atmosphere()
    teams: dict[str, TeamEntry] = Field(default_factory=dict)

    @property
    def full_name(self) -> str:
        """As the engine lists it."""
        return self.name if self.version in self.name else f"{self.name} {self.version}"

    def starts(self, width: float, depth: float) -> tuple[Position, ...]:
        """In the order of the teams, clamped to the map."""
        numbers = sorted((key for key in self.teams if key.isdecimal() and len(key) < 4), key=int)
        return tuple(
            (min(max(point.x, 0.0), float(width)), min(max(point.z, 0.0), float(depth)))
            for point in (self.teams[number].startpos for number in numbers)
            if point.x is not None and point.z is not None
        )


class Spot(_Table):
    x: Number
    z: Number
    metal: Amount = 2
    """Each second, to a basic extractor."""


class MetalLayout(_Table):
    spots: dict[str, Spot] = Field(default_factory=dict, max_length=MAX_LAYOUT_SPOTS)
