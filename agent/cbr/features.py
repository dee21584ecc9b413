"""The paper's six features, from a side's raw observations, and its equation 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.cases.case import Columns
from hairspring.agent.phases import PHASE_FIELDS, phases_of
from hairspring.game.roles import DOMAIN_NAMES

# The sixth is the phase, which is kept apart because equation 1 treats it differently.
MATERIAL_STRENGTH, COMMANDER_SAFETY, POSITIONS_CAPTURED, ECONOMIC_STRENGTH, UNIT_COUNT = range(5)
UNIT_COUNT_WEIGHT = 0.5  # the paper's

_COMPARED = (*DOMAIN_NAMES, "sectors", "metal_per_minute", "units")
_COMMANDER = ("commander_health_permille", "commander_threat", "commander_guard")
FEATURE_FIELDS = (
    "frame",
    "coverage_permille",
    *PHASE_FIELDS,
    *(f"{side}_{name}" for side in ("own", "seen") for name in (*_COMPARED, *_COMMANDER)),
)

Values = NDArray[np.float32]


@dataclass(frozen=True)
class Features:
    """Of several observations: `values` has a row for each feature and a column for each."""

    phases: NDArray[np.int8]
    values: Values

    def at(self, columns: NDArray[np.integer] | slice) -> "Features":
        return Features(self.phases[columns], self.values[:, columns])


def features_of(observations: Columns) -> Features:
    """Of one game. Each is our lead over the enemy, so 0 is level."""
    raw = {name: observations[name].astype(np.float32) for name in FEATURE_FIELDS}
    coverage = raw["coverage_permille"] / 1000

    def lead(*names: str) -> NDArray[np.floating]:
        own, seen = (sum(raw[f"{side}_{name}"] for name in names) for side in ("own", "seen"))
        enemy = seen + (1 - coverage) * np.maximum(own - seen, 0)
        return (own - enemy) / (own + enemy + 1)

    def safety(side: str) -> NDArray[np.floating]:
        health, threat, guard = (raw[f"{side}_{name}"] for name in _COMMANDER)
        return health / 1000 * (1 - threat / (threat + guard + 2000))

    values = [
        lead(*DOMAIN_NAMES),
        safety("own") - safety("seen"),
        lead("sectors"),
        lead("metal_per_minute"),
        lead("units"),
    ]
    return Features(phases_of(observations), np.array(values, np.float32))


def distances(one: Features, others: Features) -> Values:
    """Equation 1, which the paper calls similarity: the smaller, the more alike."""
    gaps = np.abs(others.values.astype(np.float32) - one.values)
    gaps[UNIT_COUNT] *= UNIT_COUNT_WEIGHT * (1 + np.abs(others.phases - one.phases))
    return np.asarray(gaps.sum(axis=0))
