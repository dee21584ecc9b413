"""The 27 strategic parameters: their ranges and bands, random variations, and strategy files."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from hairspring.game.errors import BadInputError, naming, suggestion, unknown_format
from hairspring.game.files import read_toml, shipped

STRATEGY_FORMAT = 1
BANDS = ("low", "medium", "high")


@dataclass(frozen=True)
class Parameter:
    name: str
    default: float
    low: float
    high: float
    whole: bool = True
    # A range that spans a factor of 40 is banded and drawn by ratio, not by difference.
    geometric: bool = False

    def position(self, value: float) -> float:
        """Where a value lies in the range, from 0 to 1."""
        if self.geometric:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / (self.high - self.low)

    def at(self, position: float) -> float:
        """The legal value nearest to a position from 0 to 1."""
        if self.geometric:
            value: float = self.low * (self.high / self.low) ** position
        else:
            value = self.low + position * (self.high - self.low)
        return round(value) if self.whole else round(value, 2)

    def band(self, value: float) -> int:
        """An index into `BANDS`: the third of the range that holds the value."""
        return min(int(len(BANDS) * self.position(value)), len(BANDS) - 1)

    def checked(self, value: object) -> float:
        if isinstance(value, bool) or not isinstance(value, int | float):
            raise BadInputError(f"{self.name} must be a number, not {value!r:.40}")
        if not self.low <= value <= self.high:
            raise BadInputError(f"{self.name} is {value}, outside its range {self.low}-{self.high}")
        if self.whole and value != int(value):
            raise BadInputError(f"{self.name} must be a whole number, not {value}")
        return int(value) if self.whole else float(value)


PARAMETERS = {
    parameter.name: parameter
    for parameter in (
        Parameter("aircraft_rate", 6, 2, 12),
        Parameter("air_defence", 8, 0, 16),
        Parameter("fast_units_rate", 5, 2, 10),
        Parameter("high_range_units_rate", 4, 2, 10),
        Parameter("max_air_group_size", 4, 2, 12),
        Parameter("max_anti_air_group_size", 4, 1, 8),
        Parameter("max_assistants", 4, 0, 8),
        Parameter("max_base_size", 10, 2, 14),
        Parameter("max_builders", 50, 2, 50),
        Parameter("max_builders_per_type", 5, 1, 8),
        Parameter("max_defences", 12, 0, 15),
        Parameter("max_factories_per_type", 3, 1, 5),
        Parameter("max_group_size", 12, 3, 30),
        Parameter("max_metal_cost", 10000, 500, 20000, geometric=True),
        Parameter("max_metal_makers", 20, 0, 30),
        Parameter("max_mex_distance", 7, 1, 10),
        Parameter("max_mex_defence_distance", 5, 0, 9),
        Parameter("max_scouts", 4, 0, 10),
        Parameter("max_stat_arty", 3, 0, 8),
        Parameter("max_storage", 6, 0, 8),
        Parameter("min_air_support_efficiency", 2.5, 1, 5, whole=False),
        Parameter("min_assistance_buildspeed", 20, 5, 200, geometric=True),
        Parameter("min_factories_for_defences", 1, 0, 4),
        Parameter("min_factories_for_storage", 2, 0, 4),
        Parameter("min_factories_for_radar_jammer", 2, 0, 4),
        Parameter("min_sector_threat", 6, 1, 12, whole=False),
        Parameter("unit_speed_subgroups", 3, 1, 4),
    )
}


class Strategy(Mapping[str, float]):
    """All 27 parameters, valid and immutable. Those not given take their defaults.

    >>> Strategy(aircraft_rate=2).changed(max_scouts=0)["aircraft_rate"]
    2
    """

    def __init__(self, values: Mapping[str, Any] | None = None, /, **more: float) -> None:
        self._values = {name: parameter.default for name, parameter in PARAMETERS.items()}
        for name, value in {**(values or {}), **more}.items():
            if name not in PARAMETERS:
                raise BadInputError(
                    f"unknown parameter {name!r}{suggestion(str(name), PARAMETERS)}"
                )
            self._values[name] = PARAMETERS[name].checked(value)

    def __getitem__(self, name: str) -> float:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self._values.values()))

    def __repr__(self) -> str:
        return f"Strategy({self.differences(Strategy())})"

    def changed(self, **values: float) -> "Strategy":
        return Strategy(self, **values)

    def differences(self, before: "Strategy") -> dict[str, float]:
        """This strategy's values, where they are not those of `before`."""
        return {name: value for name, value in self.items() if value != before[name]}

    def bands(self) -> tuple[int, ...]:
        return tuple(PARAMETERS[name].band(value) for name, value in self.items())


def random_strategy(generator: np.random.Generator) -> Strategy:
    """A variation of the default: each value is triangular over its range, peaking there."""
    return Strategy(
        {
            name: each.at(generator.triangular(0.0, each.position(each.default), 1.0))
            for name, each in PARAMETERS.items()
        }
    )


def read_strategy(path: Path) -> Strategy:
    """A TOML file of `name = value` lines."""
    values = read_toml(path)
    with naming(path):
        if (version := values.pop("format", STRATEGY_FORMAT)) != STRATEGY_FORMAT:
            raise BadInputError(unknown_format(version, STRATEGY_FORMAT))
        return Strategy(values)


def named_strategies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(shipped("strategies").glob("*.toml"))}
