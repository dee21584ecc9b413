"""The paper's six features, from a side's raw observations, and its equation 1."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Columns
from hairspring.agent.phases import PHASE_FIELDS, phases_of
from hairspring.game.clock import FRAMES_PER_MINUTE
from hairspring.game.roles import DOMAIN_NAMES

# The sixth is the phase, which is kept apart because equation 1 treats it differently.
MATERIAL_STRENGTH, COMMANDER_SAFETY, POSITIONS_CAPTURED, ECONOMIC_STRENGTH, UNIT_COUNT = range(5)
UNIT_COUNT_WEIGHT = 0.5  # the paper's
# A side mostly covers its own half, where the enemy is not. Of 1, 2 and 4, this called most games.
COVERAGE_EXPONENT = 4

_HELD = ("sectors", "metal_per_minute", "units")
_COMMANDER = ("commander_health_permille", "commander_threat", "commander_guard", "commander")
FEATURE_FIELDS = (
    "frame",
    "coverage_permille",
    "lost_value",
    "killed_value",
    *PHASE_FIELDS,
    *(
        f"{side}_{name}"
        for side in ("own", "seen")
        for name in (*DOMAIN_NAMES, *_HELD, *_COMMANDER)
    ),
)

Values = NDArray[np.float32]


@dataclass(frozen=True)
class Features:
    """Of several observations: `values` has a row for each feature and a column for each."""

    phases: NDArray[np.int8]
    values: Values

    def at(self, columns: NDArray[np.integer] | slice) -> "Features":
        return Features(self.phases[columns], self.values[:, columns])


def usual_holdings(games: Sequence[Columns]) -> Values:
    """What a side holds on average. A column for each minute: its mean frame, then holdings."""
    frames = np.concatenate([game["frame"] for game in games])
    holdings = np.concatenate([_holdings(game, "own") for game in games], axis=1)
    _, minutes = np.unique(frames // FRAMES_PER_MINUTE, return_inverse=True)
    sums = np.array([np.bincount(minutes, row) for row in (frames, *holdings)])
    return np.asarray(sums / np.bincount(minutes), np.float32)


def features_of(observations: Columns, usual: Values) -> Features:
    """Of one game. Each is our lead over the enemy, from -1 to 1.

    Where the map is not covered, the enemy is taken to hold what is `usual` for the time, with
    material corrected by what each side has destroyed.
    """
    own, seen = _holdings(observations, "own"), _holdings(observations, "seen")
    expected = np.array([np.interp(observations["frame"], usual[0], row) for row in usual[1:]])
    expected[MATERIAL_STRENGTH] += observations["lost_value"] - observations["killed_value"]
    hidden = 1 - (observations["coverage_permille"] / 1000) ** COVERAGE_EXPONENT
    enemy = seen + hidden * np.maximum(expected - seen, 0)
    material, positions, economy, units = (own - enemy) / (own + enemy + 1)
    safety = _commander_safety(observations, "own") - _commander_safety(observations, "seen")
    values = np.array([material, safety, positions, economy, units], np.float32)
    return Features(phases_of(observations), values)


def _holdings(observations: Columns, side: str) -> NDArray[np.float64]:
    material = np.sum([observations[f"{side}_{name}"] for name in DOMAIN_NAMES], axis=0)
    return np.array([material, *(observations[f"{side}_{name}"] for name in _HELD)], np.float64)


def _commander_safety(observations: Columns, side: str) -> NDArray[np.float64]:
    """Its health, times its own side's share of the strength around it."""
    health, threat, guard, itself = (observations[f"{side}_{name}"] / 1000 for name in _COMMANDER)
    return np.asarray(health * (1 - threat / np.maximum(threat + guard + itself, 1e-9)))


def distances(one: Features, others: Features) -> Values:
    """Equation 1, which the paper calls similarity: the smaller, the more alike."""
    gaps = np.abs(others.values.astype(np.float32) - one.values)
    gaps[UNIT_COUNT] *= UNIT_COUNT_WEIGHT * (1 + np.abs(others.phases - one.phases))
    return np.asarray(gaps.sum(axis=0))
