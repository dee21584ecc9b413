"""What is remembered of each opponent by name: a file of JSON lines, one for each game.

A line is appended in one write, so agents that share a folder need no lock and lose nothing.
"""

import hashlib
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import numpy as np
import structlog
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from hairspring.agent.adaptive.network import Floats
from hairspring.agent.adaptive.situation import HABIT_NAMES
from hairspring.game.setup import MatchSetup

# About 400 games. Older ones stay in the file, but say little of how someone plays now.
RECALLED_BYTES = 128 << 10
# Each game counts this much of the one after it.
HABIT_CARRIED = 0.6

log = structlog.get_logger()


class Encounter(BaseModel):
    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    format: Literal[1] = 1
    opponent: str
    game: str | None = None
    """Its name as a live case."""
    points: float = Field(ge=0, le=1)
    """Ours."""
    mark: float | None = None
    """The log odds at which we held the game, if we played for a share of wins."""
    habits: dict[str, float]


@dataclass(frozen=True)
class Acquaintances:
    folder: Path

    def recall(self, opponent: str) -> list[Encounter]:
        """Oldest first. A line cut short, by a full disk or by the limit, is passed over."""
        try:
            with self._path(opponent).open("rb") as file:
                file.seek(max(file.seek(0, os.SEEK_END) - RECALLED_BYTES, 0))
                lines = file.read().split(b"\n")
        except FileNotFoundError:
            return []
        except OSError as error:
            log.error("opponent not recalled", opponent=opponent, cause=str(error))
            return []
        return [encounter for line in lines if line and (encounter := _read(line))]

    def add(self, encounter: Encounter) -> None:
        """A game that is there already is not added again."""
        if encounter.game and encounter.game in {e.game for e in self.recall(encounter.opponent)}:
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        with self._path(encounter.opponent).open("ab") as file:
            # The break comes first, so that it also ends a line that was cut short.
            file.write(b"\n" + encounter.model_dump_json().encode())

    def _path(self, opponent: str) -> Path:
        return self.folder / f"{hashlib.sha256(opponent.encode()).hexdigest()[:24]}.jsonl"


def opponent_of(setup: MatchSetup, team: int) -> str:
    """The enemy teams' names together; empty if they have none."""
    enemies = (each for each in setup.teams if each.alliance != setup.teams[team].alliance)
    return " & ".join(sorted(each.name for each in enemies if each.name))


def habits_of(encounters: list[Encounter]) -> Floats | None:
    if not encounters:
        return None
    habits = [[each.habits.get(name, 0.0) for name in HABIT_NAMES] for each in encounters]
    weights = HABIT_CARRIED ** np.arange(len(encounters))[::-1]
    return np.average(habits, axis=0, weights=weights).astype(np.float32)


def _read(line: bytes) -> Encounter | None:
    try:
        return Encounter.model_validate_json(line)
    except ValidationError:
        return None
