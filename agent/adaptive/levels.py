"""The values among which each parameter is chosen, and what a network's outputs say of them."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from hairspring.agent.adaptive.network import Floats
from hairspring.game.strategy import PARAMETERS, Strategy

LEVELS = 7
Levels = NDArray[np.intp]
"""A level for each parameter."""

EVERY_PARAMETER = np.arange(len(PARAMETERS))
# In counts that start from two, such as builders, low values differ most: space them by ratio.
_SCALES = [replace(each, geometric=True) if each.low >= 2 else each for each in PARAMETERS.values()]
VALUES = [[each.at(step / (LEVELS - 1)) for step in range(LEVELS)] for each in _SCALES]
POSITIONS = np.array(
    [
        [2 * each.position(value) - 1 for value in values]
        for each, values in zip(_SCALES, VALUES, strict=True)
    ],
    np.float32,
)
# A gain is a slope, a bend, and a step at the lowest value, which often switches something off.
SHAPES = np.stack([POSITIONS, POSITIONS**2, POSITIONS == -1], axis=-1, dtype=np.float32)
OUTPUTS = SHAPES.shape[0] * SHAPES.shape[2]


def positions_of(strategy: Strategy) -> Floats:
    """From -1 to 1."""
    return np.array([2 * p.position(strategy[p.name]) - 1 for p in _SCALES], np.float32)


DEFAULT_POSITIONS = positions_of(Strategy())
# The log of a mild liking for the default, which decides wherever nothing was found to matter.
_LIKING = -np.abs(POSITIONS - DEFAULT_POSITIONS[:, None]) / 2


def gains_from(outputs: Floats) -> Floats:
    """By parameter and level: points of winning chance in an even game, up to a constant."""
    weights = outputs.reshape(*outputs.shape[:-1], len(PARAMETERS), -1, 1)
    return np.asarray((SHAPES @ weights)[..., 0])


def preferences(gains: Floats, temperature_points: float) -> Floats:
    """In points. The higher the temperature, the more the default counts."""
    return np.asarray(gains + temperature_points * _LIKING, np.float32)


def other_than(required: Mapping[str, float]) -> NDArray[np.bool_]:
    """By parameter and level: whether it is not the value that is required, where one is."""
    rows = zip(PARAMETERS, VALUES, strict=True)
    return np.array([[required.get(name, each) != each for each in row] for name, row in rows])


def strategy_at(levels: Levels) -> Strategy:
    chosen = (values[level] for values, level in zip(VALUES, levels, strict=True))
    return Strategy(dict(zip(PARAMETERS, chosen, strict=True)))
