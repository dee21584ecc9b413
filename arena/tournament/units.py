"""How each unit type fared, for those who balance a game."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class UnitRecord:
    name: str
    title: str
    metal: float
    energy: float
    built: int
    lost: int
    damage_dealt: int
    damage_per_metal: float | None
    """Over all the metal spent on the type. None if there was none."""
    built_in_share: float
    """Of all the sides of all the games that were played to the end."""
    builders_score: float | None
    """Of the sides that built any. It shows no cause: a side that is ahead builds more types."""


@dataclass
class _Sums:
    built: int = 0
    lost: int = 0
    damage: int = 0
    builders: int = 0
    builders_points: float = 0.0


class UnitLedger:
    def __init__(self, types: Mapping[str, tuple[str, float, float]]) -> None:
        """Each type's title, metal and energy."""
        self._types, self._sides = types, 0
        self._sums: dict[str, _Sums] = defaultdict(_Sums)

    def add_side(self, tallies: Mapping[str, Sequence[int]], points: float) -> None:
        self._sides += 1
        for name, (built, lost, damage) in tallies.items():
            sums = self._sums[name]
            sums.built += built
            sums.lost += lost
            sums.damage += damage
            if built:
                sums.builders += 1
                sums.builders_points += points

    def records(self) -> tuple[UnitRecord, ...]:
        """By damage dealt. Types that nobody built are there too, since that is worth knowing."""
        records = [self._record(name, self._sums[name]) for name in self._types]
        return tuple(sorted(records, key=lambda each: (-each.damage_dealt, -each.built)))

    def _record(self, name: str, sums: _Sums) -> UnitRecord:
        title, metal, energy = self._types[name]
        return UnitRecord(
            name=name,
            title=title or name,
            metal=metal,
            energy=energy,
            built=sums.built,
            lost=sums.lost,
            damage_dealt=sums.damage,
            damage_per_metal=sums.damage / (sums.built * metal) if sums.built * metal else None,
            built_in_share=sums.builders / max(self._sides, 1),
            builders_score=sums.builders_points / sums.builders if sums.builders else None,
        )
