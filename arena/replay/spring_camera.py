"""Stills of a match in Spring, read from what the camera gadget prints."""

import re

import numpy as np

from hairspring.arena.replay.film import INCOME_COLUMNS, UNIT_COLUMNS, Film, Still
from hairspring.game.clock import FRAMES_PER_SECOND
from hairspring.game.ruleset import Ruleset

# Anchored at both ends: the engine's warnings share the pipe, and may cut a line in two.
_STILL = re.compile(r"camera 1 (\d+)((?: [-\d.]+){4})((?:\t(?:-?\d+ ){8}[^\t]*)*)\tcut")


class SpringCamera:
    def __init__(self, ruleset: Ruleset, film: Film) -> None:
        self._types = {name: number for number, name in enumerate(ruleset.units)}
        self._film = film

    def hear(self, line: str) -> None:
        if not (still := _STILL.fullmatch(line)):
            return
        rows = []
        for unit in still[3].split("\t")[1:]:
            unit_id, *rest, name = unit.split(" ", len(UNIT_COLUMNS) - 1)
            if name in self._types:  # a real game has props too, which no ruleset holds
                rows.append([int(unit_id), self._types[name], *map(int, rest)])
        units = np.array(rows).reshape(-1, len(UNIT_COLUMNS)).astype(np.int16)
        incomes = np.array(still[2].split(), float).reshape(-1, len(INCOME_COLUMNS))
        self._film.add(Still(int(still[1]) / FRAMES_PER_SECOND, units, incomes.tolist()))
