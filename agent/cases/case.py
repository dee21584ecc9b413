"""A case: one game, as one side played and saw it."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from operator import itemgetter
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from hairspring.game.maps.plan import Plan
from hairspring.game.observation import FIELDS, Observation
from hairspring.game.restraint import Restraint
from hairspring.game.result import Provenance
from hairspring.game.strategy import Strategy

Outcome = Literal["won", "lost", "draw"]
Columns = Mapping[str, NDArray[np.int32]]
"""Observations by field name, oldest first."""


@dataclass(frozen=True)
class Adoption:
    """A strategy, a plan and a restraint, and the frame from which they were in force."""

    frame: int
    strategy: Strategy
    plan: Plan = field(default_factory=Plan)
    restraint: Restraint = field(default_factory=Restraint)


@dataclass(frozen=True, eq=False)
class Case:
    game: str
    """Shared by the sides of one game, and by nothing else on its shelf."""
    team: int
    provenance: Provenance
    outcome: Outcome
    game_seconds: float
    adoptions: tuple[Adoption, ...]
    """The opening strategy, then every switch."""
    observations: Columns
    opponent: Strategy | None = None
    """The opponent's opening parameters. A live game does not reveal them."""
    seed: int | None = None
    """The simulator's, with which the game can be played again."""
    map_features: Mapping[str, str] = field(default_factory=dict)


def live_game_name(seed: int, rows: NDArray[np.int32]) -> str:
    """By its content, so that a game that is reported again, to a restarted agent, counts once."""
    return hashlib.sha256(b"%d" % seed + rows.tobytes()).hexdigest()[:16]


def as_columns(observations: Sequence[Observation], names: Iterable[str] = FIELDS) -> Columns:
    names = tuple(names)
    rows = np.fromiter(chain.from_iterable(map(itemgetter(*names), observations)), np.int32)
    return dict(zip(names, rows.reshape(-1, len(names)).T, strict=True))
