"""What a referee that sees everything notes of a duel, on either engine. No player is shown it."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

# `health` and `progress` are in percent. `exposure` is what the enemy knows of the unit.
# `target` is the id of the unit that it shoots at or works on, or -1.
UNIT_COLUMNS = ("id", "type", "team", "x", "z", "health", "progress", "exposure", "target")
HIDDEN, ON_RADAR, IN_SIGHT = range(3)
INCOME_COLUMNS = ("metal", "energy")

# These bound the page, and the memory that a browser needs for it, however long the match.
MAX_UNIT_ROWS = 400_000
MAX_STILLS = 2000


@dataclass(frozen=True)
class Still:
    game_seconds: float
    units: NDArray[np.int16]
    """A row of `UNIT_COLUMNS` for each living unit."""
    incomes: list[list[float]]
    """A row of `INCOME_COLUMNS` for each team, a second."""


class Film:
    """Evenly spaced stills, and the latest. When it is full, the spacing doubles."""

    def __init__(self) -> None:
        self.stills: list[Still] = []
        self._offered = self._unit_rows = 0
        self._stride = 1

    def add(self, still: Still) -> None:
        if (self._offered - 1) % self._stride:  # the one before was kept only as the latest
            self._unit_rows -= len(self.stills.pop().units)
        if self._unit_rows + len(still.units) > MAX_UNIT_ROWS or len(self.stills) >= MAX_STILLS:
            self.stills, self._stride = self.stills[::2], self._stride * 2
            self._unit_rows = sum(len(kept.units) for kept in self.stills)
        self.stills.append(still)
        self._unit_rows += len(still.units)
        self._offered += 1
